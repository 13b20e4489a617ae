//! A turn that amends the change of the turn before: "make that 4 pm", "and rice too", "cancel it".

use atlan_core::{
    arguments::{parameters, type_of},
    phrase::groups,
    prompt::{Prompt, Tool},
    skill::SkillEffect,
    text::{split_items, word_ranges},
};
use atlan_when::{Grain, Lean};
use serde_json::{Value, json};

use super::{Call, SURE, found, wording};
use crate::selector::rank;

/// A reason may come first, and words that take back what was said.
const LEAD: &str = r"(?:.*[,.!，。！] ?)?(?:(?:actually|no|sorry|oh|wait|hmm|ok|please|can (?:we|you)|could (?:we|you)|let's|better|just),? |不对|不行|算了|还是|那就?|帮我|把它|把[这那]个)*";
const TAIL: &str = r"(?:,? not .+|，?不是.+)?(?: instead)?(?:[,.] same (?:time|day))?(?:,? please)?吧?";
const REPLACING: [&str; 3] = [
    r"(?:make|change|move|push|switch) (?:it|that|this)(?: to| for)? (?<new>.+?)",
    r"i meant? (?:to say )?(?<new>.+?)",
    r"(?:改成|改到|改为|换成|换到|挪到|推到|我是说|应该是)(?<new>.+?)",
];
const CONTRASTING: &str = r"(?<new>[^,.!]+?)(?:,? not .+| instead(?: of .+)?)";
/// What follows a bare "no" replaces something only if it is a time.
const RETRACTING: &str =
    r"(?:(?:actually|no|sorry|oops|oh|wait)[,.!]? |(?:不对|我?[说记搞弄]错了)，?)+(?:it's |it is |是)?(?<new>.+?)";
const WITHDRAWING: [&str; 2] = [
    r"(?:cancel|delete|remove|scrap|undo|drop|get rid of) (?:it|that|this)(?: one)?",
    r"(?:取消|删掉|删除|删了|撤销)(?:掉|了|它)?",
];
const ADDITION: [&str; 3] = [
    r"(?:oh,? )?(?:and also|and|also|plus),? (?<new>.+?)(?: as well| too)?",
    r"(?<new>.+?),? (?:as well|too)",
    r"(?:对了，)?(?:还有|还要|再加上?|再来点?)(?<new>.+)",
];

fn new_words(request: &str, pattern: &str) -> Option<String> {
    groups(request, &[pattern], ["new"]).and_then(|[new]| new)
}

/// The words that take the place of earlier ones.
pub fn replacement(request: &str) -> Option<String> {
    let replacing = REPLACING.iter().map(|pattern| format!("{LEAD}{pattern}{TAIL}"));
    replacing.chain([format!("{LEAD}{CONTRASTING}")]).find_map(|pattern| new_words(request, &pattern))
}

/// The calls that make the amendment, in order.
pub fn calls(prompt: &Prompt) -> Option<Vec<Call<'_>>> {
    let tool = |name: &str| prompt.tools.iter().find(|tool| tool.spec.name == name);
    let last = prompt.earlier.last()?.exchanges().next_back().filter(|last| {
        last.result.is_ok() && tool(&last.skill).is_some_and(|tool| tool.spec.effect != SkillEffect::Delete)
    })?;
    let call = |name: &str, args: Value| Some((tool(name)?, args.as_object()?.clone()));
    let again = |name: &str, value: Value| {
        let mut args = last.args.as_object().filter(|_| last.result.undoable)?.clone();
        args.insert(name.to_owned(), value);
        Some((tool(&last.skill)?, args))
    };
    let (request, data) = (&prompt.current.request, &last.result.data);
    let only = |rows: &str| data[rows].as_array().filter(|rows| rows.len() == 1).and_then(|rows| rows.first());
    let (event, reminder) = (only("events").unwrap_or(&data["event"]), only("reminders").unwrap_or(data));
    let cancel = || {
        let text = format!("{} {}", reminder["text"].as_str()?, reminder["at"].as_str()?);
        call("reminder_cancel", json!({ "text": text }))
    };
    let tick_off =
        || only("items").and_then(|item| call("todo_done", json!({ "item": item["text"], "list": item["list"] })));
    if WITHDRAWING.iter().any(|pattern| groups(request, &[&format!("{LEAD}{pattern}{TAIL}")], []).is_some()) {
        let memo = only("memos").or((last.skill == "memo_add").then_some(data));
        return Some(vec![match (event["title"].as_str(), memo) {
            (Some(title), _) => call("calendar_remove", json!({ "title": title, "when": event["start"] })),
            (_, Some(memo)) => call("memo_remove", json!({ "text": memo["text"] })),
            _ => cancel().or_else(tick_off),
        }?]);
    }
    if let Some(list) = tool(&last.skill).and_then(list_parameter) {
        let is_plain = |items: &String| {
            !wording::is_in(wording::OPENERS, &wording::first_word(items))
                && !wording::has("my me 我 什么 吗", items)
                && !wording::is_question(items)
                && wording::has_content(items)
                && (word_ranges(items).len() <= 4
                    || rank(items, &prompt.tools).sure(SURE).is_none_or(|tool| tool.spec.name == last.skill))
        };
        let add = |items: Option<String>| again(list, json!(split_items(&items.filter(is_plain)?)));
        return match add(replacement(request)) {
            Some(instead) => Some(vec![tick_off()?, instead]),
            None => Some(vec![add(ADDITION.iter().find_map(|pattern| new_words(request, pattern)))?]),
        };
    }
    let new = replacement(request).or_else(|| new_words(request, &format!("{RETRACTING}{TAIL}")))?;
    if last.skill == "timer_set" {
        return Some(vec![
            cancel()?,
            again("duration", atlan_when::duration(&new).ok().map(|_| new.as_str())?.into())?,
        ]);
    }
    let moment = atlan_when::resolve(&new, &prompt.now, Lean::Future).ok()?;
    match event["title"].as_str() {
        // After a look at the calendar, "I meant Friday" asks for another look.
        Some(_) if !last.result.undoable && !wording::has("change move push 改 挪 推", request) => None,
        Some(title) => {
            Some(vec![call("calendar_update", json!({ "title": title, "when": event["start"], "new_when": new }))?])
        }
        _ => {
            // What the new words leave out stays: the day or the repetition, or else the hour.
            let (old, (day, clock)) = (last.args.get("when")?.as_str()?, data["at"].as_str()?.split_once('T')?);
            let days = atlan_when::find_recurrences(old).pop().map_or(day, |at| &old[at]);
            let when = match (moment.dated, moment.grain) {
                (false, _) => found::joined(days, &new, &prompt.now)?,
                (true, Grain::Days) => found::joined(&new, clock, &prompt.now).unwrap_or(new),
                (true, _) => new,
            };
            Some(vec![cancel()?, again("when", when.into())?])
        }
    }
}

fn list_parameter(tool: &Tool) -> Option<&str> {
    parameters(&tool.schema)
        .find(|parameter| type_of(parameter.schema) == Some("array"))
        .map(|parameter| parameter.name)
}
