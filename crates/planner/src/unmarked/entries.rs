//! Mends the marks of a list's name and of its items.

use std::ops::Range;

use atlan_core::text::{quantities, word_ranges};
use atlan_parser::{Mark, Tag};

use super::{Mending, clauses, meet};
use crate::framing::{self, ASIDES, COMMANDS};

impl Mending<'_> {
    /// In "start a list called Camp", what follows is the list's name.
    pub(super) fn with_a_new_list(&mut self) {
        let before = self.text[self.at.start..self.model.at.start].trim_end().to_lowercase();
        // "Make a list for the trip" names no item.
        let is_purpose = |mark: &Mark| {
            let before = self.text[self.at.start..mark.at.start].to_lowercase();
            let is_new = framing::has(&before, "make start create new");
            let is_for = ["list for ", "list for the ", "list for my ", "list for our "]
                .iter()
                .any(|words| before.ends_with(words));
            is_new
                && is_for
                && !self.text[mark.at.start..self.at.end].contains([',', ':'])
                && !framing::has(&self.text[mark.at.start..self.at.end], "with and")
        };
        if self.reading.marks.last().is_some_and(|mark| mark.tag == Tag::Item && is_purpose(mark)) {
            self.reading.marks.pop();
        }
        // In "a list for the trip with socks and maps", the items begin after "with".
        for first in self.reading.marks.iter_mut().filter(|mark| mark.tag == Tag::Item).take(1) {
            let before = self.text[self.at.start..first.at.start].to_lowercase();
            let purpose = self.text[first.at.clone()]
                .find(" with ")
                .filter(|_| before.contains("list for ") && !before.contains(" with "));
            first.at.start += purpose.map_or(0, |at| at + " with ".len());
        }
        let is_name = ["list called", "list named"].iter().any(|words| before.ends_with(words));
        let name = clauses(self.text, &(self.model.at.start..self.at.end)).into_iter().next().map(|clause| {
            let ends =
                [" with ", " and add ", " and put "].iter().filter_map(|words| self.text[clause.clone()].find(words));
            clause.start..ends.min().map_or(clause.end, |end| clause.start + end)
        });
        if let Some(name) =
            name.filter(|name| is_name && self.model.tag == Tag::Item && !framing::has(&self.text[name.clone()], "and"))
        {
            self.reading.marks.retain(|mark| !meet(&mark.at, &name));
            self.mark(Tag::List, name);
        }
    }

    /// An item that runs straight on into the list's name, as in 寒假行李清单, is the start of that name.
    pub(super) fn with_the_whole_list_name(&mut self) {
        if let [first, list, ..] = &mut self.reading.marks[..]
            && (first.tag, list.tag, first.at.end) == (Tag::Item, Tag::List, list.at.start)
            && framing::has(&self.text[self.at.start..first.at.start], "建")
        {
            first.tag = Tag::List;
        }
    }

    /// An amount belongs to the item after it, or else to the one before it.
    pub(super) fn with_quantities(&mut self) {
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
    pub(super) fn with_whole_items(&mut self) {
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
        let is_one_of_several = self.own().count() > 1;
        if let [.., before, last] = &mut self.reading.marks[..] {
            let clause =
                clauses(text, &(before.at.start..self.at.end)).into_iter().skip(1).find(|at| meet(at, &last.at));
            let describes = |words: &str| words.ends_with('的') && (before.tag == Tag::List || words.starts_with('要'));
            if is_one_of_several && last.tag == Tag::Item && clause.is_some_and(|at| describes(&text[at])) {
                last.tag = Tag::Detail;
            }
        }
    }

    /// The parser may stop one item short of the end of "boots and a map".
    pub(super) fn with_a_last_item(&mut self, clause: &Range<usize>) {
        let Some(run) = self.runs(clause, &[]).pop().filter(|run| run.end == clause.end) else { return };
        let Some(item) = self.text[run.clone()].strip_prefix("and ") else { return };
        let is_item = word_ranges(item).len() <= 3 && framing::has_content(item) && !framing::has(item, COMMANDS);
        if is_item && self.own().any(|own| self.touch(own, &run)) && !framing::starts_with(item, ASIDES) {
            self.mark(Tag::Item, run.end - item.len()..run.end);
        }
    }
}
