//! What a step takes from the steps and turns before it: an item, a value, a number or an argument.

use atlan_core::{
    model::prompt::{Exchange, Turn},
    text::{is_cjk, keywords, overlap},
};
use atlan_parser::{Act, Flag, Intent, Source, Step, Tag};
use serde_json::{Value, json};

use super::{
    framing,
    runner::{Ended, Runner, Stage},
};

/// "That" reaches back so many turns.
const TURNS: usize = 2;

/// An item that a result shows.
#[derive(Debug, Clone, Copy)]
pub struct Item<'a> {
    pub handle: &'a str,
    pub kind: &'a str,
    pub text: &'a str,
    pub card: &'a Value,
}

impl Item<'_> {
    /// When it starts or goes off, as `YYYY-MM-DDTHH:MM:SS`.
    pub fn time(&self) -> Option<&str> {
        self.card["start"].as_str().or(self.card["at"].as_str())
    }
}

/// The one item that a result is about, or else its first list of items.
pub fn items_of(exchange: &Exchange) -> Vec<Item<'_>> {
    let (data, about) = (&exchange.result.data, Intent::of_skill(&exchange.skill).and_then(Intent::about));
    let fields = data.as_object().into_iter().flat_map(|fields| fields.values());
    let lists = [data]
        .into_iter()
        .chain(fields)
        .map(|field| field.as_array().map_or(std::slice::from_ref(field), Vec::as_slice));
    let mut lists = lists.map(|cards| {
        let items = cards.iter().filter_map(|card| {
            let text = ["text", "title", "fact"].iter().find_map(|field| card[field].as_str())?;
            Some(Item { handle: card["handle"].as_str()?, kind: card["kind"].as_str().or(about)?, text, card })
        });
        items.collect::<Vec<_>>()
    });
    lists.find(|items| !items.is_empty()).unwrap_or_default()
}

/// What a call was given for a tag.
pub fn argument(exchange: &Exchange, tag: Tag) -> Option<&Value> {
    exchange.args.get(Intent::of_skill(&exchange.skill)?.argument(tag)?.name)
}

pub fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Object(_) => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(each) => Some(each.iter().filter_map(as_text).collect::<Vec<_>>().join(", ")),
        other => Some(other.to_string()),
    }
}

pub fn does(exchange: &Exchange, act: Act) -> bool {
    Intent::of_skill(&exchange.skill).is_some_and(|intent| intent.does(act))
}

/// The calls that the user asked for. After a move, "it" is the event, and not the reminder that followed it.
pub fn asked_for(turn: &Turn) -> impl DoubleEndedIterator<Item = &Exchange> {
    turn.rounds.iter().filter(|round| round.echo["stage"] != json!(Stage::Reminders)).flat_map(|round| &round.exchanges)
}

/// The one that has more of the words than any other.
fn best_named<'a>(items: &[Item<'a>], words: &str) -> Option<Item<'a>> {
    // Chinese may turn a name round, as 地拖完了 does with 拖地.
    let (keywords, characters) = (keywords(words), words.chars().filter(|c| is_cjk(*c)));
    let shared = |item: &Item<'_>| characters.clone().filter(|c| item.text.contains(*c)).count();
    let fits: Vec<_> = items.iter().map(|item| (overlap(&keywords, item.text), shared(item) / 2)).collect();
    let best =
        fits.iter().max().filter(|best| **best > (0, 0) && fits.iter().filter(|fit| fit == best).count() == 1)?;
    items.get(fits.iter().position(|fit| fit == best)?).copied()
}

impl<'a> Runner<'a> {
    /// The calls that worked before the current step, latest first.
    pub fn earlier(&self) -> impl Iterator<Item = &'a Exchange> + use<'a> {
        let turns = self.prompt.earlier.iter().rev().take(TURNS).flat_map(|turn| asked_for(turn).rev());
        let own = self.ended.iter().rev().flat_map(|ended| match ended {
            Ended::Called(made) => made.as_slice(),
            _ => &[],
        });
        own.copied().collect::<Vec<_>>().into_iter().chain(turns).filter(|exchange| exchange.result.is_ok())
    }

    /// The one item that the step or the turn before added or changed.
    pub fn item_just_changed(&self) -> Option<Item<'a>> {
        let last = self.earlier().next().filter(|last| self.changes(&last.skill) && !does(last, Act::Remove))?;
        let is_just_before =
            !self.ended.is_empty() || self.prompt.earlier.last()?.exchanges().any(|made| std::ptr::eq(made, last));
        let [item] = items_of(last)[..] else { return None };
        is_just_before.then_some(item)
    }

    /// After an event and its reminder in one request, a new day is the event's, which the reminder follows.
    fn event_made_with(&self, step: &Step, last: Option<&Exchange>) -> Option<&'a Exchange> {
        let is_bare = step.reading.intent.skill().is_none() && step.reading.intent.does(Act::Change);
        let new = self.time_in(step, Tag::NewWhen, &self.program.text).filter(|_| is_bare && self.ended.is_empty())?;
        self.moment(&new).filter(|at| at.dated)?;
        let [event, reminder] = asked_for(self.prompt.earlier.last()?).collect::<Vec<_>>()[..] else { return None };
        let ([own], [other]) = (&items_of(event)[..], &items_of(reminder)[..]) else { return None };
        let is_pair = (own.kind, other.kind) == ("event", "reminder") && own.text == other.text;
        (is_pair && std::ptr::eq(last?, reminder)).then_some(event)
    }

    /// The items that "it" may mean. There is just one where the words or the flags tell.
    pub fn referents(&self, step: &Step) -> Vec<Item<'a>> {
        // What was last spoken of may be gone, or not have been found; nothing older stands in for it.
        let is_about_items = |exchange: &&Exchange| {
            Intent::of_skill(&exchange.skill)
                .is_some_and(|intent| intent.about().is_some() || intent.does(Act::ReadSaved))
        };
        let has_failed = self.ended.is_empty()
            && self
                .prompt
                .earlier
                .last()
                .and_then(|turn| asked_for(turn).next_back())
                .is_some_and(|last| !last.result.is_ok());
        let last = self.earlier().find(is_about_items).filter(|last| !has_failed && !does(last, Act::Remove));
        let Some(last) = self.event_made_with(step, last).or(last) else { return Vec::new() };
        // One step may have made several calls, as "alarms at 6 and at 7" does.
        let rounds = self.prompt.earlier.iter().chain([&self.prompt.current]).flat_map(|turn| &turn.rounds);
        let round = { rounds }.find(|round| round.exchanges.iter().any(|made| std::ptr::eq(made, last)));
        let together = round.into_iter().flat_map(|round| &round.exchanges).filter(|made| made.skill == last.skill);
        let items: Vec<Item<'a>> = together.flat_map(items_of).collect();
        // "Both", and "the first" of several, may have been added one after the other.
        let is_alike = |made: &&Exchange| made.skill == last.skill && made.result.is_ok() && does(made, Act::Add);
        let in_a_row = self.prompt.earlier.iter().rev().flat_map(|turn| asked_for(turn).rev()).take_while(is_alike);
        let before: Vec<Item<'a>> = in_a_row.skip(1).flat_map(items_of).collect();
        if items.len() == 1 && self.ended.is_empty() && !before.is_empty() {
            if step.has(Flag::First) {
                return Vec::from_iter(before.last().copied());
            } else if framing::has(self.program.words(&step.at), "both 两个都") {
                return vec![items[0], before[0]];
            }
        }
        let places =
            [(Flag::First, 0), (Flag::Second, 1), (Flag::Third, 2), (Flag::Last, items.len().saturating_sub(1))];
        if let Some((_, place)) = places.into_iter().find(|(flag, _)| step.has(*flag) && items.len() > 1) {
            return Vec::from_iter(items.get(place).copied());
        }
        let asked = self.prompt.earlier.last().filter(|_| !self.changes(&last.skill)).map_or("", |turn| &turn.request);
        let said = [self.program.words(&step.at), &self.program.text, asked];
        let best = said.into_iter().find_map(|words| best_named(&items, words));
        best.or(items.first().copied().filter(|_| does(last, Act::ReadSaved))).map_or(items, |best| vec![best])
    }

    /// What an earlier step of this request says for a tag, whether or not it ran.
    pub fn earlier_words(&self, tag: Tag) -> Option<&'a str> {
        let marks = self.program.steps[..self.ended.len()].iter().rev().flat_map(|step| step.marks(tag));
        marks.filter(|mark| mark.source == Source::Words).map(|mark| self.program.words(&mark.at)).next()
    }

    /// The step's words, with the last value in place of those that point at it.
    pub fn with_earlier_values(&self, step: &Step) -> String {
        let value = self.earlier().next().and_then(|last| as_text(&last.result.data["value"]));
        with_value(&self.program.text, step, value.as_deref())
    }
}

pub fn with_value(text: &str, step: &Step, value: Option<&str>) -> String {
    let pointer = step.reading.marks.iter().find(|mark| mark.source == Source::Earlier);
    let replaced = pointer.zip(value).and_then(|(mark, value)| {
        Some([text.get(step.at.start..mark.at.start)?, value, text.get(mark.at.end..step.at.end)?].concat())
    });
    replaced.as_deref().or(text.get(step.at.clone())).unwrap_or_default().trim().to_owned()
}
