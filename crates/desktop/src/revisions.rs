//! Brings an imported event together with the stored one of the same identity.

use calcard::icalendar::{ICalendar, ICalendarComponent, ICalendarProperty as Property, ICalendarValue};

use crate::components::{push, time};

pub fn sequence(event: &ICalendarComponent) -> i64 {
    match event.property(&Property::Sequence).and_then(|entry| entry.values.first()) {
        Some(ICalendarValue::Integer(number)) => *number,
        _ => 0,
    }
}

/// Makes an edited event outrank the copy that it was imported from.
pub fn advance(event: &mut ICalendarComponent) {
    let next = sequence(event).saturating_add(1);
    event.entries.retain(|entry| entry.name != Property::Sequence);
    event.add_property(Property::Sequence, ICalendarValue::Integer(next));
}

/// A whole event replaces the stored one unless that is newer. A single changed occurrence joins its series.
pub fn merged(mut stored: ICalendar, imported: &ICalendar) -> ICalendar {
    for new in imported.components.iter().filter(|part| part.component_type.is_event()) {
        let is_same = |old: &&mut ICalendarComponent| {
            old.component_type.is_event()
                && old.uid() == new.uid()
                && time(old, &Property::RecurrenceId) == time(new, &Property::RecurrenceId)
        };
        match stored.components.iter_mut().filter(is_same).max_by_key(|old| sequence(old)) {
            Some(old) if sequence(old) > sequence(new) => {}
            Some(old) if new.is_recurrence_override() => old.clone_from(new),
            Some(_) => return imported.clone(),
            None => push(&mut stored, new.clone()),
        }
    }
    stored
}
