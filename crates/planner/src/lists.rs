//! The list that a step means but does not name, and the items that it names by leaving others out.

use atlan_core::text::{contains_words, fold};
use atlan_parser::{Act, Flag, Intent, Step, Tag};

use super::{
    earlier::{self, Item},
    framing::{self, Words},
    runner::Runner,
};

const MAIN_LIST: Words = "to-do to_do todo todos to-dos task tasks 待办 任务 要做";
const ALL: Words = "everything all rest others clear empty 清空 都 全 其他 其它 别的 剩下";
const WHOLE_LIST: Words = "everything_on everything_off whole_list 单上的都 单里的都 单上的全 单里的全";
const EXCEPT: [&str; 6] = [" except", " except for", " but", " apart from", " other than", "除了"];

impl<'a> Runner<'a> {
    pub fn names_main_list(&self, step: &Step) -> bool {
        framing::has(&self.unmarked_words(step, &step.at), MAIN_LIST)
    }

    /// The list at hand, for an item that names none.
    pub fn implied_list(&self, step: &Step) -> Option<String> {
        (!self.names_main_list(step)).then_some(())?;
        let shown = self.earlier().next().map(earlier::items_of).unwrap_or_default();
        let is_again =
            |item: &Item<'_>| step.marks(Tag::Item).any(|mark| fold(self.program.words(&mark.at)) == fold(item.text));
        let goes_on = step.has(Flag::Same) || !self.ended.is_empty() || shown.iter().any(is_again);
        let list_of = |item: &Item<'a>| item.card["list"].as_str().filter(|list| !list.is_empty());
        let at_hand = shown
            .first()
            .and_then(list_of)
            .filter(|list| goes_on && shown.iter().all(|item| list_of(item) == Some(list)));
        let just_named = self.open_question().and_then(|(tool, args, _)| {
            earlier::as_text(args.get(Intent::of_skill(tool.spec.name)?.argument(Tag::List)?.name)?)
        });
        at_hand.map(Into::into).or(just_named)
    }

    /// "Got everything except the flour" names the items that are to stay.
    pub fn names_exceptions(&self, step: &Step, intent: Intent) -> bool {
        let (Some(first), Some(last)) = (step.marks(Tag::Item).next(), step.marks(Tag::Item).last()) else {
            return false;
        };
        let before = fold(self.program.words(&(step.at.start..first.at.start)));
        let after = self.program.words(&(last.at.end..step.at.end));
        let before = before.trim_end_matches(" the");
        let is_left_out = EXCEPT.iter().any(|word| before.ends_with(word)) || framing::starts_with(after, "没 还没");
        intent.takes(Tag::List)
            && matches!(intent.act(), Some(Act::Finish | Act::Remove))
            && is_left_out
            && framing::has(&self.unmarked_words(step, &step.at), ALL)
    }

    /// The list that is at hand or named, if the step is about "everything on the list" and not only about what was
    /// last added to it.
    pub fn whole_list(&self, step: &Step, intent: Intent, meant: &[Item<'_>]) -> Option<String> {
        let words = self.program.words(&step.at);
        let is_whole = framing::has(words, WHOLE_LIST) && !framing::has(words, "these those 这 那");
        (is_whole && intent.takes(Tag::List) && intent.does(Act::Finish)).then_some(())?;
        let at_hand = meant.first().and_then(|item| item.card["list"].as_str()).filter(|list| !list.is_empty());
        at_hand.or(step.marks(Tag::List).next().map(|mark| self.program.words(&mark.at))).map(Into::into)
    }

    /// The other items on the list of those that the step names. Empty if one of them is on none.
    pub fn all_but_named<'i>(&self, step: &Step, mut items: Vec<Item<'i>>) -> Vec<Item<'i>> {
        let names: Vec<&str> = step.marks(Tag::Item).map(|mark| self.program.words(&mark.at)).collect();
        let fits = |item: &Item<'_>, name: &str| contains_words(item.text, name) || contains_words(name, item.text);
        let kept: Option<Vec<Item<'i>>> =
            names.iter().map(|name| items.iter().copied().find(|item| fits(item, name))).collect();
        let list = kept.and_then(|kept| kept.first().map(|item| &item.card["list"]));
        items.retain(|item| Some(&item.card["list"]) == list && !names.iter().any(|name| fits(item, name)));
        items
    }
}
