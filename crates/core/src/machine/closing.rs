//! What code says when the model's own words would not do.

use serde_json::json;

use crate::{
    gate::registry::Registry,
    journal::{
        event::{CallStatus, RawCall, ToolResult},
        run::{Call, Question, Run},
    },
    text::{brief, lang::Lang},
    tr,
};

/// The model's reply, with a note if the user asked for a change and none was even tried.
pub fn checked_reply(run: &Run, text: &str, registry: &Registry) -> String {
    let expected = run.rounds.iter().any(|round| round.decision.change_expected);
    let changes = |call: &Call| registry.get(call.skill()).is_some_and(|skill| skill.spec.effect.changes_something());
    let tried =
        run.all_calls().any(|call| changes(call) && call.result.as_ref().is_some_and(|result| !result.unusable));
    match expected && !tried {
        true => with_nothing_done(text, run.lang),
        false => text.to_owned(),
    }
}

pub fn with_nothing_done(text: &str, lang: Lang) -> String {
    let note = tr!(lang, "(Nothing was created or changed.)", "（没有创建或更改任何内容。）");
    format!("{}\n\n{note}", text.trim_end_matches(&note).trim_end())
}

/// Says what was and was not done, for a run that has to end before the model is through.
pub fn account(run: &Run, left: &[Call]) -> String {
    let line = |call: &Call, result: &ToolResult| format!("- {}: {}", call.skill(), brief(&result.text, 40));
    let settled = run.calls().filter_map(|call| Some((call, call.result.as_ref()?)));
    let (done, failed): (Vec<_>, Vec<_>) = settled.partition(|(_, result)| result.is_ok());
    let wanted = |RawCall { skill, arguments, .. }: &RawCall| format!("- {skill}: {}", brief(arguments, 40));
    let mut lines = vec![tr!(run.lang, "I could not finish this.", "这件事我没能做完。")];
    if !done.is_empty() {
        lines.push(tr!(run.lang, "\nDone:", "\n已完成："));
        lines.extend(done.iter().map(|(call, result)| line(call, result)));
    }
    if !failed.is_empty() || !left.is_empty() {
        lines.push(tr!(run.lang, "\nNot done:", "\n未完成："));
        lines.extend(failed.iter().map(|(call, result)| line(call, result)));
        lines.extend(left.iter().map(|call| wanted(&call.raw)));
    }
    lines.push(tr!(run.lang, "\nShall I go on?", "\n要继续吗？"));
    lines.join("\n")
}

/// The action may name a contact or an event, so it goes to the card and not to the model.
pub fn unknown(lang: Lang, call: &Call) -> ToolResult {
    let (skill, action) = (call.skill(), call.action.as_ref().map(|(action, _)| &action.summary));
    let text = tr!(
        lang,
        "This step ({skill}) was cut short and may or may not have happened. Please check before it is tried again.",
        "此操作（{skill}）被中断，可能已完成，也可能没有。请先确认再重试。"
    );
    ToolResult { data: json!({ "action": action }), ..ToolResult::new(call.id(), CallStatus::Unknown, text) }
}

pub(crate) fn given_up(lang: Lang, call: &Call) -> ToolResult {
    let text = tr!(
        lang,
        "Atlan was closed twice during this step ({skill}), so it was not tried again; try other input.",
        "Atlan 在此操作（{skill}）期间两次被关闭，因此不再重试；请换个输入。",
        skill = call.skill()
    );
    ToolResult::new(call.id(), CallStatus::Error, text)
}

pub fn unanswered(call: &Call, question: &Question) -> ToolResult {
    let data = json!({ "missing": question.argument });
    ToolResult { data, ..ToolResult::new(call.id(), CallStatus::Error, question.text.clone()) }
}
