//! Keeps the words that the parser left out of what is to be saved: the end of a phrase, a name, an amount, a detail.

mod entries;
mod separators;
mod steps;
mod texts;

use std::ops::Range;

use atlan_core::{
    items::facts,
    text::{is_cjk, word_ranges},
};
use atlan_parser::{Act, Intent, Mark, Reading, Source, Step, Tag};

pub use self::steps::joins;
use super::framing::{self, CORRECTIONS};

const BRACKETS: [(char, char); 4] = [('《', '》'), ('（', '）'), ('(', ')'), ('【', '】')];

pub fn meet(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The parts of a stretch between its commas and stops, from the first word of each to the last.
fn clauses(text: &str, at: &Range<usize>) -> Vec<Range<usize>> {
    let own = word_ranges(&text[at.clone()]).into_iter().map(|word| at.start + word.start..at.start + word.end);
    let mut clauses: Vec<Range<usize>> = own.collect();
    clauses.dedup_by(|next, last| {
        let gap = &text[last.end..next.start];
        let is_break = gap.contains(['\n', '，', '。', '；', '！', '？', '：'])
            || (gap.contains(' ') && gap.contains([',', '.', ';', '!', '?', ':', '-', '–', '—']))
            || (gap == "," && text[next.clone()].contains(is_cjk));
        last.end = if is_break { last.end } else { next.end };
        !is_break
    });
    clauses
}

fn is_about(intent: Intent, kind: &str) -> bool {
    intent.does(Act::Add) && intent.about() == Some(kind)
}

/// A fact of a known form, such as a home, is read by code later, so nothing may be added to it.
fn is_free_fact(reading: &Reading, text: &str) -> bool {
    is_about(reading.intent, "fact")
        && reading.marks.iter().all(|mark| facts::lasting(&text[mark.at.clone()]).is_empty())
}

pub fn kept(mut step: Step, text: &str) -> Step {
    for reading in [&mut step.reading].into_iter().chain(&mut step.others) {
        let is_saved = ["reminder", "alarm", "event", "memo", "todo"].iter().any(|kind| is_about(reading.intent, kind))
            || is_free_fact(reading, text);
        let Some(model) = reading.marks.first().filter(|_| is_saved).cloned() else { continue };
        let main = if reading.intent.takes(Tag::List) { Tag::Item } else { Tag::Text };
        if reading.marks.iter().all(|mark| mark.source == Source::Words) {
            Mending { reading, text, at: step.at.clone(), main, model }.all();
        }
    }
    step
}

struct Mending<'a> {
    reading: &'a mut Reading,
    text: &'a str,
    at: Range<usize>,
    /// The tag of what is saved.
    main: Tag,
    /// New marks are copies of it.
    model: Mark,
}

impl Mending<'_> {
    fn all(mut self) {
        if self.main == Tag::Item {
            self.with_a_new_list();
            self.with_the_whole_list_name();
            self.with_the_clauses_after_a_colon();
            self.with_quantities();
            self.with_whole_items();
            self.with_the_users_separators();
            self.with_the_words_after_a_comma();
            self.with_whole_titles();
            self.with_the_first_items();
        } else {
            self.with_lengths_in_the_text();
            self.with_places_that_are_titles();
        }
        if is_about(self.reading.intent, "memo") {
            self.with_all_of_a_dictation();
        }
        if !self.is_corrected() {
            clauses(self.text, &self.at).iter().for_each(|clause| self.in_clause(clause));
        }
        self.with_clean_edges();
    }

    /// What was taken back in the same breath is unmarked on purpose. An opening "no" is about the turn before.
    fn is_corrected(&self) -> bool {
        let clauses = clauses(self.text, &self.at);
        let runs = clauses.iter().flat_map(|clause| self.runs(clause, &[]));
        let is_opening = |run: &Range<usize>| clauses.first().is_some_and(|first| first.start == run.start);
        runs.filter(|run| !is_opening(run)).any(|run| framing::starts_with(&self.text[run], CORRECTIONS))
    }

    fn own(&self) -> impl Iterator<Item = &Range<usize>> {
        self.reading.marks.iter().filter(|mark| mark.tag == self.main).map(|mark| &mark.at)
    }

    fn mark(&mut self, tag: Tag, at: Range<usize>) {
        let mut mark = self.model.clone();
        (mark.tag, mark.at) = (tag, at);
        self.reading.marks.push(mark);
        self.reading.marks.sort_by_key(|mark| mark.at.start);
    }

    /// The stretches of unmarked words, which the ranges `apart` part too.
    fn runs(&self, within: &Range<usize>, apart: &[Range<usize>]) -> Vec<Range<usize>> {
        let words = word_ranges(&self.text[within.clone()]);
        let words: Vec<_> = words.iter().map(|word| within.start + word.start..within.start + word.end).collect();
        let is_free = |word: &Range<usize>| {
            !self.reading.marks.iter().map(|mark| &mark.at).chain(apart).any(|taken| meet(taken, word))
        };
        let runs = words.split(|word| !is_free(word));
        runs.filter_map(|run| Some(run.first()?.start..run.last()?.end)).collect()
    }

    fn touch(&self, left: &Range<usize>, right: &Range<usize>) -> bool {
        self.text.get(left.end..right.start).is_some_and(|gap| gap.chars().all(|c| " '’".contains(c)))
    }

    /// Joins texts that touch, makes a detail of one in a later clause, and mends the end of each.
    fn with_clean_edges(self) {
        let is_noted = is_about(self.reading.intent, "memo") || is_about(self.reading.intent, "fact");
        let is_event = is_about(self.reading.intent, "event");
        let (text, marks) = (self.text, &mut self.reading.marks);
        marks.dedup_by(|next, last| {
            let gap = text.get(last.at.end..next.at.start).unwrap_or_default();
            let is_in_title = text[..last.at.end].rfind('《') > text[..next.at.start].rfind('》');
            let are_texts = (last.tag, next.tag) == (Tag::Text, Tag::Text) && gap.chars().all(|c| " '’".contains(c));
            let joins = are_texts || (last.tag == next.tag && is_in_title);
            last.at.end = if joins { next.at.end } else { last.at.end };
            joins
        });
        let first = marks.iter().find(|mark| mark.tag == Tag::Text).map(|mark| mark.at.end);
        let last_clause = clauses(text, &self.at).into_iter().rfind(|clause| Some(clause.start) < first);
        for mark in marks.iter_mut().filter(|mark| mark.tag == Tag::Text) {
            mark.tag = if last_clause.as_ref().is_some_and(|clause| mark.at.start > clause.end) {
                Tag::Detail
            } else {
                Tag::Text
            };
        }
        for at in marks.iter_mut().filter(|mark| mark.tag == self.main).map(|mark| &mut mark.at) {
            let words = &text[at.clone()];
            let is_open = |(open, close): &&(char, char)| {
                words.contains(*open) && !words.contains(*close) && text[at.end..].starts_with(*close)
            };
            let closing = BRACKETS.iter().find(is_open).map_or(0, |(_, close)| close.len_utf8());
            // The sign at the end of a code, as in "Tulip9!", is a part of it.
            let last = words.rsplit(|c: char| !c.is_ascii_graphic()).next().unwrap_or_default();
            let rest = &text[at.end..];
            let is_code = last.contains(|c: char| c.is_ascii_digit())
                && (last.contains(|c: char| c.is_ascii_alphabetic()) || !rest.starts_with('!'));
            let signs = if is_code && is_noted {
                rest.len() - rest.trim_start_matches(|c| "!#$%&*@".contains(c)).len()
            } else {
                0
            };
            // What came after a closing "is" was taken for the time.
            let words = words.strip_suffix(" is").filter(|_| is_event).unwrap_or(words);
            at.end = at.start + words.trim_end_matches(" and").len() + closing + signs;
            // "With" is a part of what is done with someone.
            let with = text[..at.start].chars().next_back().filter(|c| "跟陪".contains(*c) && self.main == Tag::Text);
            at.start -= with.map_or(0, char::len_utf8);
            // The 下 of 记一下 may begin a word with what follows.
            at.start +=
                if text[..at.start].ends_with("记一") && words.starts_with('下') { '下'.len_utf8() } else { 0 };
        }
    }
}
