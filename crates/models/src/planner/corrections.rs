//! A turn that amends the change of the turn before: "make that 4 pm", "and rice too".

use atlan_core::{
    arguments::{parameters, type_of},
    phrase::groups,
    prompt::{Prompt, Tool},
    text::split_items,
};
use atlan_when::Lean;
use serde_json::{Value, json};

use super::{Call, found, wording};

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
                && wording::has_content(items)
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
    let is_dated = atlan_when::resolve(&new, &prompt.now, Lean::Future).ok()?.dated;
    match data["event"]["title"].as_str() {
        Some(title) if last.skill != "calendar_remove" => Some(vec![call(
            "calendar_update",
            json!({ "title": title, "when": data["event"]["start"], "new_when": new }),
        )?]),
        _ => {
            last.args.get("when")?;
            let when =
                if is_dated { new } else { found::joined(data["at"].as_str()?.split('T').next()?, &new, &prompt.now)? };
            Some(vec![cancel()?, again("when", when.into())?])
        }
    }
}

fn list_parameter(tool: &Tool) -> Option<&str> {
    parameters(&tool.schema)
        .find(|parameter| type_of(parameter.schema) == Some("array"))
        .map(|parameter| parameter.name)
}
