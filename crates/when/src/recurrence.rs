//! How a reminder repeats.

use std::fmt;

use jiff::{
    Span, Unit, ZonedDateTime,
    civil::{Date, DateTime},
};
use serde::{Deserialize, Serialize};

use crate::{
    cursor::Cursor,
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
    /// From 1 for Monday. Empty means the weekday of `anchor`.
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
        let by_day = if days.is_empty() { String::new() } else { format!(";BYDAY={}", days.join(",")) };
        format!("FREQ={frequency};INTERVAL={}{by_day}", self.every)
    }

    pub fn in_chinese(&self) -> String {
        let count = if self.every > 1 { self.every.to_string() } else { String::new() };
        let days = self.weekdays.iter().filter_map(|day| "一二三四五六日".chars().nth(usize::try_from(day - 1).ok()?));
        format!("每{count}{}{}", self.row().3, days.collect::<String>())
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
        if names.is_empty() { Ok(()) } else { write!(f, " on {}", names.join(", ")) }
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
        ("hourly", (Period::Hour, 1)),
        ("daily everyday 天|天", (Period::Day, 1)),
        ("weekly", (Period::Week, 1)),
        ("fortnightly", (Period::Week, 2)),
        ("monthly", (Period::Month, 1)),
        ("yearly annually", (Period::Year, 1)),
    ];
    if let Some((period, every)) = cursor.pick(&adverbs) {
        let days = (period == Period::Week).then(|| cursor.attempt(|cursor| weekdays(cursor.skip("on"))));
        return Some((Recurrence::new(period, every, days.flatten().unwrap_or_default()), None));
    } else if cursor.take("nightly") {
        return Some((Recurrence::new(Period::Day, 1, Vec::new()), Some(Part::Night)));
    }
    let is_plural = cursor
        .sees("weekdays workdays weekends mondays tuesdays wednesdays thursdays fridays saturdays sundays 工作日");
    (is_plural || cursor.take("every each 每|隔 每|逢 每")).then_some(())?;
    let count = cursor.number().map(|number| number.value).or_else(|| cursor.need("other").map(|()| 2));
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

pub fn rule(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let (recurrence, part) = read(cursor)?;
    part.map_or(Some(()), |part| set(&mut fields.part, part))?;
    set(&mut fields.repeat, recurrence)
}
