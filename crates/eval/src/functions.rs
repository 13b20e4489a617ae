//! Rows of the Berkeley Function Calling Leaderboard. Each brings its own functions.

use anyhow::Result;
use atlan_core::{
    model::{
        ModelError,
        prompt::{Prompt, Tool},
    },
    skill::{SkillEffect, Spec, cleaning},
    text::{brief, lang::Lang},
};
use atlan_runtime::Atlan;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Scored;

#[derive(Deserialize)]
pub struct Row {
    question: Vec<Vec<Message>>,
    pub function: Vec<Function>,
    /// For each call, its function's name and each argument's accepted values.
    #[serde(default)]
    ground_truth: Vec<Map<String, Value>>,
}

#[derive(Deserialize)]
struct Message {
    content: String,
}

#[derive(Deserialize)]
pub struct Function {
    pub name: String,
    pub description: String,
    parameters: Value,
}

/// Providers allow no dot in a name.
fn legal(name: &str) -> String {
    name.replace('.', "_")
}

impl Function {
    pub fn schema(&self) -> Value {
        let types = [("dict", "object"), ("float", "number"), ("tuple", "array"), ("any", "string")];
        let text = types.iter().fold(self.parameters.to_string(), |text, (own, usual)| {
            text.replace(&format!(r#""type":"{own}""#), &format!(r#""type":"{usual}""#))
        });
        serde_json::from_str(&text).unwrap_or_default()
    }
}

impl Row {
    pub fn request(&self) -> String {
        self.question.iter().flatten().map(|message| message.content.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// Each call is a function's name and its arguments.
    pub fn judge(&self, calls: &[(String, Value)]) -> Scored {
        let answers = |truth: &Map<String, Value>| {
            truth.iter().all(|(name, accepted)| {
                calls.iter().any(|(called, args)| legal(called) == legal(name) && fits(args, accepted))
            })
        };
        Scored {
            lang: "en".into(),
            correct: calls.len() == self.ground_truth.len() && self.ground_truth.iter().all(answers),
            asked: brief(&self.request(), 60),
            got: calls.iter().map(|(name, args)| format!("{name} {args}")).collect::<Vec<_>>().join("; "),
            ..Scored::default()
        }
    }
}

/// No argument is unknown, each has an accepted value, and one is left out only where "" is accepted.
fn fits(args: &Value, accepted: &Value) -> bool {
    let (Some(args), Some(accepted)) = (args.as_object(), accepted.as_object()) else { return false };
    let is_accepted = |(name, values): (&String, &Value)| {
        values
            .as_array()
            .into_iter()
            .flatten()
            .any(|value| args.get(name).map_or(value == "", |given| is_same(given, value)))
    };
    args.keys().all(|name| accepted.contains_key(name)) && accepted.iter().all(is_accepted)
}

/// Texts are compared as the leaderboard does: without case, spaces or some marks.
fn is_same(given: &Value, value: &Value) -> bool {
    let plain =
        |text: &str| text.to_lowercase().replace([' ', ',', '.', '/', '-', '_', '*', '^'], "").replace('\'', "\"");
    match (given, value) {
        (Value::String(a), Value::String(b)) => plain(a) == plain(b),
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(_), Value::Object(_)) => fits(given, value),
        _ => given == value,
    }
}

pub(crate) async fn score(atlan: &Atlan, row: Row) -> Result<Scored> {
    // A spec's texts live as long as the program, which here ends with the file.
    let tool = |function: &Function| Tool {
        spec: Spec::new(legal(&function.name).leak(), SkillEffect::None, function.description.clone().leak()),
        schema: function.schema(),
    };
    let prompt = Prompt {
        tools: row.function.iter().map(tool).collect(),
        calls_only: true,
        ..Prompt::bare(atlan_sandbox::NOW.parse()?, Lang::En, row.request())
    };
    let calls = match atlan.runs().preferred_model().await?.complete(&prompt, &|_| {}).await {
        Err(ModelError::Overflow) => Vec::new(),
        outcome => outcome?.calls,
    };
    let cleaned = calls.into_iter().map(|call| {
        let schema =
            prompt.tools.iter().find(|tool| tool.spec.name == call.skill).map_or(&Value::Null, |tool| &tool.schema);
        (call.skill, cleaning::clean(&call.arguments, schema).map(|cleaned| cleaned.args).unwrap_or_default())
    });
    Ok(row.judge(&cleaned.collect::<Vec<_>>()))
}
