//! Scores the resolver on a file of time phrases: `cargo run -p atlan-when --example score_times -- FILE`.

use std::{collections::BTreeMap, error::Error};

use atlan_when::{Lean, resolve};
use jiff::{civil::DateTime, tz::TimeZone};
use serde::Deserialize;

#[derive(Deserialize)]
struct Row {
    lang: String,
    when: String,
    now: DateTime,
    kind: String,
    accept: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut counts: BTreeMap<(String, &str), usize> = BTreeMap::new();
    for line in std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file")?)?.lines() {
        let row: Row = serde_json::from_str(line)?;
        let format = match row.kind.as_str() { "date" => "%F", "time" => "%T", _ => "%F %T" };
        let found = resolve(&row.when, &row.now.to_zoned_datetime(TimeZone::UTC)?, Lean::Future).map(|m| m.start.strftime(format).to_string());
        let outcome = match &found { Ok(found) if row.accept.contains(found) => "right", Ok(_) => "wrong", Err(_) => "refused" };
        if outcome != "right" {
            println!("{outcome}: {} -> {:?}, not {:?}", row.when, found.ok(), row.accept);
        }
        *counts.entry((row.lang, outcome)).or_default() += 1;
    }
    println!("{counts:?}");
    Ok(())
}
