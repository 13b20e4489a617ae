//! The runtime behind the window, and the channel to it.

use std::sync::{Arc, Mutex, PoisonError, atomic::AtomicBool};

use atlan_runtime::{Atlan, Parts, RecoveryOffer, Update};
use tauri::{
    AppHandle,
    async_runtime::{self, JoinHandle},
    ipc::Channel,
};
use tokio::sync::{Notify, OnceCell};

use crate::{commands::Reply, platform};

pub struct Backend {
    app: AppHandle,
    opened: tokio::sync::Mutex<Option<Opened>>,
    follows_system: OnceCell<()>,
    pub subscriber: Arc<Subscriber>,
    pub pause: Notify,
    /// Ends the recording in hand.
    pub hush: Arc<AtomicBool>,
}

struct Opened {
    atlan: Atlan,
    watcher: JoinHandle<()>,
}

impl Opened {
    fn watching(atlan: Atlan) -> Self {
        let watched = atlan.clone();
        let watcher = async_runtime::spawn(async move {
            let report = |fired: atlan_runtime::Result<_>| drop(fired.inspect_err(|error| tracing::warn!("{error}")));
            drop(tokio::join!(watched.watch(report), watched.refresh_servers()));
        });
        Self { atlan, watcher }
    }

    async fn close(self) {
        self.watcher.abort();
        self.atlan.close().await;
    }
}

#[derive(Default)]
pub struct Subscriber(Mutex<(Option<Channel<Update>>, Vec<Update>)>);

impl Subscriber {
    /// A page that misses an entry catches up from the journal. What the app was started with is kept for it.
    pub fn send(&self, update: Update) {
        match &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            (Some(channel), _) => drop(channel.send(update)),
            (None, early) if matches!(update, Update::Compose { .. } | Update::Open { .. }) => early.push(update),
            (None, _) => {}
        }
    }

    #[cfg(target_os = "android")]
    pub fn clear(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).0 = None;
    }

    pub fn replace(&self, channel: Channel<Update>) {
        let (current, early) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        early.drain(..).for_each(|update| drop(channel.send(update)));
        *current = Some(channel);
    }
}

impl Backend {
    pub fn new(app: AppHandle) -> Self {
        Self {
            app,
            opened: Default::default(),
            follows_system: OnceCell::new(),
            subscriber: Arc::default(),
            pause: Notify::new(),
            hush: Arc::default(),
        }
    }

    /// Opened at first use, so that a locked or damaged database is a message in the window, and is tried again.
    pub async fn atlan(&self) -> Reply<Atlan> {
        let mut opened = self.opened.lock().await;
        if let Some(opened) = &*opened {
            return Ok(opened.atlan.clone());
        }
        let atlan = Atlan::open(self.parts().await?).await?;
        atlan.discard_staged(None)?;
        self.follows_system.get_or_try_init(|| platform::follow(&self.app)).await?;
        *opened = Some(Opened::watching(atlan.clone()));
        Ok(atlan)
    }

    #[cfg(target_os = "android")]
    pub fn at_work(&self) -> Option<Atlan> {
        Some(self.opened.try_lock().ok()?.as_ref()?.atlan.clone()).filter(Atlan::is_at_work)
    }

    pub async fn recovery_offer(&self) -> Reply<Option<RecoveryOffer>> {
        Ok(self.parts().await?.recovery_offer().await?)
    }

    /// Returns the report. The next command opens the recovered database.
    pub async fn recover(&self) -> Reply<String> {
        let mut opened = self.opened.lock().await;
        if let Some(old) = opened.take() {
            old.close().await;
        }
        let (atlan, report) = Atlan::recover(self.parts().await?).await?;
        atlan.close().await;
        Ok(report.to_string())
    }

    #[cfg(desktop)]
    pub async fn close(&self) {
        if let Some(opened) = self.opened.lock().await.take() {
            opened.close().await;
        }
    }

    async fn parts(&self) -> Reply<Parts> {
        let (parts, subscriber) = (platform::parts(&self.app).await?, self.subscriber.clone());
        Ok(Parts { listener: Arc::new(move |update| subscriber.send(update)), ..parts })
    }
}
