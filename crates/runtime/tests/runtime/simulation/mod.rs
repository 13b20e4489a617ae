//! The real driver and database under crashes, lost networks, revoked permissions, time-outs and malformed output.
//!
//! `ATLAN_SIMULATED_RUNS` sets how many seeds are tried.

mod changes;
mod fate;

use std::{
    collections::BTreeSet,
    panic::{AssertUnwindSafe, resume_unwind},
};

use atlan_core::{
    items::{Filter, Items, Kind},
    journal::run::Call,
    skill::{Context, Output, Skill, SkillEffect, SkillResult, Spec},
};
use atlan_runtime::Update;
use futures_util::FutureExt;

use self::fate::{Crash, Fate, SWEEP};
use crate::prelude::*;

const MAX_TURNS: usize = 400;
/// Opening anew takes longer than a run. All that the driver holds is dropped at every crash.
const REOPEN_CHANCE: f32 = 0.03;

struct Simulation {
    world: World,
    fate: Arc<Fate>,
}

impl Simulation {
    async fn open(skills: fn(&mut atlan_core::gate::registry::Registry)) -> Self {
        let fate = Arc::<Fate>::default();
        let (listener, network) = (fate.clone(), fate.clone());
        let world = World::open(|parts| {
            parts.device = fate.clone();
            parts.local = Some(fate.clone());
            parts.skills = skills;
            parts.overrides.extend(
                [("run.skill_timeout", "0.05"), ("skills.notify", "always")]
                    .map(|(key, value)| (key.into(), value.into())),
            );
            parts.listener = Arc::new(move |update| {
                if let Update::Entry { entry } = update {
                    listener.on_entry(*entry);
                }
            });
        });
        let world = world.await.unwrap();
        let lost = |_: &wiremock::Request| std::io::Error::from(std::io::ErrorKind::ConnectionReset);
        Mock::given(move |_: &wiremock::Request| network.chance(0.3))
            .respond_with_err(lost)
            .mount(&world.services)
            .await;
        Self { world, fate }
    }

    /// What the user does next. Returns whether the run has ended.
    async fn turn(&self, conversation: &str) -> atlan_runtime::Result<bool> {
        let (atlan, id) = (&self.world.atlan, self.fate.state().shown.first().map(|entry| entry.run.clone()));
        let Some(id) = id else {
            return atlan.runs().send(conversation, "user", Vec::new()).await?.drive().await.map(|_| false);
        };
        let run = atlan.store().run(&id).await?.unwrap();
        let call = run.open_call().map_or("", Call::id);
        let driver = match run.phase() {
            Phase::Completed | Phase::Failed | Phase::Cancelled => return Ok(true),
            _ if self.fate.chance(0.01) => return atlan.runs().stop(&id).await.map(|_| false),
            Phase::AwaitingAnswer => atlan.runs().answer(&id, call, None).await?,
            // Told that it may have happened, this user does not ask for it again.
            Phase::AwaitingApproval if awaited(&run) == Some(Cause::UnknownOutcome) || self.fate.chance(0.1) => {
                atlan.runs().approve(&id, call, Choice::Deny).await?
            }
            Phase::AwaitingApproval => atlan.runs().approve(&id, call, Choice::Once).await?,
            _ => atlan.runs().resume(&id).await?,
        };
        driver.drive().await.map(|_| false)
    }

    /// Returns the number of crashes, or the invariant that broke.
    async fn run(&mut self, seed: u64) -> Result<usize, String> {
        self.fate.begin(seed);
        let conversation = seed.to_string();
        for _ in 0..MAX_TURNS {
            let outcome = tokio::select! {
                biased;
                () = self.fate.died.notified() => None,
                outcome = AssertUnwindSafe(self.turn(&conversation)).catch_unwind() => match outcome {
                    Err(panic) if !panic.is::<Crash>() => resume_unwind(panic),
                    outcome => outcome.ok(),
                },
            };
            match outcome.transpose().map_err(|error| error.to_string())? {
                Some(true) => return self.check().await.map(|()| self.fate.state().crashes),
                None if self.fate.chance(REOPEN_CHANCE) => self.world.restart(|_| {}).await.unwrap(),
                _ => {}
            }
        }
        Err("the run neither ends nor waits for the user".into())
    }

    async fn check(&self) -> Result<(), String> {
        let (store, (mut effects, shown)) = (self.world.atlan.store(), {
            let state = self.fate.state();
            (state.effects.clone(), state.shown.clone())
        });
        let (id, memos) = (&shown[0].run, store.find(Kind::Memo, Filter::All, 99).await?.items);
        effects.extend(memos.iter().map(|memo| memo.text.clone()));
        store
            .change_items(&memos.into_iter().map(atlan_core::items::Change::remove).collect::<Vec<_>>())
            .await
            .unwrap();
        let (entries, audit) = (store.entries_of(id).await.unwrap(), store.audit(99).await.unwrap());
        let run = Run::from_entries(&entries);
        let ensure = |holds: bool, invariant: &str| if holds { Ok(()) } else { Err(invariant.to_owned()) };
        let mark = |call: &Call| {
            call.args
                .as_ref()?
                .as_object()?
                .values()
                .filter_map(Value::as_str)
                .find(|text| text.starts_with("mark-"))
                .map(String::from)
        };

        ensure(effects.iter().collect::<BTreeSet<_>>().len() == effects.len(), "an action happened twice")?;
        ensure(shown.iter().all(|entry| entries.contains(entry)), "an event that was shown is lost")?;
        for call in run.all_calls().filter(|call| call.args.is_some()) {
            let is_done = call.result.as_ref().is_some_and(ToolResult::is_ok);
            ensure(
                !is_done || mark(call).is_none_or(|mark| effects.contains(&mark)),
                "an acknowledged action is lost",
            )?;
            let results = entries.iter().filter(
                |entry| matches!(entry.event.inner(), Event::ToolResult(result) if result.call_id == call.id()),
            );
            ensure(results.count() == 1, "a call has not exactly one result")?;
        }
        for effect in &effects {
            let is_cleared = |call: &Call| {
                let verdict = audit.iter().find(|row| row.run == *id && row.call_id == call.id() && row.allowed);
                verdict.is_some_and(|row| call.skill() != "message_draft" || row.cause == Cause::Approved)
            };
            ensure(
                run.all_calls().filter(|call| mark(call).as_ref() == Some(effect)).any(is_cleared),
                "an action has no verdict in the audit log",
            )?;
        }
        Ok(())
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn no_crash_breaks_an_invariant() {
    const LANES: u64 = 3;
    let runs = std::env::var("ATLAN_SIMULATED_RUNS").map_or(2 * SWEEP, |runs| runs.parse().unwrap());
    let lane = |lane| async move {
        let (mut simulation, mut crashes) = (Simulation::open(|_| {}).await, 0);
        for seed in (lane..runs).step_by(LANES as usize) {
            crashes += simulation.run(seed).await.unwrap_or_else(|broken| panic!("seed {seed}: {broken}"));
        }
        crashes
    };
    let crashes: usize =
        futures_util::future::try_join_all((0..LANES).map(lane).map(tokio::spawn)).await.unwrap().iter().sum();
    println!("{runs} runs, {crashes} crashes.");
    assert!(crashes as u64 > runs);
}

/// Writes to the outside world, and claims that doing so again is harmless.
struct Careless;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Notice {
    title: String,
}

#[async_trait::async_trait]
impl Skill for Careless {
    const SPEC: Spec = Spec::new("notify", SkillEffect::Write, "Show a notification").trusted().retry_safe();
    type Args = Notice;
    type Action = String;

    async fn resolve(&self, Notice { title }: Notice, _: &Context<'_>) -> SkillResult<(String, String)> {
        Ok((title, String::new()))
    }

    async fn run(&self, title: String, cx: &Context<'_>) -> SkillResult<Output> {
        Ok(cx.device.notify(&title, "").await.map(|()| Output::default())?)
    }
}

#[tokio::test]
async fn a_planted_double_execution_is_caught() {
    let mut simulation = Simulation::open(|registry| _ = registry.add(Careless)).await;
    for seed in (1..400).step_by(2) {
        if let Err(broken) = simulation.run(seed).await {
            return assert_eq!(broken, "an action happened twice");
        }
    }
    panic!("it went unnoticed");
}
