//! Keeps repeating alerts and routines right when the device changes its zone, or its clock is set back.

use atlan_core::{
    items::{Change, Filter, Items, Kind},
    schedule::Scheduled,
};
use atlan_store::StoreError;
use jiff::ZonedDateTime;

use crate::{Atlan, Result};

const MAX_ITEMS: usize = 100_000;

impl Atlan {
    /// It looks at the items only at first, and when the time has not simply gone on.
    pub(crate) async fn follow_clock(&self, now: &ZonedDateTime) -> Result<()> {
        let mut last = self.clock_seen.lock().await;
        if !last.as_ref().is_some_and(|last| last <= now && last.time_zone() == now.time_zone()) {
            let mut items = Vec::new();
            for kind in [Kind::Reminder, Kind::Routine] {
                items.extend(self.store.find(kind, Filter::All, MAX_ITEMS).await?.items);
            }
            items.retain(|item| item.repeat.is_some());
            for alert in Scheduled::read_all(items, &self.store).await? {
                let Some(corrected) = alert.corrected(now) else { continue };
                let change = Change::update(alert.item, corrected);
                match self.store.change_items(&[change]).await {
                    Ok(()) | Err(StoreError::Changed(_)) => {}
                    Err(error) => return Err(error.into()),
                }
            }
        }
        *last = Some(now.clone());
        Ok(())
    }
}
