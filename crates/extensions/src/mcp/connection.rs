//! One session with a server, over either transport.

use std::{process::Stdio, time::Duration};

use atlan_core::{
    keys::{Keys, MCP_PREFIX},
    text::brief,
};
use rmcp::{
    ClientCacheConfig, ClientLifecycleMode, ClientServiceExt, RoleClient, ServiceError,
    model::{CallToolRequestParams, PaginatedRequestParams, ProtocolVersion},
    service::RunningService,
    transport::{
        StreamableHttpClientTransport, TokioChildProcess, streamable_http_client::StreamableHttpClientTransportConfig,
    },
};
use serde_json::{Value, json};
use tokio::{io::AsyncReadExt, process::ChildStderr};

use super::{MAX_TOOLS, Server, Tool, Transport};
use crate::Result;

const MAX_PAGES: usize = MAX_TOOLS;
const MAX_MESSAGE_BYTES: usize = 5 * 1024 * 1024;
/// Long enough to ask a program to end, and then to kill it with its children.
const CLOSING: Duration = Duration::from_secs(8);
/// A server is someone else's program, so it sees none of the keys in Atlan's environment.
const OWN_VARIABLES: &str = "ATLAN_";

pub struct Connection {
    service: RunningService<RoleClient, ()>,
    server: String,
}

/// Reads all that a server complains of, so that it never waits for a full pipe.
async fn last_line(complaints: Option<ChildStderr>) -> Option<String> {
    let (mut complaints, mut buffer, mut last) = (complaints?, [0; 4096], None);
    while let Ok(count @ 1..) = complaints.read(&mut buffer).await {
        let text = String::from_utf8_lossy(&buffer[..count]);
        last = text.lines().rfind(|line| !line.trim().is_empty()).map(|line| brief(line, 40)).or(last);
    }
    last
}

fn stored_form(tool: rmcp::model::Tool) -> Tool {
    Tool {
        name: tool.name.into(),
        description: tool.description.map(Into::into).or(tool.title).unwrap_or_default(),
        schema: Value::Object((*tool.input_schema).clone()),
    }
}

impl Connection {
    pub async fn open(server: &Server, client: &reqwest::Client, keys: &dyn Keys) -> Result<Self> {
        let name = &server.name;
        let lifecycle =
            ClientLifecycleMode::Auto { preferred_versions: vec![ProtocolVersion::LATEST], legacy_version: None };
        let service = match &server.transport {
            Transport::Http(url) => {
                let mut config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
                    .max_json_response_size(MAX_MESSAGE_BYTES)
                    .max_sse_event_size(MAX_MESSAGE_BYTES);
                config.auth_header = keys.get(&format!("{MCP_PREFIX}{name}"));
                ().serve_with_lifecycle(StreamableHttpClientTransport::with_client(client.clone(), config), lifecycle)
                    .await
            }
            Transport::Stdio { command, folder } => {
                let (program, args) = command.split_first().ok_or("The server's command is empty; add it again.")?;
                let mut command = tokio::process::Command::new(program);
                command.args(args).kill_on_drop(true).current_dir(if folder.is_dir() {
                    folder
                } else {
                    std::path::Path::new(".")
                });
                for (variable, _) in
                    std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with(OWN_VARIABLES))
                {
                    command.env_remove(variable);
                }
                let started = TokioChildProcess::builder(command)
                    .stderr(Stdio::piped())
                    .max_line_length(MAX_MESSAGE_BYTES)
                    .spawn();
                let (child, complaints) = started.map_err(|error| {
                    format!("The MCP server {name} did not start ({error}); check that {program} is installed.")
                })?;
                let last_words = tokio::spawn(last_line(complaints));
                let served = ().serve_with_lifecycle(child, lifecycle).await;
                if served.is_err() {
                    let said = tokio::time::timeout(CLOSING, last_words).await.ok().and_then(|said| said.ok()?);
                    let said = said.unwrap_or_else(|| "it gave no reason".into());
                    return Err(format!("The MCP server {name} ended at its start ({said}); check its command."));
                }
                served
            }
        };
        let service = service.map_err(|error| {
            let cause = format!("{error:?}");
            match ["AuthRequired", "InsufficientScope", "status: 401", "status: 403"].iter().any(|sign| cause.contains(sign)) {
                true => format!("The MCP server {name} refused the token; set the right one with `atlan key set mcp:{name}`."),
                false => format!("The MCP server {name} cannot be reached, or does not speak MCP; check its address and that it is running."),
            }
        })?;
        // A change to a tool has to be seen at once.
        service.set_response_cache_config(ClientCacheConfig::disabled()).await;
        Ok(Self { service, server: name.clone() })
    }

    /// The limits are checked after each page, since a server may never stop sending them.
    pub async fn tools(&self) -> Result<Vec<Tool>> {
        let too_long = || {
            format!("The MCP server {} has a list of tools past the limit of 5 MB; have it offer fewer.", self.server)
        };
        let unlisted = |cause: &str| {
            format!("The MCP server {} did not list its tools ({cause}); check that it is running.", self.server)
        };
        let (mut tools, mut bytes, mut cursor) = (Vec::new(), 0, None);
        for _ in 0..MAX_PAGES {
            let page = self.service.list_tools(Some(PaginatedRequestParams::default().with_cursor(cursor))).await;
            let page = page.map_err(|error| match error {
                ServiceError::McpError(_) => unlisted("it refused"),
                // Each transport has a type of its own for this, and not all of them are public.
                error if format!("{error:?}").contains("TooLarge") => too_long(),
                _ => unlisted("it broke off"),
            })?;
            bytes += json!(page.tools).to_string().len();
            tools.extend(page.tools.into_iter().map(stored_form));
            if tools.len() > MAX_TOOLS {
                return Err(format!(
                    "The MCP server {} has more than the limit of {MAX_TOOLS} tools; have it offer fewer.",
                    self.server
                ));
            }
            if bytes > MAX_MESSAGE_BYTES {
                return Err(too_long());
            }
            cursor = page.next_cursor;
            if cursor.is_none() {
                return Ok(tools);
            }
        }
        Err(unlisted("it broke off"))
    }

    /// The result as JSON. The error holds the server's words if it refused the call, and nothing if it fell silent.
    pub async fn call(&self, tool: &str, args: Value) -> std::result::Result<Value, Option<String>> {
        let request =
            CallToolRequestParams::new(tool.to_owned()).with_arguments(args.as_object().cloned().unwrap_or_default());
        match self.service.call_tool(request).await {
            Ok(result) => Ok(json!(result)),
            Err(ServiceError::McpError(error)) => Err(Some(brief(&error.message, 100))),
            Err(_) => Err(None),
        }
    }

    pub async fn close(mut self) {
        self.service.close_with_timeout(CLOSING).await.ok();
    }
}
