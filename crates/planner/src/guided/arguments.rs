//! Fills a skill's arguments from its schema. The model writes the call as JSON, the way that it was trained to, and
//! code keeps the values that the request and the results bear out.

use atlan_core::{
    model::prompt::{Prompt, Tool},
    skill::{
        arguments::{Parameter, parameters, without_roles},
        cleaning,
    },
    text::brief,
};
use serde_json::{Map, Value, json};

use super::{evidence::Evidence, found};
use crate::selector::likeness;
use atlan_engine::{Dialogue, Engine, Outcome, Writing};

const INSTRUCTIONS: &str = "You turn the user's request into a function call. Take each argument from the request, \
    in the type that the function asks for. Answer in this form, with nothing else:\n\
    <tool_call>[{\"name\": \"function\", \"arguments\": {\"argument\": \"value\"}}]</tool_call>";
const REQUEST_TOKENS: usize = 400;
const CALL_TOKENS: usize = 160;
/// From this likeness on, the request is for the skill even if it leaves a needed argument to be asked for.
const PLAINLY_MEANT: f32 = 0.75;

/// None means that the request is not for this skill after all.
pub fn of(
    tool: &Tool,
    words: &str,
    results: &str,
    prompt: &Prompt,
    engine: &mut dyn Engine,
) -> Outcome<Option<Map<String, Value>>> {
    let all: Vec<Parameter<'_>> = parameters(&tool.schema).collect();
    let mut args = found::in_words(words, &all, prompt);
    let open: Vec<&Parameter<'_>> = all.iter().filter(|parameter| !found::is_for_code(parameter, &all)).collect();
    let known = format!("{results}{}", brief(words, REQUEST_TOKENS));
    let written = if open.is_empty() { Value::Null } else { written(tool, &known, engine)? };
    let evidence = Evidence { request: &known, now: &prompt.now };
    for parameter in open {
        let alone = json!({ parameter.name: written[parameter.name] }).to_string();
        let typed = cleaning::clean(&alone, &tool.schema).map(|cleaned| cleaned.args).unwrap_or_default();
        args.extend(evidence.kept(parameter, &typed[parameter.name]).map(|value| (parameter.name.to_owned(), value)));
    }
    let is_whole = all.iter().all(|parameter| !parameter.required || args.contains_key(parameter.name));
    Ok((is_whole || likeness(words, tool) >= PLAINLY_MEANT).then_some(args))
}

fn written(tool: &Tool, request: &str, engine: &mut dyn Engine) -> Outcome<Value> {
    let (name, schema) = (tool.spec.name, without_roles(&tool.schema));
    let function = json!({ "name": name, "description": tool.spec.description, "parameters": schema });
    let opening = format!("<tool_call>[{{\"name\": {}, \"arguments\":", json!(name));
    let dialogue = Dialogue::new(&format!("{INSTRUCTIONS}\n\n<tools>[{function}]</tools>"));
    let worked = |dialogue: Dialogue, (asked, args): &(&str, &str)| {
        dialogue.example(asked, &format!("{opening} {args}}}]</tool_call>"))
    };
    let mut dialogue = tool.spec.examples.iter().fold(dialogue, worked).with("user", request);
    dialogue.answer = opening;
    let text = engine.write(&dialogue, Writing::line(CALL_TOKENS), &|_| {})?;
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
    Ok(values.next().and_then(Result::ok).unwrap_or_default())
}
