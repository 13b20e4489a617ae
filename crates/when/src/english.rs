//! The English rules. The first that fits is taken, so longer readings come first.

use jiff::{Span, Unit};

use crate::{
    cursor::Cursor,
    fields::{Clock, Fields, Half, Part, Rule, Shift, Which, set},
    length, numeric,
    recurrence::Period,
};

pub const RULES: [Rule; 17] = [
    now,
    stretch,
    shift,
    relative_day,
    relative_period,
    nth_of_month,
    day_and_month,
    month_and_day,
    clock,
    weekday,
    day_of_month,
    year,
    part_of_day,
    which,
    end_of,
    zone,
    bare_hour,
];

pub const MONTHS: [(&str, i8); 12] = [
    ("january jan", 1),
    ("february feb", 2),
    ("march mar", 3),
    ("april apr", 4),
    ("may", 5),
    ("june jun", 6),
    ("july jul", 7),
    ("august aug", 8),
    ("september sept sep", 9),
    ("october oct", 10),
    ("november nov", 11),
    ("december dec", 12),
];
const WHICH: [(&str, Which); 5] = [
    ("this|coming this|upcoming coming upcoming", Which::Coming),
    ("this|past past", Which::Past),
    ("this current", Which::This),
    ("next following", Which::Next),
    ("last previous", Which::Last),
];
const PARTS: [(&str, Part); 5] = [
    ("morning mornings forenoon first|thing", Part::Morning),
    ("lunchtime lunch|time", Part::Midday),
    ("afternoon afternoons arvo", Part::Afternoon),
    ("evening evenings", Part::Evening),
    ("night nights nighttime nite", Part::Night),
];
const HALVES: [(&str, Half); 2] = [("am a|.|m|. a|.|m a|m", Half::Am), ("pm p|.|m|. p|.|m p|m", Half::Pm)];
const OCLOCK: &str = "oclock o|clock";

pub fn month_name(cursor: &mut Cursor<'_>) -> Option<i8> {
    cursor.pick(&MONTHS)
}

fn now(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    cursor.need("now right|now currently immediately asap at|present at|the|moment at|this|moment at|this|time at|the|minute this|time same|time")?;
    set(&mut fields.now, ())
}

/// "The next three days", "the past hour".
fn stretch(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let which = cursor.skip("in over during within for the").pick(&WHICH).filter(|which| *which != Which::This)?;
    let few = cursor
        .attempt(|cursor| cursor.need("few").and_then(|()| length::add(Span::new(), length::unit(cursor)?.0, 3.0)));
    let span = few.or_else(|| length::read(cursor)).or_else(|| {
        let (unit, size) = length::unit(cursor).filter(|(unit, _)| *unit < Unit::Day || which == Which::Past)?;
        length::add(Span::new(), unit, size as f64)
    })?;
    set(&mut fields.stretch, if matches!(which, Which::Last | Which::Past) { span.negate() } else { span })
}

/// "In ten minutes", "two days ago", and the "three days after" of "three days after Monday".
fn shift(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    // "The week after next" and the like are whole periods, not shifts.
    (!{ *cursor }.skip("in the").sees("week|after|next month|after|next year|after|next")).then_some(())?;
    let ahead = cursor.take("in|about in|another in within after");
    let one = |cursor: &mut Cursor<'_>| {
        let (unit, size) = length::unit(cursor.skip("the")).filter(|_| cursor.sees("after before"))?;
        length::add(Span::new(), unit, size as f64)
    };
    let span = length::read(cursor).or_else(|| cursor.attempt(one))?;
    // "A week on Friday".
    if span.get_weeks() > 0 && !ahead && cursor.sees("on") {
        return fields.shift_by(span);
    }
    let signs =
        [("ago earlier before prior|to back", -1), ("from|now after|next later hence after from time ahead", 1)];
    let twice = cursor.sees("after|next");
    let sign = cursor.pick(&signs).or(ahead.then_some(1))?;
    fields.shift_by(span.checked_mul(if twice { 2 } else { sign }).ok()?)
}

fn relative_day(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let days = [
        ("later|tonight tonight tonights tonite", (0, Some(Part::Night))),
        ("last|night", (-1, Some(Part::Night))),
        ("later|today today todays this|day the|same|day rest|of|today", (0, None)),
        ("tomorrow tomorrows tmr tmrw tomorow tommorow tommorrow next|day following|day", (1, None)),
        ("overmorrow", (2, None)),
        ("yesterday previous|day", (-1, None)),
    ];
    let this_part = |cursor: &mut Cursor<'_>| cursor.need("this").and_then(|()| Some((0, Some(cursor.pick(&PARTS)?))));
    let (ahead, part) = cursor.pick(&days).or_else(|| cursor.attempt(this_part))?;
    part.filter(|part| fields.part != Some(*part)).map_or(Some(()), |part| set(&mut fields.part, part))?;
    set(&mut fields.days_ahead, ahead)
}

/// "Next week", "this month", "the weekend".
fn relative_period(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let periods = [("week", Unit::Week), ("month", Unit::Month), ("year", Unit::Year)];
    let ahead = match cursor.pick(&WHICH) {
        Some(Which::Next | Which::Coming) if !cursor.sees("weekend") => Some(1),
        Some(Which::Next) => Some(1),
        Some(Which::Last | Which::Past) => Some(-1),
        Some(_) => Some(0),
        // "The first of the month" is the next one.
        None if fields.day.is_some() && cursor.take("the|month") => return Some(()),
        None => (cursor.take("the") || fields.at_end.is_some() || fields.at_start.is_some()).then_some(0),
    };
    if cursor.take("weekend") {
        fields.weeks_ahead = fields.weeks_ahead.or(ahead);
        return set(&mut fields.weekend, ());
    }
    let field = match cursor.pick(&periods)? {
        Unit::Week => &mut fields.weeks_ahead,
        Unit::Month => &mut fields.months_ahead,
        _ => &mut fields.years_ahead,
    };
    set(field, if cursor.take("after|next") { 2 } else { ahead? })
}

/// "The first Friday of", "the last week of".
fn nth_of_month(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let nth = cursor.ordinal().filter(|nth| *nth <= 5).or_else(|| cursor.need("last").map(|()| -1))?;
    // "Every month on the last day" has named its month already.
    let is_monthly = fields.repeat.as_ref().is_some_and(|repeat| repeat.period == Period::Month)
        || cursor.rest().windows(2).any(|pair| pair[0].is("every each") && pair[1].is("month"));
    if nth == -1 && (cursor.take("day|of") || (is_monthly && cursor.take("day"))) {
        return set(&mut fields.at_end, ());
    }
    match cursor.weekday() {
        Some(day) => set(&mut fields.weekday, day)?,
        None => cursor.need("week")?,
    }
    (cursor.take("of in") || is_monthly).then_some(())?;
    set(&mut fields.nth, nth)
}

fn day_number(cursor: &mut Cursor<'_>) -> Option<i8> {
    cursor.attempt(|cursor| {
        let day = cursor.ordinal().or_else(|| cursor.number_in(1..=31))?;
        (!cursor.sees(":") && !cursor.sees(OCLOCK) && { *cursor }.pick(&HALVES).is_none()).then_some(day)
    })
}

fn day_and_month(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    set(&mut fields.day, day_number(cursor)?)?;
    cursor.skip("day of , . -");
    if cursor.sees("this|month next|month last|month the|month") {
        return Some(());
    }
    set(&mut fields.month, month_name(cursor)?)?;
    closing_year(cursor, fields)
}

fn month_and_day(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    set(&mut fields.month, month_name(cursor.skip("month|of"))?)?;
    let is_year = |cursor: &Cursor<'_>| spoken_year(&mut { *cursor }).is_some();
    if let Some(day) = cursor.attempt(|cursor| (!is_year(cursor.skip(". , the"))).then(|| day_number(cursor))?) {
        set(&mut fields.day, day)?;
    }
    closing_year(cursor, fields)
}

/// "Nineteen ninety three". Only 19 and 20 can start one, which keeps "nine thirty" a time.
fn spoken_year(cursor: &mut Cursor<'_>) -> Option<i16> {
    let century = cursor.number().filter(|number| number.digits == 0 && (19..=20).contains(&number.value))?;
    let rest = cursor.number().filter(|number| (10..100).contains(&number.value) || number.digits == 2)?;
    i16::try_from(century.value * 100 + rest.value).ok()
}

fn closing_year(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let short = |cursor: &mut Cursor<'_>| {
        let marked = cursor.take("' ’ of");
        let number = cursor.number().filter(|number| number.digits == 2 && (marked || number.value > 31))?;
        numeric::full_year(number.value)
    };
    let year = cursor
        .attempt(|cursor| spoken_year(cursor.skip(", of")))
        .or_else(|| cursor.attempt(|cursor| short(cursor.skip(","))));
    year.map_or(Some(()), |year| set(&mut fields.year, year))
}

fn year(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let number = cursor.skip("year").number().filter(|number| number.value >= 1000)?;
    // Alone, "0730" or "1430" is more likely a time.
    let is_evident = fields.month.is_some() || fields.holiday.is_some() || (1900..2200).contains(&number.value);
    set(&mut fields.year, numeric::full_year(number.value).filter(|_| is_evident)?)
}

fn weekday(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    set(&mut fields.weekday, cursor.weekday()?)?;
    // "Friday week" is a week after the coming one.
    if cursor.attempt(|cursor| cursor.need("week").filter(|()| cursor.is_done() || cursor.sees("at ,"))).is_some() {
        return set(&mut fields.shift, Shift { by: Span::new().weeks(1), follows_weekday: false });
    }
    // "Friday 23" is a day of the month, and "Friday 8" an hour.
    let day =
        cursor.attempt(|cursor| cursor.number_in(13..=31).filter(|_| cursor.is_done() || cursor.sees("at , around")));
    day.map_or(Some(()), |day| set(&mut fields.day, day))
}

fn day_of_month(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let day = cursor
        .ordinal()
        .or_else(|| cursor.need("on|the the").and_then(|()| day_number(cursor).filter(|_| cursor.is_done())))?;
    cursor.take("day");
    set(&mut fields.day, day)
}

fn clock(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let announced = cursor.take("at|about at|around at|like at @ around about circa by for");
    let minutes = cursor.attempt(minutes_before_hour);
    let named = cursor.attempt(|cursor| {
        cursor.number_in(12..=12);
        cursor.pick(&[("noon midday noonish", 12), ("midnight mid|night", 24)])
    });
    let (mut clock, mut is_evident) = match named {
        Some(hour) => (Clock { hour, minute: 0, second: 0, half: Half::Exact }, true),
        None => figures(cursor)?,
    };
    if let Some(minute) = minutes {
        (clock.minute == 0).then(|| clock.minute = minute)?;
    }
    is_evident |= cursor.take(OCLOCK) | cursor.take("ish -|ish sharp on|the|dot");
    let letter = |cursor: &mut Cursor<'_>| {
        cursor.rest().first()?.attached.then(|| cursor.pick(&[("a", Half::Am), ("p", Half::Pm)]))?
    };
    if let Some(half) = cursor.pick(&HALVES).or_else(|| letter(cursor)) {
        (clock.hour <= 12 || half == Half::Pm).then_some(())?;
        (clock.half, is_evident) = (half, true);
    }
    let in_part = { *cursor }.skip("in the at this tomorrow").pick(&PARTS).is_some() || cursor.sees("tonight");
    (is_evident || announced || minutes.is_some() || in_part || fields.part.is_some()).then_some(())?;
    // "For 2 days" is a length, and "at 4 July" a date.
    let goes_on = !is_evident
        && (length::unit(&mut { *cursor }).is_some() || month_name(&mut { *cursor }).is_some() || cursor.sees("/"));
    (!goes_on).then(|| set(&mut fields.clock, clock))?
}

/// The "ten past" or "quarter to" before an hour.
fn minutes_before_hour(cursor: &mut Cursor<'_>) -> Option<i8> {
    let named = cursor.pick(&[("half", 30), ("a|quarter quarter", 15)]);
    let is_figure = { *cursor }.number().is_some_and(|number| number.digits > 0);
    let minutes = named.or_else(|| cursor.number_in(1..=59))?;
    // The British "half eight" is half past.
    if named == Some(30) && { *cursor }.number_in(1..=12).is_some() {
        return named;
    }
    let with_unit = cursor.take("minutes minute mins min");
    let is_till = is_figure && cursor.sees("till til");
    let sign = cursor.pick(&[("past after", 1), ("to till til before", -1)])?;
    // "2 to 4" and "10 till 4" are ranges.
    let is_range = ![5, 10, 20, 25].contains(&minutes) || (is_till && minutes <= 12);
    (sign > 0 || named.is_some() || with_unit || !is_range).then_some(sign * minutes)
}

/// An hour with its minutes, and whether its form alone shows it to be a time.
fn figures(cursor: &mut Cursor<'_>) -> Option<(Clock, bool)> {
    let first = cursor.number()?;
    let padded = first.digits == 4 || (first.digits == 2 && first.value < 10);
    let half = if padded { Half::Exact } else { Half::Unsaid };
    if first.digits > 2 || first.value >= 100 {
        let (hour, minute) = (i8::try_from(first.value / 100).ok()?, i8::try_from(first.value % 100).ok()?);
        let is_evident = cursor.take("hours hrs h") || (first.digits == 4 && hour < 10);
        return (first.digits <= 4 && hour <= 24 && minute < 60)
            .then_some((Clock { hour, minute, second: 0, half }, is_evident));
    }
    let hour = i8::try_from(first.value).ok().filter(|hour| *hour <= 24)?;
    let sixtieths = |cursor: &mut Cursor<'_>| {
        let number =
            cursor.number().filter(|number| number.value < 60 && (number.digits == 2 || number.value >= 10))?;
        i8::try_from(number.value).ok()
    };
    let after_mark =
        |cursor: &mut Cursor<'_>, marks| cursor.attempt(|cursor| cursor.joiner(marks).and_then(|_| sixtieths(cursor)));
    // Dictation may leave a space after the mark, as in "4. 30 pm".
    let spaced = |cursor: &mut Cursor<'_>| {
        cursor
            .need(": .")
            .and_then(|()| sixtieths(cursor))
            .filter(|_| cursor.is_done() || { *cursor }.pick(&HALVES).is_some())
    };
    let minute = after_mark(cursor, ": . h")
        .or_else(|| cursor.attempt(spaced))
        .or_else(|| cursor.attempt(sixtieths).inspect(|_| _ = cursor.take("minutes")));
    let second = after_mark(cursor, ":").unwrap_or(0);
    Some((Clock { hour, minute: minute.unwrap_or(0), second, half }, minute.is_some()))
}

fn part_of_day(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let part = cursor.skip("early late").skip("in the").pick(&PARTS)?;
    set(&mut fields.part, part)
}

fn which(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    set(&mut fields.which, cursor.pick(&WHICH)?)
}

fn end_of(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    if fields.repeat.is_some() && cursor.take("on|the|hour") {
        return set(&mut fields.clock, Clock { hour: 0, minute: 0, second: 0, half: Half::Exact });
    } else if cursor.take("start|of beginning|of") {
        return set(&mut fields.at_start, ());
    }
    cursor.need("eod end|of|the|day end|of|day end|of")?;
    set(&mut fields.at_end, ())
}

fn zone(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let zones = [
        ("utc gmt", "UTC"),
        ("eastern est edt et", "America/New_York"),
        ("central cdt ct", "America/Chicago"),
        ("mountain mst mdt mt", "America/Denver"),
        ("pacific pst pdt pt", "America/Los_Angeles"),
        ("cet cest", "Europe/Paris"),
        ("jst", "Asia/Tokyo"),
        ("beijing|time 北京时间", "Asia/Shanghai"),
    ];
    set(&mut fields.zone, cursor.pick(&zones)?)?;
    cursor.skip("standard daylight time timezone zone");
    fields.clock.is_some().then_some(()).or_else(|| (!cursor.is_done()).then_some(()))
}

/// The number in "tomorrow 8" or "8 tomorrow".
fn bare_hour(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let hour = cursor.number_in(1..=12)?;
    let day_follows = cursor.sees("today tomorrow tmr tmrw every on|the") || { *cursor }.skip("on").weekday().is_some();
    let has_day =
        fields.days_ahead.is_some() || fields.weekday.is_some() || fields.day.is_some() || fields.repeat.is_some();
    (day_follows || (has_day && cursor.is_done())).then_some(())?;
    set(&mut fields.clock, Clock { hour, minute: 0, second: 0, half: Half::Unsaid })
}
