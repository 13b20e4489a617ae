//! What the model reads before it fills a skill's arguments: the skill, and worked examples in the request's language.

use atlan_core::{
    arguments::{Parameter, Role, parameters},
    lang::Lang,
    prompt::Tool,
    text::brief,
};
use serde_json::Value;

use super::found;
use crate::engine::Dialogue;

/// The model's word for an argument that the request leaves out.
pub const NONE: &str = "none";
pub const REQUEST_TOKENS: usize = 400;

pub fn dialogue(tool: &Tool, request: &str, lang: Lang) -> Dialogue {
    let request = brief(request, REQUEST_TOKENS);
    let asked: Vec<Parameter<'_>> = parameters(&tool.schema)
        .filter(|parameter| !found::is_for_code(parameter) && parameter.name != super::fill::LIST)
        .collect();
    let copying = if asked.iter().any(|parameter| parameter.role() == Some(Role::Expression)) {
        "Write the arithmetic for the request."
    } else {
        "Copy each field from the request, or write none."
    };
    let mut dialogue = Dialogue::new(&format!("{}. {copying}", tool.spec.description));
    let in_language = |(example, _): &&(&str, &str)| lang == Lang::Zh || Lang::of(example) == lang;
    for (example, args) in tool.spec.examples.iter().filter(in_language) {
        let args: Value = serde_json::from_str(args).unwrap_or_default();
        let coded =
            parameters(&tool.schema).filter(|parameter| matches!(parameter.role(), Some(Role::When | Role::Duration)));
        let times: Vec<_> = coded.filter_map(|parameter| range_of(example, args[parameter.name].as_str()?)).collect();
        let lines: String = asked
            .iter()
            .map(|parameter| format!("{}: {}\n", parameter.name, as_copied(&args[parameter.name], example)))
            .collect();
        dialogue = dialogue.example(&found::without(example, &times), &lines);
    }
    dialogue.shared().with("user", &request)
}

fn range_of(text: &str, part: &str) -> Option<std::ops::Range<usize>> {
    text.find(part).map(|start| start..start + part.len())
}

/// A list is copied as the one stretch that holds its items.
fn as_copied(value: &Value, request: &str) -> String {
    let place = |item: Option<&Value>| range_of(request, item?.as_str()?);
    match value {
        Value::Null => NONE.to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => place(items.first())
            .zip(place(items.last()))
            .and_then(|(first, last)| request.get(first.start..last.end))
            .map_or_else(|| value.to_string(), Into::into),
        other => other.to_string(),
    }
}
