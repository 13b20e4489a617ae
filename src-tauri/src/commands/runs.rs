//! The transcript's commands.

use atlan_core::event::{Choice, Entry};
use atlan_runtime::{Driver, Overview, Update, Upload};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;
use serde_json::Value;
use tauri::{command, ipc::Channel};

use super::{Reply, State};

const RUNS_PER_PAGE: usize = 30;

/// Returns the run's id.
fn drive(driver: Driver) -> String {
    let id = driver.run().to_owned();
    driver.spawn();
    id
}

#[command]
pub fn subscribe(state: State<'_>, channel: Channel<Update>) {
    state.subscriber.replace(channel);
}

#[command]
pub async fn overview(state: State<'_>) -> Reply<Overview> {
    Ok(state.atlan().await?.overview().await?)
}

#[command]
pub async fn entries(
    state: State<'_>,
    conversation: String,
    after: Option<i64>,
    before: Option<i64>,
) -> Reply<Vec<Entry>> {
    let atlan = state.atlan().await?;
    let store = atlan.store();
    Ok(match after {
        Some(seq) => store.entries_after(&conversation, seq).await?,
        None => store.entries_between(&conversation, 0, before.unwrap_or(i64::MAX), RUNS_PER_PAGE).await?,
    })
}

#[derive(Deserialize)]
pub struct File {
    name: String,
    base64: String,
}

#[command]
pub async fn send(
    state: State<'_>,
    conversation: String,
    text: String,
    attachments: Vec<File>,
    outside: Option<bool>,
) -> Reply<String> {
    let decoded = |file: File| Ok(Upload { bytes: BASE64_STANDARD.decode(file.base64)?, name: file.name });
    let (atlan, uploads) = (state.atlan().await?, attachments.into_iter().map(decoded).collect::<Reply<_>>()?);
    Ok(drive(match outside {
        Some(true) => atlan.send_outside(&conversation, &text, uploads).await?,
        _ => atlan.send(&conversation, &text, uploads).await?,
    }))
}

#[command]
pub async fn resend(state: State<'_>, run: String, text: String) -> Reply<String> {
    Ok(drive(state.atlan().await?.resend(&run, &text).await?))
}

#[command]
pub async fn edit_call(state: State<'_>, run: String, call_id: String, args: Value) -> Reply<String> {
    Ok(drive(state.atlan().await?.edit_call(&run, &call_id, &args.to_string()).await?))
}

#[command]
pub async fn approve(state: State<'_>, run: String, call_id: String, choice: Choice) -> Reply<String> {
    Ok(drive(state.atlan().await?.approve(&run, &call_id, choice).await?))
}

#[command]
pub async fn answer(state: State<'_>, run: String, call_id: String, text: Option<String>) -> Reply<String> {
    Ok(drive(state.atlan().await?.answer(&run, &call_id, text.as_deref()).await?))
}

#[command]
pub async fn stop(state: State<'_>, run: String) -> Reply {
    Ok(state.atlan().await?.stop(&run).await.map(drop)?)
}

#[command]
pub async fn go_on_locally(state: State<'_>, run: String) -> Reply {
    state.atlan().await?.go_on_locally(&run);
    Ok(())
}

#[command]
pub async fn resume(state: State<'_>, run: String) -> Reply<String> {
    Ok(drive(state.atlan().await?.resume(&run).await?))
}

#[command]
pub async fn undo(state: State<'_>, run: String, call_id: String) -> Reply<String> {
    Ok(state.atlan().await?.undo(Some((&run, &call_id))).await?)
}

#[command]
pub async fn call_skill(state: State<'_>, conversation: String, skill: String, args: Value) -> Reply<String> {
    Ok(drive(state.atlan().await?.call(&conversation, &skill, &args.to_string(), Vec::new()).await?))
}

#[command]
pub async fn open_link(state: State<'_>, url: String) -> Reply {
    Ok(state.atlan().await?.open_tapped(&url).await?)
}

#[command]
pub async fn web_image(state: State<'_>, url: String) -> Reply<String> {
    Ok(state.atlan().await?.web_image(&url).await?)
}

#[command]
pub async fn thumbnail(state: State<'_>, file: String) -> Reply<String> {
    Ok(state.atlan().await?.thumbnail(&file).await?)
}
