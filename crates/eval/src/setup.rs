//! What a task's world holds before the user speaks.

use std::{
    collections::{HashMap, hash_map::Entry},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use atlan_runtime::Parts;
use atlan_sandbox::Sandbox;
use serde::Deserialize;
use serde_json::{Map, Value};

/// Not the task's own conversation, where the planner would take these calls for the user's last turns.
const CONVERSATION: &str = "setup";

#[derive(Deserialize)]
pub struct Call {
    skill: String,
    #[serde(default)]
    args: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Setup {
    world: Option<PathBuf>,
    setup: Vec<Call>,
    clipboard: String,
}

/// The part that several tasks share.
#[derive(Default, Deserialize)]
#[serde(default)]
struct WorldFile {
    imports: Vec<PathBuf>,
    setup: Vec<Call>,
}

impl Call {
    pub async fn make(&self, world: &Sandbox) -> Result<()> {
        let result = world.call_in(CONVERSATION, &self.skill, self.args.clone().into()).await?;
        ensure!(result.is_ok(), "its own call of {} failed; correct that call. {}", self.skill, result.text);
        Ok(())
    }

    /// Its arguments without their names, as one text.
    pub fn values(&self) -> String {
        let values =
            self.args.values().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        values.map(|value| value.as_str().map_or_else(|| value.to_string(), Into::into)).collect::<Vec<_>>().join(" ")
    }
}

/// The worlds that the tasks of one file share. Each is built once, and then copied.
pub struct Worlds<'a> {
    tasks: &'a Path,
    built: HashMap<PathBuf, Sandbox>,
}

impl<'a> Worlds<'a> {
    /// `tasks` is the file that the tasks come from.
    pub fn of(tasks: &'a Path) -> Self {
        Self { tasks, built: HashMap::new() }
    }

    pub async fn open(&mut self, setup: &Setup, change: impl FnOnce(&mut Parts)) -> Result<Sandbox> {
        let shared = match &setup.world {
            Some(name) => Some(match self.built.entry(name.clone()) {
                Entry::Occupied(built) => built.into_mut(),
                Entry::Vacant(free) => free.insert(build(&beside(self.tasks, name)).await?),
            }),
            None => None,
        };
        let mut copied = Ok(());
        let world = <Sandbox>::open(|parts| {
            copied = shared.map_or(Ok(()), |shared| copy(&shared.parts.data_dir, &parts.data_dir));
            change(parts);
        });
        let world = world.await?;
        copied.context("its world could not be copied; check the temporary folder")?;
        for call in &setup.setup {
            call.make(&world).await?;
        }
        world.device.state().clipboard = setup.clipboard.clone();
        Ok(world)
    }
}

async fn build(file: &Path) -> Result<Sandbox> {
    let read = || Ok::<WorldFile, anyhow::Error>(serde_json::from_str(&crate::text_of(file)?)?);
    let shared = read().with_context(|| format!("its world, {}, has to be mended", file.display()))?;
    let world = <Sandbox>::open(|_| {}).await?;
    for import in &shared.imports {
        world.atlan.library().import(&beside(file, import)).await?;
    }
    for call in &shared.setup {
        call.make(&world).await?;
    }
    world.atlan.store().close().await;
    Ok(world)
}

fn copy(from: &Path, to: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(to)?;
    std::fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { std::fs::copy(from, to).map(drop) }
    })
}

fn beside(file: &Path, name: &Path) -> PathBuf {
    file.parent().unwrap_or(file).join(name)
}
