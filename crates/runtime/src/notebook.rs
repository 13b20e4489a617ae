//! What a driver keeps in memory from step to step, and its writes to the journal.

use std::sync::{Arc, atomic::Ordering};

use atlan_core::{
    context::History,
    event::{Entry, Event},
    run::Run,
};
use atlan_models::planner::Outline;
use atlan_store::Batch;

use crate::{Driver, Result};

#[derive(Default)]
pub(crate) struct Notebook {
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
    async fn notebook(&self) -> tokio::sync::MutexGuard<'_, Notebook> {
        let (mut notebook, revision) = (self.notebook.lock().await, self.atlan.items_revision.load(Ordering::Relaxed));
        // Forgetting an item rewrites the journal.
        if notebook.revision != revision {
            (notebook.revision, notebook.stored, notebook.history) = (revision, None, None);
        }
        notebook
    }

    /// The run as the journal will have it after the next write.
    pub(crate) async fn current(&self) -> Result<Run> {
        let mut notebook = self.notebook().await;
        let mut run = match &notebook.stored {
            Some(run) => run.clone(),
            None => notebook.stored.insert(self.atlan.load(self.run()).await?).clone(),
        };
        let at = self.atlan.parts.clock.now().timestamp();
        for event in notebook.deferred.iter().cloned() {
            run.apply(&Entry { event, run: run.id.clone(), seq: 0, conversation: run.conversation.clone(), at });
        }
        Ok(run)
    }

    pub(crate) async fn history(&self, run: &Run) -> Result<Arc<History>> {
        let mut notebook = self.notebook().await;
        Ok(match &notebook.history {
            Some(history) => history.clone(),
            None => notebook.history.insert(Arc::new(self.atlan.history(run).await?)).clone(),
        })
    }

    pub(crate) async fn outline(&self, run: &Run) -> Outline {
        let mut notebook = self.notebook().await;
        match &notebook.outline {
            Some((request, outline)) if *request == run.request => *outline,
            _ => notebook.outline.insert((run.request.clone(), self.atlan.outline(run))).1,
        }
    }

    /// Each write waits for the disk, so events that a crash may take without harm share the next one.
    pub(crate) async fn defer(&self, events: Vec<Event>) {
        self.notebook().await.deferred.extend(events);
    }

    pub(crate) async fn write_deferred(&self) -> Result<()> {
        self.record(Batch::default()).await
    }

    /// Writes the deferred events and the batch, all or none.
    pub(crate) async fn record(&self, batch: impl Into<Batch>) -> Result<()> {
        let (mut notebook, mut batch) = (self.notebook().await, batch.into());
        batch.events.splice(..0, notebook.deferred.drain(..));
        if !batch.events.is_empty() {
            let entries = self.atlan.record(&self.conversation, self.run(), batch).await?;
            notebook.stored.iter_mut().for_each(|run| entries.iter().for_each(|entry| run.apply(entry)));
        }
        Ok(())
    }
}
