//! The commands for calendars that are subscribed to.

use anyhow::Result;
use atlan_runtime::{Atlan, SubscriptionRow};

use crate::{options::CalendarCommand, output::Output};

/// Returns whether every calendar that was asked for could be read.
pub async fn run(atlan: &Atlan, command: CalendarCommand, out: Output) -> Result<bool> {
    let show = |row: &SubscriptionRow| {
        let left_out = (row.left_out > 0).then(|| format!("\n  Events that cannot be read: {}", row.left_out));
        let failure = row.failure.as_ref().map(|failure| format!("\n  {failure}"));
        let notes: String = left_out.into_iter().chain(failure).collect();
        out.row(row, &format!("{} ({}), as of {:.16}Z{notes}", row.name, row.host, row.fetched.to_string()));
    };
    match command {
        CalendarCommand::Add { url, name } => show(&atlan.extensions().subscribe(name.as_deref(), &url).await?),
        CalendarCommand::List => atlan.extensions().subscriptions().await?.iter().for_each(show),
        CalendarCommand::Refresh => {
            let rows = atlan.extensions().refresh_subscriptions().await?;
            rows.iter().for_each(show);
            return Ok(rows.iter().all(|row| row.failure.is_none()));
        }
        CalendarCommand::Remove { name } => atlan.extensions().unsubscribe(&name).await?,
    }
    Ok(true)
}
