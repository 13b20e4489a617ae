//! Trains the skill selector, and writes `crates/models/selector/weights.bin`.
//!
//! `cargo run --release -p atlan-eval --example train_selector -- requests-train.jsonl`

use std::path::Path;

use anyhow::{Context, Result};
use atlan_core::{registry::Registry, text::contains_words};
use atlan_models::selector::train::{Example, train};
use atlan_testkit::World;
use serde_json::Value;

const NONE: &str = "-";
/// Rows that no skill serves are half of the data, but far fewer of the requests that Atlan gets.
const UNMAPPED_WEIGHT: f32 = 0.3;
const OWN_WEIGHT: f32 = 2.0;

/// Labels that the data leaves unmapped although a skill serves them. This mapping is model-labelled.
const LABELS: [(&str, &[&str]); 13] = [
    ("alarm_query", &["reminder_list"]),
    ("alarm_remove", &["reminder_cancel"]),
    ("meeting_schedule", &["calendar_query"]),
    ("schedule_meeting", &["calendar_add", NONE]),
    ("qa_factoid", &["web_search", NONE]),
    ("qa_definition", &["web_search", NONE]),
    ("definition", &["web_search", NONE]),
    ("timezone", &["date_time", NONE]),
    ("distance", &["open_map", NONE]),
    ("transport_query", &["open_map", NONE]),
    ("general_quirky", &["web_search", "memory_save", "memory_search", "calendar_query", "weather", "date_time", NONE]),
    ("user_name", &["memory_search"]),
    ("change_user_name", &["memory_save"]),
];

#[tokio::main]
async fn main() -> Result<()> {
    let data = std::env::args().nth(1).context("Name the file of training requests.")?;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../models/selector");
    let world = World::open(|_| {}).await?;
    let registry = world.atlan.registry();
    let classes: Vec<&str> = [NONE].into_iter().chain(registry.iter().map(|skill| skill.spec.name)).collect();
    let example = |text: &str, skills: &[&str], weight| {
        let accepted: Vec<usize> =
            skills.iter().filter_map(|skill| classes.iter().position(|class| class == skill)).collect();
        (skills.is_empty() || !accepted.is_empty()).then(|| Example {
            text: text.into(),
            accepted: if skills.is_empty() { vec![0] } else { accepted },
            weight,
        })
    };

    let mut examples = Vec::new();
    for row in atlan_eval::rows(Path::new(&data))? {
        let (text, mapped) =
            (row["text"].as_str().unwrap_or_default(), LABELS.iter().find(|(label, _)| row["label"] == *label));
        examples.extend(match (names(&row), mapped) {
            (Some(skills), _) => example(text, &likeliest(text, skills, registry), 1.0),
            (None, Some((_, skills))) => {
                example(text, skills, if skills.contains(&NONE) { UNMAPPED_WEIGHT } else { 1.0 })
            }
            (None, None) => example(text, &[], UNMAPPED_WEIGHT),
        });
    }
    // The planner ranks each step alone, so a row of several steps teaches only that one of them will do.
    for row in atlan_eval::rows(&folder.join("examples.jsonl"))? {
        examples.extend(example(
            row["text"].as_str().unwrap_or_default(),
            &names(&row).unwrap_or_default(),
            OWN_WEIGHT,
        ));
    }
    for spec in registry.iter().map(|skill| &skill.spec) {
        examples.extend(spec.examples.iter().filter_map(|(text, _)| example(text, &[spec.name], OWN_WEIGHT)));
    }
    // People often explain before they ask, which the data's short commands never do.
    let asides: Vec<String> =
        examples.iter().filter(|example| example.accepted == [0]).map(|example| example.text.clone()).collect();
    let explained = examples
        .iter()
        .filter(|example| example.weight == OWN_WEIGHT && example.accepted != [0])
        .zip(asides.iter().step_by(3));
    let explained: Vec<Example> = explained
        .map(|(example, aside)| Example {
            text: format!("{aside}. {}", example.text),
            accepted: example.accepted.clone(),
            weight: UNMAPPED_WEIGHT,
        })
        .collect();
    examples.extend(explained);
    let weights = train(&classes, &examples);
    println!("{} examples, {} bytes of weights", examples.len(), weights.len());
    Ok(std::fs::write(folder.join("weights.bin"), weights)?)
}

fn names(row: &Value) -> Option<Vec<&str>> {
    Some(row["skills"].as_array()?.iter().filter_map(Value::as_str).collect())
}

/// The data accepts looking something up as a first step to changing it. Atlan should go straight to the change.
fn likeliest<'a>(text: &str, mut skills: Vec<&'a str>, registry: &Registry) -> Vec<&'a str> {
    let spec = |name: &str| registry.get(name).map(|skill| skill.spec);
    let changes = |name: &&str| spec(name).is_some_and(|spec| spec.effect.changes_something());
    if skills.first().is_some_and(changes) {
        skills.retain(changes);
    }
    let is_cued =
        |name: &&str| spec(name).is_some_and(|spec| spec.cues.split_whitespace().any(|cue| contains_words(text, cue)));
    if !skills.first().is_some_and(changes) {
        // Of skills that only read, the first is what the label means, unless the words ask for another.
        return skills.iter().copied().find(is_cued).or(skills.first().copied()).into_iter().collect();
    }
    if skills.iter().any(is_cued) {
        skills.retain(is_cued);
    }
    skills
}
