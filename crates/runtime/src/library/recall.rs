//! Reads new items ahead of a search by meaning, so that the search need not.

use std::{sync::atomic::Ordering, time::Duration};

use crate::Library;

const CHECK_EVERY: Duration = Duration::from_secs(2);

impl Library {
    /// For ever. It gives way to runs, and spares a device that is hot, low or out of view.
    pub(crate) async fn keep_recall_prepared(&self) {
        let mut prepared = None;
        loop {
            let revision = Some(self.items_revision.load(Ordering::Relaxed));
            if prepared != revision
                && self.life.is_in_view()
                && !self.activity.has_runs()
                && !self.device().status().await.is_ok_and(|status| status.is_strained())
            {
                let left = self.store.prepare_recall(CHECK_EVERY).await.inspect_err(|error| tracing::warn!("{error}"));
                prepared = revision.filter(|_| !matches!(left, Ok(1..)));
            }
            tokio::time::sleep(CHECK_EVERY).await;
        }
    }
}
