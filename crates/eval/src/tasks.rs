//! Whole tasks, each in a world of its own, judged on what is there at the end.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use anyhow::{Result, bail, ensure};
use atlan_core::{
    device::Feature,
    event::{Choice, Event, RunStatus},
    run::Run,
    text::{fold, one_line},
};
use atlan_runtime::{Atlan, Parts, Update};
use atlan_testkit::{World, services};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Notify;

use crate::Scored;

/// The settings that choose and tune the model.
const INHERITED: [&str; 7] = ["routing.", "local.", "remote.", "model.", "consent.", "context.", "run."];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Row {
    lang: String,
    setup: Vec<Probe>,
    clipboard: String,
    turns: Vec<String>,
    approve: String,
    revoked: Vec<Feature>,
    offline: bool,
    kill_after_results: Option<usize>,
    notified: Vec<String>,
    expect: Vec<Probe>,
    reply_contains: Vec<String>,
}

/// A direct call, and what its result has to hold.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Probe {
    skill: String,
    args: Value,
    contains: Vec<String>,
    lacks: Vec<String>,
    count: Option<Count>,
}

#[derive(Deserialize)]
struct Count {
    text: String,
    times: usize,
}

pub async fn score(atlan: &Atlan, own: &Parts, row: Row) -> Result<Scored> {
    let inherited = atlan
        .setting_rows()
        .await?
        .into_iter()
        .filter(|setting| INHERITED.iter().any(|family| setting.key.starts_with(family)));
    let local = atlan.local(&atlan.settings().await?).await;
    let mut world = World::open(|parts| {
        parts.overrides.extend(inherited.map(|setting| (setting.key, setting.value)));
        (parts.server, parts.keys, parts.shelf) = (own.server.clone(), own.keys.clone(), own.shelf.clone());
        // Sharing the loaded model spares each task a load.
        parts.local = own.local.clone().or_else(|| local.is_installed().then(|| Arc::new(local) as _));
    })
    .await?;
    for Probe { skill, args, .. } in &row.setup {
        let result = world.call(skill, args.clone()).await?;
        ensure!(result.is_ok(), "A task's setup failed at {skill}: {}", result.text);
    }
    {
        let mut state = world.device.state();
        (state.clipboard, state.revoked, state.offline) = (row.clipboard.clone(), row.revoked.clone(), row.offline);
    }
    if row.offline {
        let closed = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        world.restart(|parts| parts.overrides.extend(services::settings(&format!("http://{closed}")))).await?;
    }

    let (mut steps, mut reply) = (Vec::new(), String::new());
    for (index, text) in row.turns.iter().enumerate() {
        let run = turn(&mut world, text, &row, row.kill_after_results.filter(|_| index + 1 == row.turns.len())).await?;
        if let (Some(RunStatus::Interrupted), Some(error)) = (run.ended, &run.error) {
            bail!("{error}");
        }
        steps.extend(run.calls().map(|call| format!("{} {}", call.skill(), call.args.clone().unwrap_or_default())));
        reply = run.reply.unwrap_or_default();
    }
    world.device.state().revoked.clear();
    let correct = is_done(&world, &row, &reply).await?;
    Ok(Scored {
        correct,
        lang: row.lang,
        asked: row.turns.join(" / "),
        got: format!("{}; {}", steps.join("; "), one_line(&reply)),
        ..Scored::default()
    })
}

async fn turn(world: &mut World, text: &str, row: &Row, kill_after: Option<usize>) -> Result<Run> {
    let choice = if row.approve == "none" { Choice::Deny } else { Choice::Once };
    let Some(kill_after) = kill_after else { return Ok(world.settle(world.ask(text).await?, choice).await?) };
    let (kill, results) = (Arc::new(Notify::new()), AtomicUsize::new(1));
    let killer = kill.clone();
    let count = move |update| {
        if matches!(update, Update::Entry { entry } if matches!(entry.event, Event::ToolResult(_)))
            && results.fetch_add(1, Ordering::Relaxed) == kill_after
        {
            killer.notify_one();
        }
    };
    world.restart(|parts| parts.listener = Arc::new(count)).await?;
    let driver = world.send(text).await?;
    let id = driver.run().to_owned();
    tokio::select! {
        biased;
        () = kill.notified() => {}
        run = async { world.settle(driver.drive().await?, choice).await } => return Ok(run?),
    }
    world.restart(|_| {}).await?;
    Ok(world.settle(world.atlan.resume(&id).await?.drive().await?, choice).await?)
}

async fn is_done(world: &World, row: &Row, reply: &str) -> Result<bool> {
    let has = |text: &str, part: &String| fold(text).contains(&fold(part));
    let notified = format!("{:?}", world.device.state().notified);
    let mut done =
        row.reply_contains.iter().all(|part| has(reply, part)) && row.notified.iter().all(|part| has(&notified, part));
    for probe in &row.expect {
        let result = world.call(&probe.skill, probe.args.clone()).await?;
        let (data, all) = (result.data.to_string(), format!("{} {}", result.text, result.data));
        done &= result.is_ok()
            && probe.contains.iter().all(|part| has(&all, part))
            && !probe.lacks.iter().any(|part| has(&data, part));
        done &= probe
            .count
            .as_ref()
            .is_none_or(|count| fold(&result.text).matches(&fold(&count.text)).count() == count.times);
    }
    Ok(done)
}
