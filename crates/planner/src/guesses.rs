//! Finds what a change had to guess, so that a user who is there can see it before it is made.

use std::ops::{Range, RangeInclusive};

use atlan_core::{
    items::lists,
    model::prompt::Tool,
    text::{brief, is_cjk, quantities, word_ranges},
    tr,
};
use atlan_parser::{Act, Flag, Intent, Mark, Source, Step, Tag};
use atlan_when::Grain;
use jiff::ToSpan;
use serde::Serialize;

use super::{
    earlier,
    framing::{self, COMMANDS, JOINERS},
    runner::{Args, Runner, Stage},
    stated_times::SOON,
    times::as_one,
    values::Values,
};

/// Below either, more than one change in five was wrong on the dialogues that these were set by.
const PLAIN_SHARE: f32 = 0.7;
pub const PLAIN_FIT: f32 = 0.7;
/// People mean the evening by these hours about as often as the morning.
const EITHER_HALF: RangeInclusive<i8> = 6..=9;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum About {
    /// Which item is meant.
    Item,
    /// Words that are in no argument.
    LeftOut,
    HalfOfDay,
    Day,
    /// Which of several times is meant, or how a series goes on.
    Time,
    List,
    /// Where one item of a list ends and the next begins.
    Entries,
    /// Whether a fact takes the place of the one before.
    Fact,
    /// What stays of an item's text.
    Wording,
    /// The request as a whole.
    Reading,
}

#[derive(Debug, Serialize)]
pub struct Guess {
    about: About,
    /// The words that it is about, where it names any.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    pub others: Vec<Other>,
}

/// The call's arguments, had the guess gone another way.
#[derive(Debug, Serialize)]
pub struct Other {
    text: String,
    args: Args,
}

impl From<About> for Guess {
    fn from(about: About) -> Self {
        Self { about, text: None, others: Vec::new() }
    }
}

/// A call that a step is about to make.
struct Planned<'p> {
    step: &'p Step,
    intent: Intent,
    args: &'p Args,
}

impl Planned<'_> {
    fn given(&self, tag: Tag) -> Option<&str> {
        self.args.get(self.intent.argument(tag)?.name)?.as_str()
    }

    fn with(&self, tag: Tag, value: &str, text: &str) -> Option<Other> {
        let mut args = self.args.clone();
        args.insert(self.intent.argument(tag)?.name.into(), value.into());
        Some(Other { text: brief(text, 30), args })
    }

    fn adds(&self) -> bool {
        self.step.reading.intent.does(Act::Add)
    }
}

impl Runner<'_> {
    /// The guess that matters most. `None` for a plain change, and for a call that changes nothing.
    pub fn guess(&self, stage: Stage, tool: &Tool, args: &Args) -> Option<Guess> {
        let step = self.program.steps.get(self.ended.len()).filter(|_| self.changes(tool.spec.name))?;
        let own = Some(step.reading.intent).filter(|own| own.skill() == Some(tool.spec.name));
        let call = Planned { step, intent: own.or_else(|| Intent::of_skill(tool.spec.name))?, args };
        let kinds = [
            Self::of_day,
            Self::of_half_of_day,
            Self::of_fact,
            Self::of_list,
            Self::of_left_out,
            Self::of_entries,
            Self::of_time,
            Self::of_wording,
            Self::of_item,
            Self::of_reading,
        ];
        match stage {
            // The user has turned one reading down already.
            Stage::Call if self.corrected_call(step).is_some() => Some(About::Reading.into()),
            Stage::Call => kinds.into_iter().find_map(|kind| kind(self, &call)),
            Stage::Again => Some(About::Item.into()),
            _ => None,
        }
    }

    fn of_half_of_day(&self, call: &Planned<'_>) -> Option<Guess> {
        let when = call.given(Tag::When).filter(|_| call.adds() && call.intent.about() != Some("alarm"))?;
        let taken = self.moment(when).filter(|at| EITHER_HALF.contains(&(at.start.hour() % 12)))?;
        // Words that name a part of the day take no second one.
        as_one(&[when, if when.contains(is_cjk) { "早上" } else { "in the morning" }], &self.prompt.now)?;
        let halves = if when.contains(is_cjk) { ["早上", "晚上"] } else { ["am", "pm"] };
        let [morning, evening] = halves.map(|half| as_one(&[when, half], &self.prompt.now));
        let other = morning.zip(evening).map(|(am, pm)| if taken.start.hour() < 12 { pm } else { am })?;
        let start = self.moment(&other).filter(|other| other.start != taken.start)?.start;
        // Of today's two, only one may be left.
        let is_open = taken.repeat.is_some() || (start.date() == taken.start.date() && start > self.prompt.now);
        let other = call.with(Tag::When, &other, &start.strftime("%H:%M").to_string()).filter(|_| is_open)?;
        Some(Guess { others: vec![other], ..About::HalfOfDay.into() })
    }

    /// An hour with no day, after something on another day or later on this one.
    fn of_day(&self, call: &Planned<'_>) -> Option<Guess> {
        let when = call.given(Tag::When).filter(|_| call.adds())?;
        let (words, now) = (self.program.words(&call.step.at), &self.prompt.now);
        let is_day = |at: Range<usize>| self.moment(&words[at]).is_some_and(|at| at.dated);
        let before =
            self.item_just_changed().filter(|_| !atlan_when::find_times(words, now).into_iter().any(is_day))?;
        // "Remind me at 3:30 to leave" may be for the event at 4 that was just added.
        let is_ahead_of_it = |other: &str| {
            let (own, its) = (self.moment(other)?.start, self.moment(before.time()?)?.start);
            Some((its.saturating_sub(SOON.hours())..its).contains(&own))
        };
        let on_its_day = || {
            let other = self.on_day_of(before.time()?, when)?;
            (self.goes_on(call.step) || is_ahead_of_it(&other)?).then_some(other)
        };
        let other = self.soon_after(&before, when).or_else(on_its_day)?;
        let start = Some(self.moment(&other)?.start)
            .filter(|start| Some(start) != self.moment(when).map(|at| at.start).as_ref())?;
        let other = call.with(Tag::When, &other, &start.strftime("%Y-%m-%dT%H:%M").to_string())?;
        Some(Guess { others: vec![other], ..About::Day.into() })
    }

    fn of_fact(&self, call: &Planned<'_>) -> Option<Guess> {
        let before = self.item_just_changed().filter(|item| item.kind == "fact" && self.ended.is_empty())?;
        (call.adds() && call.intent.about() == Some("fact") && call.given(Tag::Item).is_none()).then_some(())?;
        Some(Guess { others: vec![call.with(Tag::Item, before.handle, before.text)?], ..About::Fact.into() })
    }

    fn of_list(&self, call: &Planned<'_>) -> Option<Guess> {
        let is_unnamed = call.given(Tag::List).is_none() && !self.names_main_list(call.step);
        (call.adds() && call.intent.takes(Tag::List) && is_unnamed).then_some(())?;
        let items = Values::written(call.step, &self.program.text);
        (!lists::are_to_be_bought(items.each(Tag::Item).unwrap_or_default(), &self.program.text)).then_some(())?;
        let shown = self.earlier().flat_map(earlier::items_of).find_map(|item| item.card["list"].as_str());
        let lang = self.prompt.lang;
        let mut names = Vec::from_iter(shown.filter(|list| !list.is_empty()).map(str::to_owned));
        names.push(tr!(lang, "shopping", "购物"));
        names.dedup();
        let others = names.iter().filter_map(|list| call.with(Tag::List, list, list)).collect();
        Some(Guess { others, ..About::List.into() })
    }

    fn of_left_out(&self, call: &Planned<'_>) -> Option<Guess> {
        let words = self.unmarked_words(call.step, &call.step.at);
        let runs = words.split(['|', ',', '，', '。', ':', '：']).filter(|run| framing::says_more(run));
        let runs: Vec<&str> = runs.map(|run| run.trim_matches(|c: char| !c.is_alphanumeric())).collect();
        // An alarm and a timer lose nothing with the reason for them.
        let keeps_text = !matches!(call.intent.about(), Some("alarm" | "timer") | None);
        (call.adds() && keeps_text && !runs.is_empty())
            .then(|| Guess { text: Some(brief(&runs.join(" … "), 40)), ..About::LeftOut.into() })
    }

    fn of_entries(&self, call: &Planned<'_>) -> Option<Guess> {
        let items: Vec<&Mark> = call.step.marks(Tag::Item).filter(|mark| mark.source == Source::Words).collect();
        let words = |mark: &Mark| self.program.words(&mark.at);
        let is_parted = self.program.words(&call.step.at).contains([',', '，', '、', '\n']);
        let is_long = |own: &str| word_ranges(own).len() > if own.contains(is_cjk) { 3 } else { 1 };
        let has_joint = items.iter().any(|mark| framing::has(words(mark), "and 和 跟") || words(mark).contains('、'));
        let has_no_gap =
            items.windows(2).any(|pair| self.program.words(&(pair[0].at.end..pair[1].at.start)).is_empty());
        let may_be_more = items
            .iter()
            .map(|mark| words(mark))
            .any(|own| (!is_parted && items.len() > 1 && is_long(own)) || quantities::find(own).len() > 1);
        // What follows the list's name, where items came before it too, may be their occasion.
        let is_amid = |list: &Mark| {
            items.iter().any(|item| item.at.end <= list.at.start)
                && items.iter().any(|item| item.at.start >= list.at.end)
        };
        (call.adds() && (has_joint || has_no_gap || may_be_more || call.step.marks(Tag::List).any(is_amid)))
            .then(|| About::Entries.into())
    }

    fn of_time(&self, call: &Planned<'_>) -> Option<Guess> {
        let step = call.step;
        let stated: Vec<_> = step.marks(Tag::When).map(|mark| self.moment(self.program.words(&mark.at))).collect();
        let count = |holds: fn(&atlan_when::Moment) -> bool| stated.iter().flatten().filter(|at| holds(at)).count();
        let has_rivals = count(|at| at.dated || at.repeat.is_some()) > 1 || count(|at| at.grain != Grain::Days) > 1;
        // Such words are a series with an end, or are asked about; the answer may then leave out a part of them.
        let is_unplain = call.given(Tag::When).filter(|_| !self.is_anchored(step)).is_some_and(|when| {
            let is_range = |at: &atlan_when::Moment| at.grain == Grain::Interval && !call.intent.takes(Tag::Duration);
            self.moment(when).is_none_or(|at| is_range(&at))
        });
        let is_borrowed = step.marks(Tag::When).any(|mark| mark.source == Source::Earlier);
        // A repetition or a limit that is taken for text would not take effect.
        let is_in_text = call.given(Tag::Text).zip(call.given(Tag::When)).is_some_and(|(text, when)| {
            let repeats = self.moment(when).is_some_and(|at| at.repeat.is_some());
            let is_limit = || !atlan_when::find_durations(text).is_empty() || framing::has(text, "times until 次 到");
            if repeats { is_limit() } else { !atlan_when::find_recurrences(text).is_empty() }
        });
        let meant = self.referents(step).first().copied().filter(|_| step.marks(Tag::Item).count() == 0);
        let new = call.given(Tag::NewWhen).map(|when| (when, self.moment(when)));
        let is_unclear_move = meant.zip(new).is_some_and(|(item, (when, at))| {
            // A figure alone may be one of the item's own.
            let is_figure = when.trim_start_matches("at ").parse::<f64>().is_ok() || when.ends_with('号');
            let has_figure = [Some(item.text), item.card["place"].as_str()].into_iter().flatten();
            (is_figure && { has_figure }.any(|text| text.contains(|c: char| c.is_ascii_digit())))
                || ((item.card["repeat"].is_string() || item.card["repeats"] == true)
                    && at.is_some_and(|at| at.dated || at.repeat.is_some()))
        });
        let is_unclear = call.adds() && (has_rivals || is_unplain || is_borrowed || is_in_text);
        let is_unread = call.given(Tag::NewWhen).is_some()
            && !atlan_when::find_times(&self.unmarked_words(step, &step.at), &self.prompt.now).is_empty();
        (is_unclear || is_unclear_move || is_unread || step.reading.intent.does(Act::Skip)).then(|| About::Time.into())
    }

    fn of_wording(&self, call: &Planned<'_>) -> Option<Guess> {
        let replaces_fact =
            call.intent.does(Act::Add) && !call.intent.takes(Tag::Item) && call.given(Tag::Item).is_some();
        // "Do that" will mean nothing by the time that it is read.
        let points = call.adds()
            && call.given(Tag::Text).is_some_and(|text| {
                framing::has(text, "it him her them that this another one 他 她 它 这个 那个 这事 这件")
            });
        // So will the "with Al" of "another with Al".
        let is_partial = call.step.has(Flag::Same) && call.step.marks(Tag::Text).next().is_some();
        let points = points || (call.adds() && is_partial);
        (call.given(Tag::NewText).is_some() || replaces_fact || (points && self.item_just_changed().is_some()))
            .then(|| About::Wording.into())
    }

    /// "It" is taken for the last of the items that the turn before made.
    fn of_item(&self, call: &Planned<'_>) -> Option<Guess> {
        let points = !call.adds() && call.step.marks(Tag::Item).all(|mark| mark.source == Source::Earlier);
        let made = earlier::asked_for(self.prompt.earlier.last()?).filter(|made| earlier::does(made, Act::Add));
        (points && made.count() > 1).then(|| About::Item.into())
    }

    fn of_reading(&self, call: &Planned<'_>) -> Option<Guess> {
        let (step, here) = (call.step, self.ended.len());
        let asks_nothing = |step: &Step| !framing::has(self.program.words(&step.at), COMMANDS);
        let is_note = |intent: Intent| matches!(intent.about(), Some("memo" | "fact"));
        // A step that asks for nothing itself may be the rest of the one before it.
        let is_cut = (here > 0 && asks_nothing(step))
            || self.program.steps.get(here + 1).is_some_and(|next| {
                asks_nothing(next) || (call.intent.takes(Tag::List) && next.reading.intent == step.reading.intent)
            });
        // So may a request be of the turn before.
        let is_afterthought = here == 0
            && self.item_just_changed().is_some_and(|item| {
                let is_other_kind = Some(item.kind) != call.intent.about();
                let is_on_it = asks_nothing(step) || framing::has(self.program.words(&step.at), "it that 备注");
                is_other_kind && (self.goes_on(step) || (is_note(call.intent) && is_on_it))
            });
        // A faint step may have words that belong to another.
        let is_faint = |step: &Step| step.reading.share < PLAIN_SHARE || step.reading.fit < PLAIN_FIT;
        let is_faint = self.program.steps.iter().take(here + 2).skip(here.saturating_sub(1)).any(is_faint);
        (is_faint || (call.adds() && (is_cut || is_afterthought))).then(|| About::Reading.into())
    }

    /// Whether the step's words carry on from the step or the turn before.
    fn goes_on(&self, step: &Step) -> bool {
        let words = self.program.words(&step.at);
        !self.ended.is_empty()
            || step.has(Flag::Same)
            || framing::starts_with(words, JOINERS)
            || framing::has(&self.unmarked_words(step, &step.at), framing::ANOTHER)
    }
}
