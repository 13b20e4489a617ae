//! One row's outcome, and the totals.

use std::{collections::BTreeMap, fmt};

use atlan_core::journal::event::Tier;
use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub struct Scored {
    pub id: String,
    pub lang: String,
    #[serde(rename = "right")]
    pub correct: bool,
    pub asked: String,
    pub got: String,
    pub tier: Option<Tier>,
    /// The further checks that apply to this row, and whether each holds.
    pub checks: BTreeMap<&'static str, bool>,
    pub milliseconds: f64,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub total: usize,
    pub correct: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub all: Tally,
    pub by_lang: BTreeMap<String, Tally>,
    pub checks: BTreeMap<&'static str, Tally>,
    pub seconds: f64,
    pub slowest_instant_milliseconds: Option<f64>,
}

impl Tally {
    fn add(&mut self, correct: bool) {
        self.total += 1;
        self.correct += usize::from(correct);
    }
}

impl Report {
    pub fn add(&mut self, row: &Scored) {
        self.all.add(row.correct);
        self.by_lang.entry(row.lang.clone()).or_default().add(row.correct);
        row.checks.iter().for_each(|(check, holds)| self.checks.entry(check).or_default().add(*holds));
        self.seconds += row.milliseconds / 1000.0;
        if row.tier == Some(Tier::Instant) {
            self.slowest_instant_milliseconds =
                Some(self.slowest_instant_milliseconds.unwrap_or_default().max(row.milliseconds));
        }
    }
}

impl fmt::Display for Scored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}: {} → {}", if self.correct { "✓" } else { "✗" }, self.id, self.asked, self.got)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} ({:.1}%)", self.correct, self.total, 100.0 * self.correct as f64 / self.total.max(1) as f64)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\nRight: {}, in {:.1} s", self.all, self.seconds)?;
        let parts = self
            .by_lang
            .iter()
            .map(|(lang, tally)| (lang.as_str(), tally))
            .chain(self.checks.iter().map(|(check, tally)| (*check, tally)));
        parts.into_iter().try_for_each(|(name, tally)| write!(f, "\n  {}: {tally}", name.replace('_', " ")))?;
        self.slowest_instant_milliseconds.map_or(Ok(()), |time| write!(f, "\n  slowest instant decision: {time:.1} ms"))
    }
}
