//! Runs Atlan without touching anything of the user's, for scoring whole tasks and for tests.

mod device;
pub mod services;

use std::{slice::Iter, sync::Arc};

use atlan_core::{
    device::keys::Keys,
    journal::{
        event::{Choice, Entry, ToolResult},
        run::Run,
    },
    model::Model,
};
use atlan_runtime::{Atlan, Driver, Parts, Result, Upload};
use jiff::ZonedDateTime;
use serde_json::Value;
use tempfile::TempDir;
use wiremock::MockServer;

pub use crate::device::{DeviceState, SandboxDevice};

/// A Wednesday.
pub const NOW: &str = "2027-01-13T08:00:00[Asia/Shanghai]";
const CONVERSATION: &str = "chat";

/// What takes the on-device model's place. With `()`, nothing does.
pub trait StandIn: Default {
    fn as_model(self: Arc<Self>) -> Option<Arc<dyn Model>>;
}

impl StandIn for () {
    fn as_model(self: Arc<Self>) -> Option<Arc<dyn Model>> {
        None
    }
}

/// Atlan in a folder of its own, with a device that only records, a fixed clock and services on loopback.
pub struct Sandbox<M = ()> {
    pub atlan: Atlan,
    pub parts: Parts,
    pub device: Arc<SandboxDevice>,
    pub model: Arc<M>,
    pub services: MockServer,
    _folder: TempDir,
}

struct TestKey;

impl Keys for TestKey {
    fn get(&self, _: &str) -> Option<String> {
        Some("test-key".into())
    }
}

impl<M: StandIn> Sandbox<M> {
    pub async fn open(change: impl FnOnce(&mut Parts)) -> Result<Self> {
        let (folder, now) = (TempDir::new()?, NOW.parse::<ZonedDateTime>().map_err(|error| error.to_string())?);
        let (device, model, services) =
            (Arc::new(SandboxDevice::new(folder.path())), Arc::<M>::default(), services::serve(now.date()).await);
        let mut parts = Parts::new(folder.path().into(), device.clone(), Arc::new(TestKey));
        parts.clock = Arc::new(now);
        parts.local = model.clone().as_model();
        parts.overrides.extend(services::settings(&services.uri()));
        parts.overrides.insert("routing.instant".into(), "false".into());
        change(&mut parts);
        Ok(Self { atlan: Atlan::open(parts.clone()).await?, parts, device, model, services, _folder: folder })
    }

    /// Opens the same folder anew, as after the process was killed.
    pub async fn restart(&mut self, change: impl FnOnce(&mut Parts)) -> Result<()> {
        change(&mut self.parts);
        self.atlan = Atlan::open(self.parts.clone()).await?;
        Ok(())
    }

    pub async fn send(&self, text: &str) -> Result<Driver> {
        self.send_with(text, Vec::new()).await
    }

    pub async fn send_with(&self, text: &str, uploads: Vec<Upload>) -> Result<Driver> {
        self.atlan.runs().send(CONVERSATION, text, uploads).await
    }

    /// Runs until the task ends or waits for the user.
    pub async fn ask(&self, text: &str) -> Result<Run> {
        let run = self.send(text).await?.drive().await?;
        self.atlan.runs().summarise(CONVERSATION).await.map(|()| run)
    }

    /// Gives every confirmation the same answer and every question none, until the run ends.
    pub async fn settle(&self, run: Run, choice: Choice) -> Result<Run> {
        self.settle_answering(run, choice, &mut [].iter()).await
    }

    /// The same, but each question takes the next of the answers while they last.
    pub async fn settle_answering(&self, mut run: Run, choice: Choice, answers: &mut Iter<'_, String>) -> Result<Run> {
        while let Some(call) = run.open_call().filter(|_| run.ended.is_none()) {
            let driver = match call.awaits_approval() {
                true => self.atlan.runs().approve(&run.id, call.id(), choice).await?,
                false => self.atlan.runs().answer(&run.id, call.id(), answers.next().map(String::as_str)).await?,
            };
            run = driver.drive().await?;
        }
        Ok(run)
    }

    /// One skill, approved if it asks.
    pub async fn call(&self, skill: &str, args: Value) -> Result<ToolResult> {
        self.call_in(CONVERSATION, skill, args).await
    }

    pub async fn call_in(&self, conversation: &str, skill: &str, args: Value) -> Result<ToolResult> {
        let run = self.atlan.runs().call(conversation, skill, &args.to_string(), Vec::new()).await?.drive().await?;
        let result = self.settle(run, Choice::Once).await?.results().next().cloned();
        Ok(result.ok_or_else(|| format!("{skill} gave no result."))?)
    }

    pub async fn entries(&self) -> Result<Vec<Entry>> {
        Ok(self.atlan.store().entries_after(CONVERSATION, 0).await?)
    }
}
