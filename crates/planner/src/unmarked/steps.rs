//! The parser may take a detail after a comma for a step of its own.

use atlan_core::{
    items::facts,
    text::{is_cjk, word_ranges},
};
use atlan_parser::{Act, Source, Step, Tag};

use super::{is_about, is_free_fact, separators::colon_before_items};
use crate::{
    conditions, doubt,
    framing::{self, COMMANDS, JOINERS},
};

/// Makes such a step a part of the one before it, and says whether it did.
pub fn joins(step: &mut Step, next: &Step, text: &str) -> bool {
    let (words, own, other) = (&text[next.at.clone()], &step.reading, &next.reading);
    let is_name_cut = own.intent == other.intent
        && framing::has(&text[step.at.clone()], "建")
        && other
            .marks
            .first()
            .zip(own.marks.last())
            .is_some_and(|(list, name)| list.tag == Tag::List && name.at.end == list.at.start);
    if is_name_cut {
        step.reading.marks.extend(other.marks.iter().cloned());
        step.at.end = next.at.end;
        return true;
    }
    if runs_on(step, next, text) {
        let end = next.at.start + words.trim_end_matches(|c: char| !c.is_alphanumeric()).len();
        let mut marks = step.reading.marks.iter().filter(|mark| matches!(mark.tag, Tag::Text | Tag::Item));
        if let Some(mut rest) = marks.next_back().cloned() {
            let is_next_to_it = step.reading.marks.pop_if(|last| *last == rest).is_some();
            rest.at = if is_next_to_it { rest.at.start } else { start_of(next, text) }..end;
            step.reading.marks.push(rest);
            step.at.end = next.at.end;
            return true;
        }
    }
    let is_memo = is_about(own.intent, "memo");
    let are_facts = is_free_fact(own, text) && is_free_fact(other, text);
    let has_subject = other.marks.iter().any(|mark| facts::analyse(&text[mark.at.clone()]).is_some());
    let is_dictated = is_memo && text[step.at.clone()].replace(": ", "：").contains('：');
    let is_weak = match other.intent.act() {
        _ if is_dictated && !doubt::is_sure(next) => true,
        // Chinese leaves out a subject that goes on from the clause before.
        _ if are_facts && words.contains(is_cjk) && !words.contains('我') && !has_subject => true,
        Some(Act::Unable) => other.share * other.fit < 0.5,
        // A note that nobody asked for is the rest of the sentence.
        Some(Act::Add) => {
            // So is a reminder with no time and no word that asks for one.
            let is_rest = own.intent == other.intent
                && own.intent.about() == Some("reminder")
                && other.marks.iter().all(|mark| mark.tag == Tag::Text);
            is_rest
                || is_about(other.intent, "memo")
                || (!doubt::is_sure(next) && (is_memo || next.marks(Tag::When).count() == 0))
        }
        _ => false,
    };
    let follows_comma =
        words.trim_start().starts_with([',', '，']) || text[step.at.clone()].trim_end().ends_with([',', '，']);
    let is_more_items = colon_before_items(own, text, &step.at).is_some()
        && atlan_when::find_times(words, &Default::default()).is_empty()
        && (!doubt::is_sure(next) || matches!(other.intent.act(), Some(Act::List | Act::ReadSaved)))
        && !framing::has(words, "吗 呢 什么 哪 啥 几 多少 看 查");
    if is_more_items && follows_comma && !framing::has(words, COMMANDS) && !framing::starts_with(words, JOINERS) {
        step.at.end = next.at.end;
        return true;
    }
    let joins = (is_memo || are_facts || is_about(own.intent, "reminder") || is_about(own.intent, "event"))
        && step.marks(Tag::Text).any(|mark| mark.source == Source::Words)
        && is_weak
        && (follows_comma || (is_dictated && !doubt::is_sure(next)))
        && !conditions::is_conditional(next)
        && (is_dictated || other.marks.iter().all(|mark| mark.source == Source::Words))
        && !framing::has(words, COMMANDS)
        && !framing::starts_with(words, JOINERS);
    if joins {
        step.at.end = next.at.end;
        if let Some(fact) = step.reading.marks.last_mut().filter(|_| are_facts) {
            fact.at.end = next.at.end;
        }
    }
    joins
}

/// Where the step's words begin. A "with" before them may have been left to the step before.
fn start_of(step: &Step, text: &str) -> usize {
    let start = step.at.end - text[step.at.clone()].trim_start().len();
    text[..start].strip_suffix("with ").map_or(start, str::len)
}

/// Whether the next step, with no punctuation before it, is too little to stand alone: "and sesame", "with Dr Roy".
fn runs_on(step: &Step, next: &Step, text: &str) -> bool {
    let (words, own, other) = (&text[start_of(next, text)..next.at.end], &step.reading, &next.reading);
    let is_unbroken = text[step.at.clone()].trim_end().ends_with(char::is_alphanumeric)
        && words.starts_with(char::is_alphanumeric)
        && other.marks.iter().chain(&own.marks).all(|mark| mark.source == Source::Words);
    let ends_with_item = own.marks.last().is_some_and(|mark| mark.tag == Tag::Item && mark.at.end == next.at.start);
    let is_rest =
        if (is_free_fact(own, text) || (is_about(own.intent, "todo") && ends_with_item)) && words.contains(is_cjk) {
            other.intent.does(Act::Add) && !doubt::is_sure(next)
        } else if is_about(own.intent, "fact") {
            own.intent == other.intent && is_free_fact(own, text) && word_ranges(words).len() <= 2
        } else {
            is_about(own.intent, "event") && own.intent == other.intent && framing::starts_with(words, "with")
        };
    is_unbroken && is_rest && next.marks(Tag::When).next().is_none() && !framing::has(words, COMMANDS)
}
