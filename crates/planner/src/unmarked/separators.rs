//! Where the user's own commas, brackets and capitals show how a list's items are parted, they outrank the parser.

use std::ops::Range;

use atlan_core::text::{is_cjk, word_ranges};
use atlan_parser::{Reading, Tag};

use super::{Mending, clauses, is_about, meet};
use crate::framing::{self, ASIDES, COMMANDS, CORRECTIONS, JOINERS, Words};

/// With one of these, words before the items point at them and are none themselves.
const POINTING: Words = "刚 这 那 上面 下面 以下 说的 要的 买的 有的";

/// Where the items begin, if a Chinese colon leads to them.
pub fn colon_before_items(reading: &Reading, text: &str, step: &Range<usize>) -> Option<usize> {
    let first = reading.marks.iter().find(|mark| mark.tag == Tag::Item).filter(|_| is_about(reading.intent, "todo"))?;
    text.get(step.start..first.at.start)?.find('：').map(|at| step.start + at + '：'.len_utf8())
}

impl Mending<'_> {
    /// Two marks with nothing between them are one item if the others are parted, or if the "and" has been said.
    pub(super) fn with_the_users_separators(&mut self) {
        let text = self.text;
        let items: Vec<&Range<usize>> = self.own().collect();
        let gaps: Vec<&str> = items.windows(2).filter_map(|pair| text.get(pair[0].end..pair[1].start)).collect();
        // In Chinese, a space parts items as a comma does.
        let bare = if text[self.at.clone()].contains(is_cjk) { "" } else { " " };
        // A task has several words as a rule, so there 和 shows as much as a comma does.
        let are_tasks = framing::has(&text[self.at.clone()], "待办") && gaps.contains(&"和");
        let has_commas = are_tasks || gaps.contains(if bare.is_empty() { &"、" } else { &", " });
        // Three in a row were dictated without commas.
        let is_dictated = (!has_commas || bare.is_empty()) && gaps.windows(2).any(|pair| pair == [bare, bare]);
        let mut is_last = false;
        self.reading.marks.dedup_by(|next, last| {
            let gap = text.get(last.at.end..next.at.start).filter(|_| (last.tag, next.tag) == (Tag::Item, Tag::Item));
            let Some(gap) = gap else { return false };
            is_last |= framing::has(gap, "and");
            let is_bare =
                gap == bare && !is_dictated && !text[next.at.clone()].starts_with(|c: char| c.is_ascii_digit());
            let joins = (is_bare && (has_commas || is_last)) || matches!(gap.trim(), "(" | "（" | "的");
            // "A book called Emma" is Emma.
            let is_name = matches!(gap.trim(), "called" | "named") && !text[last.at.clone()].contains(' ');
            last.at.start = if is_name { next.at.start } else { last.at.start };
            last.at.end = if joins || is_name { next.at.end } else { last.at.end };
            joins || is_name
        });
    }

    /// After a colon, each clause of a Chinese list is one item, unless a word or a sign parts it further.
    pub(super) fn with_the_clauses_after_a_colon(&mut self) {
        let Some(start) = colon_before_items(self.reading, self.text, &self.at) else { return };
        let all = clauses(self.text, &(start..self.at.end));
        let is_parted = all.len() > 2;
        for clause in all {
            let words = &self.text[clause.clone()];
            let marks: Vec<_> = self.reading.marks.iter().filter(|mark| meet(&mark.at, &clause)).collect();
            let is_one = (marks.len() <= 1 || is_parted)
                && marks.iter().all(|mark| mark.tag == Tag::Item)
                && !words.contains(['、', '和', '跟', ' ']);
            let is_item = framing::has_content(words) && !framing::starts_with(words, ASIDES) && !words.ends_with('了');
            if is_one && is_item && !framing::has(words, COMMANDS) && !framing::starts_with(words, JOINERS) {
                self.reading.marks.retain(|mark| !meet(&mark.at, &clause));
                self.mark(Tag::Item, clause);
            }
        }
    }

    /// A word or two between a comma and an item begin that item, as the verb does in "…, label the jars".
    pub(super) fn with_the_words_after_a_comma(&mut self) {
        for place in 1..self.reading.marks.len() {
            if let [last, next] = &mut self.reading.marks[place - 1..=place]
                && (last.tag, next.tag) == (Tag::Item, Tag::Item)
                && let Some(words) = self.text.get(last.at.end..next.at.start).and_then(|gap| gap.strip_prefix(", "))
                && word_ranges(words).len() <= 2
                && !words.contains(',')
                && framing::has_content(words)
                && ![COMMANDS, CORRECTIONS, JOINERS, "maybe perhaps probably possibly"]
                    .iter()
                    .any(|list| framing::has(words, list))
            {
                next.at.start -= words.len();
            }
        }
    }

    /// Words with capitals that run into an item are the start of its title.
    pub(super) fn with_whole_titles(&mut self) {
        for run in self.runs(&self.at, &[]) {
            let Some(item) = self.own().find(|item| self.touch(&run, item)).cloned() else { continue };
            let words = word_ranges(&self.text[run.clone()])
                .into_iter()
                .map(|word| run.start + word.start..run.start + word.end);
            let is_title = |word: &Range<usize>| {
                let (own, rest) = (&self.text[word.clone()], &self.text[word.start..run.end]);
                let is_linked = |word: &str| {
                    word.starts_with(char::is_uppercase) || "of the in on a".split(' ').any(|own| own == word)
                };
                own.starts_with(char::is_uppercase)
                    && !["I", "Atlan"].contains(&own)
                    && self.text[..word.start].trim_end().ends_with(|c: char| c.is_lowercase() || c == ',')
                    && rest.split(' ').all(is_linked)
                    && !framing::has(rest, COMMANDS)
            };
            if let Some(first) =
                { words }.find(is_title).filter(|_| self.text[item.clone()].starts_with(char::is_uppercase))
            {
                self.reading.marks.retain(|mark| mark.at != item);
                self.mark(Tag::Item, first.start..item.end);
            }
        }
    }

    /// All that stands between 把 and the first marked item is items too.
    pub(super) fn with_the_first_items(&mut self) {
        let Some(first) = self.reading.marks.first().filter(|mark| mark.tag == Tag::Item).map(|mark| mark.at.clone())
        else {
            return;
        };
        let before = &self.text[self.at.start..first.start];
        let Some(start) = before.rfind('把').map(|at| self.at.start + at + '把'.len_utf8()) else { return };
        let words = &self.text[start..first.start];
        if words.contains(['，', ',', '：']) || framing::has(words, POINTING) || framing::has(words, COMMANDS) {
            return;
        }
        let mut from = start;
        for part in words.split_inclusive(['、', '和']) {
            let own = part.trim_end_matches(['、', '和']);
            let at = from..if own == part { first.end } else { from + own.len() };
            from += part.len();
            if framing::has_content(own) {
                self.reading.marks.retain(|mark| !meet(&mark.at, &at));
                self.mark(Tag::Item, at);
            }
        }
    }
}
