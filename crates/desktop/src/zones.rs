//! Finds the time zone that a calendar names: in the zone database, or in the calendar's own `VTIMEZONE` blocks.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use calcard::{
    common::timezone::Tz,
    icalendar::{ICalendar, ICalendarComponent, ICalendarProperty as Property},
};
use jiff::{
    civil::{DateTime, date},
    tz::{Offset, TimeZone},
};

use crate::{
    components::{children, text, time, values},
    rules,
    times::written,
};

/// A block's rules are followed up to here, and its last offset holds from then on.
const HORIZON: DateTime = date(2200, 1, 1).at(0, 0, 0, 0);

/// An exporter may cut a block down to the years that it needs, so the database goes first for its own names.
pub fn named(calendar: &ICalendar, name: &str) -> Option<TimeZone> {
    let name = name.trim();
    let is_block =
        |block: &&ICalendarComponent| text(block, &Property::Tzid).is_some_and(|own| own.eq_ignore_ascii_case(name));
    let block = || calendar.timezones().find(is_block);
    let by_alias = || match block().and_then(|block| Some(block.timezone()?.1)).or_else(|| name.parse().ok())? {
        Tz::Fixed(offset) => Offset::from_seconds(offset.local_minus_utc()).ok().map(TimeZone::fixed),
        known => TimeZone::get(&known.name()?).ok(),
    };
    let in_database = || TimeZone::get(name).ok();
    (name.contains('/').then(in_database).flatten())
        .or_else(|| declared(children(calendar, block()?).collect()))
        .or_else(in_database)
        .or_else(by_alias)
}

/// Google and Apple name a zone for the whole calendar, and mean it where a time has none.
pub fn of_calendar(calendar: &ICalendar) -> Option<TimeZone> {
    let entry = calendar.components.first()?.entries.iter().find(|entry| is_calendars_zone(&entry.name))?;
    named(calendar, entry.values.first()?.as_text()?)
}

pub fn is_calendars_zone(property: &Property) -> bool {
    property.as_str().eq_ignore_ascii_case("X-WR-TIMEZONE")
}

/// Every imported event has its own copy of the block, so the zone is worked out once for all.
fn declared(parts: Vec<&ICalendarComponent>) -> Option<TimeZone> {
    static KNOWN: Mutex<BTreeMap<String, Option<TimeZone>>> = Mutex::new(BTreeMap::new());
    let build = || {
        let mut changes: Vec<Change> = parts.iter().filter_map(|part| changes(part)).flatten().collect();
        changes.sort_by_key(|change| change.at);
        changes.dedup_by_key(|change| change.at);
        TimeZone::tzif("", &tzif(&changes)?).ok()
    };
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner).entry(format!("{parts:?}")).or_insert_with(build).clone()
}

struct Change {
    /// In seconds since 1970.
    at: i64,
    from: Offset,
    to: Offset,
}

fn offset(part: &ICalendarComponent, property: &Property) -> Option<Offset> {
    let offset = time(part, property)?;
    let seconds = i32::from(offset.tz_hour?) * 3600 + i32::from(offset.tz_minute.unwrap_or_default()) * 60;
    Offset::from_seconds(if offset.tz_minus { -seconds } else { seconds }).ok()
}

/// A `STANDARD` or `DAYLIGHT` part repeats as an event does, on the clock that it replaces.
fn changes(part: &ICalendarComponent) -> Option<Vec<Change>> {
    let to = offset(part, &Property::Tzoffsetto)?;
    let from = offset(part, &Property::Tzoffsetfrom).unwrap_or(to);
    let (first, _) = written(time(part, &Property::Dtstart)?)?;
    let mut onsets = vec![first];
    onsets.extend(
        values(part, &Property::Rdate).filter_map(|(_, value)| Some(written(value.as_partial_date_time()?)?.0)),
    );
    for rule in rules::of(part)? {
        onsets.extend(rules::expand(&rule, first, &TimeZone::fixed(from), first..HORIZON)?);
    }
    let change = |onset| Some(Change { at: from.to_timestamp(onset).ok()?.as_second(), from, to });
    onsets.into_iter().map(change).collect()
}

/// The changes as a zone file (RFC 8536), which is the one form in which jiff takes a zone with a history.
fn tzif(changes: &[Change]) -> Option<Vec<u8>> {
    let mut offsets = vec![changes.first()?.from];
    let mut places = Vec::new();
    for change in changes {
        if !offsets.contains(&change.to) {
            offsets.push(change.to);
        }
        places.push(u8::try_from(offsets.iter().position(|offset| *offset == change.to)?).ok()?);
    }
    let block = |changes: &[Change], places: &[u8]| {
        let mut bytes = [b"TZif2".as_slice(), &[0; 27]].concat();
        bytes.extend([changes.len(), offsets.len(), 4].iter().flat_map(|count| (*count as u32).to_be_bytes()));
        bytes.extend(changes.iter().flat_map(|change| change.at.to_be_bytes()));
        bytes.extend(places);
        bytes.extend(offsets.iter().flat_map(|offset| offset.seconds().to_be_bytes().into_iter().chain([0, 0])));
        bytes.extend(b"LMT\0");
        bytes
    };
    // The first block is for readers of 32-bit times, and may be empty.
    Some([block(&[], &[]), block(changes, &places), b"\n\n".to_vec()].concat())
}
