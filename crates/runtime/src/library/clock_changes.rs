//! Keeps repeating alerts and routines right when the device changes its zone, or its clock is set back.

use atlan_core::items::{Change, Filter, Items, Kind, schedule::Scheduled};
use atlan_store::StoreError;
use jiff::ZonedDateTime;

use crate::{Library, Result};

const MAX_ITEMS: usize = 100_000;

impl Library {
    /// An undo's copies of items are from before any correction, which must neither stand in its way nor be undone.
    pub(crate) async fn for_present_clock(&self, mut changes: Vec<Change>) -> Result<Vec<Change>> {
        let now = self.parts.clock.now();
        self.follow_clock(&now).await?;
        let copies = changes.iter_mut().flat_map(|change| [&mut change.before, &mut change.after]).flatten();
        for item in Vec::from_iter(copies.filter(|item| item.repeat.is_some())) {
            if let Some(corrected) = Scheduled::read(item.clone(), &self.store).await?.corrected(&now) {
                *item = corrected;
            }
        }
        Ok(changes)
    }

    /// It looks at the items only at first, and when the time has not simply gone on.
    pub(crate) async fn follow_clock(&self, now: &ZonedDateTime) -> Result<()> {
        let mut last = self.library.clock_seen.lock().await;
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
