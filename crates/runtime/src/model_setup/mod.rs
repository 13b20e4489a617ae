//! The methods of [`crate::ModelSetup`].

pub(crate) mod connecting;
pub(crate) mod dictation;
pub(crate) mod downloads;
pub(crate) mod local_models;
pub(crate) mod trust;

use atlan_models::local::Worker;

pub(crate) struct State {
    worker: Worker,
}

impl Default for State {
    fn default() -> Self {
        Self { worker: Worker::start() }
    }
}
