//! Puts an event's rules, added and removed dates and changed occurrences together, for a range of time.

use std::ops::Range;

use atlan_core::device::CalendarEvent;
use calcard::icalendar::{
    ICalendar, ICalendarComponent, ICalendarDuration, ICalendarParameterName, ICalendarPeriod,
    ICalendarProperty as Property, ICalendarStatus, ICalendarValue,
};
use jiff::{SignedDuration, Span, ToSpan, ZonedDateTime, civil::DateTime, tz::TimeZone};

use crate::{
    components::{text, title, values},
    revisions::sequence,
    rules,
    times::Time,
};

/// Room for the distance between any two zones.
const MARGIN: SignedDuration = SignedDuration::from_hours(27);

/// One occurrence, and the component that describes it.
#[derive(Clone)]
struct Part<'a> {
    position: usize,
    event: &'a ICalendarComponent,
    start: Time,
    /// On the clock of the start.
    length: SignedDuration,
    /// The occurrence of the series that it stands for.
    replaces: Option<Time>,
}

fn length_of(duration: &ICalendarDuration, start: &Time) -> Option<SignedDuration> {
    let days = Span::new().try_days(i64::from(duration.weeks) * 7 + i64::from(duration.days)).ok()?;
    let span = days.try_hours(duration.hours).ok()?.try_minutes(duration.minutes).ok()?.try_seconds(duration.seconds);
    let end = start.zoned()?.checked_add(if duration.neg { span.ok()?.negate() } else { span.ok()? }).ok()?;
    Some(end.datetime().duration_since(start.wall))
}

impl<'a> Part<'a> {
    fn read(calendar: &'a ICalendar, position: usize, user: &TimeZone) -> Option<Self> {
        let event = calendar.components.get(position)?;
        let mut start = Time::start_of(calendar, event, user)?;
        let end = Time::of(calendar, event, &Property::Dtend, &start.zone);
        let length = match (end, values(event, &Property::Duration).next()) {
            (Some(end), _) => end.wall_in(&start.zone)?.duration_since(start.wall),
            (None, Some((_, ICalendarValue::Duration(duration)))) => length_of(duration, &start)?,
            _ => SignedDuration::ZERO,
        };
        // Some exporters swap the start and the end.
        start.wall = start.wall.checked_add(length.min(SignedDuration::ZERO)).ok()?;
        let replaces = Time::of(calendar, event, &Property::RecurrenceId, &start.zone);
        Some(Self { position, event, start, length: length.abs(), replaces })
    }

    fn at(&self, wall: DateTime) -> Self {
        Self { start: Time { wall, ..self.start.clone() }, ..self.clone() }
    }

    fn stands_for(&self, time: &Time) -> bool {
        self.replaces.as_ref().is_some_and(|own| own.is_same(time))
    }

    /// For a change that also holds for the later occurrences: where it starts on the series' clock, and how far it moves them.
    fn onwards(&self, zone: &TimeZone) -> Option<(DateTime, SignedDuration)> {
        self.event.property(&Property::RecurrenceId)?.parameters(&ICalendarParameterName::Range).next()?;
        let from = self.replaces.as_ref()?.wall_in(zone)?;
        Some((from, self.start.wall_in(zone)?.duration_since(from)))
    }

    /// All that a series gives within the range, before any is removed or changed.
    fn repeated(&self, calendar: &ICalendar, within: Range<DateTime>) -> Option<Vec<Self>> {
        let (first, rules) = (&self.start, rules::of(self.event)?);
        // A series of whole days ends on the day that is written.
        let zone = if first.is_date { &TimeZone::UTC } else { &first.zone };
        let is_over = |rule| rules::end(rule, zone).is_some_and(|end| end < first.wall);
        let mut all = Vec::from_iter((rules.is_empty() || !rules.iter().all(is_over)).then(|| self.clone()));
        for rule in &rules {
            all.extend(rules::expand(rule, first.wall, zone, within.clone())?.into_iter().map(|wall| self.at(wall)));
        }
        for (line, value) in values(self.event, &Property::Rdate) {
            let read = |value| Time::read(calendar, line, value, &first.zone);
            let (start, length) = match value {
                ICalendarValue::PartialDateTime(start) => (read(start)?, self.length),
                ICalendarValue::Period(ICalendarPeriod::Range { start, end }) => {
                    (read(start)?, read(end)?.wall.duration_since(read(start)?.wall))
                }
                ICalendarValue::Period(ICalendarPeriod::Duration { start, duration }) => {
                    (read(start)?, length_of(duration, &read(start)?)?)
                }
                _ => continue,
            };
            let wall = match first.is_date || start.is_date {
                true => start.wall.date().to_datetime(first.wall.time()),
                false => start.wall_in(&first.zone)?,
            };
            all.insert(0, Self { length, ..self.at(wall) });
        }
        all.sort_by_key(|one| one.start.wall);
        all.dedup_by_key(|one| one.start.wall);
        Some(all)
    }

    fn shown(&self, user: &TimeZone) -> Option<CalendarEvent> {
        let (all_day, end) = (self.start.is_date, self.at(self.start.wall.checked_add(self.length).ok()?).start);
        let start = self.start.zoned()?.with_time_zone(user.clone());
        let end = end.zoned()?.with_time_zone(user.clone());
        let end = match all_day {
            true => end.start_of_day().ok()?.max(start.checked_add(1.day()).ok()?),
            false => end.max(start.clone()),
        };
        let place = text(self.event, &Property::Location);
        Some(CalendarEvent { id: String::new(), title: title(self.event), start, end, all_day, place, rule: None })
    }
}

/// Of the copies of a series, or of one changed occurrence, only the latest revision counts.
fn latest(mut parts: Vec<Part<'_>>) -> Vec<Part<'_>> {
    parts.sort_by_key(|part| std::cmp::Reverse(sequence(part.event)));
    let mut kept: Vec<Part<'_>> = Vec::new();
    for part in parts {
        let is_copy =
            |other: &Part<'_>| part.replaces.as_ref().map_or(other.replaces.is_none(), |at| other.stands_for(at));
        if !kept.iter().any(is_copy) {
            kept.push(part);
        }
    }
    kept
}

fn with_changes<'a>(
    calendar: &ICalendar,
    series: &Part<'a>,
    mut changes: Vec<Part<'a>>,
    range: Range<DateTime>,
) -> Option<Vec<Part<'a>>> {
    let zone = &series.start.zone;
    let removed = values(series.event, &Property::Exdate);
    let removed: Vec<Time> =
        removed.filter_map(|(line, value)| Time::read(calendar, line, value.as_partial_date_time()?, zone)).collect();
    let is_removed = |time: &Time| removed.iter().any(|removed| removed.is_same(time));
    let around = |time: DateTime| time.saturating_sub(MARGIN)..time.saturating_add(MARGIN);
    let is_given = |time: &Time| {
        series.repeated(calendar, around(time.wall)).is_some_and(|all| all.iter().any(|one| one.start.is_same(time)))
    };
    // Editing a series can leave behind an older part, with its old rule, that names no occurrence any more.
    let is_left_over = |change: &Part<'_>, original: &Time| {
        change.event.is_recurrent() && sequence(change.event) < sequence(series.event) && !is_given(original)
    };
    changes.retain(|change| change.replaces.as_ref().is_some_and(|at| !is_removed(at) && !is_left_over(change, at)));

    let onwards: Vec<_> = changes.iter().filter_map(|change| Some((change.onwards(zone)?, change))).collect();
    let reaches = onwards.iter().map(|((_, by), change)| by.abs().saturating_add(change.length));
    let reach = reaches.fold(series.length, SignedDuration::max).saturating_add(MARGIN);
    let mut all = series.repeated(calendar, range.start.saturating_sub(reach)..range.end.saturating_add(reach))?;
    all.retain(|one| !is_removed(&one.start) && !changes.iter().any(|change| change.stands_for(&one.start)));
    for one in &mut all {
        let earlier = onwards.iter().filter(|((from, _), _)| *from < one.start.wall);
        if let Some(((_, by), change)) = earlier.max_by_key(|((from, _), _)| *from) {
            let start = Time { wall: one.start.wall.checked_add(*by).ok()?, ..one.start.clone() };
            *one = Part { start, ..(*change).clone() };
        }
    }
    all.extend(changes);
    Some(all)
}

/// The occurrences of one event that overlap the range, each with the position of its component.
/// The error is the title of an event whose dates cannot be read, or are too many.
pub fn within(
    calendar: &ICalendar,
    parts: &[usize],
    from: &ZonedDateTime,
    to: &ZonedDateTime,
) -> Result<Vec<(usize, CalendarEvent)>, String> {
    let user = from.time_zone();
    let read = |part: &usize| Part::read(calendar, *part, user).ok_or_else(|| title(&calendar.components[*part]));
    let mut all = latest(parts.iter().map(read).collect::<Result<_, _>>()?);
    if let Some(series) = all.iter().position(|part| part.replaces.is_none()).map(|place| all.remove(place)) {
        all =
            with_changes(calendar, &series, all, from.datetime()..to.datetime()).ok_or_else(|| title(series.event))?;
    }
    all.retain(|one| one.event.status() != Some(&ICalendarStatus::Cancelled));
    let shown = all.iter().filter_map(|one| Some((one.position, one.shown(user)?)));
    Ok(shown.filter(|(_, event)| event.start < *to && (event.end > *from || event.start >= *from)).collect())
}
