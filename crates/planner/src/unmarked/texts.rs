//! Finds the unmarked words that belong to a text, or are a detail of it.

use std::ops::Range;

use atlan_core::text::{is_cjk, quantities, word_ranges};
use atlan_parser::{Mark, Tag};
use atlan_when::Lean;

use super::{Mending, is_about, meet};
use crate::framing::{self, ASIDES, COMMANDS};

const PRONOUNS: framing::Words = "it him her them";

impl Mending<'_> {
    /// A length in the middle of a title, as in 产后42天复查, is a part of it.
    pub(super) fn with_lengths_in_the_text(&mut self) {
        for place in 2..self.reading.marks.len() {
            if let [before, length, after] = &mut self.reading.marks[place - 2..=place]
                && [before.tag, length.tag, after.tag] == [Tag::Text, Tag::Duration, Tag::Text]
                && (before.at.end, length.at.end) == (length.at.start, after.at.start)
                && self.text[length.at.clone()].ends_with(['天', '周', '月'])
            {
                length.tag = Tag::Text;
            }
        }
    }

    /// A title cannot end as "working from" does, so the place after it is a part of it. What opens a Chinese sentence
    /// is likelier to be a person than a place.
    pub(super) fn with_places_that_are_titles(&mut self) {
        let is_titled = self.own().next().is_some();
        if let Some(first) = self.reading.marks.first_mut().filter(|mark| mark.tag == Tag::Place && is_titled)
            && first.at.start == self.at.start
            && self.text[first.at.clone()].starts_with(is_cjk)
        {
            first.tag = Tag::Text;
        }
        for place in 1..self.reading.marks.len() {
            if let [title, rest] = &mut self.reading.marks[place - 1..=place]
                && (title.tag, rest.tag) == (Tag::Text, Tag::Place)
                && self.text.get(title.at.end..rest.at.start) == Some(" ")
                && [" from", " to", " at"].iter().any(|word| self.text[title.at.clone()].ends_with(word))
            {
                rest.tag = Tag::Text;
            }
        }
    }

    /// A memo that begins after a colon or on a new line runs to the end of its step.
    pub(super) fn with_all_of_a_dictation(&mut self) {
        let Some(first) = self.own().next().cloned() else { return };
        if self.text[..first.start].trim_end_matches(' ').ends_with([':', '：', '\n']) {
            let rest = self.text[first.start..self.at.end].trim_end_matches(|c: char| !c.is_alphanumeric());
            let end = self.own().map(|at| at.end).fold(first.start + rest.len(), usize::max);
            // In "note for the sitter: …", the heading belongs to it.
            let before = &self.text[self.at.start..first.start];
            let heading = [" for ", " about ", " re "].iter().find_map(|word| Some(before.find(word)? + 1));
            let heading =
                heading.filter(|at| framing::has_content(&before[*at..]) && !framing::has(&before[*at..], COMMANDS));
            self.reading.marks.retain(|mark| mark.tag != Tag::Text);
            self.mark(Tag::Text, heading.map_or(first.start, |at| self.at.start + at)..end);
        }
    }

    pub(super) fn in_clause(&mut self, clause: &Range<usize>) {
        if !self.own().any(|own| meet(own, clause)) {
            if self.is_detail(clause) {
                let sign = self.text[..clause.start].chars().next_back().filter(|sign| "$£€¥".contains(*sign));
                self.mark(Tag::Detail, clause.start - sign.map_or(0, char::len_utf8)..clause.end);
            }
            return;
        } else if self.main == Tag::Item {
            return self.with_a_last_item(clause);
        }
        // An unmarked time is left to the reader of times.
        let times = atlan_when::find_times(&self.text[clause.clone()], &Default::default());
        let times: Vec<_> = times.iter().map(|at| clause.start + at.start..clause.start + at.end).collect();
        // With the day of the reminder in another clause, a time here is the deadline, and is part of the text.
        let is_day = |mark: &Mark| {
            atlan_when::resolve(&self.text[mark.at.clone()], &Default::default(), Lean::Future).is_ok_and(|at| at.dated)
        };
        let has_own_day =
            self.reading.marks.iter().any(|mark| mark.tag == Tag::When && mark.at.start > clause.end && is_day(mark));
        let runs =
            self.runs(clause, if has_own_day && is_about(self.reading.intent, "reminder") { &[] } else { &times });
        let is_command = |run: &Range<usize>| framing::has(&self.text[run.clone()], COMMANDS);
        let only_states = !runs.iter().any(is_command) && self.reading.intent.takes(Tag::Place);
        for run in runs.iter().filter(|run| is_command(run)) {
            // In 提醒我爸吃药, it is the father who is to be reminded.
            let person = self.text[run.clone()].rfind("提醒").map(|at| run.start + at..run.end);
            let is_other =
                |at: &Range<usize>| self.text[at.clone()].chars().skip(2).any(|c| !framing::is_frame(&c.to_string()));
            if let Some(person) = person.filter(|at| is_other(at) && self.own().any(|own| self.touch(at, own))) {
                self.mark(Tag::Text, person);
            }
        }
        for run in runs.iter().filter(|run| !is_command(run)) {
            let follows = self.own().any(|own| self.touch(own, run));
            let precedes = self.own().any(|own| self.touch(run, own));
            // The "about" of "call Al tomorrow about the van" joins two parts of the text.
            let is_within = precedes && self.own().any(|own| meet(own, clause) && own.end <= run.start);
            let is_joint =
                is_within && self.text[run.clone()].is_ascii() && word_ranges(&self.text[run.clone()]).len() <= 2;
            let content = self.content_of(run, follows, precedes).filter(|_| follows || only_states);
            if let Some(words) = content.or(is_joint.then(|| run.clone())) {
                self.mark(Tag::Text, words);
            }
        }
    }

    /// The run up to any reason in it, without the framing at an end that does not touch the text.
    fn content_of(&self, run: &Range<usize>, keeps_start: bool, keeps_end: bool) -> Option<Range<usize>> {
        let words = word_ranges(&self.text[run.clone()]);
        let mut words: Vec<_> = words.iter().map(|word| run.start + word.start..run.start + word.end).collect();
        let is_aside = |word: &Range<usize>| framing::starts_with(&self.text[word.start..run.end], ASIDES);
        words.truncate(words.iter().position(is_aside).unwrap_or(words.len()));
        let is_content = |word: &&Range<usize>| !framing::is_frame(&self.text[(*word).clone()]);
        let start = if keeps_start { run.start } else { words.iter().find(is_content)?.start };
        let end = words.last().filter(|last| keeps_end && last.end == run.end).or(words.iter().rfind(is_content))?.end;
        // The text may stop one character short of a word's end.
        let is_last_character = keeps_start && words.first().is_some_and(|first| first.end == end);
        (is_last_character || framing::has_content(&self.text[start..end])).then_some(start..end)
    }

    /// Whether a clause that has no part of what is saved says more of it.
    fn is_detail(&self, clause: &Range<usize>) -> bool {
        let (words, runs) = (&self.text[clause.clone()], self.runs(clause, &[]));
        let is_unmarked = runs.first() == Some(clause);
        let is_after = is_unmarked && self.reading.marks.iter().any(|mark| mark.at.end <= clause.start);
        let is_short = |words: &str, english| {
            word_ranges(words).len() <= if words.contains(is_cjk) { 2 * english + 2 } else { english }
        };
        let fits = match self.reading.intent.about() {
            // A list's item is short, so only a deadline, a size or a word or two is kept with it.
            Some("todo") => {
                let has_time = !atlan_when::find_times(words, &Default::default()).is_empty();
                let is_exact =
                    has_time || is_short(words, 1) || words.ends_with('的') || !quantities::find(words).is_empty();
                is_after && self.own().count() == 1 && is_exact && !words.ends_with('了')
            }
            Some("alarm") => is_after && self.own().count() == 0 && is_short(words, 3) && !words.ends_with('了'),
            // "Renew it" means nothing without the clause before it.
            _ => self.own().next().is_some_and(|own| {
                let text = &self.text[own.clone()];
                let is_bare = framing::has(text, PRONOUNS) || (text.contains(is_cjk) && is_short(text, 1));
                let says_what = runs.iter().any(|run| framing::has_content(&self.text[run.clone()]));
                is_after
                    || (is_bare && says_what && clause.end <= own.start && is_about(self.reading.intent, "reminder"))
            }),
        };
        let has_content = atlan_core::text::words(words).iter().any(|word| !framing::is_frame(word));
        fits && has_content && !framing::starts_with(words, ASIDES) && !framing::has(words, COMMANDS)
    }
}
