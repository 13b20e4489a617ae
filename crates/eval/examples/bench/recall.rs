//! The search by meaning against the search by words, on the set in `tests/recall`.

use std::{
    collections::BTreeMap,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Error, Result};
use atlan_core::items::{Change, Filter, Item, Items, Kind};
use atlan_testkit::World;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::json;

const LARGE: usize = 20_000;

#[derive(Deserialize)]
struct Saved {
    id: String,
    kind: String,
    text: String,
}

#[derive(Deserialize)]
struct Query {
    query: String,
    id: String,
    across: bool,
}

fn read<T: DeserializeOwned>(name: &str) -> Result<Vec<T>> {
    let text = std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/recall/{name}.jsonl")),
    )?;
    Ok(text.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?)
}

fn added(id: String, kind: Kind, text: String) -> Change {
    let (topic, run) = Default::default();
    Change::add(Item { id, kind, text, topic, done: false, due: None, repeat: None, untrusted: false, run })
}

/// Each item as its own kind; the events go into the calendar.
async fn stocked(saved: &[Saved]) -> Result<World> {
    let world = World::open(|parts| _ = parts.overrides.insert("skills.recall".into(), "always".into())).await?;
    let (events, items): (Vec<&Saved>, Vec<&Saved>) = saved.iter().partition(|one| one.kind == "event");
    let item = |one: &Saved| Ok(added(one.id.clone(), serde_json::from_value(json!(one.kind))?, one.text.clone()));
    world.atlan.store().change_items(&items.into_iter().map(item).collect::<Result<Vec<_>>>()?).await?;
    let event = |(number, Saved { id, text, .. }): (usize, &Saved)| {
        let (month, day) = (2 + number % 10, 1 + number % 27);
        format!(
            "BEGIN:VEVENT\r\nUID:{id}\r\nSUMMARY:{}\r\nDTSTART:2027{month:02}{day:02}T090000Z\r\nEND:VEVENT\r\n",
            text.replace(',', "\\,")
        )
    };
    let file = world.parts.data_dir.join("events.ics");
    let events: String = events.into_iter().enumerate().map(event).collect();
    std::fs::write(&file, format!("BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{events}END:VCALENDAR\r\n"))?;
    world.atlan.library().import(&file).await?;
    Ok(world)
}

/// The texts that each query finds, best first.
async fn recalled(world: &World, queries: &[Query], size: usize) -> Result<Vec<Vec<String>>> {
    let start = Instant::now();
    world.atlan.store().prepare_recall(Duration::MAX).await?;
    world.call("recall", json!({ "query": "first" })).await?;
    println!("{size} items: reading the new ones took {:.0} s", start.elapsed().as_secs_f64());
    let (mut found, mut times) = (Vec::new(), Vec::new());
    for Query { query, .. } in queries {
        let start = Instant::now();
        let items = world.call("recall", json!({ "query": query })).await?.data["items"].take();
        times.push(start.elapsed().as_secs_f64() * 1000.0);
        found.push(
            items.as_array().into_iter().flatten().filter_map(|item| item["text"].as_str().map(Into::into)).collect(),
        );
    }
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "{size} items: a whole call takes {:.0} ms at the median, and {slowest:.0} ms at most",
        crate::median(times)
    );
    Ok(found)
}

/// The word search covers one kind at a time, so here every item is a memo.
async fn by_words(saved: &[Saved], queries: &[Query]) -> Result<Vec<Vec<String>>> {
    let (world, mut found) = (World::open(|_| {}).await?, Vec::new());
    let memos: Vec<Change> = saved.iter().map(|one| added(one.id.clone(), Kind::Memo, one.text.clone())).collect();
    world.atlan.store().change_items(&memos).await?;
    for Query { query, .. } in queries {
        let items = world.atlan.store().find(Kind::Memo, Filter::AnyKeyword(query), 5).await.map_err(Error::msg)?.items;
        found.push(items.into_iter().map(|item| item.text).collect());
    }
    Ok(found)
}

fn report(name: &str, saved: &[Saved], queries: &[Query], found: &[Vec<String>]) {
    let texts: BTreeMap<&String, &String> = saved.iter().map(|one| (&one.id, &one.text)).collect();
    let place = |(query, found): (&Query, &Vec<String>)| {
        (query.across, found.iter().position(|text| Some(&text) == texts.get(&query.id)))
    };
    let places: Vec<(bool, Option<usize>)> = queries.iter().zip(found).map(place).collect();
    let count = |holds: fn(&(bool, Option<usize>)) -> bool| places.iter().filter(|place| holds(place)).count();
    println!(
        "{name}: first for {} of {}; across languages {} of {}; among the first five {}",
        count(|(_, place)| *place == Some(0)),
        places.len(),
        count(|(across, place)| *across && *place == Some(0)),
        count(|(across, _)| *across),
        count(|(_, place)| place.is_some()),
    );
}

pub async fn run(set: &str, also_large: bool) -> Result<()> {
    let (saved, queries): (Vec<Saved>, Vec<Query>) = (read("measure-items")?, read(&format!("{set}-queries"))?);
    let world = stocked(&saved).await?;
    report("By meaning", &saved, &queries, &recalled(&world, &queries, saved.len()).await?);
    report("By words", &saved, &queries, &by_words(&saved, &queries).await?);
    if also_large {
        let copy = |(number, one): (usize, &Saved)| {
            added(format!("copy {number}"), Kind::Memo, format!("{} {number}", one.text))
        };
        let copies: Vec<Change> = (saved.len()..LARGE).zip(saved.iter().cycle()).map(copy).collect();
        world.atlan.store().change_items(&copies).await?;
        recalled(&world, &queries, LARGE).await?;
    }
    Ok(())
}
