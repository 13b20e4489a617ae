//! How a reminder repeats.

use std::fmt;

use jiff::{
    Span, Unit, ZonedDateTime,
    civil::{Date, DateTime, Weekday},
};
use serde::{Deserialize, Serialize};

use crate::{
    cursor::Cursor,
    english::MONTHS,
    fields::{Fields, Part, set},
    length,
    lexer::Token,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Year,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recurrence {
    pub period: Period,
    pub every: i64,
    /// From 1 for Monday. Empty means the day of `anchor`. By month or year, it is that weekday in the same week of
    /// the month as `anchor`, and a fifth stands for the last.
    pub weekdays: Vec<i8>,
    /// The first time. Counting from it keeps "the 31st" and "02:30" from drifting after a short month or a clock change.
    pub anchor: Option<DateTime>,
}

const PERIODS: [(Period, Unit, &str, &str); 6] = [
    (Period::Minute, Unit::Minute, "minute", "分钟"),
    (Period::Hour, Unit::Hour, "hour", "小时"),
    (Period::Day, Unit::Day, "day", "天"),
    (Period::Week, Unit::Week, "week", "周"),
    (Period::Month, Unit::Month, "month", "个月"),
    (Period::Year, Unit::Year, "year", "年"),
];

impl Recurrence {
    fn new(period: Period, every: i64, weekdays: Vec<i8>) -> Self {
        Self { period, every, weekdays, anchor: None }
    }

    fn row(&self) -> (Period, Unit, &'static str, &'static str) {
        PERIODS[self.period as usize]
    }

    /// For a series on a weekday of the month: which one, or -1 for the last.
    pub fn nth_weekday(&self) -> Option<(i8, Weekday)> {
        let day = self.weekdays.first().filter(|_| matches!(self.period, Period::Month | Period::Year))?;
        let nth = (self.anchor?.day() - 1) / 7 + 1;
        Some((if nth > 4 { -1 } else { nth }, Weekday::from_monday_one_offset(*day).ok()?))
    }

    fn is_on_last_day(&self) -> bool {
        self.weekdays.is_empty()
            && self.anchor.is_some_and(|first| match self.period {
                Period::Month => first.day() == 31,
                period => period == Period::Year && (first.month(), first.day()) == (2, 29),
            })
    }

    /// Whether a calendar that follows [`Self::rule`] leaves out a February that lacks the day.
    pub fn skips_february(&self) -> bool {
        self.period == Period::Month
            && self.weekdays.is_empty()
            && self.anchor.is_some_and(|first| (29..=30).contains(&first.day()))
    }

    /// The series that starts then. Where the words say "last", it counts from an earlier month in which that day is
    /// as late as it can be.
    pub(crate) fn anchored(&self, first: DateTime, fields: &Fields) -> Self {
        let months = match self.period {
            Period::Month => self.every,
            Period::Year => self.every * 12,
            _ => return Self { anchor: Some(first), ..self.clone() },
        };
        let weekday = fields.nth.and(fields.weekday).map(|_| first.weekday());
        let last_in = |steps: i64| {
            let month = first.date().checked_sub(Span::new().try_months(steps * months).ok()?).ok()?;
            weekday.map_or(Some(month.last_of_month()), |weekday| month.nth_weekday_of_month(-1, weekday).ok())
        };
        let is_last = fields.at_end.is_some() || (weekday.is_some() && fields.nth == Some(-1));
        let latest = (0..28).rev().filter(|_| is_last).filter_map(last_in).max_by_key(|day| day.day());
        let weekdays = Vec::from_iter(weekday.map(Weekday::to_monday_one_offset));
        Self { anchor: Some(latest.map_or(first, |day| day.to_datetime(first.time()))), weekdays, ..self.clone() }
    }

    /// The series with this as its first time. One by month or year keeps the day that it counts from.
    pub fn starting(self, first: DateTime) -> Self {
        let day = self.anchor.filter(|_| matches!(self.period, Period::Month | Period::Year));
        Self { anchor: Some(day.map_or(first, |day| day.date().to_datetime(first.time()))), ..self }
    }

    /// `None` unless it is by the day or on weekdays, and some are left.
    pub(crate) fn without(self, days: &[i8]) -> Option<Self> {
        let is_daily = (self.period, self.every) == (Period::Day, 1);
        let mut weekdays = if is_daily { (1..=7).collect() } else { self.weekdays };
        weekdays.retain(|day| !days.contains(day));
        (!weekdays.is_empty()).then_some(Self { period: Period::Week, weekdays, ..self })
    }

    pub fn is_within_a_day(&self) -> bool {
        matches!(self.period, Period::Minute | Period::Hour)
    }

    fn falls_on(&self, date: Date) -> bool {
        self.weekdays.is_empty() || self.weekdays.contains(&date.weekday().to_monday_one_offset())
    }

    /// The first occurrence later than `after`, for a series that starts at `anchor`, or else at `after`.
    pub fn next_after(&self, after: &ZonedDateTime) -> Option<ZonedDateTime> {
        let zone = after.time_zone();
        let anchor = self.anchor.unwrap_or(after.datetime());
        let unit = self.row().1;
        let passed = anchor.until((unit, after.datetime())).ok()?.total((unit, anchor)).ok()?;
        let first_step = (passed as i64 / self.every - 1).max(0);
        (first_step..first_step + 70).find_map(|step| {
            let base = anchor.checked_add(length::add(Span::new(), unit, (step * self.every) as f64)?).ok()?;
            let base = self.nth_weekday().map_or(Some(base), |(nth, day)| base.nth_weekday_of_month(nth, day).ok())?;
            let weekday = i64::from(base.weekday().to_monday_zero_offset());
            let days = if self.weekdays.is_empty() { 0..1 } else { -weekday..7 - weekday };
            let candidates = days.filter_map(|days| base.checked_add(Span::new().days(days)).ok());
            let mut times = candidates
                .filter(|at| *at >= anchor && self.falls_on(at.date()))
                .filter_map(|at| at.to_zoned_datetime(zone.clone()).ok());
            times.find(|at| at > after)
        })
    }

    /// The weekdays of a plain weekly pattern that, set going now, would give this series from `next` on.
    pub fn weekdays_from(&self, now: &ZonedDateTime, next: &ZonedDateTime) -> Option<Vec<i8>> {
        let weekdays = match self.period {
            _ if self.every != 1 => return None,
            Period::Day | Period::Week if !self.weekdays.is_empty() => self.weekdays.clone(),
            Period::Day => (1..=7).collect(),
            Period::Week => vec![next.weekday().to_monday_one_offset()],
            _ => return None,
        };
        let anchor = Some(now.date().to_datetime(next.time()));
        let plain = Self { period: Period::Week, every: 1, weekdays, anchor };
        let is_usual_time = self.anchor.is_none_or(|first| first.time() == next.time());
        (is_usual_time && plain.next_after(now).as_ref() == Some(next)).then_some(plain.weekdays)
    }

    /// As an iCalendar `RRULE`.
    pub fn rule(&self) -> String {
        const DAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];
        let frequency = ["MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"][self.period as usize];
        let days: Vec<&str> =
            self.weekdays.iter().filter_map(|day| DAYS.get(usize::try_from(day - 1).ok()?).copied()).collect();
        let nth = self.nth_weekday().map(|(nth, _)| nth.to_string()).unwrap_or_default();
        let mut by_day = match days.is_empty() {
            true if self.is_on_last_day() => ";BYMONTHDAY=-1".into(),
            true => String::new(),
            false => format!(";BYDAY={nth}{}", days.join(",")),
        };
        if let Some(first) = self.anchor.filter(|_| self.period == Period::Year && !by_day.is_empty()) {
            by_day += &format!(";BYMONTH={}", first.month());
        }
        format!("FREQ={frequency};INTERVAL={}{by_day}", self.every)
    }

    #[deprecated = "a repetition is an argument of a message now; see `atlan_core::text::message`"]
    pub fn in_chinese(&self) -> String {
        let count = if self.every > 1 { self.every.to_string() } else { String::new() };
        let days = self.weekdays.iter().filter_map(|day| "一二三四五六日".chars().nth(usize::try_from(day - 1).ok()?));
        let nth = match self.nth_weekday() {
            Some((-1, _)) => "最后一个周".into(),
            Some((nth, _)) => format!("第{nth}个周"),
            None => String::new(),
        };
        format!("每{count}{}{nth}{}", self.row().3, days.collect::<String>())
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
        match self.every {
            1 => write!(f, "every {}", self.row().2)?,
            every => write!(f, "every {every} {}s", self.row().2)?,
        }
        let names: Vec<&str> =
            self.weekdays.iter().filter_map(|day| NAMES.get(usize::try_from(day - 1).ok()?).copied()).collect();
        let nth = self.nth_weekday().map_or("", |(nth, _)| {
            ["the last ", "the first ", "the second ", "the third ", "the fourth "]
                [usize::from(nth.max(0).unsigned_abs())]
        });
        if names.is_empty() { Ok(()) } else { write!(f, " on {nth}{}", names.join(", ")) }
    }
}

fn weekdays(cursor: &mut Cursor<'_>) -> Option<Vec<i8>> {
    const PLURALS: [(&str, i8); 7] = [
        ("mondays", 1),
        ("tuesdays", 2),
        ("wednesdays", 3),
        ("thursdays", 4),
        ("fridays", 5),
        ("saturdays", 6),
        ("sundays", 7),
    ];
    if let Some(days) =
        cursor.pick(&[("weekday weekdays workday workdays 工作日", (1, 5)), ("weekend weekends 周末", (6, 7))])
    {
        return Some((days.0..=days.1).collect());
    }
    let day = |cursor: &mut Cursor<'_>| cursor.weekday().or_else(|| cursor.pick(&PLURALS));
    let first = day(cursor)?;
    if let Some(last) = cursor.attempt(|cursor| {
        cursor.need("to through - 到 至").and_then(|()| day(cursor).or_else(|| cursor.number_in(1..=7)))
    }) {
        return (first < last).then(|| (first..=last).collect());
    }
    let more = std::iter::from_fn(|| cursor.attempt(|cursor| day(cursor.skip(", and & 、 和"))));
    Some([first].into_iter().chain(more).collect())
}

fn read(cursor: &mut Cursor<'_>) -> Option<(Recurrence, Option<Part>)> {
    let adverbs = [
        ("hourly once|an|hour", (Period::Hour, 1)),
        ("daily everyday once|a|day all|days|of|the|week every|day|of|the|week 天|天", (Period::Day, 1)),
        ("alternate|days", (Period::Day, 2)),
        ("weekly once|a|week", (Period::Week, 1)),
        ("fortnightly 隔|周", (Period::Week, 2)),
        ("monthly once|a|month", (Period::Month, 1)),
        ("quarterly every|quarter 每|季|度 每|个|季|度", (Period::Month, 3)),
        ("yearly annually annual once|a|year", (Period::Year, 1)),
    ];
    if let Some((period, every)) = cursor.pick(&adverbs) {
        let days = (period == Period::Week).then(|| cursor.attempt(|cursor| weekdays(cursor.skip("on 的"))));
        return Some((Recurrence::new(period, every, days.flatten().unwrap_or_default()), None));
    } else if cursor.take("nightly") {
        return Some((Recurrence::new(Period::Day, 1, Vec::new()), Some(Part::Night)));
    }
    let is_plural = cursor
        .sees("weekdays workdays weekends mondays tuesdays wednesdays thursdays fridays saturdays sundays 工作日");
    // 每隔一天 and 每隔一周 leave one out each time.
    let alternate = cursor.attempt(|cursor| {
        cursor.need("每|隔").and_then(|()| cursor.number_in(1..=1))?;
        cursor.skip("个").pick(&[("天 日", Period::Day), ("周 星期 礼拜", Period::Week)])
    });
    if let Some(period) = alternate {
        let days = (period == Period::Week).then(|| cursor.attempt(|cursor| weekdays(cursor.skip("的"))));
        return Some((Recurrence::new(period, 2, days.flatten().unwrap_or_default()), None));
    }
    (is_plural || cursor.take("every each 每|隔 每|逢 每")).then_some(())?;
    if { *cursor }.pick(&MONTHS).is_some() {
        return Some((Recurrence::new(Period::Year, 1, Vec::new()), None));
    }
    let count = cursor.number().map(|number| number.value).or_else(|| {
        let is_second = |cursor: &mut Cursor<'_>| {
            cursor.ordinal().filter(|nth| *nth == 2)?;
            let mut ahead = *cursor;
            (ahead.weekday().is_some() && !ahead.sees("of in each every")).then_some(())
        };
        cursor.need("other").or_else(|| cursor.attempt(is_second)).map(|()| 2)
    });
    let every = Some(count.unwrap_or(1)).filter(|every| (1..=1000).contains(every))?;
    if let Some(days) = weekdays(cursor.skip("个")) {
        return Some((Recurrence::new(Period::Week, every, days), None));
    }
    let parts = [
        ("morning 早", Part::Morning),
        ("afternoon", Part::Afternoon),
        ("evening", Part::Evening),
        ("night 晚", Part::Night),
    ];
    if let Some(part) = cursor.pick(&parts) {
        return Some((Recurrence::new(Period::Day, every, Vec::new()), Some(part)));
    }
    if cursor.take("half|an|hour half|hour 半|个|小时 半|小时") {
        return Some((Recurrence::new(Period::Minute, 30, Vec::new()), None));
    }
    let (unit, size) = length::unit(cursor)?;
    let period = PERIODS.iter().find(|row| row.1 == unit)?.0;
    let days = (period == Period::Week).then(|| cursor.attempt(|cursor| weekdays(cursor.skip("on 的")))).flatten();
    Some((Recurrence::new(period, every * size, days.unwrap_or_default()), None))
}

pub fn read_all(tokens: &[Token]) -> Option<Recurrence> {
    let mut cursor = Cursor::new(tokens);
    let (recurrence, _) = read(cursor.skip("repeat on freq ="))?;
    cursor.skip(". 重|复").is_done().then_some(recurrence)
}

/// "Monday to Friday at 7:20" is each of those days at that time, and no stretch that ends on Friday morning.
fn weekdays_with_one_time(cursor: &mut Cursor<'_>, before: &Fields) -> Option<Recurrence> {
    let mut ahead = *cursor;
    ahead.weekday().and_then(|_| ahead.need("to through - 到 至"))?;
    let days = weekdays(cursor)?;
    let after = if cursor.is_done() { Fields::default() } else { Fields::read(cursor.rest())? };
    let has_one_time = before.clock.is_some() != after.clock.is_some();
    (has_one_time && !before.names_a_day() && !after.names_a_day() && before.repeat.is_none() && before.which.is_none())
        .then(|| Recurrence::new(Period::Week, 1, days))
}

/// "Except Sundays", 周日除外.
pub fn exception(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let is_announced = cursor.take("except excluding but|not apart|from 除|了 除");
    let days = weekdays(cursor.skip("on for the"))?;
    (cursor.take("除|外 以|外 之|外 外") || is_announced).then_some(())?;
    set(&mut fields.except, days)
}

pub fn rule(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    // In "every last Friday of the month", the other rules read the day.
    let mut ahead = *cursor;
    let is_counted = ahead.take("every each") && (ahead.take("last") || ahead.ordinal().is_some());
    ahead.weekday();
    if is_counted && ahead.sees("each|month every|month") {
        return cursor.need("every each");
    }
    if is_counted && ahead.skip("day").sees("of|the|month") {
        cursor.take("every each");
        return set(&mut fields.repeat, Recurrence::new(Period::Month, 1, Vec::new()));
    }
    let timed_run = cursor.attempt(|cursor| weekdays_with_one_time(cursor, fields));
    let (recurrence, part) = timed_run.map(|days| (days, None)).or_else(|| read(cursor))?;
    // "On weekdays, every day" adds nothing.
    if recurrence == Recurrence::new(Period::Day, 1, Vec::new())
        && fields.repeat.as_ref().is_some_and(|known| known.weekdays.len() > 1)
    {
        return part.map_or(Some(()), |part| set(&mut fields.part, part));
    }
    part.map_or(Some(()), |part| set(&mut fields.part, part))?;
    // "Mondays, every week" says it twice.
    let is_weekly = |repeat: &Recurrence| repeat.period == Period::Week;
    match fields.repeat.as_mut().filter(|known| is_weekly(known) && is_weekly(&recurrence) && known.every == 1) {
        Some(known) if recurrence.weekdays.is_empty() => known.every = recurrence.every,
        _ => set(&mut fields.repeat, recurrence)?,
    }
    Some(())
}
