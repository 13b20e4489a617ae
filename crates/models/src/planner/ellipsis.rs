//! Words that a step does not need, and words that it leaves to the step before.

use std::ops::Range;

use atlan_core::{
    arguments::{Role, parameters},
    phrase::{Phrase, groups},
    prompt::Tool,
    text::word_ranges,
};
use atlan_when::{Grain, Lean, Moment};
use jiff::ZonedDateTime;

use super::{found, wording};

/// Where time words stand does not depend on the day.
pub fn times(text: &str) -> Vec<Range<usize>> {
    atlan_when::find_times(text, &ZonedDateTime::default())
}

fn read(text: &str) -> Option<Moment> {
    atlan_when::resolve(text, &ZonedDateTime::default(), Lean::Future).ok()
}

fn clocks(text: &str) -> Vec<Range<usize>> {
    times(text)
        .into_iter()
        .filter(|at| read(&text[at.clone()]).is_some_and(|time| time.grain == Grain::Point))
        .collect()
}

pub fn is_time(text: &str) -> bool {
    read(text).is_some()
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
    let clock = |text: &str| clocks(text).pop();
    let is_last = |text: &str, at: &Range<usize>| !text[at.end..].contains(char::is_alphanumeric);
    let end = match clock(left).zip(clock(right)) {
        _ if !tool.spec.effect.changes_something() || !left.is_ascii() || wording::has("between", left) => None,
        // Two times side by side share what follows them too.
        Some((first, second)) if is_last(left, &first) && second.start == 0 => None,
        Some((first, second)) if first.start <= content && second.start == 0 => Some(first.start),
        Some((first, second)) if is_last(left, &first) && is_last(right, &second) && second.start > 0 => {
            Some(content).filter(|_| first.start > content && right[second].starts_with("at "))
        }
        _ => Some(content).filter(|_| [left, right].iter().all(|side| side.trim_end_matches('.').ends_with(" list"))),
    };
    end.map(|end| &left[..end])
}

/// The two steps that one clause stands for, if its skill sets something for a time.
pub fn spelled_out(text: &str, tool: &Tool, follows_a_step: bool) -> Option<[String; 2]> {
    let takes_time = parameters(&tool.schema).any(|own| own.required && own.role() == Some(Role::When));
    (takes_time && tool.spec.effect.changes_something()).then_some(())?;
    at_each_time(text).or_else(|| before_an_event(text).filter(|_| !follows_a_step))
}

/// "Alarms at 6 and 6:30". The one that names its day comes first, so that the other can take it.
fn at_each_time(text: &str) -> Option<[String; 2]> {
    let [first, second] = <[_; 2]>::try_from(clocks(text)).ok()?;
    wording::is_in("and 和 跟 、", text[first.end..second.start].trim()).then_some(())?;
    let with = |at: &Range<usize>| format!("{}{}{}", &text[..first.start], &text[at.clone()], &text[second.end..]);
    let mut both = [&first, &second];
    both.sort_by_key(|at| read(&text[(*at).clone()]).is_none_or(|time| !time.dated));
    Some(both.map(with))
}

/// "An hour before my haircut" has to find the haircut first.
fn before_an_event(text: &str) -> Option<[String; 2]> {
    let english = r"(?<order>.+) before (?<event>(?:my|the) .+?)(?<aim> to .+)?";
    let chinese = r"(?<event>[^，]+?)(?:开始)?之?前(?<order>.+)";
    let [order, event, aim] = groups(text, &[english, chinese], ["order", "event", "aim"])?;
    let (order, event) = (order?, event?);
    let lengths = atlan_when::find_durations(&order);
    let days = times(&event);
    let (day, name) = (days.first().map_or("", |at| &event[at.clone()]), found::without(&event, &days));
    let name = name.trim_start_matches("my ").trim_start_matches("the ");
    if !clocks(&event).is_empty() || name.is_empty() || name.ends_with('提') || wording::asks(&event) {
        None
    } else if text.starts_with(&event) {
        let steps = [format!("查一下{day}日程里有没有“{name}”"), format!("提前{order}")];
        lengths.iter().any(|at| at.start == 0).then_some(steps)
    } else {
        let aim = aim.unwrap_or_else(|| format!("about {name}"));
        let steps = [format!("Check when \"{name}\" is in my calendar {day}"), format!("{order} before it {aim}")];
        lengths.iter().any(|at| at.end == order.len()).then_some(steps)
    }
}
