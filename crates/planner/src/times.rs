//! Puts a step's marks of time together in words that the skills read.

use std::ops::Range;

use atlan_core::{
    text::{
        is_cjk,
        phrase::{groups, means_now},
        word_ranges,
    },
    tr,
};
use atlan_parser::{Act, Flag, Intent, Source, Step, Tag};
use atlan_when::{Grain, Lean, Moment};
use jiff::{ToSpan, ZonedDateTime};

use super::{
    conditions, earlier, framing,
    runner::Runner,
    series,
    unmarked::meet,
    values::{Values, joined},
};

/// The parts as one time, in either order. A bare "8" is an hour.
pub fn as_one(parts: &[&str], now: &ZonedDateTime) -> Option<String> {
    let as_hour = |part: &&str| {
        if part.starts_with(|c: char| c.is_ascii_alphanumeric()) && !part.starts_with("at ") && !part.contains('-') {
            format!("at {part}")
        } else {
            (*part).into()
        }
    };
    let [ahead, behind] = [joined(parts), joined(parts.iter().rev())];
    let mut ways =
        [ahead, behind, parts.join(" "), joined(parts.iter().map(as_hour)), joined(parts.iter().rev().map(as_hour))];
    // In English, "6.15" is a time of day before it is a date.
    if parts.iter().any(|part| part.contains('.') && part.parse::<f32>().is_ok()) && !parts.concat().contains(is_cjk) {
        ways.rotate_right(2);
    }
    ways.into_iter().find(|whole| atlan_when::resolve(whole, now, Lean::Future).is_ok())
}

/// An event "10 to 4" lasts from one hour to the other, where one "at 10 to 4" begins just before four.
fn as_hours_of_an_event(step: &Step, own: &str) -> Option<String> {
    (step.reading.intent.does(Act::Add) && step.reading.intent.takes(Tag::Duration)).then_some(())?;
    let [day, hours] =
        groups(own, &[r"(?<day>.*?) ?\b(?<hours>10 to (?:1[12]|[1-6])|5 to (?:[6-9]|1[01]))"], ["day", "hours"])?;
    let day = day.unwrap_or_default();
    (!framing::has(&day, "at from") && !day.ends_with([':', '.'])).then_some(format!("{day} from {}", hours?))
}

/// As in "the night before".
pub fn is_night(words: &str) -> bool {
    ["night", "evening"].contains(&words.trim_start_matches("the "))
}

impl<'a> Runner<'a> {
    pub fn moment(&self, words: &str) -> Option<Moment> {
        atlan_when::resolve(words, &self.prompt.now, Lean::Future).ok()
    }

    /// The time that a tag's own words give. The reader of times mends the edges of each mark.
    pub fn time_in(&self, step: &Step, tag: Tag, text: &str) -> Option<String> {
        let marks: Vec<_> =
            step.marks(tag).filter(|mark| mark.source == Source::Words).map(|mark| mark.at.clone()).collect();
        marks.first()?;
        let found = atlan_when::find_times(text.get(step.at.clone())?, &self.prompt.now);
        let found: Vec<Range<usize>> =
            found.into_iter().map(|at| step.at.start + at.start..step.at.start + at.end).collect();
        let is_free = |at: &&Range<usize>| {
            !step
                .reading
                .marks
                .iter()
                .any(|other| (other.tag != tag || other.source != Source::Words) && meet(&other.at, at))
        };
        let widened = |at: &Range<usize>| {
            // "The vet one to 4" is no range from one o'clock.
            let is_whole = |time: &&Range<usize>| {
                tag != Tag::NewWhen || !text[time.start..at.start.max(time.start)].ends_with(" to ")
            };
            let touching = found.iter().filter(is_free).filter(|time| meet(time, at)).filter(is_whole);
            touching.fold(at.clone(), |at, time| at.start.min(time.start)..at.end.max(time.end))
        };
        // One stray word at its edge may go. More could change what it means, as in "the evening before the trip".
        let narrowed = |at: &Range<usize>| {
            let words = &text[at.clone()];
            let is_nearly_all = |time: &Range<usize>| {
                let (lead, tail) = (&words[..time.start], &words[time.end..]);
                let matters = framing::has(lead, "every each 每") || framing::has(tail, "before after");
                word_ranges(lead).len() + word_ranges(tail).len() <= 1 && !matters
            };
            let time = atlan_when::find_times(words, &self.prompt.now).into_iter().find(is_nearly_all);
            time.map_or(at.clone(), |time| at.start + time.start..at.start + time.end)
        };
        let spelled = |mut places: Vec<Range<usize>>| -> Vec<&str> {
            places.dedup_by(|next, last| meet(next, last).then(|| last.end = last.end.max(next.end)).is_some());
            places
                .into_iter()
                .filter_map(|at| text.get(at))
                .map(|words| words.trim_matches([' ', ',', '，', '。', '?', '？', '：']))
                .collect()
        };
        marks.iter().all(|at| text.get(at.clone()).is_some()).then_some(())?;
        // The words between the marks, such as "for" and "and", are part of a series with an end.
        let all = marks.first()?.start..marks.last()?.end;
        let is_series = |words: &&str| {
            self.moment(words).is_none() && atlan_when::limited_series(words, &self.prompt.now, Lean::Future).is_some()
        };
        let apart = spelled(marks.clone()).join(" ");
        let in_a_row = text.get(..all.start).and_then(|before| text.get(before.strip_suffix("连续")?.len()..all.end));
        // Without its "starting", "next week" would be read as all of the series.
        if let Some((series, first)) = text.get(all.clone()).and_then(|words| words.split_once(" starting "))
            && let Some(first) = self.moment(first).filter(|days| days.end > days.start.saturating_add(1.day()))
        {
            return Some(format!("{series} starting {}", first.start.date()));
        }
        let wordings = text.get(all).into_iter().chain(in_a_row).chain([apart.as_str()]);
        let mut wordings = wordings.filter(|_| step.reading.intent.does(Act::Add));
        if let Some(series) = wordings.find(is_series) {
            return Some(series.into());
        }
        let ways = [marks.iter().map(widened).collect(), marks.clone(), marks.iter().map(narrowed).collect()];
        let whole = joined(spelled(marks.clone()));
        // "An alarm for 20 minutes" and "in 20" both count from now.
        let from_now = [format!("in {whole}"), format!("{whole} minutes")].into_iter().find(|way| {
            tag == Tag::When
                && step.reading.intent.does(Act::Add)
                && way.starts_with("in ")
                && atlan_when::duration(&way[3..]).is_ok()
        });
        let from_now = from_now.filter(|_| self.moment(&whole).is_none());
        from_now.or_else(|| ways.into_iter().find_map(|way| as_one(&spelled(way), &self.prompt.now))).or(Some(whole))
    }

    /// Each time of "at 9 and at 5 tomorrow", if the words name several.
    pub fn each_time(&self, words: &str) -> Option<Vec<String>> {
        self.moment(words).is_none().then_some(())?;
        if let Some((times, limit)) = series::without_length(words) {
            return Some(self.each_time(times)?.into_iter().map(|time| time + &limit).collect());
        }
        let places = atlan_when::find_times(words, &self.prompt.now);
        let starts = [0].into_iter().chain(places.iter().map(|at| at.end));
        let gaps = starts.zip(places.iter().map(|at| at.start).chain([words.len()])).map(|(from, to)| &words[from..to]);
        let is_joint = |gap: &str| ["", ",", "and", ", and", "&", "和", "、", "跟"].contains(&gap.trim());
        let times: Vec<&str> = places.iter().map(|at| &words[at.clone()]).collect();
        let is_point = |time: &&str| self.moment(time).is_some_and(|at| at.grain == Grain::Point);
        (times.len() > 1 && times.iter().all(is_point) && { gaps }.all(is_joint)).then_some(())?;
        // A repetition or a day that stands with one of them holds for the others.
        let repetition = atlan_when::find_recurrences(words).pop().map(|at| &words[at]);
        let whole = |own: &&str| {
            let repeated = repetition.and_then(|repetition| as_one(&[repetition, own], &self.prompt.now));
            repeated
                .or_else(|| times.iter().find_map(|other| self.on_day_of(other, own)))
                .unwrap_or_else(|| (*own).into())
        };
        Some(times.iter().map(whole).collect())
    }

    /// The step's time, on the day that it points at or that its neighbours name. `read` is a time from a source.
    pub fn when(&self, step: &Step, read: Option<&str>) -> Option<String> {
        if self.is_anchored(step) {
            return self.anchored(step, None);
        }
        let own = self.prevailing_time(step).or_else(|| self.time_in(step, Tag::When, &self.program.text));
        let own = own.filter(|words| !means_now(words, &self.prompt.now));
        let own = own.map(|own| {
            self.as_deadline(step, &own)
                .or_else(|| as_hours_of_an_event(step, &own))
                .or_else(|| self.in_the_evening(step, &own))
                .or_else(|| self.with_closing_repetition(step, &own))
                .or_else(|| self.of_a_skipped_alarm(step, &own))
                .or_else(|| self.all_of_a_part_of_day(step, &own))
                .or_else(|| self.starting_on_stated_day(step, &own))
                .unwrap_or(own)
        });
        // Nothing is added in the past, so in 加上周五 the 上 ends the verb.
        let coming =
            own.as_deref().filter(|_| step.reading.intent.does(Act::Add)).and_then(|own| own.strip_prefix('上'));
        let own = coming
            .filter(|rest| !rest.starts_with('午') && self.moment(rest).is_some())
            .map(Into::into)
            .or(own.clone());
        match step.marks(Tag::When).any(|mark| mark.source != Source::Words) {
            true => self.with_borrowed_day(step, Tag::When, own, read),
            false => own
                .as_deref()
                .and_then(|own| {
                    self.as_correction(step, own)
                        .or_else(|| self.on_day_of_reason(step, own).filter(|_| step.reading.intent.does(Act::Add)))
                })
                .or_else(|| self.by_neighbours(step, own)),
        }
    }

    /// What is to be done before a day, as in 15号之前, is set for that day, as "by the 15th" is.
    fn as_deadline(&self, step: &Step, own: &str) -> Option<String> {
        let day = ["之前", "以前", "前"].iter().find_map(|before| own.strip_suffix(before))?;
        let is_plain_day = day.ends_with(|c| "号日天一二三四五六".contains(c)) && self.moment(day).is_some();
        (is_plain_day && step.reading.intent.does(Act::Add) && self.moment(own).is_none()).then(|| day.into())
    }

    pub fn is_anchored(&self, step: &Step) -> bool {
        step.reading.marks.iter().any(|mark| matches!(mark.tag, Tag::Anchor | Tag::Ends | Tag::Before | Tag::After))
    }

    /// Adds the day of a source or an earlier step to an undated time. `None` if there is none, so the user is asked.
    fn with_borrowed_day(&self, step: &Step, tag: Tag, own: Option<String>, read: Option<&str>) -> Option<String> {
        let points = step.marks(tag).any(|mark| mark.source == Source::Earlier);
        let other = read.map(Into::into).or_else(|| self.earlier_time(step).filter(|_| points));
        match own {
            Some(own) if self.moment(&own).is_some_and(|at| at.dated) => Some(own),
            Some(own) => self.on_day_of(&other?, &own),
            None => other,
        }
    }

    /// Whether the item is at the step's time, if it names one.
    pub fn is_at_said_time(&self, step: &Step, item: &earlier::Item<'_>) -> bool {
        let Some(said) = self.time_in(step, Tag::When, &self.program.text) else { return true };
        let both = self.moment(&said).zip(item.time().and_then(|time| self.moment(time)));
        both.is_some_and(|(said, own)| said.start == own.start || (said.start..said.end).contains(&own.start))
    }

    /// The new hour of a series, on the one day that the step names.
    pub fn on_named_day(&self, step: &Step, series: &earlier::Item<'_>, hour: Option<String>) -> Option<String> {
        let day = self.time_in(step, Tag::When, &self.program.text).filter(|_| series.card["repeat"].is_string())?;
        self.on_day_of(&day, &self.nearest_hour(&self.moment(series.time()?)?, &hour?)?)
    }

    pub fn new_when(&self, step: &Step, read: Option<&str>) -> Option<String> {
        let lang = self.prompt.lang;
        let own = self.time_in(step, Tag::NewWhen, &self.program.text);
        // Said of a series just set, "make Friday's 8" is of that day alone.
        let day = self.time_in(step, Tag::When, &self.program.text).filter(|_| step.reading.intent.skill().is_none());
        let is_day = day.is_some_and(|day| self.moment(&day).is_some_and(|at| at.grain == Grain::Days));
        let series = self.referents(step).first().copied().filter(|_| is_day);
        let own = series.and_then(|series| self.on_named_day(step, &series, own.clone())).or(own);
        // A change keeps the item's day, which is what "that day" means there.
        let is_read = step.marks(Tag::NewWhen).any(|mark| !matches!(mark.source, Source::Words | Source::Earlier));
        let is_pointer = own.is_none() && step.marks(Tag::NewWhen).next().is_some();
        let time = if is_read || is_pointer { self.with_borrowed_day(step, Tag::NewWhen, own, read) } else { own };
        time.or_else(|| self.length(step, Tag::Later).map(|by| tr!(lang, "{by} later", "推迟{by}")))
            .or_else(|| self.length(step, Tag::Earlier).map(|by| tr!(lang, "{by} earlier", "提前{by}")))
    }

    pub fn duration(&self, step: &Step, intent: Intent) -> Option<String> {
        let (lang, until) = (self.prompt.lang, || self.time_in(step, Tag::Until, &self.program.text));
        (self.length(step, Tag::Duration))
            .or_else(|| self.length(step, Tag::Longer).map(|by| tr!(lang, "extend by {by}", "延长{by}")))
            .or_else(|| self.length(step, Tag::Shorter).map(|by| tr!(lang, "shorten by {by}", "缩短{by}")))
            .or_else(|| until().map(|end| tr!(lang, "until {end}", "直到{end}")))
            // "Make it ten minutes", said of a timer.
            .or_else(|| self.length(step, Tag::NewWhen).filter(|_| !intent.takes(Tag::NewWhen)))
    }

    fn length(&self, step: &Step, tag: Tag) -> Option<String> {
        let words = Values::written(step, &self.program.text).text(tag)?;
        let found = atlan_when::find_durations(&words);
        // The parser may mark only a part of "1 1/2 hours".
        let holds_marks =
            |at: &Range<usize>| step.marks(tag).all(|mark| at.start <= mark.at.start && mark.at.end <= at.end);
        let ways = [
            atlan_when::find_durations(&self.program.text)
                .into_iter()
                .find(holds_marks)
                .map(|at| self.program.text[at].to_owned()),
            Some(words.clone()),
            (found.len() == 1).then(|| words[found[0].clone()].to_owned()),
            Some(format!("1 {words}")),
            Some("1 day".into()).filter(|_| tag == Tag::Before && is_night(&words)),
            // "No, 15", said of a timer.
            Some(format!("{words} minutes"))
                .filter(|_| tag == Tag::Duration && words.parse::<u8>().is_ok_and(|count| count > 1)),
        ];
        ways.into_iter().flatten().find(|way| atlan_when::duration(way).is_ok()).or(Some(words))
    }

    /// A time that counts from an item. `handle` stands for the item, once it has been found.
    pub fn anchored(&self, step: &Step, handle: Option<&str>) -> Option<String> {
        let (before, after) = (self.length(step, Tag::Before), self.length(step, Tag::After));
        let is_end = step.marks(Tag::Ends).next().is_some();
        let written = Values::written(step, &self.program.text);
        let (own, part) = (self.time_in(step, Tag::When, &self.program.text), self.part_of_day_before(step));
        let both = own.as_deref().zip(part.as_deref()).and_then(|(own, part)| as_one(&[own, part], &self.prompt.now));
        let when = both.or(own).or(part);
        let (length, moment) = (before.as_ref().or(after.as_ref()), when.as_deref().and_then(|when| self.moment(when)));
        let is_in_days = length.is_none_or(|length| {
            atlan_when::duration(length).is_ok_and(|span| span.get_days() + span.get_weeks() != 0)
        });
        let named = written.text(Tag::Anchor).or(written.text(Tag::Ends));
        let stated = length.filter(|_| handle.is_none());
        if let Some(time) = stated.and_then(|length| self.counted_from_stated_day(step, length, before.is_some())) {
            return Some(time);
        }
        // With a day of its own, an hour needs no anchor.
        let is_whole = moment.as_ref().is_some_and(|at| at.grain == Grain::Point && (at.dated || !is_in_days));
        if is_whole && !(is_end && named.is_some()) && (length.is_none() || named.is_none()) {
            return self.shifted(moment?, before.as_deref(), after.as_deref()).or(when);
        }
        let is_clock = is_in_days && !is_end && moment.is_some_and(|at| !at.dated);
        let (clock, day) = if is_clock { (when, None) } else { (None, when) };
        let named = named.map(|name| joined([name].into_iter().chain(day)));
        let item = handle.map(Into::into).or(named).or_else(|| match self.referents(step)[..] {
            [only] => only.time().map(|_| only.handle.to_owned()),
            _ => None,
        })?;
        let (lang, clock) = (self.prompt.lang, clock.as_deref().map(|clock| clock.trim_start_matches("at ")));
        let hour = clock.map(|clock| tr!(lang, " at {clock}", "{clock}")).unwrap_or_default();
        Some(match (before, after) {
            (Some(length), _) => tr!(lang, "{length} before {item}{hour}", "{item}之前{length}{hour}"),
            (_, Some(length)) => tr!(lang, "{length} after {item}{hour}", "{item}之后{length}{hour}"),
            _ if clock.is_some() => tr!(lang, "the day of {item}{hour}", "{item}当天{hour}"),
            _ if is_end => tr!(lang, "the end of {item}", "{item}结束时"),
            _ => tr!(lang, "the start of {item}", "{item}开始时"),
        })
    }

    fn shifted(&self, moment: Moment, before: Option<&str>, after: Option<&str>) -> Option<String> {
        let length = atlan_when::duration(before.or(after)?).ok()?;
        let reached = moment.start.checked_add(if before.is_some() { length.negate() } else { length }).ok()?;
        Some(reached.strftime("%Y-%m-%dT%H:%M").to_string())
    }

    /// The time that "then" or "that day" means.
    fn earlier_time(&self, step: &Step) -> Option<String> {
        let last = self.earlier().next()?;
        let of_item = || match self.referents(step)[..] {
            [only] if !earlier::items_of(last).is_empty() => only.time().map(Into::into),
            _ => None,
        };
        let asked =
            earlier::argument(last, Tag::When).and_then(earlier::as_text).filter(|when| self.moment(when).is_some());
        let is_point = |when: &String| self.moment(when).is_some_and(|at| at.grain == Grain::Point);
        let of_result = || last.result.data["local"].as_str().map(Into::into);
        let of_slot = || last.result.data["slots"][0]["start"].as_str().map(Into::into);
        of_slot().or(asked.clone().filter(is_point)).or_else(of_item).or(asked).or_else(of_result)
    }

    /// An hour that names no day, on the day of another time.
    pub fn on_day_of(&self, other: &str, own: &str) -> Option<String> {
        self.moment(own).filter(|at| !at.dated && at.repeat.is_none())?;
        let day = self.moment(other).filter(|at| at.dated)?;
        let (date, is_day) = (day.start.date().to_string(), day.grain == Grain::Days);
        as_one(&[if is_day { other } else { &date }, own], &self.prompt.now)
    }

    /// "If it rains tomorrow, wake me at 6" and "alarms at 6 and at 7 tomorrow" say the day once.
    fn by_neighbours(&self, step: &Step, own: Option<String>) -> Option<String> {
        let (steps, here) = (&self.program.steps, self.ended.len());
        let time_of = |place: usize| self.time_in(steps.get(place)?, Tag::When, &self.program.text);
        let Some(own) = own else {
            let next = steps
                .get(here + 1)
                .filter(|next| conditions::is_conditional(next) && !conditions::is_conditional(step));
            let is_lookup = next.is_some() && step.marks(Tag::Item).next().is_none();
            let day = time_of(here + 1).filter(|_| is_lookup).and_then(|when| self.moment(&when)).filter(|at| at.dated);
            return day.map(|day| day.start.date().to_string());
        };
        let is_twin =
            |place: &usize| steps.get(*place).is_some_and(|other| other.reading.intent == step.reading.intent);
        let lacks_text = |place: usize| steps.get(place).is_some_and(|step| step.marks(Tag::Text).next().is_none());
        let next = Some(here + 1).filter(|next| lacks_text(here) || lacks_text(*next));
        let twins = [here.checked_sub(1), here.checked_sub(2), next].into_iter().flatten().filter(is_twin);
        let test = self.test_before().filter(|_| conditions::is_conditional(step));
        let last = self.earlier().next().filter(|_| step.has(Flag::Same) && self.is_change(step.reading.intent));
        let last = last.and_then(|last| earlier::as_text(earlier::argument(last, Tag::When)?));
        // "Tuesday and Thursday at 4" and "the same again on Friday" say the hour once.
        let timed = Some(here + 1).filter(|next| is_twin(next) && lacks_text(*next)).and_then(time_of);
        let timed = timed.or(last.clone().filter(|_| lacks_text(here))).and_then(|other| self.moment(&other));
        let mut others = twins.chain(test).filter_map(time_of).chain(last);
        let on_day = others.find_map(|other| self.on_day_of(&other, &own));
        // "At 9 and at 4 daily" says the repetition once.
        let repeated = || {
            let other = Some(here + 1).filter(|next| is_twin(next) && lacks_text(*next)).and_then(time_of)?;
            let repetition = atlan_when::find_recurrences(&other).pop().filter(|at| at.start > 0)?;
            as_one(&[&other[repetition], &own], &self.prompt.now)
        };
        let carried = || self.carried_on(step, &own);
        repeated().or_else(carried).or(on_day).or_else(|| self.at_hour_of(&timed?, &own)).or(Some(own))
    }
}
