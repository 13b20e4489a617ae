//! The protocol's own reference server, over both transports.

use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    process::{Child, Command, Stdio},
};

use crate::{Outcome, User};

const SERVER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../tests/mcp/node_modules/@modelcontextprotocol/server-everything/dist/index.js"
);
const LOOPBACK_ONLY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/mcp/loopback-only.mjs");

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn call(user: &User, skill: &str, arguments: &str) -> (String, String) {
    let result = user.atlan(&["--json", "--approve", "all", "call", skill, arguments]).events("tool_result").remove(0);
    (result["status"].as_str().unwrap().into(), result["text"].as_str().unwrap().into())
}

fn assert_usable(user: &User, added: Outcome) {
    assert!(added.succeeded().lines()[0]["skills"].as_array().unwrap().len() > 10);
    assert_eq!(user.atlan(&["call", "mcp_all_echo", r#"{"message": "hi"}"#]).code, Some(1), "it asks by default");
    assert_eq!(call(user, "mcp_all_echo", r#"{"message": "你好"}"#), ("ok".into(), "Echo: 你好".into()));
    assert_eq!(call(user, "mcp_all_get-sum", r#"{"a": "37", "b": 5}"#).1, "The sum of 37 and 5 is 42.");
}

#[test]
#[ignore = "needs `npm ci` in tests/mcp"]
fn over_stdio() {
    let user = User::new();
    assert_usable(&user, user.atlan(&["--json", "mcp", "add", "all", "--", "node", SERVER, "stdio"]));
    let (status, environment) = call(&user, "mcp_all_get-env", "{}");
    assert!(status == "ok" && !environment.contains("test-key"));
    user.set("run.skill_timeout", "10");
    assert_eq!(call(&user, "mcp_all_trigger-long-running-operation", r#"{"duration": 600, "steps": 1}"#).0, "unknown");
    user.atlan(&["mcp", "remove", "all"]).succeeded();
    assert!(!user.atlan(&["skills"]).out.contains("mcp_"));
    let failed = user.atlan(&["mcp", "add", "dead", "--", "node", "-e", "console.error('No token'); process.exit(1)"]);
    assert!(failed.code == Some(1) && failed.err.contains("No token"), "{}", failed.err);
}

#[test]
#[ignore = "needs `npm ci` in tests/mcp"]
fn over_streamable_http() {
    let (user, port) = (User::new(), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
    let mut node = Command::new("node");
    node.args(["--import", LOOPBACK_ONLY, SERVER, "streamableHttp"]).env("PORT", port.to_string());
    let mut server = Server(node.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    assert!(BufReader::new(server.0.stderr.as_mut().unwrap()).lines().any(|line| line.unwrap().contains("listening")));
    assert_usable(&user, user.atlan(&["--json", "mcp", "add", "all", &format!("127.0.0.1:{port}/mcp")]));
    drop(server);
    assert_eq!(call(&user, "mcp_all_echo", r#"{"message": "hi"}"#).0, "error");
    assert_eq!(call(&user, "calculate", r#"{"expression": "1+1"}"#).0, "ok");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs `npm ci` in tests/mcp"]
fn ending_atlan_by_a_signal_ends_the_servers_program() {
    let user = User::new();
    let note = user.file("pid", "");
    user.atlan(&["mcp", "add", "all", "--", "sh", "-c", r#"echo $$ >"$0"; exec node "$1" stdio"#, &note, SERVER])
        .succeeded();
    let slow = ["--json", "--approve", "all", "call", "mcp_all_trigger-long-running-operation", r#"{"duration": 600}"#];
    let mut atlan = Server(user.command(&slow).stdout(Stdio::piped()).spawn().unwrap());
    assert!(
        BufReader::new(atlan.0.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().contains(r#""verdict""#))
    );
    Command::new("sh").args(["-c", "kill $0", &atlan.0.id().to_string()]).status().unwrap();
    assert_eq!(atlan.0.wait().unwrap().code(), Some(1));
    let state = std::fs::read_to_string(format!("/proc/{}/stat", std::fs::read_to_string(note).unwrap().trim()));
    assert!(state.as_ref().map_or(true, |state| state.contains(") Z ")), "{state:?}");
}
