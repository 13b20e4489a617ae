//! OpenAI's Chat Completions, and the ways in which compatible servers stray from it.

use atlan_core::{
    event::RawCall,
    model::Sink,
    prompt::{Prompt, Step},
    settings::Provider,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Map, Value, json};

use super::{Draft, Endpoint, INSTRUCTIONS, Reader, schema, system_text};

/// `name` is the model's own, and gets back the reasoning that it sent.
pub fn body(prompt: &Prompt, endpoint: &Endpoint, name: &str) -> Value {
    let mut messages = vec![json!({ "role": "system", "content": format!("{INSTRUCTIONS}\n{}", system_text(prompt)) })];
    for (turn, images) in
        prompt.earlier.iter().map(|turn| (turn, &[][..])).chain([(&prompt.current, &prompt.images[..])])
    {
        let image = |jpeg: &Vec<u8>| json!({ "type": "image_url", "image_url": { "url": format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)) } });
        let with_images = || {
            [json!({ "type": "text", "text": turn.message() })].into_iter().chain(images.iter().map(image)).collect()
        };
        messages.push(json!({ "role": "user", "content": if images.is_empty() { turn.message().into() } else { Value::Array(with_images()) } }));
        for step in &turn.rounds {
            messages.push(assistant(step, name, endpoint.provider));
            let results = step.exchanges.iter().map(|exchange| json!({ "role": "tool", "tool_call_id": exchange.result.call_id, "content": exchange.report() }));
            messages.extend(results);
        }
        messages.extend(
            turn.reply
                .as_ref()
                .map(|reply| assistant(&Step { text: reply.clone(), ..turn.ending.clone() }, name, endpoint.provider)),
        );
    }
    let mut body = json!({ "model": endpoint.model, "messages": messages, "stream": true, "stream_options": { "include_usage": true } });
    if let Some(temperature) = endpoint.temperature {
        body["temperature"] = json!((f64::from(temperature) * 100.0).round() / 100.0);
    }
    if !prompt.tools.is_empty() {
        let tools = prompt.tools.iter().map(|tool| json!({ "type": "function", "function": { "name": tool.spec.name, "description": tool.spec.description, "parameters": schema(tool) } }));
        body["tools"] = tools.collect();
    }
    body
}

fn assistant(step: &Step, name: &str, provider: Provider) -> Value {
    let echo = if step.model == name { &step.echo } else { &Value::Null };
    let mut calls = Vec::new();
    for (index, exchange) in step.exchanges.iter().enumerate() {
        let mut call = json!({ "id": exchange.result.call_id, "type": "function", "function": { "name": exchange.skill, "arguments": exchange.args.to_string() } });
        match &echo["extra_content"][index] {
            // Gemini refuses an unsigned call, as one from another model is, unless it carries this word.
            Value::Null if provider == Provider::Gemini && index == 0 => {
                call["extra_content"] = json!({ "google": { "thought_signature": "skip_thought_signature_validator" } })
            }
            Value::Null => {}
            extra => call["extra_content"] = extra.clone(),
        }
        calls.push(call);
    }
    let mut message = json!({ "role": "assistant", "content": step.text });
    if !calls.is_empty() {
        message["tool_calls"] = calls.into();
    }
    if matches!(provider, Provider::Deepseek | Provider::Kimi) {
        message["reasoning_content"] = " ".into();
    }
    for (field, value) in echo["message"].as_object().into_iter().flatten() {
        message[field] = value.clone();
    }
    message
}

/// Changes the one optional field that a server's complaint names. Returns whether there is anything new to try.
pub fn give_way(body: &mut Value, complaint: &str) -> bool {
    let Some(fields) = body.as_object_mut() else { return false };
    if complaint.contains("reasoning_effort") && !fields.contains_key("reasoning_effort") {
        return fields.insert("reasoning_effort".into(), "none".into()).is_none();
    }
    ["temperature", "stream_options"]
        .into_iter()
        .any(|field| complaint.contains(field) && fields.shift_remove(field).is_some())
}

#[derive(Default)]
pub struct Stream {
    /// For each call, the index that its fragments carry.
    indices: Vec<Option<u64>>,
    extra_content: Vec<Value>,
    /// The reasoning, under the field names that it came in.
    message: Map<String, Value>,
}

impl Reader for Stream {
    fn read(&mut self, event: &Value, draft: &mut Draft, sink: Sink<'_>) {
        if let Some(prompt_tokens) = event["usage"]["prompt_tokens"].as_u64() {
            let usage = &event["usage"];
            draft.usage.prompt_tokens = prompt_tokens;
            draft.usage.output_tokens = usage["completion_tokens"].as_u64().unwrap_or_default();
            draft.usage.cached_tokens = usage["prompt_tokens_details"]["cached_tokens"]
                .as_u64()
                .or(usage["prompt_cache_hit_tokens"].as_u64())
                .unwrap_or_default();
        }
        let choice = &event["choices"][0];
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        draft.finished |=
            choice["finish_reason"].as_str().is_some_and(|reason| !reason.is_empty() && reason != "error")
                || choice["message"].is_object();
        draft.cut |= choice["finish_reason"] == "length";
        if let Some(piece) = delta["content"].as_str().or(delta["refusal"].as_str()).filter(|piece| !piece.is_empty()) {
            draft.text += piece;
            sink(piece);
        }
        for field in ["reasoning_content", "reasoning", "reasoning_details"] {
            match (self.message.get_mut(field), &delta[field]) {
                (_, Value::Null) => {}
                (Some(Value::String(so_far)), Value::String(more)) => *so_far += more,
                (Some(Value::Array(so_far)), Value::Array(more)) => so_far.extend_from_slice(more),
                (_, first) => drop(self.message.insert(field.into(), first.clone())),
            }
        }
        for fragment in delta["tool_calls"].as_array().into_iter().flatten() {
            self.add_fragment(fragment, &mut draft.calls);
        }
    }

    fn echo(&mut self) -> Value {
        let is_empty = self.message.is_empty() && self.extra_content.iter().all(Value::is_null);
        if is_empty { Value::Null } else { json!({ "message": self.message, "extra_content": self.extra_content }) }
    }
}

impl Stream {
    fn add_fragment(&mut self, fragment: &Value, calls: &mut Vec<RawCall>) {
        let filled = |value: &Value| value.as_str().filter(|text| !text.is_empty()).map(String::from);
        let (index, id, name) =
            (fragment["index"].as_u64(), filled(&fragment["id"]), filled(&fragment["function"]["name"]));
        let same_id = calls.iter().rposition(|call| Some(&call.id) == id.as_ref());
        let same_index = self.indices.iter().rposition(|known| index.is_none() || *known == index);
        let starts_another = |at: &usize| {
            let call = &calls[*at];
            let is_whole = || serde_json::from_str::<Value>(&call.arguments).is_ok();
            name.is_some() && !call.skill.is_empty() && (id.as_ref().is_some_and(|id| *id != call.id) || is_whole())
        };
        let at = same_id
            .filter(|at| index.is_none() || self.indices[*at] == index)
            .or(same_index)
            .filter(|at| !starts_another(at))
            .unwrap_or_else(|| {
                calls.push(RawCall::default());
                self.indices.push(index);
                self.extra_content.push(Value::Null);
                calls.len() - 1
            });
        let call = &mut calls[at];
        if call.id.is_empty() {
            call.id = id.unwrap_or_default();
        }
        call.skill = name.unwrap_or_else(|| call.skill.clone());
        match &fragment["function"]["arguments"] {
            Value::String(more) => call.arguments += more,
            Value::Null => {}
            whole => call.arguments = whole.to_string(),
        }
        if let Some(extra) = fragment.get("extra_content") {
            self.extra_content[at] = extra.clone();
        }
    }
}
