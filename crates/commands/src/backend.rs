//! The runtime behind the commands: opening it, replacing it after a recovery, and closing it.

use std::sync::{Arc, atomic::AtomicBool};

use async_trait::async_trait;
use atlan_core::text::message::{Message, worded};
use atlan_runtime::{Atlan, Parts, RecoveryOffer};
use tokio::{
    sync::{Mutex, Notify, OnceCell},
    task::JoinHandle,
};

use crate::{Reply, Updates};

/// The program that the runtime is in.
#[async_trait]
pub trait Host: Send + Sync {
    async fn parts(&self) -> Reply<Parts>;

    /// Starts passing on the system's signals. It is called when the runtime first opens.
    async fn follow_system(&self) -> Reply {
        Ok(())
    }
}

pub struct Backend {
    host: Box<dyn Host>,
    opened: Mutex<Option<Opened>>,
    follows_system: OnceCell<()>,
    pub updates: Arc<Updates>,
    pub(crate) pause_download: Notify,
    pub(crate) cancel_connecting: Notify,
    pub(crate) stop_recording: Arc<AtomicBool>,
}

struct Opened {
    atlan: Atlan,
    watcher: JoinHandle<()>,
}

impl Opened {
    fn watching(atlan: Atlan, updates: Arc<Updates>) -> Self {
        let watched = atlan.clone();
        let watcher = tokio::spawn(async move {
            let report = |fired: atlan_runtime::Result<_>| drop(fired.inspect_err(|error| tracing::warn!("{error}")));
            drop(tokio::join!(
                watched.watch(report),
                watched.extensions().refresh_servers(),
                updates.follow_items(&watched)
            ));
        });
        Self { atlan, watcher }
    }

    async fn close(self) {
        self.watcher.abort();
        self.atlan.close().await;
    }
}

impl Backend {
    pub fn new(host: impl Host + 'static) -> Self {
        Self {
            host: Box::new(host),
            opened: Default::default(),
            follows_system: OnceCell::new(),
            updates: Arc::default(),
            pause_download: Notify::new(),
            cancel_connecting: Notify::new(),
            stop_recording: Arc::default(),
        }
    }

    /// Opened at first use, so that a locked or damaged database is a message in the window, and is tried again.
    pub async fn atlan(&self) -> Reply<Atlan> {
        let mut opened = self.opened.lock().await;
        if let Some(opened) = &*opened {
            return Ok(opened.atlan.clone());
        }
        let atlan = Atlan::open(self.parts().await?).await?;
        atlan.runs().show_guesses();
        atlan.library().discard_staged(None)?;
        self.follows_system.get_or_try_init(|| self.host.follow_system()).await?;
        *opened = Some(Opened::watching(atlan.clone(), self.updates.clone()));
        Ok(atlan)
    }

    /// The runtime, if it has work in hand.
    pub fn at_work(&self) -> Option<Atlan> {
        Some(self.opened.try_lock().ok()?.as_ref()?.atlan.clone()).filter(Atlan::is_at_work)
    }

    pub(crate) async fn recovery_offer(&self) -> Reply<Option<RecoveryOffer>> {
        Ok(self.parts().await?.recovery_offer().await?)
    }

    /// Returns the report. The next command opens the recovered database.
    pub(crate) async fn recover(&self) -> Reply<Message> {
        let mut opened = self.opened.lock().await;
        if let Some(old) = opened.take() {
            old.close().await;
        }
        let (atlan, report) = Atlan::recover(self.parts().await?).await?;
        atlan.close().await;
        Ok(worded(report))
    }

    pub async fn close(&self) {
        if let Some(opened) = self.opened.lock().await.take() {
            opened.close().await;
        }
    }

    async fn parts(&self) -> Reply<Parts> {
        let (parts, updates) = (self.host.parts().await?, self.updates.clone());
        Ok(Parts { listener: Arc::new(move |update| updates.send(update)), ..parts })
    }
}
