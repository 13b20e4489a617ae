//! A request may state two times: one that is corrected, or that the other counts from or is about.

use atlan_core::text::{contains_words, word_ranges};
use atlan_parser::{Act, Flag, Source, Step, Tag};
use atlan_when::{Grain, Lean, Period};
use jiff::ToSpan;

use super::{
    earlier::{self, Item},
    framing::{self, COMMANDS, CORRECTIONS},
    runner::Runner,
    times::{as_one, is_night},
    values::joined,
};

/// In hours.
pub const SOON: i8 = 3;
const DAY_STARTS: i8 = 8;
const EVENING: framing::Words = "dinner supper drinks 晚饭 晚餐 晚宴 夜宵";

/// Two marked times that make no one time.
pub struct Rivals<'a> {
    meant: &'a str,
    /// What is taken back, or else when the thing itself is.
    pub other: &'a str,
    pub is_correction: bool,
}

impl<'a> Runner<'a> {
    /// The words between two times tell which is meant: a correction, the request itself, or "for".
    pub fn rival_times(&self, step: &Step) -> Option<Rivals<'a>> {
        let marks: Vec<_> = step.marks(Tag::When).filter(|mark| mark.source == Source::Words).collect();
        let ([first, second], true) = (&marks[..], step.reading.intent.does(Act::Add)) else { return None };
        let unmarked = |at| self.unmarked_words(step, &at);
        let (before, between) = (unmarked(step.at.start..first.at.start), unmarked(first.at.end..second.at.start));
        let after = unmarked(second.at.end..step.at.end);
        let (first, second) = (self.program.words(&first.at), self.program.words(&second.at));
        let (own, other) = self.moment(first).zip(self.moment(second))?;
        // A day and an hour are the parts of one time, even where they cannot be read together.
        ((own.grain != Grain::Days || other.dated) && as_one(&[first, second], &self.prompt.now).is_none())
            .then_some(())?;
        let is_correction = framing::has(&between, CORRECTIONS);
        // In "remind me at 9, and remind me at 5 too", both are wanted.
        let is_asked = framing::has(&between, COMMANDS) || (between.contains('，') && after.starts_with("提醒"));
        if is_correction || (is_asked && !framing::has(&before, COMMANDS)) {
            return Some(Rivals { meant: second, other: first, is_correction });
        }
        (between.trim() == "for" && own.dated && other.dated).then_some(Rivals {
            meant: first,
            other: second,
            is_correction,
        })
    }

    /// Of two rival times the one that is meant, with the day or the corrected hour of the other where it has none.
    pub fn prevailing_time(&self, step: &Step) -> Option<String> {
        let Rivals { meant, other, is_correction } = self.rival_times(step)?;
        let with_hour = || self.at_hour_of(&self.moment(other).filter(|_| is_correction)?, meant);
        self.on_day_of(other, meant).or_else(with_hour).or(Some(meant.into()))
    }

    /// In "her birthday is 6 May, remind me every year", the repetition starts on the stated day.
    pub fn starting_on_stated_day(&self, step: &Step, own: &str) -> Option<String> {
        self.moment(own)
            .filter(|at| !at.dated && at.repeat.as_ref().is_some_and(|repeat| repeat.period == Period::Year))?;
        let words = self.program.words(&(0..step.at.end));
        let mut times = atlan_when::find_times(words, &self.prompt.now).into_iter().map(|at| &words[at]);
        let day = times.rfind(|time| self.moment(time).is_some_and(|at| at.dated))?;
        // With only a comma between them, the two have been found as one time.
        Some(if day.contains(own) { day.into() } else { self.repeated(own, day) })
    }

    /// What cannot be read together, as with a lunar day, is left for the skill to refuse.
    fn repeated(&self, repetition: &str, day: &str) -> String {
        let all = [repetition, day];
        as_one(&all, &self.prompt.now).unwrap_or_else(|| joined(all))
    }

    /// In "it is on 6 May, put it in the calendar every year", the parser may leave the repetition unmarked.
    pub fn with_closing_repetition(&self, step: &Step, own: &str) -> Option<String> {
        self.moment(own).filter(|at| at.repeat.is_none() && step.reading.intent.does(Act::Add))?;
        let words = self.unmarked_words(step, &step.at);
        let clause = words.rsplit([',', '，']).next()?.trim_end_matches(['.', '。', '!', ' ']);
        let at = atlan_when::find_recurrences(clause).pop().filter(|at| at.end == clause.len())?;
        framing::has(clause, COMMANDS).then(|| as_one(&[&clause[at], own], &self.prompt.now))?
    }

    /// A single day that names no hour, at the hours of another time.
    pub fn at_hour_of(&self, other: &atlan_when::Moment, day: &str) -> Option<String> {
        let day = self.moment(day).filter(|day| day.grain == Grain::Days && day.repeat.is_none())?;
        (day.end <= day.start.saturating_add(1.day())).then_some(())?;
        let on_day = |time: &jiff::ZonedDateTime| {
            let date = day.start.date().saturating_add(time.date() - other.start.date());
            format!("{date}T{}", time.strftime("%H:%M"))
        };
        match other.grain {
            Grain::Point => Some(on_day(&other.start)),
            Grain::Interval => Some(format!("{}/{}", on_day(&other.start), on_day(&other.end))),
            _ => None,
        }
    }

    /// In "Saturday at 10, no, 11" the parser marks only the 11. The time that it corrects still gives the day.
    pub fn as_correction(&self, step: &Step, own: &str) -> Option<String> {
        const MAX_WORDS_BETWEEN: usize = 4;
        let (now, mark) = (&self.prompt.now, step.marks(Tag::When).next()?);
        let before = self.program.text.get(step.at.start..mark.at.start)?;
        let at = atlan_when::find_times(before, now).pop()?;
        let is_marked = step.reading.marks.iter().any(|mark| mark.at.contains(&(step.at.start + at.start)));
        (!is_marked && word_ranges(&before[at.end..]).len() <= MAX_WORDS_BETWEEN).then_some(())?;
        let (other, corrected) = (&before[at.clone()], self.moment(&before[at])?);
        let clock = self.nearest_hour(&corrected, own)?;
        match atlan_when::find_recurrences(other).pop() {
            Some(repetition) => as_one(&[&other[repetition], &clock], now),
            None => self.on_day_of(other, &clock),
        }
    }

    /// An hour with no day, in the half of the day of another time: "8 pm, no, 9" stays in the evening.
    pub fn nearest_hour(&self, other: &atlan_when::Moment, own: &str) -> Option<String> {
        self.moment(own).filter(|own| !own.dated && own.repeat.is_none() && own.grain == Grain::Point)?;
        let near = atlan_when::resolve(own, &other.start.saturating_sub(6.hours()), Lean::Future).ok();
        let near = near.filter(|near| other.grain == Grain::Point && near.start.date() == other.start.date());
        Some(near.map_or_else(|| own.to_owned(), |near| near.start.strftime("%I:%M %P").to_string()))
    }

    /// An hour that names no day, if it comes soon after an item's time.
    pub fn soon_after(&self, item: &Item<'_>, own: &str) -> Option<String> {
        let before = self.moment(item.time()?)?.start;
        let next = atlan_when::resolve(own, &before, Lean::Future).into_iter();
        // In the night, "at 4" is not the afternoon's.
        let next = next.chain(atlan_when::resolve(own, &before, Lean::Morning));
        let is_soon = |at: &atlan_when::Moment| {
            !at.dated
                && at.repeat.is_none()
                && at.grain == Grain::Point
                && at.start <= before.saturating_add(SOON.hours())
        };
        Some({ next }.find(is_soon)?.start.strftime("%Y-%m-%dT%H:%M").to_string())
    }

    /// "And one at 9" has the repetition of what was just set, or else its day and half of the day.
    pub fn carried_on(&self, step: &Step, own: &str) -> Option<String> {
        let is_joined = !self.ended.is_empty() || step.has(Flag::Same);
        let before = self.item_just_changed().filter(|_| step.reading.intent.does(Act::Add) && is_joined)?;
        let repeated = || {
            let is_same = step.marks(Tag::Text).all(|mark| self.program.words(&mark.at) == before.text);
            self.moment(own).filter(|at| !at.dated && is_same && step.reading.intent.about() == Some(before.kind))?;
            let when = earlier::argument(self.earlier().next()?, Tag::When)?.as_str()?;
            as_one(&[&when[atlan_when::find_recurrences(when).pop()?], own], &self.prompt.now)
        };
        repeated().or_else(|| self.soon_after(&before, own))
    }

    /// In "it is due on 3 March, remind me a week before", the day to count from is in the words, and is no item.
    pub fn counted_from_stated_day(&self, step: &Step, length: &str, is_before: bool) -> Option<String> {
        let span = atlan_when::duration(length)
            .ok()
            .filter(|span| span.get_days() + span.get_weeks() + span.get_months() != 0)?;
        let is_named = step.marks(Tag::Anchor).chain(step.marks(Tag::Ends)).any(|mark| mark.source == Source::Words);
        let (now, own) = (&self.prompt.now, self.program.words(&step.at));
        let times = |text: &'a str| atlan_when::find_times(text, now).into_iter().map(move |at| &text[at]);
        let lead = step.marks(Tag::Before).next().map_or(length, |mark| self.program.words(&mark.at));
        let is_day = |words: &&str| {
            !words.contains(length)
                && !contains_words(words, lead)
                && self.moment(words).is_some_and(|at| at.grain == Grain::Days && (at.dated || at.repeat.is_some()))
        };
        let names_date = |words: &&str| self.moment(words).is_some_and(|at| at.dated);
        let referents = self.referents(step);
        // A fact, such as a birthday, has its day in its text.
        let undated = referents.first().filter(|item| !is_named && item.time().is_none()).map(|item| item.text);
        let day = times(own).chain(undated.into_iter().flat_map(times)).filter(is_day).find(names_date)?;
        // "The day before Friday's review" counts from the review.
        let is_of_item = |mark: &atlan_parser::Mark| {
            day.contains(self.program.words(&mark.at)) || self.program.words(&mark.at).contains(day)
        };
        (!is_named || !step.marks(Tag::When).chain(step.marks(Tag::Anchor)).any(is_of_item)).then_some(())?;
        let date =
            self.moment(day)?.start.date().checked_add(if is_before { span.negate() } else { span }).ok()?.to_string();
        let clock = times(own).find(|words| self.moment(words).is_some_and(|at| !at.dated && at.repeat.is_none()));
        // The "monthly" of "the monthly report" is a part of the text.
        let is_asked = |words: &&str| !step.marks(Tag::Text).any(|mark| self.program.words(&mark.at).contains(words));
        let repetition = atlan_when::find_recurrences(own).into_iter().map(|at| &own[at]).rfind(is_asked);
        // A lunar day has another date each year.
        let is_lunar = framing::has(day, "农历 阴历 腊月 正月 lunar");
        if let Some(repetition) = repetition.filter(|_| is_lunar) {
            return Some(self.repeated(repetition, day));
        }
        as_one(&repetition.into_iter().chain([date.as_str()]).chain(clock).collect::<Vec<_>>(), now)
    }

    /// The words of the marked day, if the step's time is days ahead of it.
    pub fn day_counted_from(&self, step: &Step, time: &str) -> Option<String> {
        let words = self.program.words(&step.marks(Tag::When).next()?.at);
        let day = self
            .moment(words)
            .filter(|day| day.dated && day.grain == Grain::Days && step.marks(Tag::Anchor).count() == 0)?;
        self.moment(time).filter(|time| time.start < day.start && time.repeat.is_none()).map(|_| words.into())
    }

    /// In "no work tomorrow, wake me at 9", the alarm is for the day of its reason.
    pub fn on_day_of_reason(&self, step: &Step, own: &str) -> Option<String> {
        let words = self.unmarked_words(step, &step.at);
        let [day] = &atlan_when::find_times(&words, &self.prompt.now)[..] else { return None };
        let is_one_day = |at: &atlan_when::Moment| {
            at.repeat.is_none() && at.end <= at.start.saturating_add(1.day()) && at.start > self.prompt.now
        };
        let day = self
            .moment(&words[day.clone()])
            .filter(is_one_day)
            .filter(|_| step.reading.intent.about() == Some("alarm"))?;
        // "Wake me at 10 pm, my flight is tomorrow" is tonight.
        let time = as_one(&[&day.start.date().to_string(), own], &self.prompt.now)
            .filter(|_| self.moment(own).is_some_and(|at| !at.dated && at.repeat.is_none()))?;
        atlan_when::resolve(&time, &self.prompt.now, Lean::Morning).ok().filter(|at| at.start.hour() < 12).map(|_| time)
    }

    /// In "the night before" and 前一天晚上, the length also names a time of day.
    pub fn part_of_day_before(&self, step: &Step) -> Option<String> {
        let before = step.marks(Tag::Before).next()?;
        if is_night(self.program.words(&before.at)) {
            return Some("at night".into());
        }
        let rest = self.program.words(&(before.at.start..step.at.end)).split_once('天')?.1;
        let time = atlan_when::find_times(rest, &self.prompt.now).into_iter().find(|at| at.start == 0)?;
        self.moment(&rest[time.clone()]).filter(|at| !at.dated).map(|_| rest[time].into())
    }

    /// "Block out Friday morning" takes all of it, where an event "on Friday morning" takes an hour.
    pub fn all_of_a_part_of_day(&self, step: &Step, own: &str) -> Option<String> {
        let is_blocked = framing::has(self.program.words(&step.at), "block_out block_off 留出 空出")
            && !framing::has(own, "early 凌晨")
            && step.reading.intent.does(Act::Add)
            && step.reading.intent.about() == Some("event")
            && step.marks(Tag::Duration).next().is_none();
        let part = self.moment(own).filter(|at| matches!(at.grain, Grain::PartOfDay { .. }) && at.repeat.is_none())?;
        let start = part.start.clone().max(part.start.with().hour(DAY_STARTS).build().ok()?);
        let [start, end] = [&start, &part.end].map(|time| time.strftime("%Y-%m-%dT%H:%M"));
        (is_blocked && part.start > self.prompt.now).then(|| format!("{start}/{end}"))
    }

    /// "My 6:15 alarm on Monday" is in the morning, as it was when it was set.
    pub fn of_a_skipped_alarm(&self, step: &Step, own: &str) -> Option<String> {
        let intent = step.reading.intent;
        (intent.does(Act::Skip) && intent.about() == Some("alarm")).then_some(())?;
        let morning = atlan_when::resolve(own, &self.prompt.now, Lean::Morning).ok();
        let morning =
            morning.filter(|at| at.grain == Grain::Point && at.dated && Some(at) != self.moment(own).as_ref())?;
        Some(morning.start.strftime("%Y-%m-%dT%H:%M").to_string())
    }

    /// "Dinner on Friday at 7" is in the evening.
    pub fn in_the_evening(&self, step: &Step, own: &str) -> Option<String> {
        let is_evening = step.marks(Tag::Text).any(|mark| framing::has(self.program.words(&mark.at), EVENING));
        let plain = self.moment(own).filter(|at| is_evening && at.grain == Grain::Point && at.start.hour() < 10)?;
        let later = as_one(&[own, if own.is_ascii() { "pm" } else { "晚上" }], &self.prompt.now);
        later.filter(|later| step.reading.intent.about() == Some("event") && self.moment(later) != Some(plain))
    }
}
