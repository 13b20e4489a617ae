//! All that goes wrong in one simulated run, drawn from its seed, and the device and model that it goes wrong in.

use std::{
    collections::BTreeSet,
    panic::resume_unwind,
    sync::{Mutex, MutexGuard, PoisonError},
};

use async_trait::async_trait;
use atlan_core::{
    device::{Access, Device, DeviceError, DeviceResult, Feature, Status},
    journal::event::Entry,
    model::{Completion, Model, ModelError, Sink, prompt::Prompt},
};
use fastrand::Rng;
use tokio::sync::Notify;

use crate::prelude::*;

/// A sweep crashes one scenario at each of its first so many points in turn.
pub const SWEEP: u64 = 100;

/// What a crash unwinds with.
pub struct Crash;

#[derive(Default)]
pub struct Fate {
    state: Mutex<State>,
    /// Told of a crash within a skill, where the driver would catch an unwinding.
    pub died: Notify,
}

#[derive(Default)]
pub struct State {
    scenario: u64,
    rng: Rng,
    points: u64,
    only_crash_at: Option<u64>,
    crash_chance: f32,
    /// A point kills only once, so that the run gets past it.
    crashed_at: BTreeSet<String>,
    pub crashes: usize,
    /// What the outside world saw.
    pub effects: Vec<String>,
    /// What the user saw.
    pub shown: Vec<Entry>,
}

impl Fate {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An even seed is one step of a sweep; an odd one crashes at random, up to every point there is.
    pub fn begin(&self, seed: u64) {
        let is_sweep = seed.is_multiple_of(2);
        let scenario = if is_sweep { seed / 2 / SWEEP * 2 } else { seed };
        let only_crash_at = is_sweep.then_some(seed / 2 % SWEEP + 1);
        let crash_chance = [0.05, 0.2, 0.5, 1.0][(seed / 2 % 4) as usize];
        *self.state() =
            State { scenario, rng: Rng::with_seed(scenario), only_crash_at, crash_chance, ..State::default() };
    }

    pub fn chance(&self, chance: f32) -> bool {
        self.state().rng.f32() < chance
    }

    fn crashes_at(&self, point: String) -> bool {
        let state = &mut *self.state();
        state.points += 1;
        let crashes = match state.only_crash_at {
            Some(only) => only == state.points,
            None => state.rng.f32() < state.crash_chance && state.crashed_at.insert(point),
        };
        state.crashes += usize::from(crashes);
        crashes
    }

    /// After a journal write, and so before whatever follows it.
    pub fn on_entry(&self, entry: Entry) {
        let event = json!(entry.event.inner());
        self.state().shown.push(entry);
        if self.crashes_at(format!("{} {} {}", event["type"], event["call_id"], event["calls"])) {
            resume_unwind(Box::new(Crash));
        }
    }

    async fn may_die(&self, point: String) {
        if self.crashes_at(point) {
            self.died.notify_one();
            std::future::pending().await
        }
    }

    async fn effect(&self, what: &str) -> DeviceResult<()> {
        self.may_die(format!("before {what}")).await;
        if self.chance(0.05) {
            return Err(DeviceError::Failed("Busy.".into()));
        }
        self.state().effects.push(what.into());
        self.may_die(format!("after {what}")).await;
        if self.chance(0.05) { std::future::pending().await } else { Ok(()) }
    }
}

#[async_trait]
impl Device for Fate {
    fn platform(&self) -> &'static str {
        "linux"
    }

    async fn supports(&self, _: Feature) -> bool {
        true
    }

    async fn access(&self, _: Feature) -> Access {
        [Access::Revoked, Access::Askable].into_iter().find(|_| self.chance(0.04)).unwrap_or(Access::Granted)
    }

    async fn status(&self) -> DeviceResult<Status> {
        Ok(Status::default())
    }

    async fn notify(&self, title: &str, _: &str) -> DeviceResult<()> {
        self.effect(title).await
    }

    async fn open_url(&self, url: &str) -> DeviceResult<()> {
        self.effect(url.rsplit('=').next().unwrap()).await
    }
}

/// Each action has a mark of its own. Few marks go round, so the model and its workers often repeat one.
fn call(rng: &mut Rng) -> (&'static str, Value) {
    let (kind, number) = (rng.u8(..12), rng.u8(..2));
    match kind {
        0..=2 => ("notify", json!({ "title": format!("mark-notice{number}") })),
        3 | 4 => ("message_draft", json!({ "to": "5550100", "body": format!("mark-message{number}") })),
        5..=7 => ("memo_add", json!({ "text": format!("mark-memo{number}") })),
        8 => ("exchange_rate", json!({ "from": "USD", "to": "EUR" })),
        9 => (
            "delegate",
            json!({ "task": format!("worker{number}"), "skills": ["notify", "memo_add", "message_draft"] }),
        ),
        10 => ("notify", json!(["{\"title\": \"half a", "{}", "[1]"][rng.usize(..3)])),
        _ => ("no_such_skill", json!({})),
    }
}

#[async_trait]
impl Model for Fate {
    fn name(&self) -> String {
        "fate".into()
    }

    fn context_tokens(&self) -> usize {
        2048
    }

    async fn complete(&self, prompt: &Prompt, _: Sink<'_>) -> Result<Completion, ModelError> {
        let (actor, round) = (&prompt.current.request, prompt.current.rounds.len());
        if self.chance(0.06) {
            return Err(if self.chance(0.8) {
                ModelError::passing("The network is gone.".into())
            } else {
                ModelError::Overflow
            });
        }
        let scenario = self.state().scenario;
        let mut rng = Rng::with_seed(
            actor.bytes().fold(scenario << 8 | round as u64, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte)),
        );
        let calls: Vec<_> = (0..rng.usize(1..=2)).filter(|_| round < 3).map(|_| call(&mut rng)).collect();
        let line = if self.chance(0.04) {
            Line::say("")
        } else {
            Line::plan(if calls.is_empty() { "Done." } else { "" }, &calls)
        };
        self.may_die(format!("model {actor} {round}")).await;
        let Line::Answer(completion) = line else { unreachable!() };
        Ok(completion)
    }
}
