//! SIGKILL for the real binary. `ATLAN_KILLS` sets how many kills there are.
#![cfg(unix)]

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    process::Stdio,
    time::Duration,
};

use atlan_testkit::chat;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
};
use wiremock::{Mock, MockServer, Request, matchers::method};

use crate::User;

/// A memo, an event and another memo, each named after the request. It keeps no state, so a kill cannot confuse it.
async fn model() -> MockServer {
    let next = |request: &Request| {
        let messages = request.body_json::<Value>().unwrap()["messages"].take();
        let said =
            |role: &'static str| messages.as_array().unwrap().iter().filter(move |message| message["role"] == role);
        let name = said("user").next_back().unwrap()["content"].as_str().unwrap();
        let event = || chat::call("calendar_add", &json!({ "title": name, "when": "tomorrow 9am" }));
        match said("tool").count() {
            0 => chat::call("memo_add", &json!({ "text": format!("{name} first") })),
            // It asks for the event twice, as a model that is unsure does.
            1 | 2 => event(),
            3 => chat::call("memo_add", &json!({ "text": format!("{name} last") })),
            _ => chat::say("Done."),
        }
    };
    let server = MockServer::builder().disable_request_recording().start().await;
    Mock::given(method("POST")).respond_with(next).mount(&server).await;
    server
}

/// Kills it a moment after so many events. Returns the events that it printed, and whether it was still alive.
fn killed(user: &User, args: &[&str], after_events: usize, pause: Duration) -> (Vec<Value>, bool) {
    let mut child = user.command(args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    let mut printed: Vec<String> = lines.by_ref().take(after_events).collect();
    std::thread::sleep(pause);
    child.kill().unwrap();
    printed.extend(lines);
    (printed.iter().filter_map(|line| line.parse().ok()).collect(), child.wait().unwrap().signal() == Some(9))
}

#[tokio::test(flavor = "multi_thread")]
async fn no_kill_loses_or_repeats_an_action() {
    let wanted = std::env::var("ATLAN_KILLS").map_or(20, |kills| kills.parse().unwrap());
    let (user, url, mut rng) = (User::new(), model().await, fastrand::Rng::with_seed(1));
    let options = ["--json", "--approve", "all", "--base-url", &url.uri(), "--model", "m"];
    user.set("context.list_rows", "100000");
    let (mut kills, mut shown, mut tasks) = (0, Vec::new(), 0);
    while kills < wanted {
        tasks += 1;
        for command in [&["run", &format!("task{tasks}")][..], &["resume"]] {
            let (events, was_killed) =
                killed(&user, &[&options, command].concat(), rng.usize(1..26), Duration::from_micros(rng.u64(..4000)));
            kills += usize::from(was_killed);
            shown.extend(events);
        }
        user.atlan(&[&options[..], &["resume"]].concat()).succeeded();
    }

    let backup = user.file("backup.jsonl", "");
    user.atlan(&["export", &backup]).succeeded();
    let records: Vec<Value> =
        std::fs::read_to_string(backup).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    let runs: Vec<&Value> = records.iter().filter_map(|record| record.get("run")).collect();
    let (audit, effects) = (
        user.atlan(&["--json", "audit"]).lines(),
        [user.memos(), user.listed("calendar_query", "events", "title")].concat(),
    );
    assert_eq!(effects.iter().collect::<BTreeSet<_>>().len(), effects.len(), "an action happened twice");
    assert_eq!(runs.len(), tasks);
    let mut in_doubt = 0;
    for run in runs {
        let events: Vec<&Value> = run["events"].as_array().unwrap().iter().map(|timed| &timed[1]).collect();
        let of = |kind: &'static str| events.iter().filter(move |event| event["type"] == kind);
        assert_eq!(events.last().unwrap()["status"], "completed");
        for call in of("tool_call") {
            let [result] =
                of("tool_result").filter(|result| result["call_id"] == call["call_id"]).collect::<Vec<_>>()[..]
            else {
                panic!("{call}")
            };
            let name = call["args"].get("text").unwrap_or(&call["args"]["title"]).as_str().unwrap().to_owned();
            let has_verdict = audit.iter().any(|row| {
                row["run"] == run["id"] && row["allowed"] == true && row["summary"].to_string().contains(&name)
            });
            assert!(result["status"] != "ok" || effects.contains(&name), "{name} is lost");
            assert!(has_verdict || !effects.contains(&name), "{name} has no verdict");
            in_doubt += usize::from(result["status"] == "unknown");
        }
        for result in shown.iter().filter(|event| event["run"] == run["id"] && event["type"] == "tool_result") {
            assert!(
                of("tool_result")
                    .any(|kept| kept["call_id"] == result["call_id"] && kept["status"] == result["status"])
            );
        }
    }
    println!("{kills} kills in {tasks} tasks; {in_doubt} outside writes were left in doubt and not repeated.");
}

#[tokio::test(flavor = "multi_thread")]
async fn killed_after_three_of_ten_chunks_the_question_remains_and_resumes() {
    let (user, listener) = (User::new(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    user.set("remote.retries", "0");
    let url = format!("http://{}", listener.local_addr().unwrap());
    let mut child = user
        .command(&["--base-url", &url, "--model", "m", "run", "Tell me a joke about numbers"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let chunks: String = ["1 ", "2 ", "3\n"]
        .map(|text| format!("data: {}\n\n", json!({ "choices": [{ "delta": { "content": text } }] })))
        .concat();
    let mut socket = listener.accept().await.unwrap().0;
    let mut request = Vec::new();
    while String::from_utf8_lossy(&request)
        .split_once("\r\n\r\n")
        .is_none_or(|(_, body)| body.parse::<Value>().is_err())
    {
        assert_ne!(socket.read_buf(&mut request).await.unwrap(), 0);
    }
    socket.write_all(format!("HTTP/1.1 200 OK\r\n\r\n{chunks}").as_bytes()).await.unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().any(|line| line.unwrap() == "1 2 3"));
    child.kill().and_then(|()| child.wait()).unwrap();

    let server = chat::serve([chat::say("1 2 3 4 5 6 7 8 9 10")]).await;
    let resumed = user.atlan(&["--json", "--base-url", &server.uri(), "--model", "m", "resume"]).succeeded();
    assert!(resumed.err.contains("Resuming: Tell me a joke about numbers"));
    assert_eq!(resumed.events("reply")[0]["text"], "1 2 3 4 5 6 7 8 9 10");
}
