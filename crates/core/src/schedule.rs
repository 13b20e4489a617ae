//! When a reminder, alarm, timer or routine goes off.
//!
//! What an [`Item`] has no field for is kept in a second item beside it, which counts as done and so is in no list.
//! It is committed, undone and backed up like any other.

use jiff::{SignedDuration, Timestamp, ToSpan, ZonedDateTime, civil::DateTime};
use serde::{Deserialize, Serialize};

use crate::{
    device::Spot,
    items::{Change, Item, Items},
    lang::Lang,
    tr,
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Details {
    /// Stretches in which a series is silent, on the wall clock. The end is exclusive.
    pub skipped: Vec<(DateTime, DateTime)>,
    /// Single times that were moved out of a series, which no skipped stretch silences.
    pub extra: Vec<DateTime>,
    /// A series has no time from here on, on the wall clock.
    pub ends: Option<DateTime>,
    /// What a timer was set for.
    pub length: Option<SignedDuration>,
    /// What is left of a paused timer, which has no due time.
    pub paused: Option<SignedDuration>,
    /// Where a reminder with no due time goes off.
    pub place: Option<Spot>,
    /// The end of the last snooze, which is none of a series' own times.
    pub snoozed: Option<Timestamp>,
    /// Up to this time, nothing counts as ringing.
    pub silenced: Option<Timestamp>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scheduled {
    pub item: Item,
    pub details: Details,
    /// The item that holds the details, as it was read.
    stored: Option<Item>,
}

fn details_id(item: &Item) -> String {
    format!("{}/details", item.id)
}

impl Scheduled {
    /// For an item that is not stored yet.
    pub fn new(item: Item) -> Self {
        Self { item, details: Details::default(), stored: None }
    }

    pub async fn read(item: Item, items: &dyn Items) -> Result<Self, String> {
        Ok(Self::read_all(vec![item.clone()], items).await?.pop().unwrap_or_else(|| Self::new(item)))
    }

    pub async fn read_all(all: Vec<Item>, items: &dyn Items) -> Result<Vec<Self>, String> {
        let found = items.with_ids(&all.iter().map(details_id).collect::<Vec<_>>()).await?;
        let joined = |item: Item| {
            let id = details_id(&item);
            let stored = found.iter().find(|stored| stored.id == id).cloned();
            // Details that a backup has mangled must not silence the alert.
            let details = stored.as_ref().and_then(|stored| serde_json::from_str(&stored.text).ok());
            Self { item, details: details.unwrap_or_default(), stored }
        };
        Ok(all.into_iter().map(joined).collect())
    }

    fn details_change(&self) -> Option<Change> {
        let text = serde_json::to_string(&self.details).ok()?;
        let (id, topic) = (details_id(&self.item), "details".to_owned());
        let after = Item { id, text, topic, done: true, due: None, repeat: None, ..self.item.clone() };
        let is_new = self.stored.as_ref().map_or(self.details != Details::default(), |old| old.text != after.text);
        is_new.then(|| Change { before: self.stored.clone(), after: Some(after) })
    }

    pub fn added(&self) -> Vec<Change> {
        [Change::add(self.item.clone())].into_iter().chain(self.details_change()).collect()
    }

    /// `before` is the item as it was read.
    pub fn changed_from(&self, before: &Item) -> Vec<Change> {
        [Change::update(before.clone(), self.item.clone())].into_iter().chain(self.details_change()).collect()
    }

    pub fn removed(self) -> Vec<Change> {
        [self.item].into_iter().chain(self.stored).map(Change::remove).collect()
    }

    /// The series' first time after this one that is not skipped.
    pub fn next_after(&self, time: &ZonedDateTime) -> Option<ZonedDateTime> {
        let repeat = self.item.repeat.as_ref()?;
        // A series by the hour keeps its rhythm on a journey, so it counts in the zone where it was set.
        let own_zone = self.item.due.as_ref().filter(|_| repeat.is_within_a_day()).map(ZonedDateTime::time_zone);
        let time = &time.with_time_zone(own_zone.unwrap_or(time.time_zone()).clone());
        let extra =
            self.details.extra.iter().filter_map(|extra| extra.to_zoned_datetime(time.time_zone().clone()).ok());
        let mut next = repeat.next_after(time)?;
        while let Some(end) = self.skipped_until(&next) {
            let last_skipped = end.to_zoned_datetime(time.time_zone().clone()).ok()?.checked_sub(1.second()).ok()?;
            next = repeat.next_after(&last_skipped.max(next))?;
        }
        let next = Some(next).filter(|next| self.details.ends.is_none_or(|end| next.datetime() < end));
        extra.filter(|extra| extra > time).chain(next).min()
    }

    /// The end of the skipped stretch that the time lies in.
    fn skipped_until(&self, time: &ZonedDateTime) -> Option<DateTime> {
        self.details.skipped.iter().find(|(from, to)| (from..to).contains(&&time.datetime())).map(|(_, to)| *to)
    }

    /// The first time from `from` on that it goes off, in that zone.
    pub fn first_from(&self, from: &ZonedDateTime) -> Option<ZonedDateTime> {
        let due = self.item.due.as_ref()?.with_time_zone(from.time_zone().clone());
        let first = if due >= *from { due } else { self.next_after(&from.checked_sub(1.nanosecond()).ok()?)? };
        Some(first.with_time_zone(from.time_zone().clone()))
    }

    /// Where a series is due after the zone has changed or the clock was set back, if not where it was. One by the day
    /// keeps its time on the wall, and one by the hour its instant.
    pub fn corrected_due(&self, now: &ZonedDateTime) -> Option<ZonedDateTime> {
        let (stored, repeat) = self.item.due.as_ref().zip(self.item.repeat.as_ref())?;
        let keeps_instant = repeat.is_within_a_day() || self.details.snoozed == Some(stored.timestamp());
        let due = if keeps_instant {
            stored.clone()
        } else {
            stored.datetime().to_zoned_datetime(now.time_zone().clone()).ok()?
        };
        // What rang a short while ahead of the clock counts as rung. No two zones are further apart than this.
        let rung_until = now.checked_add(if keeps_instant { 1.hour() } else { 26.hours() }).ok()?;
        let was_ahead = self.next_after(&rung_until).is_some_and(|next| next < due);
        Some(if was_ahead { self.next_after(now)? } else { due }).filter(|due| due != stored)
    }

    /// The item once it has gone off.
    pub fn advanced(&self, now: &ZonedDateTime) -> Item {
        let next = self.next_after(now);
        Item { done: next.is_none(), due: next.or_else(|| self.item.due.clone()), ..self.item.clone() }
    }

    /// In words, what stands in for the due time of an item that has none.
    pub fn waiting_for(&self, lang: Lang) -> Option<String> {
        let paused = self.details.paused.map(|left| tr!(lang, "paused, {left:#} left", "已暂停，还剩 {left:#}"));
        let place = self.details.place.as_ref().map(|spot| &spot.name);
        paused.or_else(|| place.map(|place| tr!(lang, "on arriving at {place}", "到达{place}时")))
    }
}
