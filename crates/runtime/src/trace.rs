//! The log. It holds names, sizes and statuses, never words or values, so there is nothing in it to leak.

use atlan_core::journal::event::{Entry, Event, name_of};
use tracing::info;

pub fn entry(entry: &Entry) {
    let trace = entry.run.as_str();
    match entry.event.inner() {
        Event::Decision(decision) => {
            let (calls, usage) = (decision.calls.len(), decision.usage);
            info!(trace, model = decision.model, calls, usage.prompt_tokens, usage.output_tokens, "[agent-plan]");
        }
        Event::ToolCall { call_id, skill, args, .. } => {
            let arguments: Vec<&String> = args.as_object().into_iter().flat_map(|args| args.keys()).collect();
            info!(trace, call_id, skill, ?arguments, "[agent-tool-call]");
        }
        Event::ToolResult(result) => {
            info!(
                trace,
                call_id = result.call_id,
                status = name_of(result.status),
                bytes = result.text.len(),
                "[agent-tool-result]"
            );
        }
        Event::Reply { text } => info!(trace, bytes = text.len(), "[agent-reply]"),
        _ => {}
    }
}
