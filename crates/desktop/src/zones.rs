//! The zones that a calendar defines for itself in `VTIMEZONE` blocks. The expander knows zones only by their names,
//! and takes a time in any other as floating.

use std::collections::BTreeMap;

use calcard::{
    common::{PartialDateTime, timezone::Tz},
    icalendar::{
        ICalendar, ICalendarComponent, ICalendarComponentType, ICalendarParameterName, ICalendarProperty as Property,
        ICalendarValue,
    },
};
use chrono::{DateTime, FixedOffset, TimeZone as _};

use crate::occurrences::{push, text, time};

/// Outlook starts its yearly rules in 1601.
const MAX_CHANGES: usize = 1000;

/// All in seconds.
struct Change {
    at: i64,
    from: i64,
    to: i64,
}

/// Its changes of offset, earliest first.
pub struct Zone(Vec<Change>);

pub struct DeclaredZones(BTreeMap<String, Zone>);

fn offset(part: &ICalendarComponent, property: &Property) -> Option<i64> {
    let offset = time(part, property)?;
    let seconds = i64::from(offset.tz_hour?) * 3600 + i64::from(offset.tz_minute.unwrap_or_default()) * 60;
    Some(if offset.tz_minus { -seconds } else { seconds })
}

/// A `STANDARD` or `DAYLIGHT` part repeats as an event does.
fn changes(part: &ICalendarComponent) -> Option<impl Iterator<Item = Change> + use<>> {
    let to = offset(part, &Property::Tzoffsetto)?;
    let from = offset(part, &Property::Tzoffsetfrom).unwrap_or(to);
    let mut event = ICalendarComponent { component_type: ICalendarComponentType::VEvent, ..part.clone() };
    for value in event.properties_mut(&Property::Rrule).flat_map(|entry| &mut entry.values) {
        if let ICalendarValue::RecurrenceRule(rule) = value {
            rule.until =
                rule.until.as_ref().and_then(in_utc).map(|at| PartialDateTime::from_naive_timestamp(at + from));
        }
    }
    let onsets = ICalendar { components: vec![event] }.expand_dates(Tz::Floating, MAX_CHANGES).events;
    Some(onsets.into_iter().map(move |onset| Change { at: onset.start.timestamp() - from, from, to }))
}

fn in_utc(time: &PartialDateTime) -> Option<i64> {
    let time = time.to_date_time()?;
    Some(time.date_time.and_utc().timestamp() - i64::from(time.offset?.local_minus_utc()))
}

impl Zone {
    fn offset_after(&self, has_come: impl Fn(&Change) -> bool) -> i64 {
        let latest = self.0.iter().rfind(|change| has_come(change)).map(|change| change.to);
        latest.or(self.0.first().map(|change| change.from)).unwrap_or_default()
    }

    /// A time that the clocks skip or repeat has the earlier offset.
    fn offset_of_wall(&self, wall: i64) -> i64 {
        self.offset_after(|change| change.at + change.from.max(change.to) <= wall)
    }

    fn wall(&self, at: i64) -> PartialDateTime {
        PartialDateTime::from_naive_timestamp(at + self.offset_after(|change| change.at <= at))
    }

    /// A floating time, read as one in this zone.
    pub fn place(&self, time: DateTime<Tz>) -> Option<DateTime<Tz>> {
        if !time.timezone().is_floating() {
            return Some(time);
        }
        let offset = FixedOffset::east_opt(self.offset_of_wall(time.timestamp()).try_into().ok()?)?;
        Tz::Fixed(offset).from_local_datetime(&time.naive_local()).single()
    }
}

impl DeclaredZones {
    /// Those that the events name, and that the expander does not know.
    pub fn used_by(calendar: &ICalendar, events: &[ICalendarComponent]) -> Self {
        let used = || events.iter().flat_map(|event| &event.entries).filter_map(|entry| entry.tz_id());
        let zone = |block: &ICalendarComponent| {
            let name = text(block, &Property::Tzid).filter(|name| used().any(|used| used.trim() == name))?;
            let mut changes: Vec<Change> = parts(calendar, block).filter_map(changes).flatten().collect();
            changes.sort_by_key(|change| change.at);
            Some((name, Zone(changes))).filter(|(_, zone)| !zone.0.is_empty())
        };
        Self(calendar.timezones().filter(|block| block.timezone().is_none()).filter_map(zone).collect())
    }

    /// Puts an event's times into UTC. A series that is in one of these zones keeps to that zone's wall clock instead,
    /// and the zone is returned.
    pub fn settle(&self, parts: &mut [ICalendarComponent]) -> Option<&Zone> {
        let series = parts.iter().find(|part| part.is_recurrent());
        let own = series.and_then(|series| self.0.get(series.property(&Property::Dtstart)?.tz_id()?.trim()));
        for entry in parts.iter_mut().flat_map(|part| &mut part.entries) {
            let named = entry.tz_id().and_then(|name| self.0.get(name.trim()));
            if named.is_some() {
                entry.params.retain(|parameter| parameter.name != ICalendarParameterName::Tzid);
            }
            let times = entry.values.iter_mut().filter_map(|value| match value {
                ICalendarValue::PartialDateTime(time) => Some(&mut **time),
                ICalendarValue::RecurrenceRule(rule) => rule.until.as_mut(),
                _ => None,
            });
            for time in times.filter(|time| time.has_time()) {
                let wall = time.to_date_time().map(|time| time.date_time.and_utc().timestamp());
                let elsewhere = named.filter(|named| !own.is_some_and(|own| std::ptr::eq(own, *named)));
                let declared = elsewhere.zip(wall).map(|(zone, wall)| wall - zone.offset_of_wall(wall));
                match (own, in_utc(time).or(declared)) {
                    (Some(own), Some(at)) => *time = own.wall(at),
                    (None, Some(at)) if named.is_some() => *time = PartialDateTime::from_utc_timestamp(at),
                    _ => {}
                }
            }
        }
        own
    }
}

fn parts<'a>(calendar: &'a ICalendar, block: &'a ICalendarComponent) -> impl Iterator<Item = &'a ICalendarComponent> {
    block.component_ids.iter().filter_map(|id| calendar.components.get(*id as usize))
}

/// The library's own copying panics on a calendar that is still empty.
pub fn copy(from: &ICalendar, to: &mut ICalendar) {
    let childless = |part: &ICalendarComponent| ICalendarComponent { component_ids: Vec::new(), ..part.clone() };
    for block in from.timezones() {
        let ids = (to.components.len() as u32 + 1..).take(parts(from, block).count());
        push(to, ICalendarComponent { component_ids: ids.collect(), ..block.clone() });
        to.components.extend(parts(from, block).map(childless));
    }
}
