//! The way from the runtime to the page.

use std::sync::{Mutex, MutexGuard, PoisonError};

use atlan_runtime::Update;

#[derive(Default)]
pub struct Updates(Mutex<State>);

#[derive(Default)]
struct State {
    subscriber: Option<Box<dyn Fn(Update) + Send>>,
    /// What the app was started with, before there was a page.
    early: Vec<Update>,
}

impl Updates {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A page that misses an entry catches up from the journal.
    pub(crate) fn send(&self, update: Update) {
        let State { subscriber, early } = &mut *self.state();
        match subscriber {
            Some(subscriber) => subscriber(update),
            None if matches!(update, Update::Compose { .. } | Update::Open { .. }) => early.push(update),
            None => {}
        }
    }

    /// It takes the place of any earlier subscriber.
    pub fn subscribe(&self, subscriber: impl Fn(Update) + Send + 'static) {
        let mut state = self.state();
        state.early.drain(..).for_each(&subscriber);
        state.subscriber = Some(Box::new(subscriber));
    }

    pub fn unsubscribe(&self) {
        self.state().subscriber = None;
    }
}
