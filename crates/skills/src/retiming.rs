//! A new time for something that has one. What the words leave out stays as it was.

use atlan_core::journal::marks::Marks;
use atlan_when::{Grain, Moment};
use jiff::{Span, ToSpan, civil::Weekday};

use crate::{
    anchors::{self, Placed},
    prelude::*,
    times,
};

const SAME_TIME: [&str; 3] = [
    r"(?:at )?(?:the )?same time,? (?:but )?(?<day>.+)",
    r"(?<day>.+?),? (?:at )?(?:the )?same time",
    r"(?<day>.+?)的?(?:同一个?|相同的?|同样的?|老)时间",
];
/// Until this hour, a night belongs to the day before.
const DAWN: i8 = 5;

pub struct Moved {
    pub start: ZonedDateTime,
    /// As the words give it. It is whole days where they name no time of day.
    pub moment: Moment,
    /// How far it moves, where the words count from the thing itself.
    pub shift: Option<Span>,
    pub marks: Marks,
}

/// "Half an hour later", "the day after", 提前两天.
fn shift(when: &str) -> Option<Span> {
    let patterns = [
        r"(?:the )?(?:(?<later>.+) (?:later|after)|(?<earlier>.+) (?:earlier|before|sooner))",
        r"(?:later by |\+)(?<later>.+)|(?:earlier by |-)(?<earlier>.+)",
        r"(?:the )?(?:(?:next|following) (?<later>day)|previous (?<earlier>day))",
        r"第二(?<later>天)",
        // Not 后天 and 前天, which count from today.
        r"(?:推迟|延后|推后|往后|顺延|晚|后)(?<later>..+)",
        r"(?:提前|往前|早|前)(?<earlier>..+)",
    ];
    patterns.iter().find_map(|pattern| {
        let [later, earlier] = groups(when, &[pattern], ["later", "earlier"])?;
        let length = times::length_or_one(later.as_deref().or(earlier.as_deref())?)?;
        Some(if later.is_some() { length } else { length.negate() })
    })
}

/// "The next day at 9" as a date and a time.
fn shifted_day_at(when: &str, old: &ZonedDateTime) -> Option<String> {
    let [day, clock] =
        groups(when, &["(?<day>.+?),? (?<clock>(?:at|in the) .+)", "(?<day>.+?天)的?(?<clock>.+)"], ["day", "clock"])?;
    let by = shift(&day?).filter(|by| !times::has_clock_units(*by))?;
    Some(format!("{} {}", old.date().checked_add(by).ok()?, clock?))
}

/// Of the ways to read a time on the old day, the nearest to the old time.
fn on_its_day(when: &str, old: &ZonedDateTime, lean: Lean) -> Option<Moment> {
    let readings = [(6, Lean::Future), (0, Lean::Future), (0, Lean::Morning), (12, Lean::Future), (18, Lean::Future)];
    let read =
        |(hour, lean)| atlan_when::resolve(when, &times::at_hour(old, hour).saturating_sub(1.second()), lean).ok();
    let is_on_day = |at: &Moment| [at.start.date(), at.start.saturating_sub(DAWN.hours()).date()].contains(&old.date());
    let mut readings = readings.into_iter().filter_map(read).filter(is_on_day);
    // A whole day has no time to be near to. Read from dawn, its "at 3" is in the afternoon.
    // "At 4", said of something at 9, is not in the night.
    let is_far_too_early = |at: &Moment| at.start < times::at_hour(old, 6) && old.hour() >= 9 && lean == Lean::Future;
    match old.time() == jiff::civil::Time::midnight() {
        true => readings.next(),
        false => readings.min_by_key(|at| (is_far_too_early(at), at.start.duration_since(old).abs())),
    }
}

/// What is moved to "the morning" or to "every night" keeps its hour, if that part of the day has it. An alarm's hour
/// may also change to the other half of the day.
fn in_part_of_day(part: &Moment, old: &ZonedDateTime, lean: Lean) -> Option<ZonedDateTime> {
    matches!(part.grain, Grain::PartOfDay { .. }).then_some(())?;
    let times = [old.time()].into_iter().chain((lean == Lean::Morning).then(|| old.time().wrapping_add(12.hours())));
    let mut times = times.filter_map(|time| part.start.with().time(time).build().ok());
    times.find(|at| (&part.start..&part.end).contains(&at))
}

/// Said on a Monday of something later, "Monday" is the next one. "The following Monday" comes after the thing itself.
fn on_a_later_weekday(when: &str, old: &ZonedDateTime, lean: Lean, cx: &Context<'_>) -> Option<Moment> {
    let day_after = |time: &ZonedDateTime| times::at_hour(&time.saturating_add(1.day()), 0);
    let read =
        |when: &str, from: &ZonedDateTime| atlan_when::resolve(when, from, lean).ok().filter(|at| at.repeat.is_none());
    if let Some([Some(day)]) = groups(when, &["(?:to |on )?the following (?<day>.+day.*)"], ["day"]) {
        return read(&day, &day_after(old));
    }
    let today = read(when, &cx.now).filter(|at| at.start.date() == cx.now.date() && old.date() > cx.now.date())?;
    read(when, &day_after(&cx.now)).filter(|next| next.start == today.start.saturating_add(1.week()))
}

/// Said of something in a later month, "the 16th" is in that month.
fn in_its_month(when: &str, old: &ZonedDateTime, lean: Lean, cx: &Context<'_>) -> Option<Moment> {
    groups(when, &[r"(?:on )?(?:the )?\d+(?:st|nd|rd|th)(?:,? at .+)?", "[0-9一二三四五六七八九十]+[号日].*"], [])?;
    let first = Some(times::at_hour(&old.first_of_month().ok()?, 0)).filter(|first| *first > cx.now)?;
    // It may also be brought a few days forward, over the start of that month.
    let starts = [old.saturating_sub(1.week()), first].map(|start| start.max(cx.now.clone()));
    let readings = starts.map(|from| atlan_when::resolve(when, &from, lean).ok());
    readings.into_iter().flatten().min_by_key(|at| at.start.duration_since(old).abs())
}

pub async fn moved(old: &ZonedDateTime, when: &str, lean: Lean, cx: &Context<'_>) -> SkillResult<Moved> {
    // An ISO time of day, as a picker sends it, has only one reading.
    if let Some(time) = when.strip_prefix('T').and_then(|time| time.parse().ok()) {
        let start = old.with().time(time).build().unwrap_or_else(|_| old.clone());
        let moment =
            Moment { start: start.clone(), end: start.clone(), grain: Grain::Point, dated: false, repeat: None };
        return Ok(Moved { start, moment, shift: None, marks: Marks::default() });
    }
    let day = groups(when, &SAME_TIME, ["day"]).and_then(|[day]| day);
    let when =
        day.as_deref().filter(|day| shift(day).is_some() || times::moment(day, lean, cx).is_ok()).unwrap_or(when);
    if let Some(by) = shift(when) {
        let (start, grain) =
            (times::after(old, by, cx)?, if times::has_clock_units(by) { Grain::Point } else { Grain::Days });
        let moment = Moment { start: start.clone(), end: start.clone(), grain, dated: true, repeat: None };
        return Ok(Moved { start, moment, shift: Some(by), marks: Marks::default() });
    }
    let bare_hour = when.parse::<u8>().ok().map(|hour| format!("at {hour}"));
    let when = &bare_hour.or_else(|| shifted_day_at(when, old)).unwrap_or_else(|| when.to_owned());
    let Placed { mut moment, marks, .. } = anchors::moment(when, lean, cx).await?;
    if !moment.dated && moment.repeat.is_none() {
        moment = on_its_day(when, old, lean).unwrap_or(moment);
    } else {
        moment =
            on_a_later_weekday(when, old, lean, cx).or_else(|| in_its_month(when, old, lean, cx)).unwrap_or(moment);
    }
    // Into "next week", a thing keeps its weekday.
    let is_week = moment.start.weekday() == Weekday::Monday && moment.end == moment.start.saturating_add(1.week());
    if is_week && moment.grain == Grain::Days && !when.contains(|c: char| c.is_ascii_digit()) {
        moment.start = moment.start.saturating_add(old.weekday().to_monday_zero_offset().days());
        moment.end = moment.start.clone();
    }
    if let Some(at) = in_part_of_day(&moment, old, lean).filter(|at| *at > cx.now) {
        moment.repeat = moment.repeat.map(|repeat| repeat.starting(at.datetime()));
        (moment.start, moment.end, moment.grain) = (at.clone(), at, Grain::Point);
    }
    let same_time = || moment.start.with().time(old.time()).build().unwrap_or_else(|_| moment.start.clone());
    Ok(Moved { start: times::point(&moment).unwrap_or_else(same_time), moment, shift: None, marks })
}
