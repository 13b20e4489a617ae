//! Holds the model back on a skill that brings only its schema. Left alone, it fills every field with something.

use std::ops::Range;

use atlan_core::{
    arguments::{Parameter, parameters, type_of},
    prompt::Tool,
    text::{contains_words, keywords, overlap, words},
};

use super::wording;

/// Fields with one of these in their name may take a whole sentence.
const PROSE: &str =
    "text query message body content description note prompt expression function equation sentence question";

/// Whether the request gives any sign of an optional field.
pub fn is_mentioned(parameter: &Parameter<'_>, text: &str) -> bool {
    let named = keywords(&parameter.name.replace("include", "").replace("get", ""));
    match (parameter.schema["enum"].as_array(), type_of(parameter.schema)) {
        (Some(choices), _) => {
            choices.iter().filter_map(|choice| choice.as_str()).any(|choice| overlap(&keywords(choice), text) > 0)
        }
        (_, Some("boolean" | "array" | "object")) => overlap(&named, text) > 0,
        _ => true,
    }
}

/// Whether a stretch of the request could be the field's value, and does not just name the task or a field.
pub fn could_be(tool: &Tool, parameter: &Parameter<'_>, text: &str, span: &Range<usize>) -> bool {
    let value = &text[span.clone()];
    if wording::has(PROSE, &parameter.name.replace('_', " ")) {
        return true;
    }
    let names: Vec<&str> = parameters(&tool.schema).map(|other| other.name).chain([tool.spec.name]).collect();
    let only_names = overlap(&keywords(value), &names.join(" ")) == keywords(value).len();
    let is_proper = span.start > 0 && value.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
    let is_suggested = contains_words(parameter.description(), value) && !only_names;
    let has_default = parameter.schema.get("default").is_some() || contains_words(parameter.description(), "default");
    let is_plausible = match parameter.required {
        true => !only_names || is_proper || contains_words(parameter.description(), value),
        false => is_suggested || (!only_names && (is_proper || !has_default)),
    };
    let starts_command = span.start == 0 && wording::is_in(wording::OPENERS, &wording::first_word(value));
    is_plausible && !starts_command && words(value).len() <= 8
}

/// For a field that takes a date, the request's dates, each whole and without its preposition.
pub fn dates(parameter: &Parameter<'_>, text: &str, now: &jiff::ZonedDateTime) -> Vec<Range<usize>> {
    let bare = |at: Range<usize>| {
        let rest = ["on ", "at ", "for ", "from ", "in ", "by "]
            .iter()
            .fold(&text[at.clone()], |words, word| words.trim_start_matches(word));
        at.end - rest.len()..at.end
    };
    let is_date = wording::has("date day", &parameter.name.replace('_', " "));
    atlan_when::find_times(text, now)
        .into_iter()
        .map(bare)
        .filter(|at| is_date && !text[at.clone()].contains(" to "))
        .collect()
}
