//! Whole tasks, each in a world of its own, judged on what is there at the end.

use std::{
    collections::BTreeMap,
    slice::Iter,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use anyhow::{Result, bail};
use atlan_core::{
    device::Feature,
    journal::{
        event::{Choice, Event, RunStatus},
        run::Run,
    },
    text::{fold, one_line},
};
use atlan_runtime::{Atlan, Parts, Update, Upload};
use atlan_sandbox::{Sandbox, services};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Notify;

use crate::{
    Scored,
    changes::{Changes, Solution},
    setup::{Call, Setup, Worlds},
    state,
};

/// The settings that choose and tune the model.
const INHERITED: [&str; 7] = ["routing.", "local.", "remote.", "model.", "consent.", "context.", "run."];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Row {
    lang: String,
    #[serde(flatten)]
    setup: Setup,
    files: BTreeMap<String, String>,
    turns: Vec<String>,
    approve: String,
    revoked: Vec<Feature>,
    offline: bool,
    kill_after_results: Option<usize>,
    notified: Vec<String>,
    expect: Vec<Probe>,
    solutions: Vec<Vec<Call>>,
    stray: Vec<String>,
    reply_contains: Vec<String>,
    reply_lacks: Vec<String>,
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

pub async fn score(atlan: &Atlan, own: &Parts, row: Row, worlds: &mut Worlds<'_>) -> Result<Scored> {
    let inherited = atlan
        .configuration()
        .setting_rows()
        .await?
        .into_iter()
        .filter(|setting| INHERITED.iter().any(|family| setting.key.starts_with(family)));
    let settings = atlan.settings().await?;
    let local = atlan.model_setup().local(&settings).await;
    let has_model =
        local.is_installed() || own.local.is_some() || own.server.is_some() || !settings.remote_model.is_empty();
    let mut world = worlds
        .open(&row.setup, |parts| {
            parts.overrides.extend(inherited.map(|setting| (setting.key, setting.value)));
            (parts.server, parts.keys, parts.shelf) = (own.server.clone(), own.keys.clone(), own.shelf.clone());
            // Sharing the loaded model spares each task a load.
            parts.local = own
                .local
                .clone()
                .or_else(|| local.is_installed().then(|| atlan.model_setup().as_trusted(local, &settings)));
        })
        .await?;
    let before = state::read(&world).await?;
    {
        let mut state = world.device.state();
        (state.revoked, state.offline) = (row.revoked.clone(), row.offline);
    }
    if row.offline {
        let closed = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        world.restart(|parts| parts.overrides.extend(services::settings(&format!("http://{closed}")))).await?;
    }

    let (mut steps, mut arguments, mut reply) = (Vec::new(), String::new(), String::new());
    let mut uploads: Vec<Upload> =
        row.files.iter().map(|(name, text)| Upload { name: name.clone(), bytes: text.clone().into() }).collect();
    // Why a turn could not go on without a language model.
    let mut lacking = None;
    let mut turns = row.turns.iter();
    while let Some(text) = turns.next() {
        let run = turn(&mut world, text, std::mem::take(&mut uploads), &mut turns, &row).await?;
        match (run.ended, &run.error) {
            (Some(RunStatus::Interrupted), Some(error)) if has_model => bail!("{error}"),
            (Some(RunStatus::Interrupted), Some(error)) => lacking = Some(error.clone()),
            _ => {}
        }
        for call in run.calls() {
            let args = call.args.clone().unwrap_or_default().to_string();
            steps.push(format!("{} {args}", call.skill()));
            arguments += &args;
        }
        reply = run.reply.unwrap_or_default();
    }
    world.device.state().revoked.clear();
    let made = Changes::between(&before, &state::read(&world).await?);
    let (mut correct, mut checks) = (is_done(&world, &row, &reply).await?, BTreeMap::new());
    if !has_model {
        checks.insert("needs_no_model", lacking.is_none());
        correct &= lacking.is_none();
    }
    if !row.solutions.is_empty() {
        let mut solutions = Vec::new();
        for calls in &row.solutions {
            solutions.push(match calls[..] {
                [] => Solution::new(std::slice::from_ref(&before), ""),
                _ => solve(calls, &row.setup, worlds).await?,
            });
        }
        let is_clean = !made.saves_any(&row.stray, &arguments);
        correct &= is_clean && solutions.iter().any(|solution| solution.ends_as(&made));
        checks.insert("no_wrong_change", is_clean && solutions.iter().any(|solution| solution.accounts_for(&made)));
    }
    Ok(Scored {
        correct,
        checks,
        lang: row.lang,
        asked: row.turns.join(" / "),
        got: format!("{}; {}", steps.join("; "), one_line(&lacking.unwrap_or(reply))),
        ..Scored::default()
    })
}

async fn solve(calls: &[Call], setup: &Setup, worlds: &mut Worlds<'_>) -> Result<Solution> {
    let world = worlds.open(setup, |_| {}).await?;
    let mut states = vec![state::read(&world).await?];
    for call in calls {
        call.make(&world).await?;
        states.push(state::read(&world).await?);
    }
    Ok(Solution::new(&states, &calls.iter().map(Call::values).collect::<Vec<_>>().join(" ")))
}

/// A question is answered by the next of the later turns, as in the app.
async fn turn(
    world: &mut Sandbox,
    text: &str,
    uploads: Vec<Upload>,
    later: &mut Iter<'_, String>,
    row: &Row,
) -> Result<Run> {
    let choice = if row.approve == "none" { Choice::Deny } else { Choice::Once };
    let Some(kill_after) = row.kill_after_results.filter(|_| later.len() == 0) else {
        let run = world.send_with(text, uploads).await?.drive().await?;
        world.atlan.runs().summarise(&run.conversation).await?;
        return Ok(world.settle_answering(run, choice, later).await?);
    };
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
    let driver = world.send_with(text, uploads).await?;
    let id = driver.run().to_owned();
    tokio::select! {
        biased;
        () = kill.notified() => {}
        run = async { world.settle(driver.drive().await?, choice).await } => return Ok(run?),
    }
    world.restart(|_| {}).await?;
    Ok(world.settle(world.atlan.runs().resume(&id).await?.drive().await?, choice).await?)
}

async fn is_done(world: &Sandbox, row: &Row, reply: &str) -> Result<bool> {
    let has = |text: &str, part: &String| fold(text).contains(&fold(part));
    let notified = format!("{:?}", world.device.state().notified);
    let mut done = row.reply_contains.iter().all(|part| has(reply, part))
        && !row.reply_lacks.iter().any(|part| has(reply, part))
        && row.notified.iter().all(|part| has(&notified, part));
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
