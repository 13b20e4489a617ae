//! A turn that amends the change of the turn before: "make that 4 pm", "and rice too".

use atlan_core::{
    arguments::{parameters, type_of},
    phrase::groups,
    prompt::{Prompt, Tool},
    text::{split_items, word_ranges},
};
use atlan_when::{Grain, Lean};
use serde_json::{Value, json};

use super::{Call, SURE, found, wording};
use crate::selector::rank;

const NEW_TIME: [&str; 2] = [
    r"(?:(?:actually|no|sorry|oh|wait|hmm|ok|please),? )*(?:make|change|move|push|switch) (?:it|that|this)(?: to| for)? (?<new>.+?)(?: instead)?(?:,? please)?",
    r"(?:不对|算了|还是|那|帮我|把它|，)*(?:改成|改到|改为|换成|换到|挪到)(?<new>.+?)吧?",
];
const ADDITION: [&str; 3] = [
    r"(?:oh,? )?(?:and also|and|also|plus),? (?<new>.+?)(?: as well| too)?",
    r"(?<new>.+?),? (?:as well|too)",
    r"(?:对了，)?(?:还有|还要|再加上?|再来点?)(?<new>.+)",
];

/// The calls that make the amendment, in order.
pub fn calls(prompt: &Prompt) -> Option<Vec<Call<'_>>> {
    let last = prompt.earlier.last()?.exchanges().next_back().filter(|last| last.result.undoable)?;
    let tool = |name: &str| prompt.tools.iter().find(|tool| tool.spec.name == name);
    let call = |name: &str, args: Value| Some((tool(name)?, args.as_object()?.clone()));
    let again = |name: &str, value: Value| {
        let mut args = last.args.as_object()?.clone();
        args.insert(name.to_owned(), value);
        Some((tool(&last.skill)?, args))
    };
    let (request, data) = (&prompt.current.request, &last.result.data);
    if let Some(list) = tool(&last.skill).and_then(list_parameter) {
        let [items] = groups(request, &ADDITION, ["new"])?;
        let is_plain = |items: &String| {
            !wording::is_in(wording::OPENERS, &wording::first_word(items))
                && !wording::has("my me 我 什么 吗", items)
                && !wording::is_question(items)
                && wording::has_content(items)
                && (word_ranges(items).len() <= 4
                    || rank(items, &prompt.tools).sure(SURE).is_none_or(|tool| tool.spec.name == last.skill))
        };
        return Some(vec![again(list, json!(split_items(&items.filter(is_plain)?)))?]);
    }
    let [new] = groups(request, &NEW_TIME, ["new"])?;
    let (new, cancel) = (new?, || {
        call("reminder_cancel", json!({ "text": format!("{} {}", data["text"].as_str()?, data["at"].as_str()?) }))
    });
    if last.skill == "timer_set" {
        return Some(vec![
            cancel()?,
            again("duration", atlan_when::duration(&new).ok().map(|_| new.as_str())?.into())?,
        ]);
    }
    let moment = atlan_when::resolve(&new, &prompt.now, Lean::Future).ok()?;
    match data["event"]["title"].as_str() {
        Some(title) if last.skill != "calendar_remove" => Some(vec![call(
            "calendar_update",
            json!({ "title": title, "when": data["event"]["start"], "new_when": new }),
        )?]),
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
