//! Writes an event's fields into an iCalendar component.

use atlan_core::device::CalendarEvent;
use calcard::{
    common::PartialDateTime,
    icalendar::{
        ICalendarComponent, ICalendarComponentType, ICalendarEntry, ICalendarParameter, ICalendarProperty as Property,
        ICalendarValue, ICalendarValueType,
    },
};
use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};

use crate::{components::time, files, rules, times::wall_seconds};

pub fn new_uid(event: &CalendarEvent) -> String {
    files::name_for(&format!("{}{}{}", Timestamp::now(), event.title, event.start), "atlan")
}

pub fn new_event(uid: &str, event: &CalendarEvent) -> ICalendarComponent {
    let mut component = ICalendarComponent::new(ICalendarComponentType::VEvent);
    component.add_uid(uid);
    component.add_dtstamp(PartialDateTime::from_utc_timestamp(Timestamp::now().as_second()));
    describe(&mut component, event);
    if let Some(rule) = event.rule.as_deref().and_then(rules::parse) {
        component.add_property(Property::Rrule, ICalendarValue::RecurrenceRule(Box::new(rule)));
        // A series keeps its time on the wall when the clocks change.
        for (property, time) in
            [(Property::Dtstart, &event.start), (Property::Dtend, &event.end)].into_iter().filter(|_| !event.all_day)
        {
            component.entries.retain(|entry| entry.name != property);
            let mut entry = ICalendarEntry::new(property)
                .with_value(PartialDateTime::from_naive_timestamp(wall_seconds(time.datetime())));
            entry.params.extend(time.time_zone().iana_name().map(|zone| ICalendarParameter::tzid(zone.to_owned())));
            component.entries.push(entry);
        }
    }
    component
}

pub fn describe(component: &mut ICalendarComponent, event: &CalendarEvent) {
    let described = [Property::Summary, Property::Dtstart, Property::Dtend, Property::Duration, Property::Location];
    component.entries.retain(|entry| !described.contains(&entry.name));
    component.add_property(Property::Summary, event.title.clone());
    component.entries.push(time_entry(Property::Dtstart, &event.start, event.all_day));
    component.entries.push(time_entry(Property::Dtend, &event.end, event.all_day));
    event.place.iter().for_each(|place| component.add_property(Property::Location, place.clone()));
}

fn time_entry(property: Property, time: &ZonedDateTime, all_day: bool) -> ICalendarEntry {
    let entry = ICalendarEntry::new(property);
    match all_day {
        true => entry
            .with_param(ICalendarParameter::value(ICalendarValueType::Date))
            .with_value(PartialDateTime::from_date_timestamp(wall_seconds(time.datetime()))),
        false => entry.with_value(PartialDateTime::from_utc_timestamp(time.timestamp().as_second())),
    }
}

/// Names the occurrence of a series that starts with `event`. `zone` is the series' own.
pub fn occurrence_entry(
    property: Property,
    series: &ICalendarComponent,
    zone: &TimeZone,
    event: &CalendarEvent,
) -> ICalendarEntry {
    let mut entry = time_entry(property, &event.start, event.all_day);
    let is_floating = series.property(&Property::Dtstart).is_some_and(|start| start.tz_id().is_none())
        && time(series, &Property::Dtstart).is_some_and(|start| !start.has_zone());
    if is_floating && !event.all_day {
        entry.values =
            vec![PartialDateTime::from_naive_timestamp(wall_seconds(zone.to_datetime(event.start.timestamp()))).into()];
    }
    entry
}

pub fn set_text(component: &mut ICalendarComponent, property: Property, text: Option<&str>) {
    component.entries.retain(|entry| entry.name != property);
    text.into_iter().for_each(|text| component.add_property(property.clone(), text.to_owned()));
}
