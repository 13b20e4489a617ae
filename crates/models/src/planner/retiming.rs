//! "Move my gym alarm to 7". No skill edits an alarm or a reminder, so it is cancelled and set again.

use atlan_core::{phrase::groups, prompt::Prompt};
use atlan_when::{Grain, Lean};
use serde_json::{Value, json};

use super::{Call, found};

const MOVING: [&str; 2] = [
    r"(?:please |can you |could you )*(?:change|move|push|shift|switch|reschedule) (?<old>.*\b(?:alarm|reminder)\b.*) to (?<new>.+?)(?: instead)?(?:,? please)?",
    r"(?:请|帮我)*把?(?<old>[^，]*(?:闹钟|的提醒))(?:改成|改到|改为|调到|调成|挪到|推迟到|提前到)(?<new>.+?)吧?",
];

/// The cancelling and, once that has shown what was there, the setting.
pub fn calls(prompt: &Prompt) -> Option<Vec<Call<'_>>> {
    let [Some(old), Some(new)] = groups(&prompt.current.request, &MOVING, ["old", "new"])? else { return None };
    let moment = atlan_when::resolve(&new, &prompt.now, Lean::Future).ok().filter(|moment| moment.end > prompt.now)?;
    let call = |name: &str, args: Value| {
        Some((prompt.tools.iter().find(|tool| tool.spec.name == name)?, args.as_object()?.clone()))
    };
    let again = |was: &Value| {
        let (day, clock) = was["at"].as_str()?.split_once('T')?;
        let when = match (moment.dated, moment.grain) {
            (false, _) => found::joined(was["repeat"].as_str().unwrap_or(day), &new, &prompt.now),
            (true, Grain::Days) => found::joined(&new, clock, &prompt.now),
            (true, _) => None,
        };
        let when = when.unwrap_or_else(|| new.clone());
        match was["kind"] == "reminder" {
            true => call("reminder_set", json!({ "text": was["text"], "when": when })),
            false => call("alarm_set", json!({ "label": was["text"], "when": when })),
        }
    };
    let cancel = call("reminder_cancel", json!({ "text": old }))?;
    let set = prompt.current.exchanges().next().and_then(|cancelled| again(&cancelled.result.data));
    Some([cancel].into_iter().chain(set).collect())
}
