//! The value of each of a step's tags, and the arguments that they make.

use std::collections::BTreeMap;

use atlan_core::{
    items::handles,
    model::prompt::{Exchange, Tool},
    skill::arguments::{parameters, type_of},
    text::{is_cjk, keywords, lang::Lang, link},
};
use atlan_parser::{Act, Argument, Flag, Intent, Mark, Source, Step, Tag};
use serde_json::Value;

use super::{
    earlier::{self, Item},
    framing, program,
    runner::{Args, Runner},
    sums,
};

/// A reminder that is done skips this.
const NEXT_TIME: &str = "next";

#[derive(Debug, Clone, Default)]
pub struct Values(BTreeMap<Tag, Vec<String>>);

/// Joins the parts with spaces, except between two Chinese characters.
pub fn joined(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    parts.into_iter().fold(String::new(), |whole, part| {
        let is_tight =
            whole.is_empty() || whole.ends_with('，') || (whole.ends_with(is_cjk) && part.as_ref().starts_with(is_cjk));
        [whole.as_str(), if is_tight { "" } else { " " }, part.as_ref()].concat()
    })
}

pub fn comma_for(text: &str) -> &'static str {
    if text.contains(is_cjk) { "，" } else { ", " }
}

/// A mark may take in the punctuation or the quotation marks beside it.
fn bare(words: &str) -> &str {
    let words =
        words.trim_start_matches(|c| ",;:，。；：、 ".contains(c)).trim_end_matches(|c| ",.;:，。；：、 ".contains(c));
    let quotes = ['"', '“', '”', '「', '」'];
    let inner = words.trim_matches(quotes);
    if inner.contains(quotes) { words } else { inner }
}

impl Values {
    /// The words that a step marks in a text.
    pub fn written(step: &Step, text: &str) -> Self {
        let mut values = Self::default();
        let first_text = step.marks(Tag::Text).next().map(|mark| mark.at.start);
        for mark in step.reading.marks.iter().filter(|mark| mark.source == Source::Words) {
            // In "change it to 5 in the soup note", the "in" leads to the item's name.
            let leads_on = mark.tag == Tag::NewText && step.marks(Tag::Item).any(|item| item.at.start > mark.at.end);
            let words = text.get(mark.at.clone()).map(bare);
            let words = words.map(|words| words.strip_suffix(" in").filter(|_| leads_on).unwrap_or(words).to_owned());
            let is_stray = mark.tag == Tag::Text && step.reading.intent.does(Act::Change);
            let words = words.filter(|words| !(is_stray && ["the", "a", "my"].contains(&words.as_str())));
            if mark.tag == Tag::Detail && Some(mark.at.start) < first_text {
                values.add(Tag::Text, words.map(|words| format!("{words}{}", comma_for(&words).trim_end())));
            } else {
                values.add(mark.tag, words);
            }
        }
        values
    }

    pub fn text(&self, tag: Tag) -> Option<String> {
        self.0.get(&tag).map(joined).filter(|text| !text.is_empty())
    }

    pub fn each(&self, tag: Tag) -> Option<&[String]> {
        self.0.get(&tag).map(Vec::as_slice)
    }

    /// Puts the details after the last value of a tag.
    fn fold_details_into(&mut self, tag: Tag) {
        let Some(details) = self.0.remove(&Tag::Detail).filter(|details| !details.is_empty()) else { return };
        let own = self.0.entry(tag).or_default();
        let parts: Vec<String> = own.pop().into_iter().chain(details).collect();
        own.push(parts.join(comma_for(&parts.concat())));
    }

    pub fn add(&mut self, tag: Tag, values: impl IntoIterator<Item = String>) {
        self.0.entry(tag).or_default().extend(values.into_iter().filter(|value| !value.is_empty()));
    }

    pub fn set(&mut self, tag: Tag, values: impl IntoIterator<Item = String>) {
        self.remove(tag);
        self.add(tag, values);
    }

    pub fn remove(&mut self, tag: Tag) {
        self.0.remove(&tag);
    }

    /// Takes the other's value for each tag that has none.
    pub fn fill_from(&mut self, other: Self) {
        for (tag, values) in other.0 {
            if self.text(tag).is_none() {
                self.set(tag, values);
            }
        }
    }

    /// Adds values from sources to the words of the same tag, in the order of the marks.
    pub fn merge(&mut self, read: Self, marks: &[Mark]) {
        for (tag, mut values) in read.0.into_iter().filter(|(_, values)| !values.is_empty()) {
            let own: Vec<&Mark> = marks.iter().filter(|mark| mark.tag == tag).collect();
            let said = self.0.remove(&tag).filter(|_| own.iter().any(|mark| mark.source == Source::Words));
            let place = if own.first().is_some_and(|mark| mark.source == Source::Words) { 0 } else { values.len() };
            let is_amount = matches!(&values[..], [only] if only.parse::<f64>().is_ok());
            values.splice(place..place, said.unwrap_or_default());
            // "That much flour" is one item.
            self.set(tag, if is_amount { vec![joined(values)] } else { values });
        }
    }

    /// Names these items by their handles, if there are any.
    pub fn name(&mut self, items: &[Item<'_>]) {
        if !items.is_empty() {
            self.set(Tag::Item, items.iter().map(|item| item.handle.to_owned()));
        }
    }

    pub fn is_handle(&self) -> bool {
        self.text(Tag::Item).is_some_and(|item| item.starts_with('#') && handles::read(&item).is_some())
    }

    pub fn arguments(&self, intent: Intent, tool: &Tool, lang: Lang) -> Args {
        let value = |argument: &Argument| {
            // A handle identifies the item alone, so the argument's other tags are left out.
            let is_handle = argument.tags.first() == Some(&Tag::Item) && self.is_handle();
            let tags = argument.tags.iter().take(if is_handle { 1 } else { usize::MAX });
            let word = argument.word.filter(|_| !is_handle).map(|word| if lang == Lang::Zh { word.1 } else { word.0 });
            let parts: Vec<&str> =
                tags.filter_map(|tag| self.0.get(tag)).flatten().map(String::as_str).chain(word).collect();
            parts.first()?;
            match type_of(&tool.schema["properties"][argument.name])? {
                "array" => Some(parts.into()),
                "number" | "integer" => parts[0].parse().ok().map(Value::Number),
                _ if argument.word.is_some() => Some(parts.join(" ").into()),
                _ => Some(joined(parts).into()),
            }
        };
        intent.arguments().iter().filter_map(|argument| Some((argument.name.to_owned(), value(argument)?))).collect()
    }
}

impl Runner<'_> {
    /// The values that need no look-up and no model.
    pub fn said(&self, step: &Step, intent: Intent) -> Values {
        let mut values = Values::written(step, &self.program.text);
        let words = self.program.words(&step.at);
        // The parser marks where a link stands, and the reader of links knows where it ends.
        values.set(Tag::Url, link::find_all(words).into_iter().next().or(values.text(Tag::Url)));
        values.set(Tag::When, self.when(step, None));
        if intent.does(Act::Skip) && step.reading.intent.does(Act::Finish) {
            values.set(Tag::When, [NEXT_TIME.to_owned()]);
        }
        values.set(Tag::NewWhen, self.new_when(step, None));
        values.set(Tag::Duration, self.duration(step, intent));
        values.set(Tag::Amount, self.amount(step, intent, &[]));
        values.set(Tag::Page, values.text(Tag::Page).and_then(|words| Some(sums::number(&words)?.to_string())));
        values.set(Tag::File, self.attachment(step).map(Into::into));
        let scope = [Flag::Following, Flag::All].into_iter().find(|flag| step.has(*flag));
        let is_from_now_on = framing::has(&self.unmarked_words(step, &step.at), "from_now_on 以后 今后");
        let is_of_series = intent.does(Act::Change) && (is_from_now_on || self.corrects_a_new_series(step));
        let scope = scope.or(is_of_series.then_some(Flag::Following));
        values.set(Tag::Scope, scope.map(atlan_core::journal::event::name_of));
        if step.has(Flag::Same) {
            self.as_before(step, intent, &mut values);
        }
        self.share_with_twins(step, intent, &mut values);
        if intent.does(Act::Add) {
            self.for_saving(step, intent, &mut values);
        }
        // A reminder before an event, with no text of its own, is about that event.
        if self.is_needed(intent, Tag::Text)
            && intent.argument(Tag::Duration).is_none()
            && step.marks(Tag::Text).next().is_none()
        {
            let pointed = || Some(self.referents(step).first().filter(|_| self.is_anchored(step))?.text.to_owned());
            let event = values.text(Tag::Anchor).or(values.text(Tag::Ends)).or_else(pointed);
            values.set(Tag::Text, values.text(Tag::Text).or(event));
        }
        // A search can take all of the words, where none stand out.
        let sought =
            [Tag::Item, Tag::Text].into_iter().find(|tag| self.is_needed(intent, *tag) && !self.is_change(intent));
        let is_by_meaning = intent.does(Act::ReadSaved) && !step.reading.marks.iter().any(|mark| mark.tag != Tag::Item);
        let is_enough = |own: String| !is_by_meaning || keywords(&own).len() > 1;
        let is_open = |tag: &Tag| {
            !values.text(*tag).is_some_and(is_enough) && step.marks(*tag).all(|mark| mark.source == Source::Words)
        };
        if let Some(tag) = sought.filter(is_open) {
            values.set(tag, [bare(words).to_owned()]);
        }
        values
    }

    /// Whether the step changes a series that was just added, and names no one day of it.
    fn corrects_a_new_series(&self, step: &Step) -> bool {
        self.item_just_changed().is_some_and(|item| item.card["repeats"] == true)
            && step.reading.intent.skill().is_none()
            && step.marks(Tag::When).next().is_none()
            && !step.has(Flag::First)
            && !framing::has(&self.unmarked_words(step, &step.at), "only just once next this 只 就 这 下")
    }

    /// Completes what is to be saved, so that it can be understood without the conversation.
    fn for_saving(&self, step: &Step, intent: Intent, values: &mut Values) {
        if intent.takes(Tag::List) {
            values.set(Tag::List, values.text(Tag::List).or_else(|| self.implied_list(step)));
            return values.fold_details_into(Tag::Item);
        } else if step.reading.intent.does(Act::Change) {
            // A fact is corrected by saving the new words in its place.
            let said = Values::written(step, &self.program.text);
            let restated =
                said.text(Tag::Text).filter(|_| framing::has(self.program.words(&step.at), "now changed 现在 换 改"));
            return values.set(Tag::Text, said.text(Tag::NewText).or(said.text(Tag::NewWhen)).or(restated));
        } else if intent.argument(Tag::Item).is_some() {
            values.set(Tag::Text, values.text(Tag::Text).map(|fact| self.with_person(&fact).unwrap_or(fact)));
        } else if let Some(text) = values.text(Tag::Text) {
            let stated =
                self.rival_times(step).filter(|times| !times.is_correction).map(|times| times.other.to_owned());
            let stated = stated.or_else(|| self.day_counted_from(step, values.text(Tag::When)?.as_str()));
            let anchor = values.text(Tag::Anchor).filter(|_| framing::has(&text, "it"));
            // A reminder that has a time has no place of its own.
            let is_placeless = !intent.takes(Tag::Duration) && values.text(Tag::When).is_some();
            let place = is_placeless.then(|| values.0.remove(&Tag::Place)).flatten().map(joined);
            let place = place.map(|place| self.with_its_lead(step, place));
            values
                .add(Tag::Detail, [stated, anchor, place].into_iter().flatten().filter(|words| !text.contains(words)));
        }
        values.fold_details_into(Tag::Text);
    }

    /// A place with the words that lead to it, as in "when I get home".
    fn with_its_lead(&self, step: &Step, place: String) -> String {
        let (Some(first), Some(last)) = (step.marks(Tag::Place).next(), step.marks(Tag::Place).last()) else {
            return place;
        };
        let before = self.unmarked_words(step, &(step.at.start..first.at.start));
        match before.rsplit(['|', ',']).next().unwrap_or_default() {
            _ if place.contains(is_cjk) => format!("在{place}"),
            lead if framing::has(lead, framing::COMMANDS) => place,
            lead => self.program.words(&(first.at.start - lead.len()..last.at.end)).into(),
        }
    }

    /// "And in Cork?" keeps the day, and "rice too" the list.
    fn as_before(&self, step: &Step, intent: Intent, values: &mut Values) {
        // The page and the item are not carried over from before, or the same item would be acted on twice.
        let is_new = |tag: &Tag| *tag == Tag::Page || (*tag == Tag::Item && !intent.does(Act::List));
        if let Some(before) = self.step_before() {
            let mut theirs = Values::written(before, &self.program.text);
            theirs.0.retain(|tag, _| intent.takes(*tag) && !is_new(tag) && !sums::is_operand(*tag));
            values.fill_from(theirs);
        }
        let is_kin = |last: &&Exchange| {
            let about = Intent::of_skill(&last.skill).and_then(Intent::about);
            Some(last.skill.as_str()) == intent.skill() || (about.is_some() && about == intent.about())
        };
        let Some(last) = self.earlier().find(is_kin).or(self.earlier().next()) else { return };
        let tags = intent.arguments().iter().filter(|own| own.word.is_none()).flat_map(|own| &own.tags);
        let given = tags
            .filter(|tag| !is_new(tag))
            .filter_map(|tag| Some((*tag, vec![earlier::as_text(earlier::argument(last, *tag)?)?])));
        values.fill_from(Values(given.collect()));
        if let Some(page) = last.result.data["page"].as_u64().filter(|_| step.has(Flag::Following)) {
            values.set(Tag::Page, [page.saturating_add(1).to_string()]);
        }
    }

    pub fn is_needed(&self, intent: Intent, tag: Tag) -> bool {
        let both = program::tool_for(intent, &self.prompt.tools).zip(intent.argument(tag));
        both.is_some_and(|(tool, argument)| {
            parameters(&tool.schema).any(|own| own.required && own.name == argument.name)
        })
    }

    /// In "remind me at 10 and at 4 to water the plants", the text serves both steps.
    fn share_with_twins(&self, step: &Step, intent: Intent, values: &mut Values) {
        let here = self.ended.len();
        let beside =
            [here.checked_sub(1), Some(here + 1)].into_iter().filter_map(|place| self.program.steps.get(place?));
        for twin in beside.filter(|other| other.reading.intent == step.reading.intent) {
            let mut theirs = Values::written(twin, &self.program.text);
            // "My 3 o'clock and the dentist" are two items, but "Monday's yoga and Friday's" are of one series.
            let is_own = |tag: &Tag| {
                matches!(tag, Tag::When | Tag::Amount) || (*tag == Tag::Item && twin.marks(Tag::When).next().is_none())
            };
            let is_open = |tag: &Tag| step.marks(*tag).next().is_none() && !is_own(tag);
            theirs.0.retain(|tag, _| self.is_needed(intent, *tag) && is_open(tag));
            values.fill_from(theirs);
        }
    }
}
