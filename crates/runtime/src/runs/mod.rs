//! The methods of [`crate::Runs`].

pub(crate) mod attachments;
pub(crate) mod call_edits;
pub(crate) mod calls;
pub(crate) mod consent;
pub(crate) mod deciding;
pub(crate) mod driver;
pub(crate) mod history;
pub(crate) mod markdown;
pub(crate) mod offer;
pub(crate) mod overview;
pub(crate) mod proposals;
pub(crate) mod publisher;
pub(crate) mod requests;
pub(crate) mod result_pages;
pub(crate) mod routines;
pub(crate) mod run_cache;
pub(crate) mod screen_work;
pub(crate) mod taps;
pub(crate) mod undo;
pub(crate) mod undo_skill;

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Mutex, atomic::AtomicBool},
};

use tokio::sync::{Notify, broadcast};
use tokio_util::sync::CancellationToken;

pub(crate) struct State {
    /// The way to stop each run that this process drives.
    stops: Mutex<HashMap<String, CancellationToken>>,
    /// Told of every new request, which work in the background gives way to.
    requested: Notify,
    /// Names each run whose remote model the user will not wait for.
    given_up: broadcast::Sender<String>,
    /// The words of the routine that this process started last, and when.
    last_routine: Mutex<Option<(String, jiff::Timestamp)>>,
    /// What other apps have shared, until the message box takes it.
    pub shared: Mutex<Vec<crate::Upload>>,
    /// The runs that this process drives on another app's screen.
    on_screen: Mutex<BTreeSet<String>>,
    /// Someone is there to look at a change that rests on a guess.
    is_attended: AtomicBool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            stops: Mutex::default(),
            requested: Notify::new(),
            given_up: broadcast::Sender::new(8),
            last_routine: Mutex::default(),
            shared: Mutex::default(),
            on_screen: Mutex::default(),
            is_attended: AtomicBool::new(false),
        }
    }
}
