//! Keeps the words that the parser left out of what is to be saved: the end of a phrase, a name, an amount, a detail.

use std::ops::Range;

use atlan_core::text::{is_cjk, quantities, word_ranges};
use atlan_parser::{Act, Intent, Mark, Reading, Source, Step, Tag};

use super::{
    conditions, doubt,
    framing::{self, ASIDES, COMMANDS, CORRECTIONS, JOINERS},
};

const PRONOUNS: framing::Words = "it him her them";
const BRACKETS: [(char, char); 4] = [('《', '》'), ('（', '）'), ('(', ')'), ('【', '】')];

fn meet(a: &Range<usize>, b: &Range<usize>) -> bool {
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

pub fn kept(mut step: Step, text: &str) -> Step {
    for reading in [&mut step.reading].into_iter().chain(&mut step.others) {
        let is_saved = ["reminder", "alarm", "event", "memo", "todo"].iter().any(|kind| is_about(reading.intent, kind));
        let Some(model) = reading.marks.first().filter(|_| is_saved).cloned() else { continue };
        let main = if reading.intent.takes(Tag::List) { Tag::Item } else { Tag::Text };
        if reading.marks.iter().all(|mark| mark.source == Source::Words) {
            Mending { reading, text, at: step.at.clone(), main, model }.all();
        }
    }
    step
}

/// The parser may take a detail after a comma for a step of its own. Makes it a detail, and says whether it did.
pub fn joins(step: &mut Step, next: &Step, text: &str) -> bool {
    let (words, own, other) = (&text[next.at.clone()], &step.reading, &next.reading);
    let is_memo = is_about(own.intent, "memo");
    let is_weak = match other.intent.act() {
        Some(Act::Unable) => other.share * other.fit < 0.5,
        // A note that nobody asked for is the rest of the sentence.
        Some(Act::Add) => {
            is_about(other.intent, "memo") || (!doubt::is_sure(next) && (is_memo || next.marks(Tag::When).count() == 0))
        }
        _ => false,
    };
    let follows_comma =
        words.trim_start().starts_with([',', '，']) || text[step.at.clone()].trim_end().ends_with([',', '，']);
    let is_fact = is_about(own.intent, "fact");
    let joins = (is_memo
        || (is_fact && is_about(other.intent, "fact"))
        || is_about(own.intent, "reminder")
        || is_about(own.intent, "event"))
        && step.marks(Tag::Text).any(|mark| mark.source == Source::Words)
        && is_weak
        && follows_comma
        && !conditions::is_conditional(next)
        && other.marks.iter().all(|mark| mark.source == Source::Words)
        && !framing::has(words, COMMANDS)
        && !framing::starts_with(words, JOINERS);
    if joins {
        step.at.end = next.at.end;
        if let Some(fact) = step.reading.marks.last_mut().filter(|_| is_fact) {
            fact.at.end = next.at.end;
        }
    }
    joins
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
            self.with_quantities();
            self.with_whole_items();
        } else {
            self.with_lengths_in_the_text();
        }
        if is_about(self.reading.intent, "memo") {
            self.to_the_end_of_a_dictation();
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

    /// In "start a list called Camp", what follows is the list's name.
    fn with_a_new_list(&mut self) {
        let before = self.text[self.at.start..self.model.at.start].trim_end().to_lowercase();
        // In "a list for the trip with socks and maps", the items begin after "with".
        for first in self.reading.marks.iter_mut().filter(|mark| mark.tag == Tag::Item).take(1) {
            let before = self.text[self.at.start..first.at.start].to_lowercase();
            let purpose = self.text[first.at.clone()]
                .find(" with ")
                .filter(|_| before.contains("list for ") && !before.contains(" with "));
            first.at.start += purpose.map_or(0, |at| at + " with ".len());
        }
        let is_name = ["list called", "list named"].iter().any(|words| before.ends_with(words));
        let name = clauses(self.text, &(self.model.at.start..self.at.end)).into_iter().next();
        if let Some(name) = name.filter(|name| {
            is_name && self.model.tag == Tag::Item && !framing::has(&self.text[name.clone()], "with and")
        }) {
            self.reading.marks.retain(|mark| !meet(&mark.at, &name));
            self.mark(Tag::List, name);
        }
    }

    /// An amount belongs to the item after it, or else to the one before it.
    fn with_quantities(&mut self) {
        for found in quantities::find(&self.text[self.at.clone()]) {
            let amount = self.at.start + found.start..self.at.start + found.end;
            let is_inside = |at: &Range<usize>| amount.start <= at.start && at.end <= amount.end;
            let is_elsewhere = self
                .reading
                .marks
                .iter()
                .any(|mark| meet(&mark.at, &amount) && (mark.tag != Tag::Item || !is_inside(&mark.at)));
            // These count the entry, as in 加一条待办.
            let is_article = ["一个", "一条", "one"].contains(&&self.text[amount.clone()]);
            let next = self.own().find(|item| self.touch(&amount, item));
            let item = next.or(self.own().find(|item| self.touch(item, &amount))).cloned();
            let Some(item) = item.filter(|_| !is_elsewhere && !is_article) else { continue };
            self.reading.marks.retain(|mark| !is_inside(&mark.at) && mark.at != item);
            self.mark(Tag::Item, item.start.min(amount.start)..item.end.max(amount.end));
        }
    }

    /// "2B" and 铅笔 with nothing between them are one item, and so are "pages 4" and "5", and "a" and "chair". Words
    /// after the list's name, such as 要大号的, describe the item.
    fn with_whole_items(&mut self) {
        let text = self.text;
        self.reading.marks.dedup_by(|next, last| {
            let (own, more) = (&text[last.at.clone()], &text[next.at.clone()]);
            let is_code = own.ends_with(|c: char| c.is_ascii()) != more.starts_with(|c: char| c.is_ascii());
            let is_one = (last.at.end == next.at.start && is_code)
                || more.parse::<u32>().is_ok()
                || ["a", "an", "the", "some"].contains(&own);
            let joins = (last.tag, next.tag) == (Tag::Item, Tag::Item) && is_one;
            last.at.end = if joins { next.at.end } else { last.at.end };
            joins
        });
        if let [first, list, last] = &mut self.reading.marks[..] {
            let clause = clauses(text, &(list.at.start..self.at.end)).into_iter().skip(1).find(|at| meet(at, &last.at));
            let describes = clause.is_some_and(|at| text[at].ends_with('的'));
            if describes && [first.tag, list.tag, last.tag] == [Tag::Item, Tag::List, Tag::Item] {
                last.tag = Tag::Detail;
            }
        }
    }

    /// A length in the middle of a title, as in 产后42天复查, is a part of it.
    fn with_lengths_in_the_text(&mut self) {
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

    /// A memo that begins after a colon or on a new line runs to the end of its step.
    fn to_the_end_of_a_dictation(&mut self) {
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

    fn in_clause(&mut self, clause: &Range<usize>) {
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
        let runs = self.runs(clause, &times);
        let is_command = |run: &Range<usize>| framing::has(&self.text[run.clone()], COMMANDS);
        let only_states = !runs.iter().any(is_command) && self.reading.intent.takes(Tag::Place);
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

    /// The parser may stop one item short of the end of "boots and a map".
    fn with_a_last_item(&mut self, clause: &Range<usize>) {
        let Some(run) = self.runs(clause, &[]).pop().filter(|run| run.end == clause.end) else { return };
        let Some(item) = self.text[run.clone()].strip_prefix("and ") else { return };
        let is_item = word_ranges(item).len() <= 3 && framing::has_content(item) && !framing::has(item, COMMANDS);
        if is_item && self.own().any(|own| self.touch(own, &run)) && !framing::starts_with(item, ASIDES) {
            self.mark(Tag::Item, run.end - item.len()..run.end);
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

    /// Makes one of texts that touch and a detail of one in a later clause, drops a closing "and", and closes an open bracket.
    fn with_clean_edges(self) {
        let (text, marks) = (self.text, &mut self.reading.marks);
        marks.dedup_by(|next, last| {
            let gap = text.get(last.at.end..next.at.start).unwrap_or_default();
            let joins = (last.tag, next.tag) == (Tag::Text, Tag::Text) && gap.chars().all(|c| " '’".contains(c));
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
            at.end = at.start + words.trim_end_matches(" and").len() + closing;
        }
    }
}
