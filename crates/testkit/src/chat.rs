//! A chat server on loopback that follows a script.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use serde_json::{Value, json};
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers::method};

/// Each event on a `data:` line.
pub fn stream(events: &[Value]) -> ResponseTemplate {
    let body: String = events.iter().map(|event| format!("data: {event}\n\n")).collect();
    ResponseTemplate::new(200).set_body_raw(body, "text/event-stream")
}

/// Chat Completions deltas, and then the closing chunk with the usage.
pub fn chunks(deltas: &[Value], finish_reason: &str) -> Vec<Value> {
    let chunk = |delta: &Value| json!({ "id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [{ "index": 0, "delta": delta }] });
    let mut last = chunk(&json!({}));
    last["choices"][0]["finish_reason"] = finish_reason.into();
    last["usage"] = json!({ "prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107 });
    deltas.iter().map(chunk).chain([last]).collect()
}

pub fn deltas(deltas: &[Value]) -> ResponseTemplate {
    stream(&chunks(deltas, "stop"))
}

pub fn say(text: &str) -> ResponseTemplate {
    deltas(&[json!({ "content": text })])
}

pub fn call(skill: &str, args: &Value) -> ResponseTemplate {
    deltas(&[
        json!({ "tool_calls": [{ "index": 0, "id": skill, "function": { "name": skill, "arguments": args.to_string() } }] }),
    ])
}

/// Answers in this order, and then says "Done.".
pub async fn serve(script: impl IntoIterator<Item = ResponseTemplate>) -> MockServer {
    let (server, script) = (MockServer::builder().start().await, Mutex::new(VecDeque::from_iter(script)));
    let next = move |_: &Request| {
        script.lock().unwrap_or_else(PoisonError::into_inner).pop_front().unwrap_or_else(|| say("Done."))
    };
    Mock::given(method("POST")).respond_with(next).mount(&server).await;
    server
}

/// The bodies of the requests so far.
pub async fn bodies(server: &MockServer) -> Vec<Value> {
    server.received_requests().await.unwrap_or_default().iter().filter_map(|request| request.body_json().ok()).collect()
}
