//! Anthropic's Messages.

use atlan_core::{
    event::RawCall,
    model::Sink,
    prompt::{Exchange, Prompt},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{Draft, Endpoint, INSTRUCTIONS, Reader, schema, system_text};

const MAX_TOKENS: usize = 4096;

fn text(text: &str) -> Option<Value> {
    (!text.trim().is_empty()).then(|| json!({ "type": "text", "text": text }))
}

/// Ids from other providers may hold characters that this one refuses.
fn id(exchange: &Exchange) -> String {
    exchange.result.call_id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}

pub fn body(prompt: &Prompt, endpoint: &Endpoint, name: &str) -> Value {
    let mut messages: Vec<(&str, Vec<Value>)> = Vec::new();
    let mut say = |role, blocks: Vec<Value>| match messages.last_mut() {
        Some((last, content)) if *last == role => content.extend(blocks),
        _ if blocks.is_empty() => {}
        _ => messages.push((role, blocks)),
    };
    for (turn, is_current) in prompt.earlier.iter().map(|turn| (turn, false)).chain([(&prompt.current, true)]) {
        let image = |jpeg: &Vec<u8>| json!({ "type": "image", "source": { "type": "base64", "media_type": "image/jpeg", "data": BASE64_STANDARD.encode(jpeg) } });
        say(
            "user",
            prompt
                .images
                .iter()
                .filter(|_| is_current)
                .map(image)
                .chain(text(&turn.message()).or_else(|| text("…")))
                .collect(),
        );
        for step in &turn.rounds {
            let thinking = step.echo["thinking"]
                .as_array()
                .filter(|_| is_current && step.model == name)
                .into_iter()
                .flatten()
                .cloned();
            let call = |exchange: &Exchange| json!({ "type": "tool_use", "id": id(exchange), "name": exchange.skill, "input": exchange.args });
            let result = |exchange: &Exchange| json!({ "type": "tool_result", "tool_use_id": id(exchange), "content": exchange.report(), "is_error": !exchange.result.is_ok() });
            say("assistant", thinking.chain(text(&step.text)).chain(step.exchanges.iter().map(call)).collect());
            say("user", step.exchanges.iter().map(result).collect());
        }
        say("assistant", turn.reply.as_deref().and_then(text).into_iter().collect());
    }
    // The tools and the instructions are the same for every request, so the cache ends before the clock.
    let system = json!([{ "type": "text", "text": INSTRUCTIONS, "cache_control": { "type": "ephemeral" } }, { "type": "text", "text": system_text(prompt) }]);
    let messages: Vec<Value> =
        messages.into_iter().map(|(role, content)| json!({ "role": role, "content": content })).collect();
    let mut body = json!({ "model": endpoint.model, "max_tokens": MAX_TOKENS, "stream": true, "system": system, "messages": messages });
    if !prompt.tools.is_empty() {
        body["tools"] = prompt.tools.iter().map(|tool| json!({ "name": tool.spec.name, "description": tool.spec.description, "input_schema": schema(tool) })).collect();
    }
    body
}

/// Thinking is bound to all that came before it, the clock included. Returns whether any was there to leave out.
pub fn give_way(body: &mut Value, complaint: &str) -> bool {
    let messages = body["messages"].as_array_mut().filter(|_| complaint.contains("thinking"));
    let mut has_changed = false;
    for blocks in messages.into_iter().flatten().filter_map(|message| message["content"].as_array_mut()) {
        let count = blocks.len();
        blocks.retain(|block| block["type"] != "thinking" && block["type"] != "redacted_thinking");
        has_changed |= blocks.len() < count;
    }
    has_changed
}

#[derive(Default)]
pub struct Stream {
    thinking: Vec<Value>,
}

impl Reader for Stream {
    fn read(&mut self, event: &Value, draft: &mut Draft, sink: Sink<'_>) {
        let (block, delta) = (&event["content_block"], &event["delta"]);
        let string = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        match (
            event["type"].as_str().unwrap_or_default(),
            block["type"].as_str().or(delta["type"].as_str()).unwrap_or_default(),
        ) {
            ("message_start", _) => {
                let counts = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"]
                    .map(|name| event["message"]["usage"][name].as_u64().unwrap_or_default());
                draft.usage.cached_tokens = counts[2];
                draft.usage.prompt_tokens = counts.into_iter().fold(0, u64::saturating_add);
            }
            ("content_block_start", "tool_use") => draft.calls.push(RawCall {
                id: string(&block["id"]),
                skill: string(&block["name"]),
                arguments: String::new(),
            }),
            ("content_block_start", "thinking" | "redacted_thinking") => self.thinking.push(block.clone()),
            (_, "text_delta") => {
                draft.text += &string(&delta["text"]);
                sink(&string(&delta["text"]));
            }
            (_, "input_json_delta") => {
                draft.calls.last_mut().into_iter().for_each(|call| call.arguments += &string(&delta["partial_json"]))
            }
            (_, kind @ ("thinking_delta" | "signature_delta")) => {
                let field = kind.trim_end_matches("_delta");
                self.thinking
                    .last_mut()
                    .into_iter()
                    .for_each(|block| block[field] = (string(&block[field]) + &string(&delta[field])).into());
            }
            ("message_delta", _) => {
                draft.cut |= delta["stop_reason"] == "max_tokens";
                draft.usage.output_tokens = event["usage"]["output_tokens"].as_u64().unwrap_or_default();
            }
            ("message_stop", _) => draft.finished = true,
            _ => {}
        }
    }

    fn echo(&mut self) -> Value {
        if self.thinking.is_empty() { Value::Null } else { json!({ "thinking": self.thinking }) }
    }
}
