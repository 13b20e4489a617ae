//! Fires reminders, alarms and timers. They live in the database, so one that came due while Atlan was closed fires late.

use std::time::Duration;

use atlan_core::items::{Change, Filter, Item, Items, Kind};

use crate::{Atlan, Result};

const CHECK_EVERY: Duration = Duration::from_secs(1);
const AT_ONCE: usize = 20;

impl Atlan {
    /// Shows what is due, and returns it. An item is marked only after it was shown: twice is better than never.
    pub async fn fire_due(&self) -> Result<Vec<Item>> {
        let Some(_alone) = self.try_lock("alerts")? else { return Ok(Vec::new()) };
        let now = self.parts.clock.now();
        let mut items = self.store.find(Kind::Reminder, Filter::All, AT_ONCE).await?.items;
        items.retain(|item| item.due.as_ref().is_some_and(|due| *due <= now));
        for item in &items {
            let time = item
                .due
                .as_ref()
                .map(|due| due.with_time_zone(now.time_zone().clone()).strftime("%Y-%m-%d %H:%M").to_string());
            self.parts.device.notify(&item.text, &time.unwrap_or_default()).await.map_err(|error| error.to_string())?;
            let next = item.repeat.as_ref().and_then(|repeat| repeat.next_after(&now));
            let after = Item { done: next.is_none(), due: next.or_else(|| item.due.clone()), ..item.clone() };
            self.store.change_items(&[Change::update(item.clone(), after)]).await?;
        }
        Ok(items)
    }

    /// Fires items as they come due, for ever. A failure is reported once, and tried again until it passes.
    pub async fn watch(&self, report: impl Fn(Result<Item>)) {
        let mut is_failing = false;
        loop {
            let fired = self.fire_due().await;
            let was_failing = std::mem::replace(&mut is_failing, fired.is_err());
            match fired {
                Ok(items) => items.into_iter().map(Ok).for_each(&report),
                Err(_) if was_failing => {}
                Err(error) => report(Err(error)),
            }
            tokio::time::sleep(CHECK_EVERY).await;
        }
    }
}
