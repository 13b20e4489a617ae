//! Places the fields of a phrase on the calendar.

use jiff::{
    Span, ToSpan, ZonedDateTime,
    civil::{Date, Weekday},
};

use crate::{
    Grain, Lean, Moment,
    fields::{Clock, Fields, Half, Part, Which},
    holidays::Holiday,
    recurrence::{Period, Recurrence},
};

/// The first day and the day after the last.
type Days = (Date, Date);

pub fn on_calendar(fields: &Fields, now: &ZonedDateTime, lean: Lean) -> Option<Moment> {
    let now = &fields.zone.map_or(Some(now.clone()), |zone| now.in_tz(zone).ok())?;
    let has_time = fields.clock.is_some() || fields.part.is_some();
    let dated = fields.names_a_day() || fields.shift.is_some() || fields.now.is_some();
    if let Some(span) = fields.stretch {
        return (!dated && !has_time).then(|| stretch(span, now))?;
    }
    if fields.which.is_some() && !fields.names_a_day() {
        return None;
    }
    if let Some(shift) = fields.shift.filter(|shift| has_clock_units(shift.by)) {
        let only_now = !fields.names_a_day() && !has_time;
        let base = if only_now {
            now.clone()
        } else {
            on_calendar(&Fields { shift: None, ..fields.clone() }, now, lean).filter(|m| m.grain == Grain::Point)?.start
        };
        return Some(point(base.checked_add(shift.by).ok()?, true));
    }
    // "Every 6 hours" counts from now.
    if let Some(repeat) = fields.repeat.as_ref().filter(|repeat| repeat.is_within_a_day() && !dated && !has_time) {
        return first_of_series(
            point(now.with().second(0).subsec_nanosecond(0).build().ok()?, false),
            repeat,
            fields,
            now,
        );
    }
    // A series counts in solar dates, so it would miss a feast that moves.
    if fields.repeat.is_some() && fields.holiday.is_some_and(|holiday| !holiday.is_fixed()) {
        return None;
    }
    // "The last day of every month" starts with this one's.
    let is_edge = (fields.at_end.is_some() || fields.at_start.is_some()) && !fields.names_a_day();
    match fields.repeat.as_ref().map(|repeat| repeat.period).filter(|_| is_edge) {
        Some(Period::Week) => return on_calendar(&Fields { weeks_ahead: Some(0), ..fields.clone() }, now, lean),
        Some(Period::Month) => return on_calendar(&Fields { months_ahead: Some(0), ..fields.clone() }, now, lean),
        Some(Period::Year) => return on_calendar(&Fields { years_ahead: Some(0), ..fields.clone() }, now, lean),
        _ => {}
    }
    let (mut first, mut after) = shifted_days(fields, now.date(), lean)?;
    let is_long = first.tomorrow().ok()? < after;
    let ends_day = fields.at_end.is_some() && !is_long;
    match (fields.at_start, fields.at_end) {
        (Some(()), None) if is_long => after = first.tomorrow().ok()?,
        (Some(()), _) => return None,
        (None, Some(())) => first = after.yesterday().ok()?,
        (None, None) => {}
    }
    let one_day = first.tomorrow().ok()? == after;
    let at = |date: Date, hour: i8| {
        date.at(0, 0, 0, 0).checked_add(hour.hours()).ok()?.to_zoned_datetime(now.time_zone().clone()).ok()
    };
    let moment = match (fields.clock, fields.part) {
        (Some(clock), part) if one_day && fields.now.is_none() => {
            let pinned = dated || fields.repeat.is_some();
            let found = time_of_day(clock, part, first, pinned, fields.repeat.is_some(), now, lean)?;
            // On a Friday evening, "Friday at 9 am" is next week's.
            let only_weekday = fields.weekday.is_some()
                && !Fields { weekday: None, ..fields.clone() }.names_a_day()
                && fields.which.is_none();
            let is_over = only_weekday && lean != Lean::Past && found < *now && fields.shift.is_none();
            point(if is_over { found.checked_add(1.week()).ok()? } else { found }, dated)
        }
        (None, Some(part)) if one_day => {
            let (from, usual_hour, to) = hours_of(part);
            let is_over = !dated && lean != Lean::Past && at(first, to)? <= *now;
            let day = if is_over { after } else { first };
            Moment {
                start: at(day, from)?,
                end: at(day, to)?,
                grain: Grain::PartOfDay { usual_hour },
                dated,
                repeat: None,
            }
        }
        (None, None) if fields.now.is_some() && one_day => point(now.with().date(first).build().ok()?, true),
        (None, None) if fields.now.is_some() => point(now.checked_add(periods_ahead(fields)?).ok()?, true),
        (None, None) if ends_day => point(at(after, 0)?.checked_sub(1.second()).ok()?, true),
        (None, None) if dated || fields.repeat.is_some() => {
            Moment { start: at(first, 0)?, end: at(after, 0)?, grain: Grain::Days, dated, repeat: None }
        }
        _ => return None,
    };
    fields.repeat.as_ref().map_or(Some(moment.clone()), |repeat| first_of_series(moment, repeat, fields, now))
}

fn point(at: ZonedDateTime, dated: bool) -> Moment {
    Moment { start: at.clone(), end: at, grain: Grain::Point, dated, repeat: None }
}

/// The "next week" of "this time next week".
fn periods_ahead(fields: &Fields) -> Option<Span> {
    let others = Fields { weeks_ahead: None, months_ahead: None, years_ahead: None, ..fields.clone() };
    let [weeks, months, years] =
        [fields.weeks_ahead, fields.months_ahead, fields.years_ahead].map(Option::unwrap_or_default);
    Span::new().try_weeks(weeks).ok()?.try_months(months).ok()?.try_years(years).ok().filter(|_| !others.names_a_day())
}

pub fn has_clock_units(span: Span) -> bool {
    span.get_hours() != 0 || span.get_minutes() != 0 || span.get_seconds() != 0
}

fn stretch(span: Span, now: &ZonedDateTime) -> Option<Moment> {
    let whole_days = span.is_positive() && !has_clock_units(span);
    let from = if whole_days { now.start_of_day().ok()? } else { now.clone() };
    let to = from.checked_add(span).ok()?;
    let grain = if whole_days { Grain::Days } else { Grain::Interval };
    Some(Moment { start: from.clone().min(to.clone()), end: from.max(to), grain, dated: true, repeat: None })
}

fn first_of_series(moment: Moment, repeat: &Recurrence, fields: &Fields, now: &ZonedDateTime) -> Option<Moment> {
    let mut repeat = repeat.anchored(moment.start.datetime(), fields);
    let since = if moment.grain == Grain::Point {
        now.clone()
    } else {
        now.start_of_day().ok()?.checked_sub(1.second()).ok()?
    };
    let since = since.max(moment.start.checked_sub(1.second()).ok()?);
    // "Every other Tuesday" starts on the coming one, although this week's may be past.
    if repeat.period == Period::Week && repeat.every > 1 && !repeat.weekdays.is_empty() {
        repeat.anchor = Some(Recurrence { every: 1, ..repeat.clone() }.next_after(&since)?.datetime());
    }
    let start = repeat.next_after(&since)?;
    let end = start.checked_add(moment.start.duration_until(&moment.end)).ok()?;
    Some(Moment { start, end, repeat: Some(repeat), ..moment })
}

/// The first hour of a part of the day, its default hour, and its end.
fn hours_of(part: Part) -> (i8, i8, i8) {
    match part {
        Part::SmallHours => (0, 5, 6),
        Part::Morning => (5, 9, 12),
        Part::Midday => (11, 12, 14),
        Part::Afternoon => (12, 15, 18),
        Part::Evening => (17, 18, 24),
        Part::Night => (18, 20, 24),
    }
}

/// The hours that a clock time could mean, likeliest first. Hours from 24 fall on the next day.
fn readings(clock: Clock, part: Option<Part>, lean: Lean) -> Option<Vec<i8>> {
    let (hour, small) = (clock.hour, clock.hour % 12);
    let is_early = matches!(part, Some(Part::Morning | Part::SmallHours));
    let is_late = matches!(part, Some(Part::Afternoon | Part::Evening));
    Some(match (clock.half, part) {
        _ if is_early && (hour > 12 || clock.half == Half::Pm) => return None,
        (Half::Am, _) if is_late => return None,
        (Half::Am, Some(Part::Night)) => vec![small + 24],
        (Half::Am, _) => vec![small],
        (Half::Pm, _) => vec![small + 12],
        _ if hour > 12 => vec![hour],
        (_, Some(Part::SmallHours)) => vec![small],
        (_, Some(Part::Morning)) => vec![hour],
        (_, Some(Part::Midday)) => vec![if hour < 10 { hour + 12 } else { hour }],
        (_, Some(Part::Evening | Part::Night)) if small == 0 => vec![24],
        (_, Some(Part::Night)) if small < 5 => vec![small + 24],
        (_, Some(_)) => vec![small + 12],
        (Half::Exact, None) => vec![hour],
        _ if hour == 0 => vec![0],
        _ if hour == 12 => vec![12, 24],
        _ if hour >= 7 || (lean == Lean::Morning && hour >= 4) => vec![hour, hour + 12],
        _ => vec![hour + 12, hour],
    })
}

fn time_of_day(
    clock: Clock,
    part: Option<Part>,
    day: Date,
    pinned: bool,
    repeats: bool,
    now: &ZonedDateTime,
    lean: Lean,
) -> Option<ZonedDateTime> {
    let hours = readings(clock, part, lean)?;
    let at = |days: i8, hour: i8| {
        let since_midnight =
            (i32::from(days) * 24 + i32::from(hour)) * 3600 + i32::from(clock.minute) * 60 + i32::from(clock.second);
        day.at(0, 0, 0, 0).checked_add(since_midnight.seconds()).ok()?.to_zoned_datetime(now.time_zone().clone()).ok()
    };
    let likeliest = at(0, *hours.first()?)?;
    // Said after midnight, "tonight at 3" is in the night that has begun.
    let this_night =
        at(-1, *hours.first()?).filter(|time| part == Some(Part::Night) && day == now.date() && time > now);
    if this_night.is_some() && !repeats && lean != Lean::Past {
        return this_night;
    }
    if repeats || (pinned && (day != now.date() || lean == Lean::Past)) {
        return Some(likeliest);
    }
    // With no day named, the night's reading of "at 3" and an alarm's evening reading of "at 7" are not meant.
    let keep = if !pinned && hours.len() > 1 && (lean == Lean::Morning || hours[1] < 5) { 1 } else { 2 };
    let days: &[i8] = if pinned { &[0] } else { &[-1, 0, 1] };
    let times = days.iter().flat_map(|days| hours.iter().take(keep).filter_map(move |hour| at(*days, *hour)));
    let nearest =
        if lean == Lean::Past { times.filter(|time| time <= now).max() } else { times.filter(|time| time > now).min() };
    nearest.or(Some(likeliest))
}

fn shifted_days(fields: &Fields, today: Date, lean: Lean) -> Option<Days> {
    let Some(shift) = fields.shift else { return days(fields, today, lean) };
    let base = Fields { weekday: None, ..fields.clone() };
    // In "Monday, two weeks from now" and "two months from today, on Tuesday", the weekday comes last.
    let weekday =
        fields.weekday.filter(|_| shift.follows_weekday || (base.names_a_day() && base.weeks_ahead.is_none()));
    let (first, after) = days(if weekday.is_some() { &base } else { fields }, today, lean)?;
    let reached = first.checked_add(shift.by).ok().filter(|_| first.tomorrow().is_ok_and(|next| next == after))?;
    // Counted in other units, it is unclear on which side of the day reached the weekday lies.
    let in_weeks = shift.by.get_weeks() != 0 && base.month.is_none() && base.holiday.is_none();
    single(
        weekday
            .map_or(Some(reached), |weekday| in_week_of(reached, weekday).filter(|day| in_weeks || *day == reached))?,
    )
}

fn single(day: Date) -> Option<Days> {
    Some((day, day.tomorrow().ok()?))
}

/// Weeks start on Monday.
fn in_week_of(date: Date, weekday: i8) -> Option<Date> {
    date.checked_add((weekday - date.weekday().to_monday_one_offset()).days()).ok()
}

fn days(fields: &Fields, today: Date, lean: Lean) -> Option<Days> {
    let by_week = fields.weeks_ahead.is_some() || fields.weekend.is_some();
    let by_month =
        fields.month.is_some() || fields.months_ahead.is_some() || fields.day.is_some() || fields.nth.is_some();
    let by_year = fields.year.is_some() || fields.years_ahead.is_some() || fields.holiday.is_some();
    let agrees = |date: Date| {
        fields.weekday.is_none_or(|weekday| weekday == date.weekday().to_monday_one_offset())
            && fields.day.is_none_or(|day| day == date.day())
            && fields.month.is_none_or(|month| month == date.month())
    };
    if let Some(ahead) = fields.days_ahead {
        let alone = !by_week && !by_year && fields.months_ahead.is_none() && fields.which.is_none();
        return single(today.checked_add(ahead.days()).ok().filter(|date| alone && agrees(*date))?);
    }
    if by_month || by_year {
        // A date without a year outweighs a weekday that does not match it; the card shows the real one.
        let must_agree = by_week || (fields.day.is_some() && (fields.year.is_some() || fields.months_ahead.is_some()));
        let fits = |(first, _): &Days| !must_agree || (fields.day.is_some() && agrees(*first));
        return by_date(fields, today, lean).filter(fits);
    }
    let weeks_ahead = fields.weeks_ahead.or(match fields.which {
        Some(Which::Next) => Some(1),
        Some(Which::Last) => Some(-1),
        _ => None,
    });
    let in_week = today.checked_add(weeks_ahead.unwrap_or(0).weeks()).ok()?;
    match fields.weekday {
        Some(weekday) if weeks_ahead.is_some() => single(in_week_of(in_week, weekday)?),
        Some(weekday) => {
            let weekday = Weekday::from_monday_one_offset(weekday).ok()?;
            let backwards =
                fields.which == Some(Which::Past) || (lean == Lean::Past && fields.which != Some(Which::Coming));
            let is_today = today.weekday() == weekday && matches!(fields.which, None | Some(Which::This));
            single(if is_today { today } else { today.nth_weekday(if backwards { -1 } else { 1 }, weekday).ok()? })
        }
        None if by_week => {
            Some((in_week_of(in_week, if fields.weekend.is_some() { 6 } else { 1 })?, in_week_of(in_week, 8)?))
        }
        None => single(today),
    }
}

/// Dates by month or year. What the phrase leaves open is the nearest that fits.
fn by_date(fields: &Fields, today: Date, lean: Lean) -> Option<Days> {
    let year = match (fields.year, fields.years_ahead) {
        (Some(_), Some(_)) => return None,
        (year, ahead) => year.or_else(|| today.year().checked_add(i16::try_from(ahead?).ok()?)),
    };
    let in_month = |first: Date| match (fields.day, fields.nth, fields.weekday) {
        (Some(day), None, _) => single(first.with().day(day).build().ok()?),
        (None, Some(nth), Some(weekday)) => {
            single(first.nth_weekday_of_month(nth, Weekday::from_monday_one_offset(weekday).ok()?).ok()?)
        }
        (None, Some(nth), None) => {
            let monday = in_week_of(first.nth_weekday_of_month(nth, Weekday::Thursday).ok()?, 1)?;
            Some((monday, monday.checked_add(1.week()).ok()?))
        }
        (None, None, None) => Some((first, first.checked_add(1.month()).ok()?)),
        _ => None,
    };
    let in_year = |year: i16| match (fields.holiday, fields.month) {
        (Some(holiday), None) if fields.day.is_none() => single(holiday.date(year)?),
        (None, Some(month)) => in_month(Date::new(year, month, 1).ok()?),
        (None, None) if fields.day.is_none() && fields.weekday.is_none() && fields.nth.is_none() => {
            Some((Date::new(year, 1, 1).ok()?, Date::new(year + 1, 1, 1).ok()?))
        }
        _ => None,
    };
    let months_from_now = |ahead: i32| in_month(today.first_of_month().checked_add(ahead.months()).ok()?);
    match (year, fields.months_ahead) {
        (Some(year), None) if fields.holiday.is_some_and(Holiday::ends_lunar_year) => {
            // Only New Year's Eve is known by the solar year that it falls in.
            let is_eve = matches!(fields.holiday, Some(Holiday::LunarEve));
            return match fields.years_ahead {
                Some(0) if lean != Lean::Past => (year..=year + 1).filter_map(in_year).find(|days| days.1 > today),
                _ if is_eve => in_year(year),
                None => in_year(year + 1),
                Some(_) => None,
            };
        }
        (Some(year), None) => return in_year(year),
        (None, Some(ahead)) if fields.month.is_none() && fields.holiday.is_none() => return months_from_now(ahead),
        (None, None) => {}
        _ => return None,
    }
    let backwards =
        matches!(fields.which, Some(Which::Last | Which::Past)) || (lean == Lean::Past && fields.which.is_none());
    let steps = (0..28_i16).map(|step| if backwards { -step } else { step });
    let strict = fields.which.is_some_and(|which| which != Which::This);
    let on_its_side = |(first, after): &Days| match (backwards, strict) {
        _ if fields.which == Some(Which::This) => true,
        (true, true) => *after <= today,
        (true, false) => *first <= today,
        (false, true) => *first > today,
        (false, false) => *after > today,
    };
    if fields.month.is_some() || fields.holiday.is_some() {
        // A lunar date can fall in the solar year next to its own.
        let beside = Some(if backwards { 1 } else { -1 }).filter(|_| fields.which != Some(Which::This));
        let mut years = beside.into_iter().chain(steps).map(|step| today.year() + step);
        // Where a solar term is in doubt, the next year's is no answer.
        let is_term = matches!(fields.holiday, Some(Holiday::SolarTerm(_)));
        return years.find_map(|year| match in_year(year) {
            None if is_term && year >= today.year() => Some(None),
            days => days.filter(on_its_side).map(Some),
        })?;
    }
    let on_weekday = |(first, _): &Days| fields.weekday.is_none_or(|day| day == first.weekday().to_monday_one_offset());
    let this_month =
        months_from_now(0).filter(|days| fields.weekday.is_some() && fields.day.is_some() && on_weekday(days));
    this_month.or_else(|| steps.filter_map(|step| months_from_now(step.into())).filter(on_weekday).find(on_its_side))
}

/// A range, such as "tomorrow from 2 to 4 pm" or "Monday to Friday".
pub fn between(mut first: Fields, last: Fields, now: &ZonedDateTime, lean: Lean) -> Option<Moment> {
    if let (Some(from), Some(to)) = (&mut first.clock, last.clock) {
        if from.half == Half::Unsaid && matches!(to.half, Half::Am | Half::Pm) && from.hour % 12 <= to.hour % 12 {
            from.half = to.half;
        }
        if !first.names_a_day() && last.names_a_day() {
            let (part, repeat) = (first.part.or(last.part), first.repeat.or(last.repeat.clone()));
            first = Fields { clock: first.clock, part, repeat, ..last.clone() };
            return between(first, Fields { clock: last.clock, ..Fields::default() }, now, lean);
        }
    }
    // "2029-13-10" is a wrong date, and no range from a year to a day.
    if first.year.is_some() && first.month.is_none() && first.holiday.is_none() && last.year.is_none() {
        return None;
    }
    // In "the 10th to the 14th of next month", the month is that of both.
    if first.month.is_none() && first.months_ahead.is_none() && first.day.zip(last.day).is_some_and(|(a, b)| a <= b) {
        (first.month, first.months_ahead) = (last.month, last.months_ahead);
    }
    if first.month.zip(last.month).is_some_and(|(a, b)| a <= b) && first.years_ahead.is_none() {
        first.year = first.year.or(last.year);
    }
    // Said on 10 March, "March 9 to March 14" has begun, and is not next year's.
    let has_begun = |from: &Moment| on_calendar(&last, &from.start, Lean::Future).is_some_and(|to| to.end > *now);
    let begun =
        on_calendar(&first, now, Lean::Past).filter(|from| first.day.and(last.day).is_some() && has_begun(from));
    let from = begun.or_else(|| on_calendar(&first, now, lean))?;
    let is_relative =
        last.days_ahead.is_some() || last.weeks_ahead.is_some() || last.months_ahead.is_some() || last.now.is_some();
    let to = if is_relative { on_calendar(&last, now, lean) } else { on_calendar(&last, &from.start, Lean::Future) }?;
    // An end such as the 1 of "7 pm till 1" is the first such hour, also in the night.
    let is_open = last.clock.is_some_and(|clock| clock.half == Half::Unsaid && clock.hour <= 12)
        && last.part.is_none()
        && !last.names_a_day();
    let sooner = to.end.checked_sub(12.hours()).ok().filter(|end| is_open && *end > from.start);
    let to = sooner.map_or(to, |end| point(end, false));
    let grain = match (from.grain, to.grain) {
        (Grain::Days, Grain::Days) => Grain::Days,
        (Grain::Days, _) | (Grain::Point, Grain::Days)
            if last.now.is_none() && first.now.is_none() && !(from.dated && to.dated) =>
        {
            return None;
        }
        _ => Grain::Interval,
    };
    (from.start < to.end).then_some(Moment { end: to.end, grain, ..from })
}
