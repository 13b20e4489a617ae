//! Whole streams in each provider's protocol. `sdks.rs` holds them to the official SDKs' types.

use crate::prelude::*;

/// What a model does in one round.
#[derive(Clone, Copy)]
pub enum Act<'a> {
    Say(&'a str),
    /// Says it, and runs into the length limit.
    Cut(&'a str),
    /// Reasons, and then makes the call.
    Call(&'a str, &'a str),
}

fn responses(act: Act<'_>) -> Vec<Value> {
    let done = |item: Value| json!({ "type": "response.output_item.done", "output_index": 0, "item": item });
    let mut events = match act {
        Act::Say(text) | Act::Cut(text) => vec![
            json!({ "type": "response.output_text.delta", "item_id": "msg_1", "output_index": 0, "content_index": 0, "delta": text, "logprobs": [] }),
            done(
                json!({ "type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": [{ "type": "output_text", "text": text, "annotations": [] }] }),
            ),
        ],
        Act::Call(name, arguments) => vec![
            done(json!({ "type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed" })),
            done(
                json!({ "type": "function_call", "id": "fc_1", "call_id": "call_a", "name": name, "arguments": arguments }),
            ),
        ],
    };
    let usage = json!({ "input_tokens": 100, "output_tokens": 7, "total_tokens": 107, "input_tokens_details": { "cached_tokens": 64, "cache_write_tokens": 0 }, "output_tokens_details": { "reasoning_tokens": 3 } });
    let response = json!({ "id": "resp_1", "created_at": 1, "model": "m", "object": "response", "output": [], "parallel_tool_calls": true, "tool_choice": "auto", "tools": [], "usage": usage });
    let last = if matches!(act, Act::Cut(_)) { "response.incomplete" } else { "response.completed" };
    events.push(json!({ "type": last, "response": response }));
    events.iter_mut().enumerate().for_each(|(number, event)| event["sequence_number"] = number.into());
    events
}

fn anthropic(act: Act<'_>) -> Vec<Value> {
    let block = |index: usize, block: Value, delta: Value| {
        [
            json!({ "type": "content_block_start", "index": index, "content_block": block }),
            json!({ "type": "content_block_delta", "index": index, "delta": delta }),
            json!({ "type": "content_block_stop", "index": index }),
        ]
    };
    let said =
        |text| block(0, json!({ "type": "text", "text": "" }), json!({ "type": "text_delta", "text": text })).to_vec();
    let (blocks, reason) = match act {
        Act::Say(text) => (said(text), "end_turn"),
        Act::Cut(text) => (said(text), "max_tokens"),
        Act::Call(name, arguments) => {
            let thought = block(
                0,
                json!({ "type": "thinking", "thinking": "", "signature": "" }),
                json!({ "type": "signature_delta", "signature": "sealed" }),
            );
            let call = block(
                1,
                json!({ "type": "tool_use", "id": "call_a", "name": name, "input": {} }),
                json!({ "type": "input_json_delta", "partial_json": arguments }),
            );
            ([thought, call].concat(), "tool_use")
        }
    };
    let message = json!({ "id": "msg_1", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": { "input_tokens": 100, "output_tokens": 1 } });
    let end = json!({ "type": "message_delta", "delta": { "stop_reason": reason }, "usage": { "output_tokens": 7 } });
    [vec![json!({ "type": "message_start", "message": message })], blocks, vec![end, json!({ "type": "message_stop" })]]
        .concat()
}

fn ollama(act: Act<'_>) -> Vec<Value> {
    let message = match act {
        Act::Say(text) | Act::Cut(text) => json!({ "role": "assistant", "content": text }),
        Act::Call(name, arguments) => {
            let call = json!({ "function": { "name": name, "arguments": arguments.parse::<Value>().unwrap() } });
            json!({ "role": "assistant", "content": "", "thinking": "sealed", "tool_calls": [call] })
        }
    };
    let reason = if matches!(act, Act::Cut(_)) { "length" } else { "stop" };
    vec![
        json!({ "model": "m", "message": message, "done": false }),
        json!({ "model": "m", "message": { "role": "assistant", "content": "" }, "done": true, "done_reason": reason, "prompt_eval_count": 100, "eval_count": 7 }),
    ]
}

fn chat_completions(act: Act<'_>) -> Vec<Value> {
    let (delta, reason) = match act {
        Act::Say(text) => (json!({ "content": text }), "stop"),
        Act::Cut(text) => (json!({ "content": text }), "length"),
        Act::Call(name, arguments) => {
            let call = json!({ "index": 0, "id": "call_a", "type": "function", "function": { "name": name, "arguments": arguments } });
            (json!({ "reasoning_content": "sealed", "tool_calls": [call] }), "tool_calls")
        }
    };
    chat::chunks(&[delta], reason)
}

/// Each provider, with the path and the name of its protocol.
pub const PROTOCOLS: [(&str, &str, &str); 4] = [
    ("openai", "/v1/responses", "responses"),
    ("anthropic", "/v1/messages", "anthropic"),
    ("ollama", "/api/chat", "ollama"),
    ("deepseek", "/v1/chat/completions", "chat"),
];

pub fn events(provider: &str, act: Act<'_>) -> Vec<Value> {
    match provider {
        "openai" => responses(act),
        "anthropic" => anthropic(act),
        "ollama" => ollama(act),
        _ => chat_completions(act),
    }
}

pub fn answer(provider: &str, act: Act<'_>) -> ResponseTemplate {
    let events = events(provider, act);
    let lines = || events.iter().map(|event| format!("{event}\n")).collect::<String>();
    if provider == "ollama" {
        ResponseTemplate::new(200).set_body_raw(lines(), "application/x-ndjson")
    } else {
        chat::stream(&events)
    }
}

pub fn refusal(status: u16, message: &str) -> ResponseTemplate {
    ResponseTemplate::new(status).set_body_json(json!({ "error": { "message": message } }))
}

pub async fn world_using(provider: &str, url: &str) -> World {
    world_with(&[
        ("remote.provider", provider),
        ("remote.base_url", url),
        ("remote.model", "m"),
        ("routing.mode", "remote-first"),
        ("remote.images", "true"),
        ("consent.127.0.0.1", "images,mcp"),
    ])
    .await
}
