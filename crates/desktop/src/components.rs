//! Reading and copying the parts of a calendar.

use std::collections::BTreeMap;

use calcard::{
    common::PartialDateTime,
    icalendar::{
        ICalendar, ICalendarComponent, ICalendarComponentType, ICalendarEntry, ICalendarProperty as Property,
        ICalendarValue,
    },
};

use crate::zones;

/// The positions of the components that make up each event: its series and the changed occurrences.
pub fn series(calendar: &ICalendar) -> BTreeMap<String, Vec<usize>> {
    let mut series: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let mut alike: BTreeMap<String, usize> = BTreeMap::new();
    for (index, event) in calendar.components.iter().enumerate().filter(|(_, part)| part.component_type.is_event()) {
        let uid = event.uid().filter(|uid| !uid.trim().is_empty()).map(String::from);
        // With no UID, each is an event of its own, however alike.
        let identity = uid.unwrap_or_else(|| {
            let looks =
                format!("{:?}", [Property::Summary, Property::Dtstart].map(|name| event.property(&name).cloned()));
            let count = alike.entry(looks.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 { format!("{looks}{count}") } else { looks }
        });
        series.entry(identity).or_default().push(index);
    }
    series
}

/// A calendar of the given events and the time zones, without alarms or other parts.
pub fn subset(calendar: &ICalendar, events: &[usize]) -> ICalendar {
    let mut root = ICalendarComponent::new(ICalendarComponentType::VCalendar);
    root.add_property(Property::Version, "2.0".to_owned());
    root.add_property(Property::Prodid, "-//Atlan//EN".to_owned());
    let entries = calendar.components.iter().take(1).flat_map(|root| &root.entries);
    root.entries.extend(entries.filter(|entry| zones::is_calendars_zone(&entry.name)).cloned());
    let mut subset = ICalendar { components: vec![root] };
    // The library's own copying of zones panics on a calendar that is still empty.
    for block in calendar.timezones() {
        push_with(&mut subset, block.clone(), children(calendar, block).map(childless).collect());
    }
    for event in events.iter().filter_map(|index| calendar.components.get(*index)) {
        push(&mut subset, event.clone());
    }
    subset
}

pub fn children<'a>(
    calendar: &'a ICalendar,
    parent: &'a ICalendarComponent,
) -> impl Iterator<Item = &'a ICalendarComponent> {
    parent.component_ids.iter().filter_map(|id| calendar.components.get(*id as usize))
}

fn childless(part: &ICalendarComponent) -> ICalendarComponent {
    ICalendarComponent { component_ids: Vec::new(), ..part.clone() }
}

fn push_with(calendar: &mut ICalendar, part: ICalendarComponent, children: Vec<ICalendarComponent>) -> usize {
    let place = calendar.components.len();
    calendar.components.first_mut().into_iter().for_each(|root| root.component_ids.push(place as u32));
    let component_ids = (place as u32 + 1..).take(children.len()).collect();
    calendar.components.push(ICalendarComponent { component_ids, ..part });
    calendar.components.extend(children);
    place
}

/// Adds the event without its alarms.
pub fn push(calendar: &mut ICalendar, event: ICalendarComponent) {
    push_with(calendar, event, Vec::new());
}

/// Adds an event of this calendar again, with copies of its alarms, and returns its position.
pub fn copy(calendar: &mut ICalendar, event: ICalendarComponent) -> usize {
    let alarms = children(calendar, &event).map(childless).collect();
    push_with(calendar, event, alarms)
}

pub fn text(event: &ICalendarComponent, property: &Property) -> Option<String> {
    let text = event.property(property)?.values.first()?.as_text()?.trim();
    (!text.is_empty()).then(|| text.to_owned())
}

pub fn title(event: &ICalendarComponent) -> String {
    text(event, &Property::Summary).unwrap_or_else(|| "(untitled)".to_owned())
}

pub fn time<'a>(event: &'a ICalendarComponent, property: &Property) -> Option<&'a PartialDateTime> {
    event.property(property)?.values.first()?.as_partial_date_time()
}

/// Every value of a property that may stand several times, each with its line.
pub fn values<'a>(
    event: &'a ICalendarComponent,
    property: &'a Property,
) -> impl Iterator<Item = (&'a ICalendarEntry, &'a ICalendarValue)> {
    event.properties(property).flat_map(|entry| entry.values.iter().map(move |value| (entry, value)))
}
