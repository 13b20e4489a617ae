//! Scores Atlan on a file of JSON Lines. A row's fields say what kind it is.

mod changes;
pub mod functions;
mod report;
mod requests;
mod setup;
mod state;
mod tasks;
mod times;

use std::{path::Path, time::Instant};

use anyhow::{Context, Result, anyhow, bail};
use atlan_runtime::{Atlan, Parts};
use serde_json::{Value, from_value};

pub use crate::report::{Report, Scored};

fn text_of(file: &Path) -> Result<String> {
    let text = std::fs::read_to_string(file)
        .map_err(|error| anyhow!("{} cannot be read ({error}); name a UTF-8 file of JSON.", file.display()))?;
    Ok(text.trim_start_matches('\u{feff}').into())
}

pub fn rows(file: &Path) -> Result<Vec<Value>> {
    let text = text_of(file)?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines
        .map(|(number, line)| {
            serde_json::from_str(line)
                .with_context(|| format!("Line {number} of {} is not JSON; correct it.", file.display()))
        })
        .collect()
}

/// Uses the models and settings of `atlan`, and changes none of its data. `parts` are the ones that it was opened with.
pub async fn score(
    atlan: &Atlan,
    parts: &Parts,
    file: &Path,
    limit: Option<usize>,
    show: impl Fn(&Scored),
) -> Result<Report> {
    let rows =
        rows(file)?.into_iter().filter(|row| row.get("skills") != Some(&Value::Null)).take(limit.unwrap_or(usize::MAX));
    let (mut report, mut worlds) = (Report::default(), setup::Worlds::of(file));
    for (number, row) in (1..).zip(rows) {
        let misshapen =
            |error| anyhow!("Row {number} lacks something ({error}); docs/benchmarks.md gives the formats.");
        let (started, id) = (Instant::now(), row["id"].as_str().map_or_else(|| number.to_string(), Into::into));
        let mut scored = match ["skills", "accept", "function", "turns"].map(|field| row.get(field).is_some()) {
            [true, ..] => requests::score(atlan, from_value(row).map_err(misshapen)?).await?,
            [_, true, ..] => times::score(from_value(row).map_err(misshapen)?)?,
            [_, _, true, _] => functions::score(atlan, from_value(row).map_err(misshapen)?).await?,
            [.., true] => tasks::score(atlan, parts, from_value(row).map_err(misshapen)?, &mut worlds)
                .await
                .map_err(|error| anyhow!("Task {id}: {error:#}"))?,
            _ => {
                bail!("Row {number} is no request, time, function call or task; docs/benchmarks.md gives the formats.")
            }
        };
        (scored.id, scored.milliseconds) = (id, started.elapsed().as_secs_f64() * 1000.0);
        show(&scored);
        report.add(&scored);
    }
    Ok(report)
}
