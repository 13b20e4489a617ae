//! What a driver keeps in memory from step to step, and its writes to the journal.

use std::sync::{Arc, atomic::Ordering};

use atlan_core::{
    journal::{
        event::{Entry, Event},
        run::Run,
    },
    model::context::History,
};
use atlan_planner::Outline;
use atlan_store::Batch;

use crate::{Driver, Result};

#[derive(Default)]
pub(crate) struct RunCache {
    revision: usize,
    /// The run as the journal has it.
    stored: Option<Run>,
    history: Option<Arc<History>>,
    /// Of the request last outlined, which a worker's task takes the place of.
    outline: Option<(String, Outline)>,
    /// Events that go with the next write. Nothing has been shown of them or done about them.
    deferred: Vec<Event>,
}

impl Driver {
    async fn cache(&self) -> tokio::sync::MutexGuard<'_, RunCache> {
        let (mut cache, revision) = (self.cache.lock().await, self.atlan.items_revision.load(Ordering::Relaxed));
        // Forgetting an item rewrites the journal.
        if cache.revision != revision {
            (cache.revision, cache.stored, cache.history) = (revision, None, None);
        }
        cache
    }

    /// The run as the journal will have it after the next write.
    pub(crate) async fn current(&self) -> Result<Run> {
        let mut cache = self.cache().await;
        let mut run = match &cache.stored {
            Some(run) => run.clone(),
            None => cache.stored.insert(self.atlan.runs().load(self.run()).await?).clone(),
        };
        let at = self.atlan.parts.clock.now().timestamp();
        for event in cache.deferred.iter().cloned() {
            run.apply(&Entry { event, run: run.id.clone(), seq: 0, conversation: run.conversation.clone(), at });
        }
        Ok(run)
    }

    pub(crate) async fn history(&self, run: &Run) -> Result<Arc<History>> {
        let mut cache = self.cache().await;
        Ok(match &cache.history {
            Some(history) => history.clone(),
            None => cache.history.insert(Arc::new(self.atlan.runs().history(run).await?)).clone(),
        })
    }

    pub(crate) async fn outline(&self, run: &Run) -> Outline {
        let mut cache = self.cache().await;
        match &cache.outline {
            Some((request, outline)) if *request == run.request => *outline,
            _ => cache.outline.insert((run.request.clone(), self.atlan.runs().outline(run))).1,
        }
    }

    /// Each write waits for the disk, so events that a crash may take without harm share the next one.
    pub(crate) async fn defer(&self, events: Vec<Event>) {
        self.cache().await.deferred.extend(events);
    }

    pub(crate) async fn write_deferred(&self) -> Result<()> {
        self.record(Batch::default()).await
    }

    /// Writes the deferred events and the batch, all or none.
    pub(crate) async fn record(&self, batch: impl Into<Batch>) -> Result<()> {
        let (mut cache, mut batch) = (self.cache().await, batch.into());
        batch.events.splice(..0, cache.deferred.drain(..));
        if !batch.events.is_empty() {
            let entries = self.atlan.record(&self.conversation, self.run(), batch).await?;
            cache.stored.iter_mut().for_each(|run| entries.iter().for_each(|entry| run.apply(entry)));
        }
        Ok(())
    }
}
