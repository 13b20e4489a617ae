//! Turns the arguments that a model wrote into ones that fit the schema.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Map, Value};

use crate::{
    say,
    skill::arguments::{Parameter, ROLE_KEY, Role, VERBATIM, parameters, type_of},
    text::{brief, fold},
};

/// The reserved argument in which a model says why it makes a call.
pub const REASON: &str = "reason";
const MAX_BYTES: usize = 256 * 1024;
pub const MAX_DEPTH: usize = 32;

#[derive(Debug, Clone, PartialEq)]
pub struct Cleaned {
    pub args: Value,
    pub reason: Option<String>,
}

/// Repairs the JSON, lifts out the reason, drops unknown and empty fields, and coerces types.
/// The error is written for the model.
pub fn clean(arguments: &str, schema: &Value) -> Result<Cleaned, String> {
    let mut fields = read_object(arguments)?;
    let is_reserved = schema["properties"].get(REASON).is_none();
    let reason = is_reserved.then(|| fields.shift_remove(REASON)).flatten();
    let reason = reason.as_ref().and_then(Value::as_str).map(|text| brief(text, 80)).filter(|text| !text.is_empty());
    rename_lone_text(&mut fields, schema);
    let is_exact = |parameter: &Parameter<'_>| {
        let value =
            fields.get(parameter.name).filter(|_| schema[VERBATIM] == true && parameter.schema["enum"].is_null());
        match (type_of(parameter.schema), value) {
            (Some("string"), Some(Value::String(text))) => parameter.required || !text.is_empty(),
            (Some("array"), Some(Value::Array(_))) | (Some("object"), Some(Value::Object(_))) => true,
            _ => false,
        }
    };
    let exact: Vec<&str> = parameters(schema).filter(is_exact).map(|parameter| parameter.name).collect();
    let exact: Vec<(String, Value)> = exact.into_iter().filter_map(|name| fields.shift_remove_entry(name)).collect();
    let mut args = clean_fields(fields, schema)?;
    args.as_object_mut().into_iter().for_each(|args| args.extend(exact.clone()));
    Ok(Cleaned { args, reason })
}

/// One text under an unknown name can only be meant for the one argument that is required.
fn rename_lone_text(fields: &mut Map<String, Value>, schema: &Value) {
    let required: Vec<Parameter<'_>> = parameters(schema).filter(|parameter| parameter.required).collect();
    if let ([needed], [(name, text @ Value::String(_))]) = (&required[..], &fields.iter().collect::<Vec<_>>()[..])
        && type_of(needed.schema) == Some("string")
        && parameters(schema).all(|parameter| !parameter.name.eq_ignore_ascii_case(name))
    {
        *fields = Map::from_iter([(needed.name.to_owned(), (*text).clone())]);
    }
}

/// The arguments with the user's answers filled in.
pub fn with_answers(args: &Value, answers: &[(String, String)], schema: &Value) -> Value {
    let mut fields = args.as_object().cloned().unwrap_or_default();
    for (name, answer) in answers {
        let is_time = Role::deserialize(&schema["properties"][name][ROLE_KEY]).ok() == Some(Role::When);
        let day = fields.get(name).and_then(Value::as_str).filter(|_| is_time);
        let answer = Value::from(day.and_then(|day| on_day(day, answer)).unwrap_or_else(|| answer.clone()));
        fields.insert(name.clone(), coerce(answer.clone(), &schema["properties"][name]).unwrap_or(answer));
    }
    Value::Object(fields)
}

/// Asked for the hour of "Friday", the user answers "7", and still means Friday.
fn on_day(day: &str, hour: &str) -> Option<String> {
    let moment = |words: &str| atlan_when::resolve(words, &Default::default(), atlan_when::Lean::Future).ok();
    moment(day).filter(|day| day.grain != atlan_when::Grain::Point)?;
    [format!("{day} {hour}"), format!("{day} at {hour}")].into_iter().rev().find(|whole| moment(whole).is_some())
}

fn read_object(arguments: &str) -> Result<Map<String, Value>, String> {
    if arguments.len() > MAX_BYTES {
        return Err(say!("arguments-too-long", limit = MAX_BYTES / 1024));
    }
    // Arguments are stored within events, which have to stay readable.
    let too_deep = || say!("arguments-too-deep", limit = MAX_DEPTH);
    let parsed = match arguments.trim() {
        "" => Some(Value::Null),
        text => match serde_json::from_str(text) {
            // Only reading into a value has a limit on depth.
            Err(_) if nesting_marks(text) > MAX_DEPTH && serde_json::from_str::<IgnoredAny>(text).is_ok() => {
                return Err(too_deep());
            }
            Err(error) if error.is_eof() && has_open_quote(text) => None,
            parsed => parsed.ok().or_else(|| repair(text)),
        },
    };
    match parsed {
        Some(value) if depth(&value) > MAX_DEPTH => Err(too_deep()),
        Some(Value::Object(fields)) => Ok(fields),
        Some(Value::Null) => Ok(Map::new()),
        Some(Value::String(inner)) if inner.trim_start().starts_with('{') => read_object(&inner),
        _ => Err(say!("arguments-not-an-object")),
    }
}

pub fn depth(value: &Value) -> usize {
    let inner = value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(Map::values));
    inner.map(|inner| 1 + depth(inner)).max().unwrap_or(0)
}

/// Mends quotes, commas and a missing brace. Text that breaks off inside a value is left alone: half a value is wrong.
fn repair(text: &str) -> Option<Value> {
    let text = text[text.find('{')?..].trim_end_matches(['`', ' ', '\n']);
    let closed = text.ends_with('}') || (text.ends_with(['"', ']']) && !has_open_quote(text));
    if !closed || !text.contains(':') || nesting_marks(text) > MAX_DEPTH {
        return None;
    }
    let options = llm_json::RepairOptions { ensure_ascii: false, ..Default::default() };
    let repaired = llm_json::loads(text, &options).ok()?;
    repaired.as_object().is_some_and(|fields| fields.values().any(|value| !is_blank(value))).then_some(repaired)
}

fn nesting_marks(text: &str) -> usize {
    text.matches(['{', '[']).count()
}

fn has_open_quote(text: &str) -> bool {
    !text.replace("\\\\", "").replace("\\\"", "").matches('"').count().is_multiple_of(2)
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

fn clean_fields(fields: Map<String, Value>, schema: &Value) -> Result<Value, String> {
    if schema.get("properties").is_none() {
        return Ok(Value::Object(fields));
    }
    let mut cleaned = Map::new();
    for parameter in parameters(schema) {
        let in_any_case = || fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(parameter.name)).map(|(_, v)| v);
        let Some(value) = fields.get(parameter.name).or_else(in_any_case).filter(|value| !is_blank(value)) else {
            continue;
        };
        let coerced = coerce(value.clone(), parameter.schema).ok_or_else(|| {
            let expected = parameter.schema.get("enum").unwrap_or(&parameter.schema["type"]);
            say!("arguments-wrong-type", argument = parameter.name, expected)
        })?;
        cleaned.insert(parameter.name.to_owned(), coerced);
    }
    Ok(Value::Object(cleaned))
}

fn coerce(value: Value, schema: &Value) -> Option<Value> {
    if let Some(choices) = schema["enum"].as_array() {
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), fold);
        return choices
            .iter()
            .find(|choice| **choice == value)
            .or_else(|| choices.iter().find(|c| word(c) == word(&value)))
            .cloned();
    }
    match (type_of(schema), value) {
        (Some("array"), Value::Array(items)) => {
            items.into_iter().filter(|item| !is_blank(item)).map(|item| coerce(item, &schema["items"])).collect()
        }
        (Some("array"), single) => {
            let written_out = single.as_str().and_then(|text| serde_json::from_str(text).ok());
            coerce(Value::Array(written_out.unwrap_or_else(|| vec![single])), schema)
        }
        (Some("object"), Value::Object(fields)) => clean_fields(fields, schema).ok(),
        (Some(_), Value::Array(mut items)) if items.len() == 1 => coerce(items.pop()?, schema),
        (Some("string"), Value::String(text)) => Some(text.trim().into()),
        (Some("string"), scalar @ (Value::Number(_) | Value::Bool(_))) => Some(scalar.to_string().into()),
        (Some("number"), number @ Value::Number(_)) | (Some("boolean"), number @ Value::Bool(_)) => Some(number),
        (Some("integer"), Value::Number(number)) if !number.is_f64() => Some(number.into()),
        (Some("integer"), Value::Number(number)) => number
            .as_f64()
            .filter(|float| float.fract() == 0.0 && float.abs() < 1e15)
            .map(|float| (float as i64).into()),
        (Some("number" | "integer"), Value::String(text)) => coerce(number_in(&text)?.into(), schema),
        (Some("boolean"), Value::String(text)) => fold(&text).parse::<bool>().ok().map(Value::Bool),
        (None, any) => Some(any),
        _ => None,
    }
}

/// Reads "1,200.5" and "1/3". A comma that does not mark thousands could be a decimal point, so it is refused.
fn number_in(text: &str) -> Option<serde_json::Number> {
    let text = fold(text);
    if let Some((above, below)) = text.split_once('/') {
        return serde_json::Number::from_f64(
            f64::from(above.parse::<u16>().ok()?) / f64::from(below.parse::<u16>().ok()?),
        );
    }
    let whole = text.split('.').next()?;
    whole.split(',').skip(1).all(|group| group.len() == 3).then(|| text.replace(',', "").parse().ok())?
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn args(arguments: &str) -> Result<Value, String> {
        let schema = json!({"properties": {
            "text": {"type": "string"}, "value": {"type": "number"}, "page": {"type": "integer"},
            "items": {"type": "array", "items": {"type": "string"}}, "unit": {"enum": ["C", "F"]},
        }});
        clean(arguments, &schema).map(|cleaned| cleaned.args)
    }

    #[test]
    fn a_fraction_is_a_number() {
        assert_eq!(args(r#"{"value": "3/4"}"#), Ok(json!({"value": 0.75})));
        assert!(args(r#"{"value": "3/0"}"#).is_err());
    }

    #[test]
    fn types_are_coerced_and_strays_dropped() {
        let cleaned =
            args(r#"{"Text": 1591, "value": "１,２００.5", "page": 2.0, "items": "milk", "unit": "f", "x": 1}"#);
        assert_eq!(cleaned, Ok(json!({"text": "1591", "value": 1200.5, "page": 2, "items": ["milk"], "unit": "F"})));
        assert_eq!(args(r#"{"text": " ", "value": null}"#), Ok(json!({})));
    }

    #[test]
    fn a_lone_text_under_another_name_fills_the_one_required_argument() {
        let schema =
            json!({"properties": {"query": {"type": "string"}, "site": {"type": "string"}}, "required": ["query"]});
        let args = |arguments| clean(arguments, &schema).unwrap().args;
        assert_eq!(args(r#"{"q": "tides", "reason": "Asked"}"#), json!({"query": "tides"}));
        assert_eq!(args(r#"{"Site": "a.test"}"#), json!({"site": "a.test"}));
        assert_eq!(args(r#"{"q": "tides", "lang": "en"}"#), json!({}));
    }

    #[test]
    fn sloppy_json_is_repaired() {
        for sloppy in
            ["{'text': '买菜',}", "{text: \"买菜\"}", "{\"text\": \"买菜\"", "```json\n{\"text\": \"买菜\"}\n```"]
        {
            assert_eq!(args(sloppy), Ok(json!({"text": "买菜"})), "{sloppy}");
        }
        assert_eq!(args(r#""{\"text\": \"a\"}""#), Ok(json!({"text": "a"})));
    }

    #[test]
    fn what_cannot_be_read_is_an_error() {
        for broken in [
            "{\"text\": \"half a sent",
            "{\"value\": 12",
            "nonsense",
            "{{{",
            "[1]",
            "{\"text\":}",
            &"{\"a\":".repeat(9000),
        ] {
            assert!(args(broken).is_err(), "{broken}");
        }
        assert!(args(r#"{"value": "1,5"}"#).unwrap_err().contains("\"value\""));
    }
}
