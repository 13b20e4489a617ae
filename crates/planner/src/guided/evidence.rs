//! Holds a value that the model wrote against the request, and drops what the request gives no sign of.

use atlan_core::{
    skill::arguments::{Parameter, parameters},
    text::{arithmetic, contains_words, fold, keywords, overlap, spaced, word_ranges},
};
use atlan_when::Lean;
use jiff::{ZonedDateTime, civil::Date};
use serde_json::{Map, Value};

/// A field described with one of these words takes a short form, such as EUR, of what the user named.
const CODED: &str = "code codes symbol ticker currency abbreviation iso";
const STEM: usize = 6;

pub struct Evidence<'a> {
    pub request: &'a str,
    pub now: &'a ZonedDateTime,
}

impl Evidence<'_> {
    /// The value, or the part of it that the request gives.
    pub fn kept(&self, parameter: &Parameter<'_>, value: &Value) -> Option<Value> {
        match value {
            Value::Null => None,
            Value::Bool(_) => (parameter.required || self.names(parameter)).then(|| value.clone()),
            Value::Number(number) => self.gives_number(number.as_f64()?, parameter).then(|| value.clone()),
            Value::String(choice) if parameter.schema["enum"].is_array() => {
                (parameter.required || overlap(&keywords(choice), self.request) > 0).then(|| value.clone())
            }
            Value::String(text) => self.text(text, parameter).map(Into::into),
            Value::Array(items) => {
                let each = Parameter { schema: &parameter.schema["items"], ..*parameter };
                let kept: Vec<Value> = items.iter().filter_map(|item| self.kept(&each, item)).collect();
                (!kept.is_empty()).then(|| kept.into())
            }
            Value::Object(fields) => {
                let field = |(name, value): (&String, &Value)| {
                    let own = parameters(parameter.schema).find(|own| own.name == name);
                    let own = own.unwrap_or(Parameter { name, schema: &Value::Null, required: false });
                    Some((name.clone(), self.kept(&own, value)?))
                };
                let kept: Map<String, Value> = fields.iter().filter_map(field).collect();
                (!kept.is_empty()).then(|| kept.into())
            }
        }
    }

    /// Only a word's start is compared, so that "compression" names `compressed`.
    fn names(&self, parameter: &Parameter<'_>) -> bool {
        let stem = |word: &String| word.chars().take(STEM).collect();
        overlap(&keywords(&spaced(parameter.name)).iter().map(stem).collect::<Vec<String>>(), self.request) > 0
    }

    /// A number may move its point, as 5% does in 0.05. "From rest" and "a ticket" give 0 and 1 without a figure.
    fn gives_number(&self, number: f64, parameter: &Parameter<'_>) -> bool {
        let figures = self.request.split(|c: char| !c.is_ascii_digit() && c != '.');
        let mut given = arithmetic::numbers(self.request).into_iter().map(|(_, number)| number).collect::<Vec<_>>();
        given.extend(figures.filter_map(|figure| figure.trim_matches('.').parse::<f64>().ok()));
        let is_same = |given: &f64| {
            let shift = (number / given).abs().log10();
            number == *given || ((shift - shift.round()).abs() < 1e-9 && shift.round().abs() != 1.0)
        };
        let is_implied = [0.0, 1.0].contains(&number) && (!given.is_empty() || self.names(parameter));
        given.iter().any(is_same) || (parameter.required && is_implied)
    }

    fn text(&self, text: &str, parameter: &Parameter<'_>) -> Option<String> {
        if let Ok(date) = text.parse::<Date>() {
            return self.date(text, date);
        }
        let about = format!("{} {}", spaced(parameter.name), parameter.description());
        let is_code = text.len() <= 5
            && text.chars().all(|c| c.is_ascii_uppercase())
            && CODED.split(' ').any(|word| contains_words(&about, word));
        let is_offered = parameter.required && contains_words(parameter.description(), text);
        let letters = |text: &str| fold(text).replace(|c: char| !c.is_alphanumeric(), "");
        let is_formula = text.contains(['*', '^', '+']) && letters(self.request).contains(&letters(text));
        if is_formula || (is_code && parameter.required) || is_offered || contains_words(self.request, text) {
            return Some(text.to_owned());
        }
        // Of "Ada Lovelace", for a request that says "Ada", only that word is the user's.
        let words = word_ranges(text);
        let is_said = |at: &std::ops::Range<usize>| {
            let telling = keywords(&text[at.clone()]);
            overlap(&telling, self.request) == telling.len()
        };
        let is_all_said = words.iter().all(is_said);
        // A part of a date or a telephone number is no use.
        if !text.contains(char::is_alphabetic) {
            let is_date = words.len() == 3 && words.iter().any(|at| at.len() == 4 && is_said(at));
            let is_dated = is_date && !atlan_when::find_times(self.request, self.now).is_empty();
            return (is_dated || (!words.is_empty() && is_all_said)).then(|| text.to_owned());
        }
        let runs = words.split(|at| !is_said(at)).filter_map(|run| text.get(run.first()?.start..run.last()?.end));
        match is_all_said {
            true => Some(text),
            false => runs.rev().max_by_key(|run| keywords(run).len()),
        }
        .filter(|kept| !keywords(kept).is_empty())
        .map(Into::into)
    }

    /// The model does not know today's date, so a day that the request gives no year for is resolved by code.
    fn date(&self, text: &str, date: Date) -> Option<String> {
        if self.request.contains(&date.year().to_string()) {
            return Some(text.to_owned());
        }
        let days = atlan_when::find_times(self.request, self.now)
            .into_iter()
            .filter_map(|at| atlan_when::resolve(&self.request[at], self.now, Lean::Future).ok())
            .filter(|moment| moment.start.date().tomorrow().is_ok_and(|next| moment.end.date() <= next))
            .map(|moment| moment.start.date())
            .collect::<Vec<_>>();
        let alike = days.iter().find(|day| (day.month(), day.day()) == (date.month(), date.day()));
        let day = alike.or(days.first().filter(|_| days.len() == 1))?;
        Some(text.replacen(&date.to_string(), &day.to_string(), 1))
    }
}
