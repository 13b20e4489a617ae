//! The things that Atlan keeps for the user. Skills read them, and hand back changes for the driver to commit.

pub mod facts;
pub mod handles;
mod item;
pub mod lists;
pub mod order;
pub mod recall;
pub mod restating;
pub mod schedule;

use async_trait::async_trait;
use jiff::ZonedDateTime;

pub use self::item::{Change, Item, Kind};
use crate::{
    items::recall::{Recalled, Search},
    say,
};

#[derive(Debug, Clone, Copy)]
pub enum Filter<'a> {
    All,
    Topic(&'a str),
    /// Items that hold every one of these words.
    AllWords(&'a str),
    /// Items that hold any keyword of this text, best first.
    AnyKeyword(&'a str),
}

#[derive(Debug, Clone, Default)]
pub struct Found {
    pub items: Vec<Item>,
    /// How many match in all.
    pub total: usize,
}

#[async_trait]
pub trait Items: Send + Sync {
    /// Items that are not done: those due soonest first, otherwise the newest.
    async fn find(&self, kind: Kind, filter: Filter<'_>, limit: usize) -> Result<Found, String>;

    /// Done or not, in any order.
    async fn with_ids(&self, _ids: &[String]) -> Result<Vec<Item>, String> {
        Ok(Vec::new())
    }

    /// The items, done or not, that have this [handle](crate::items::handles).
    async fn with_handle(&self, _handle: &str) -> Result<Vec<Item>, String> {
        Ok(Vec::new())
    }

    /// The reminders, alarms and timers that are done, and were due since then.
    async fn done_since(&self, _time: &ZonedDateTime) -> Result<Vec<Item>, String> {
        Ok(Vec::new())
    }

    async fn recall(&self, _search: &Search<'_>) -> Result<Recalled, String> {
        Err(say!("recall-unsupported"))
    }
}
