//! Follow-ups that the last result gives another meaning: words to add to an item, a second one like it, or a move.

use atlan_core::text::{contains_words, keywords, overlap, phrase::groups, quantities};
use atlan_parser::{Act, Flag, Intent, Source, Step, Tag};
use atlan_when::Grain;

use super::{
    earlier::Item,
    framing::{self, ANOTHER, COMMANDS, CORRECTIONS, JOINERS, Words},
    runner::{Ended, Flow, Runner, Stage},
    values::{Values, comma_for},
};

const CHANGED: Words = "now they_changed changed went_up went_down gone_up 现在 涨到 降到 变成 改成 换成";
const CHANGING: Words = "move change push shift make bring reschedule 改 挪 推 换 调";

impl<'a> Runner<'a> {
    /// Makes the call that takes the place of the step's own, if there is one.
    pub fn by_follow_up(&self, step: &Step) -> Flow<Option<Ended<'a>>> {
        let Some((intent, values)) = self.as_part_of_a_memo(step).or_else(|| self.as_follow_up(step)) else {
            return Ok(None);
        };
        Ok(Some(match self.tool(intent, step) {
            Ok(tool) => {
                Ended::Called(vec![self.call(Stage::Call, tool, values.arguments(intent, tool, self.prompt.lang))?])
            }
            Err(ended) => ended,
        }))
    }

    /// The parser knows no way to take something "from" a memo, and would delete the memo.
    fn as_part_of_a_memo(&self, step: &Step) -> Option<(Intent, Values)> {
        const WORDINGS: [&str; 2] = [
            r".*?\b(?:remove|delete|take|cross|strike|drop) (?<part>.+?) (?:from|off|out of) (?:that|this|the|(?:that|this|the|my) (?<name>.+?)) (?:note|memo)(?: (?:about|on) (?<about>.+))?",
            "[把从]?(?:[这那][条个]|(?<name>[^把从].*?)[的那]?条?)(?:备忘录?|笔记)里面?的?(?<part>.+?)(?:删|去|划)[掉除了]+吧?",
        ];
        let is_of_memo =
            step.reading.intent.about() == Some("memo") && super::items::names_an_item(step.reading.intent);
        let [part, name, about] =
            is_of_memo.then(|| groups(self.program.words(&step.at), &WORDINGS, ["part", "name", "about"]))??;
        let at_hand =
            self.referents(step).first().filter(|item| item.kind == "memo").map(|item| item.handle.to_owned());
        let mut values = Values::default();
        part.as_ref().filter(|part| !framing::has(part, "note memo 那条 这条 关于"))?;
        values.set(Tag::Item, [name.or(about).or(at_hand)?]);
        values.set(Tag::Detail, part);
        Some((Intent::that(Act::Change, Some("memo"))?, values))
    }

    fn as_follow_up(&self, step: &Step) -> Option<(Intent, Values)> {
        let item = self.item_just_changed()?;
        let ways = [Self::as_new_figure, Self::as_more_words, Self::as_addition, Self::as_copy, Self::as_move];
        ways.into_iter().find_map(|way| way(self, step, item))
    }

    /// "Sorry, 120" and "it went up to 120" correct the figure of a memo or a fact.
    fn as_new_figure(&self, step: &Step, item: Item<'_>) -> Option<(Intent, Values)> {
        let (words, mut values) = (self.program.words(&step.at), Values::default());
        let [figure] = &quantities::find(words)[..] else { return None };
        let is_about_it = overlap(&keywords(words), item.text) > 0 || framing::has(words, "it");
        let is_changed = framing::starts_with(words, CORRECTIONS) || (is_about_it && framing::has(words, CHANGED));
        // Any other word could make it a figure of something else.
        let others = [&words[..figure.start], &words[figure.end..]].join(" ");
        let is_known = |word: &String| {
            framing::is_frame(word)
                || contains_words(item.text, word)
                || [CHANGED, CORRECTIONS].iter().any(|list| contains_words(&list.replace('_', " "), word))
        };
        let is_plain = atlan_core::text::words(&others).iter().all(is_known) && !words.contains(['?', '？']);
        (is_changed && is_plain && self.program.steps.len() == 1 && ["memo", "fact"].contains(&item.kind))
            .then_some(())?;
        let figure = &words[figure.clone()];
        let [old] = &quantities::find(item.text)[..] else { return None };
        let is_alike = item.text[old.start..].to_lowercase().contains(&quantities::unit(figure));
        (is_alike && !contains_words(item.text, figure)).then_some(())?;
        let intent = super::items::for_kind(Intent::that(Act::Change, None)?, item.kind)?;
        values.name(&[item]);
        values.set(if intent.takes(Tag::NewText) { Tag::NewText } else { Tag::Text }, [figure.to_owned()]);
        Some((intent, values))
    }

    /// The words of a bare change's `text` go after the item's own.
    fn as_more_words(&self, step: &Step, item: Item<'_>) -> Option<(Intent, Values)> {
        let changing = Intent::that(Act::Change, None).filter(|own| *own == step.reading.intent)?;
        let more = Values::written(step, &self.program.text).text(Tag::Text)?;
        let intent = super::items::for_kind(changing, item.kind)?;
        let mut values = self.said(step, intent);
        values.name(&[item]);
        let whole = format!("{}{}{more}", item.text, comma_for(&more));
        match (intent.takes(Tag::Text), intent.does(Act::Add)) {
            (true, false) => values.set(Tag::Text, [more]),
            (true, true) => values.set(Tag::Text, [whole]),
            (false, _) => values.set(Tag::NewText, [whole]),
        }
        Some((intent, values))
    }

    /// "And stamps", after a reminder, a memo or a fact, is more of that, and no item for a list.
    fn as_addition(&self, step: &Step, item: Item<'_>) -> Option<(Intent, Values)> {
        let mut values = Values::default();
        let is_for_a_list = step.reading.intent.does(Act::Add) && step.reading.intent.takes(Tag::List);
        (is_for_a_list && step.has(Flag::Same) && self.ended.is_empty() && step.marks(Tag::List).count() == 0)
            .then_some(())?;
        let own = self.program.words(&step.at);
        let runs_on = framing::starts_with(own, JOINERS) && !framing::has(own, COMMANDS);
        values.name(&[item]);
        match item.kind {
            "memo"
                if runs_on
                    || (framing::has(own, "to_it to_that also 里面") && !framing::has(own, "list 清单 待办")) =>
            {
                values.set(
                    Tag::Text,
                    Values::written(step, &self.program.text).each(Tag::Item).map(|more| more.join("\n")),
                );
            }
            // "Also" and 再加 may as well begin something new.
            "reminder" if runs_on && framing::starts_with(own, "and 和 还有 以及") => {
                values.set(Tag::NewText, [format!("{}{}{own}", item.text, comma_for(own))])
            }
            // After "Al is allergic to nuts", it is a second fact like the first.
            "fact" if runs_on => {
                let more = Values::written(step, &self.program.text).each(Tag::Item)?.join(", ");
                values.set(Tag::Text, [format!("{} to {more}", item.text.rsplit_once(" to ")?.0)]);
                values.remove(Tag::Item);
            }
            _ => return None,
        }
        Some((super::items::for_kind(Intent::that(Act::Change, None)?, item.kind)?, values))
    }

    /// "Another one on Friday" leaves the first where it is.
    fn as_copy(&self, step: &Step, item: Item<'_>) -> Option<(Intent, Values)> {
        let words = self.program.words(&step.at);
        let is_another =
            framing::has(words, ANOTHER) && !framing::has(words, CHANGING) && !framing::starts_with(words, CORRECTIONS);
        let is_unnamed = step.marks(Tag::Item).all(|mark| mark.source == Source::Earlier);
        // "Another ten minutes" is how much later it is to be.
        let is_length = step.marks(Tag::Later).any(|mark| self.program.words(&(0..mark.at.start)).ends_with("another"));
        (step.reading.intent.does(Act::Change) && is_another && is_unnamed && !is_length).then_some(())?;
        let intent = Intent::that(Act::Add, Some(item.kind)).filter(|intent| intent.takes(Tag::When))?;
        let (mut old, mut values) = (self.moment(item.time()?)?, Values::default());
        if let Some(end) = item.card["end"].as_str().and_then(|end| self.moment(end)) {
            (old.end, old.grain) =
                (end.start, if item.card["all_day"] == true { Grain::Days } else { Grain::Interval });
        }
        let written = Values::written(step, &self.program.text);
        let counted = |tag, side: &str| Some(format!("{} {side} {}", written.text(tag)?, item.handle));
        let placed = written
            .text(Tag::NewWhen)
            .map(|own| self.at_hour_of(&old, &own).or_else(|| self.on_day_of(item.time()?, &own)).unwrap_or(own));
        values.set(
            Tag::When,
            [placed.or_else(|| counted(Tag::Later, "after")).or_else(|| counted(Tag::Earlier, "before"))?],
        );
        values.set(Tag::Text, [item.text.to_owned()]);
        values.set(Tag::Place, item.card["place"].as_str().map(Into::into));
        Some((intent, values))
    }

    /// "No, put that on the other list" takes it off the first.
    fn as_move(&self, step: &Step, item: Item<'_>) -> Option<(Intent, Values)> {
        let (words, mut values) = (self.program.words(&step.at), Values::default());
        let intent = Intent::that(Act::Change, Some(item.kind)).filter(|intent| intent.takes(Tag::NewList))?;
        let is_same =
            |mark: &atlan_parser::Mark| mark.source == Source::Earlier || self.program.words(&mark.at) == item.text;
        let is_corrected = framing::has(words, CORRECTIONS) && !framing::has(words, ANOTHER);
        (step.reading.intent.does(Act::Add) && is_corrected && step.marks(Tag::Item).all(is_same)).then_some(())?;
        values.name(&[item]);
        values.set(Tag::NewList, [Values::written(step, &self.program.text).text(Tag::List)?]);
        Some((intent, values))
    }
}
