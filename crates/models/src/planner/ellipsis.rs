//! Words that a step does not need, and words that it leaves to the step before.

use std::ops::Range;

use atlan_core::{
    phrase::{Phrase, groups},
    prompt::Tool,
    text::word_ranges,
};
use atlan_when::{Grain, Lean};
use jiff::ZonedDateTime;

use super::wording;

/// Where time words stand does not depend on the day.
fn times(text: &str) -> Vec<Range<usize>> {
    atlan_when::find_times(text, &ZonedDateTime::default())
}

pub fn is_time(text: &str) -> bool {
    atlan_when::resolve(text, &ZonedDateTime::default(), Lean::Future).is_ok()
}

/// The request without "Morning!", which is no time, or "about the trip:", which quotes nothing.
pub fn without_lead_in<'a>(request: &'a str, tools: &[Tool]) -> &'a str {
    let greeting = r"(?s)(?<words>(?:good )?(?:morning|afternoon|evening)[!,.] |(?:早上|上午|中午|下午|晚上)好[，！]?|早安?[，！]).+";
    let request = request.trim();
    let request = groups(request, &[greeting], ["words"])
        .and_then(|[words]| request.strip_prefix(&words?))
        .map_or(request, str::trim_start);
    let only_leads_in = |(topic, rest): &(&str, &str)| {
        word_ranges(topic).len() > 2
            && !wording::asks(topic)
            && wording::asks(rest)
            && times(topic).is_empty()
            && !tools.iter().any(|tool| wording::has(tool.spec.cues, topic))
    };
    request.split_once(": ").filter(only_leads_in).map_or(request, |(_, rest)| rest)
}

/// The "remind me" of "remind me at 3 to pay and at 5 to leave", if `right` is a second case of the same order.
pub fn shared_frame<'a>(left: &'a str, tool: &Tool, right: &str) -> Option<&'a str> {
    let own = format!("{} {} alarms reminders", tool.spec.cues, wording::first_word(left));
    let content = left.find(Phrase::new(left).rest(&own).first()?)?;
    let clock = |text: &str| {
        times(text).into_iter().rfind(|at| {
            atlan_when::resolve(&text[at.clone()], &ZonedDateTime::default(), Lean::Future)
                .is_ok_and(|time| time.grain == Grain::Point)
        })
    };
    let is_last = |text: &str, at: &Range<usize>| !text[at.end..].contains(char::is_alphanumeric);
    let end = match clock(left).zip(clock(right)) {
        _ if !tool.spec.effect.changes_something() || !left.is_ascii() || wording::has("between", left) => None,
        Some((first, second)) if first.start <= content && second.start == 0 => Some(first.start),
        Some((first, second)) if is_last(left, &first) && is_last(right, &second) && second.start > 0 => {
            Some(content).filter(|_| first.start > content && right[second].starts_with("at "))
        }
        _ => Some(content).filter(|_| [left, right].iter().all(|side| side.trim_end_matches('.').ends_with(" list"))),
    };
    end.map(|end| &left[..end])
}
