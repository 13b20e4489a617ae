//! What a request means. It points into the request, and holds none of its words.

use std::ops::Range;

use serde::{Deserialize, Serialize, de::IntoDeserializer};

use crate::Intent;

/// The part of a request that asks for one call.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    pub at: Range<usize>,
    pub flags: Vec<Flag>,
    pub reading: Reading,
    /// The next likeliest readings, best first.
    pub others: Vec<Reading>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    pub intent: Intent,
    /// How likely the intent is, from 0 to 1.
    pub share: f32,
    /// From 0 to 1. It falls with each word whose tag is in doubt, and with doubt about where the step ends.
    pub fit: f32,
    pub marks: Vec<Mark>,
}

/// The words of one argument.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    pub tag: Tag,
    pub source: Source,
    pub at: Range<usize>,
}

/// `examples/README.md` says what each marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tag {
    Text,
    Body,
    Item,
    List,
    Who,
    Place,
    Url,
    Page,
    NewText,
    NewList,
    // Times
    When,
    NewWhen,
    Duration,
    Anchor,
    Ends,
    Before,
    After,
    Later,
    Earlier,
    Longer,
    Shorter,
    Until,
    // Sums
    Expression,
    Amount,
    Plus,
    Minus,
    Times,
    Over,
    Percent,
    Off,
    Extra,
    Tenths,
    From,
    To,
    // Tests
    Above,
    Below,
    Claim,
    // No words have these; they fill arguments only.
    Scope,
    File,
    /// Words that the network left unmarked, and that are kept after an item's text.
    Detail,
}

/// Where an argument's value is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    #[serde(rename = "")]
    Words,
    #[serde(rename = "*")]
    Earlier,
    #[serde(rename = "@saved")]
    Saved,
    #[serde(rename = "@clip")]
    Clipboard,
    #[serde(rename = "@file")]
    File,
    #[serde(rename = "@write")]
    Writer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flag {
    All,
    Following,
    Same,
    First,
    Second,
    Third,
    Last,
    Yes,
    No,
    High,
    Low,
    Rain,
    Snow,
    Sun,
    Wind,
    Any,
}

/// The variant that the tables call so.
pub fn named<'a, T: Deserialize<'a>>(name: &str) -> Option<T> {
    T::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(name)).ok()
}

impl Step {
    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }

    pub fn marks(&self, tag: Tag) -> impl Iterator<Item = &Mark> {
        self.reading.marks.iter().filter(move |mark| mark.tag == tag)
    }

    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        [&self.reading].into_iter().chain(&self.others)
    }

    /// The same words, read another way.
    pub fn read_as(&self, reading: Reading) -> Self {
        Self { reading, others: Vec::new(), ..self.clone() }
    }
}
