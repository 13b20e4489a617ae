//! Everything in a world that a task can change, in a form that two worlds can be compared in.

use anyhow::{Result, anyhow};
use atlan_core::{
    device::Device,
    items::{Filter, Items, Kind, schedule::Scheduled},
    journal::event::name_of,
    text::{fold, link},
};
use atlan_sandbox::Sandbox;
use jiff::{ToSpan, ZonedDateTime};

/// Bounds a series that repeats by the minute.
const MAX_OCCURRENCES: usize = 400;

/// An item, a draft, or one occurrence of a series.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// What has only one right value: its kind, with its list, times or recipient.
    pub form: String,
    /// What can be worded in several ways.
    pub text: String,
}

impl Entry {
    pub fn new(form: impl Into<String>, text: &str) -> Self {
        Self { form: form.into(), text: fold(text) }
    }
}

/// Series are read for a year.
pub async fn read(world: &Sandbox) -> Result<Vec<Entry>> {
    let now = world.parts.clock.now();
    let end = now.saturating_add(1.year());
    let mut entries = items(world.atlan.store(), &now, &end).await.map_err(|error| anyhow!(error))?;
    let events = world.device.events(&now.saturating_sub(1.year()), &end).await.map_err(|error| anyhow!("{error}"))?;
    entries.extend(events.into_iter().map(|event| {
        let form = format!("event {} {}", event.start.timestamp(), event.end.timestamp());
        Entry::new(form, &format!("{} {}", event.title, event.place.unwrap_or_default()))
    }));
    let device = world.device.state();
    // Each world's map is on a port of its own.
    entries.extend(device.opened.iter().map(|address| opened(&address.replace(&world.services.uri(), "map:"))));
    entries.extend(device.notified.iter().map(|(title, body)| Entry::new("notification", &format!("{title} {body}"))));
    entries.push(Entry::new("clipboard", &device.clipboard));
    Ok(entries)
}

async fn items(store: &dyn Items, now: &ZonedDateTime, end: &ZonedDateTime) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    for kind in [Kind::Memo, Kind::Todo, Kind::Reminder, Kind::Fact, Kind::Routine] {
        for scheduled in Scheduled::read_all(store.find(kind, Filter::All, usize::MAX).await?.items, store).await? {
            let item = &scheduled.item;
            // A fact's topic is taken from its words.
            let form =
                format!("{} {}", name_of(kind), if kind == Kind::Fact { String::new() } else { fold(&item.topic) });
            let next = |time: &ZonedDateTime| scheduled.next_after(time).filter(|next| next < end);
            let times = std::iter::successors(scheduled.first_from(now), next).take(MAX_OCCURRENCES);
            entries.extend(times.map(|time| Entry::new(format!("{form} {}", time.timestamp()), &item.text)));
            if item.due.is_none() {
                entries.push(Entry::new(format!("{form} {:?}", scheduled.details.paused), &item.text));
            }
        }
    }
    Ok(entries)
}

/// A draft's subject and body, and a map's place, are in its link's query.
fn opened(address: &str) -> Entry {
    let values =
        link::parse(address).map(|url| url.query_pairs().map(|(_, value)| value.into_owned()).collect::<Vec<_>>());
    Entry::new(
        format!("opened {}", address.split('?').next().unwrap_or_default()),
        &values.unwrap_or_default().join(" "),
    )
}
