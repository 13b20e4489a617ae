//! The commands for skill packs and MCP servers.

use anyhow::Result;
use atlan_runtime::{Atlan, ServerRow, Transport};

use crate::{
    options::{McpCommand, PackCommand},
    output::{self, Output},
};

fn switch(enabled: bool) -> &'static str {
    if enabled { "on" } else { "off" }
}

pub async fn pack(atlan: &Atlan, command: PackCommand, out: Output) -> Result<()> {
    match command {
        PackCommand::List => {
            for row in atlan.packs().await? {
                let skills = row.allowed_tools.as_ref().map_or("any skill".into(), |skills| skills.join(", "));
                out.row(
                    &row,
                    &format!("{} ({}): {}\n  May use: {skills}", row.name, switch(row.enabled), row.description),
                );
            }
        }
        PackCommand::Enable { name } => atlan.enable_pack(&name, true).await?,
        PackCommand::Disable { name } => atlan.enable_pack(&name, false).await?,
        PackCommand::Remove { name } => atlan.remove_pack(&name).await?,
    }
    Ok(())
}

fn show_page(address: &str) {
    output::note(&format!("Sign in at this address, if no browser has opened it:\n{address}"));
}

/// Returns whether every server that was asked has answered.
pub async fn mcp(atlan: &Atlan, command: McpCommand, out: Output) -> Result<bool> {
    let show = |row: &ServerRow| {
        let skills: String = row.skills.iter().map(|skill| format!("\n  {skill}")).collect();
        out.row(row, &format!("{} ({}): {}{skills}", row.name, switch(row.enabled), row.address));
    };
    match command {
        McpCommand::Add { name, url, command } => {
            let transport = url.map_or(Transport::Stdio { command, folder: std::env::current_dir()? }, Transport::Http);
            show(&atlan.add_server_showing(&name, transport, None, Some(show_page)).await?);
        }
        McpCommand::SignIn { name } => show(&atlan.sign_in(&name, Some(show_page)).await?),
        McpCommand::List => atlan.servers().await?.iter().for_each(show),
        McpCommand::Refresh => {
            let outcomes = atlan.refresh_servers().await?;
            outcomes.iter().for_each(|outcome| outcome.as_ref().map_or_else(|error| output::note(error), show));
            return Ok(outcomes.iter().all(Result::is_ok));
        }
        McpCommand::Enable { name } => atlan.enable_server(&name, true).await?,
        McpCommand::Disable { name } => atlan.enable_server(&name, false).await?,
        McpCommand::Remove { name } => atlan.remove_server(&name).await?,
    }
    Ok(true)
}
