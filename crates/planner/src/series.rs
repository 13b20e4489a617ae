//! Mends a repeating time whose parts the parser has taken apart.

use atlan_core::text::word_ranges;
use atlan_parser::{Act, Source, Step, Tag};
use atlan_when::Lean;

use super::framing;

/// Only these make a time at the end of a sentence the series' end. "In March" may as well belong to its text.
const UNTIL: [&str; 6] = ["until ", "till ", "through ", "一直到", "直到", "到"];

/// The words before a closing length of days, and the words that limit a series to that length.
pub fn without_length(words: &str) -> Option<(&str, String)> {
    let at = atlan_when::find_durations(words).pop().filter(|at| at.end == words.len())?;
    let length = words[at.clone()].trim_start_matches("for ");
    atlan_when::duration(length).ok().filter(|span| span.get_days() + span.get_weeks() > 0)?;
    // "And in 3 days" is another time.
    (!framing::has(words, "in after again 后 再")).then_some(())?;
    let before = words[..at.start]
        .trim_end()
        .trim_end_matches(" next")
        .trim_end_matches(" the")
        .trim_end_matches(" for")
        .trim_end_matches("连续");
    Some((
        before.trim_end_matches([' ', ',', '，']),
        format!("{}{length}", if length.is_ascii() { " for " } else { "连续" }),
    ))
}

/// In "at 10, at 12 and at 3 remind me to drink", a step that is only a time is of the kind of the one after it.
pub fn with_kinds_shared(steps: &mut [Step], text: &str) {
    for place in (1..steps.len()).rev() {
        if let [step, next] = &mut steps[place - 1..=place]
            && [&step.reading, &next.reading].iter().all(|own| own.intent.does(Act::Add) && own.intent.takes(Tag::When))
            && step.reading.marks.iter().map(|mark| mark.tag).eq([Tag::When])
            && !framing::has(&text[step.at.clone()], framing::COMMANDS)
            && step.reading.marks.iter().all(|mark| word_ranges(&text[step.at.start..mark.at.start]).is_empty())
            && step.reading.marks.iter().all(|mark| word_ranges(&text[mark.at.end..step.at.end]).len() <= 1)
        {
            step.reading.intent = next.reading.intent;
        }
    }
}

/// The parser may cut "every Monday and Thursday at 8" into two steps. Makes them one, and says whether it did.
pub fn joins(step: &mut Step, next: &Step, text: &str) -> bool {
    let is_twin = next.reading.intent == step.reading.intent;
    // In "at 8 and at 2 for five days", the length holds for both.
    let words = text[next.at.clone()].trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_only_time = !next.reading.marks.is_empty() && next.reading.marks.iter().all(|mark| mark.tag == Tag::When);
    if let Some(own) = step.reading.marks.last_mut().filter(|own| own.tag == Tag::When && is_twin && is_only_time)
        && without_length(words).is_some()
    {
        (own.at.end, step.at.end) = (next.at.start + words.len(), next.at.end);
        return true;
    }
    let (Some(own), [more], true) = (step.reading.marks.last_mut(), &next.reading.marks[..], is_twin) else {
        return false;
    };
    let whole = text.get(own.at.start..more.at.end).filter(|_| own.tag == Tag::When && more.tag == Tag::When);
    let moment = whole.and_then(|whole| atlan_when::resolve(whole, &Default::default(), Lean::Future).ok());
    let joins = moment.and_then(|moment| moment.repeat).is_some_and(|repeat| repeat.weekdays.len() > 1);
    if joins {
        (own.at.end, step.at.end) = (more.at.end, next.at.end);
    }
    joins
}

/// In "every Friday, remind me to file it until March", marks the closing words as a part of the time.
pub fn with_its_end(mut step: Step, text: &str) -> Step {
    let first = step.marks(Tag::When).next().filter(|mark| mark.source == Source::Words).cloned();
    let (Some(mut end), true) = (first, step.reading.intent.does(Act::Add)) else { return step };
    let (now, times) = (Default::default(), text.get(end.at.clone()).unwrap_or_default());
    let rest = text.get(end.at.end..step.at.end).unwrap_or_default().trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_end = |words: &str| {
        UNTIL.iter().any(|word| words.to_lowercase().starts_with(word))
            && atlan_when::resolve(times, &now, Lean::Future).is_ok_and(|first| first.repeat.is_some())
            && atlan_when::limited_series(&format!("{times} {words}"), &now, Lean::Future).is_some()
    };
    if let Some(word) = word_ranges(rest).into_iter().find(|word| is_end(&rest[word.start..])) {
        end.at = end.at.end + word.start..end.at.end + rest.len();
        let marks = &mut step.reading.marks;
        marks.retain(|mark| mark.at.start < end.at.start);
        marks.iter_mut().for_each(|mark| mark.at.end = mark.at.end.min(end.at.start));
        marks.push(end);
    }
    step
}
