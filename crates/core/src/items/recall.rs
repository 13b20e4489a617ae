//! A search by meaning, as skills ask for it.

use std::time::Duration;

use super::item::{Item, Kind};

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Search<'a> {
    pub query: &'a str,
    /// The open items of these kinds are searched.
    pub kinds: &'a [Kind],
    /// The texts of events, which the device keeps.
    pub events: &'a [String],
    /// How long may be spent on reading texts that no search has met before.
    pub patience: Duration,
}

impl<'a> Search<'a> {
    pub fn new(query: &'a str, kinds: &'a [Kind], patience: Duration) -> Self {
        Self { query, kinds, events: &[], patience }
    }
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Subject {
    Item(Box<Item>),
    /// The place in [`Search::events`].
    Event(usize),
}

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Recalled {
    /// Best first. A score is the likeness in meaning, from 0 to 1, plus a little for shared words and language.
    pub hits: Vec<(Subject, f32)>,
    /// How many texts there was no time to read, so that only their words were compared.
    pub unread: usize,
}
