//! All that the web view can ask for. A command that starts work returns once that is journalled.

use std::sync::{Arc, Mutex, PoisonError};

use atlan_core::event::{Choice, Entry};
use atlan_runtime::{Atlan, Driver, ModelRow, Overview, SettingRow, SkillRow, Update, Upload};
use atlan_store::{AuditRow, Conversation};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tauri::{
    async_runtime, command,
    ipc::{Channel, Invoke},
};

const RUNS_PER_PAGE: usize = 30;
const MAX_CONVERSATIONS: usize = 500;

pub struct Backend {
    pub atlan: Atlan,
    pub subscriber: Arc<Subscriber>,
    pub pause: tokio::sync::Notify,
}

#[derive(Default)]
pub struct Subscriber(Mutex<Option<Channel<Update>>>);

impl Subscriber {
    /// A page that misses an update catches up from the journal.
    pub fn send(&self, update: Update) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map(|channel| channel.send(update));
    }
}

/// One sentence for the user.
#[derive(Serialize)]
struct Failure(String);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

type Reply<T = ()> = Result<T, Failure>;
type State<'a> = tauri::State<'a, Backend>;

pub fn all() -> impl Fn(Invoke) -> bool + Send + Sync {
    tauri::generate_handler![
        subscribe,
        overview,
        entries,
        send,
        approve,
        answer,
        stop,
        resume,
        undo,
        call_skill,
        open_link,
        conversations,
        rename_conversation,
        delete_conversation,
        skills,
        audit,
        settings,
        set_setting,
        models,
        pull_model,
        pause_pull,
        remove_model,
    ]
}

impl Backend {
    /// Returns the run's id.
    fn drive(&self, driver: Driver) -> String {
        let (atlan, id) = (self.atlan.clone(), driver.run().to_owned());
        async_runtime::spawn(async move {
            let finish = async {
                let run = driver.drive().await?;
                if run.ended.is_some() { atlan.summarise(&run.conversation).await } else { Ok(()) }
            };
            finish.await.inspect_err(|error| tracing::error!("{error}"))
        });
        id
    }
}

#[command]
fn subscribe(state: State<'_>, channel: Channel<Update>) {
    *state.subscriber.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(channel);
}

#[command]
async fn overview(state: State<'_>) -> Reply<Overview> {
    Ok(state.atlan.overview().await?)
}

#[command]
async fn entries(state: State<'_>, conversation: String, after: Option<i64>, before: Option<i64>) -> Reply<Vec<Entry>> {
    let store = state.atlan.store();
    Ok(match after {
        Some(seq) => store.entries_after(&conversation, seq).await?,
        None => store.entries_between(&conversation, 0, before.unwrap_or(i64::MAX), RUNS_PER_PAGE).await?,
    })
}

#[derive(Deserialize)]
struct File {
    name: String,
    base64: String,
}

#[command]
async fn send(state: State<'_>, conversation: String, text: String, attachments: Vec<File>) -> Reply<String> {
    let uploads =
        attachments.into_iter().map(|file| Ok(Upload { bytes: BASE64_STANDARD.decode(file.base64)?, name: file.name }));
    Ok(state.drive(state.atlan.send(&conversation, &text, uploads.collect::<Reply<_>>()?).await?))
}

#[command]
async fn approve(state: State<'_>, run: String, call_id: String, choice: Choice) -> Reply<String> {
    Ok(state.drive(state.atlan.approve(&run, &call_id, choice).await?))
}

#[command]
async fn answer(state: State<'_>, run: String, call_id: String, text: Option<String>) -> Reply<String> {
    Ok(state.drive(state.atlan.answer(&run, &call_id, text.as_deref()).await?))
}

#[command]
async fn stop(state: State<'_>, run: String) -> Reply {
    Ok(state.atlan.stop(&run).await.map(drop)?)
}

#[command]
async fn resume(state: State<'_>, run: String) -> Reply<String> {
    Ok(state.drive(state.atlan.resume(&run).await?))
}

#[command]
async fn undo(state: State<'_>, run: String, call_id: String) -> Reply<String> {
    Ok(state.atlan.undo(Some((&run, &call_id))).await?)
}

#[command]
async fn call_skill(state: State<'_>, conversation: String, skill: String, args: Value) -> Reply<String> {
    Ok(state.drive(state.atlan.call(&conversation, &skill, &args.to_string(), Vec::new()).await?))
}

#[command]
async fn open_link(state: State<'_>, url: String) -> Reply {
    Ok(state.atlan.open_tapped(&url).await?)
}

#[command]
async fn conversations(state: State<'_>, query: String) -> Reply<Vec<Conversation>> {
    Ok(state.atlan.store().conversations(&query, MAX_CONVERSATIONS).await?)
}

#[command]
async fn rename_conversation(state: State<'_>, id: String, title: String) -> Reply {
    Ok(state.atlan.store().rename_conversation(&id, &title).await?)
}

#[command]
async fn delete_conversation(state: State<'_>, id: String) -> Reply {
    Ok(state.atlan.delete_conversation(&id).await?)
}

#[command]
async fn skills(state: State<'_>) -> Reply<Vec<SkillRow>> {
    Ok(state.atlan.skills().await?)
}

#[command]
async fn audit(state: State<'_>, limit: usize) -> Reply<Vec<AuditRow>> {
    Ok(state.atlan.store().audit(limit).await?)
}

#[command]
async fn settings(state: State<'_>) -> Reply<Vec<SettingRow>> {
    Ok(state.atlan.setting_rows().await?)
}

#[command]
async fn set_setting(state: State<'_>, key: String, value: Option<String>) -> Reply {
    Ok(state.atlan.set_setting(&key, value.as_deref()).await?)
}

#[command]
async fn models(state: State<'_>) -> Reply<Vec<ModelRow>> {
    Ok(state.atlan.models().await?)
}

/// Returns when the model is installed or the download is paused.
#[command]
async fn pull_model(state: State<'_>, id: String) -> Reply {
    tokio::select! {
        pulled = state.atlan.pull_model(&id) => Ok(pulled.map(drop)?),
        () = state.pause.notified() => Ok(()),
    }
}

#[command]
fn pause_pull(state: State<'_>) {
    state.pause.notify_waiters();
}

#[command]
fn remove_model(state: State<'_>, id: String) -> Reply<bool> {
    Ok(state.atlan.remove_model(&id)?)
}
