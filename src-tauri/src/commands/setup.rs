//! Settings, permissions, models, providers, packs and servers.

use atlan_runtime::{
    Connection, Finding, ModelRow, PackRow, Preset, Publisher, ServerRow, ServerTools, SettingRow, SkillRow,
    SubscriptionRow, Transport,
};
use tauri::command;

use super::{Reply, State};

#[command]
pub async fn skills(state: State<'_>) -> Reply<Vec<SkillRow>> {
    Ok(state.atlan().await?.skills().await?)
}

#[command]
pub async fn settings(state: State<'_>) -> Reply<Vec<SettingRow>> {
    Ok(state.atlan().await?.setting_rows().await?)
}

#[command]
pub async fn set_setting(state: State<'_>, key: String, value: Option<String>) -> Reply {
    Ok(state.atlan().await?.set_setting(&key, value.as_deref()).await?)
}

#[command]
pub async fn set_key(state: State<'_>, name: String, key: Option<String>) -> Reply {
    Ok(state.atlan().await?.set_key(&name, key.as_deref()).await?)
}

#[command]
pub async fn open_system_settings(state: State<'_>) -> Reply {
    Ok(state.atlan().await?.device().open_settings().await?)
}

#[command]
pub async fn models(state: State<'_>) -> Reply<Vec<ModelRow>> {
    Ok(state.atlan().await?.models().await?)
}

/// Returns when the model is installed or the download is paused.
#[command]
pub async fn pull_model(state: State<'_>, id: String) -> Reply {
    let atlan = state.atlan().await?;
    tokio::select! {
        pulled = atlan.pull_model(&id) => Ok(pulled.map(drop)?),
        () = state.pause.notified() => Ok(()),
    }
}

#[command]
pub fn pause_pull(state: State<'_>) {
    state.pause.notify_waiters();
}

#[command]
pub async fn remove_model(state: State<'_>, id: String) -> Reply<bool> {
    Ok(state.atlan().await?.remove_model(&id)?)
}

/// Returns whether the on-device model passed.
#[command]
pub async fn try_model(state: State<'_>) -> Reply<bool> {
    Ok(state.atlan().await?.try_model().await?)
}

#[command]
pub fn presets() -> Vec<Preset> {
    Preset::all()
}

#[command]
pub async fn list_remote_models(state: State<'_>, connection: Connection) -> Reply<Vec<String>> {
    Ok(state.atlan().await?.remote_models(&connection).await?)
}

#[command]
pub async fn connect_provider(state: State<'_>, connection: Connection) -> Reply {
    Ok(state.atlan().await?.connect(&connection).await?)
}

#[command]
pub async fn remote_name(state: State<'_>) -> Reply<Option<String>> {
    Ok(state.atlan().await?.remote_host().await?)
}

#[command]
pub async fn disconnect_provider(state: State<'_>) -> Reply {
    Ok(state.atlan().await?.disconnect().await?)
}

#[command]
pub fn publisher() -> Publisher {
    Publisher::new(option_env!("ATLAN_PRIVACY_URL"), option_env!("ATLAN_REPORT_URL"))
}

#[command]
pub async fn report_reply(state: State<'_>, run: String, reason: String) -> Reply {
    Ok(state.atlan().await?.report_reply(&publisher(), &run, &reason).await?)
}

#[command]
pub async fn packs(state: State<'_>) -> Reply<Vec<PackRow>> {
    Ok(state.atlan().await?.packs().await?)
}

#[command]
pub async fn enable_pack(state: State<'_>, name: String, enabled: bool) -> Reply {
    Ok(state.atlan().await?.enable_pack(&name, enabled).await?)
}

#[command]
pub async fn remove_pack(state: State<'_>, name: String) -> Reply {
    Ok(state.atlan().await?.remove_pack(&name).await?)
}

#[command]
pub async fn servers(state: State<'_>) -> Reply<Vec<ServerRow>> {
    Ok(state.atlan().await?.servers().await?)
}

/// The web view can name only a URL, never a program to start.
#[command]
pub async fn add_server(state: State<'_>, name: String, url: String, token: Option<String>) -> Reply<ServerRow> {
    Ok(state.atlan().await?.add_server(&name, Transport::Http(url), token.as_deref()).await?)
}

#[command]
pub async fn server_tools(state: State<'_>, name: String) -> Reply<ServerTools> {
    Ok(state.atlan().await?.server_tools(&name).await?)
}

#[command]
pub async fn accept_server_tools(state: State<'_>, name: String, change: String) -> Reply {
    Ok(state.atlan().await?.accept_server_tools(&name, &change).await?)
}

#[command]
pub async fn sign_in_server(state: State<'_>, name: String) -> Reply<ServerRow> {
    Ok(state.atlan().await?.sign_in(&name, None).await?)
}

#[command]
pub async fn subscriptions(state: State<'_>) -> Reply<Vec<SubscriptionRow>> {
    Ok(state.atlan().await?.subscriptions().await?)
}

#[command]
pub async fn add_subscription(state: State<'_>, name: Option<String>, url: String) -> Reply<SubscriptionRow> {
    Ok(state.atlan().await?.subscribe(name.as_deref(), &url).await?)
}

#[command]
pub async fn remove_subscription(state: State<'_>, name: String) -> Reply {
    Ok(state.atlan().await?.unsubscribe(&name).await?)
}

#[command]
pub async fn refresh_subscriptions(state: State<'_>) -> Reply<Vec<SubscriptionRow>> {
    Ok(state.atlan().await?.refresh_subscriptions().await?)
}

#[command]
pub async fn enable_server(state: State<'_>, name: String, enabled: bool) -> Reply {
    Ok(state.atlan().await?.enable_server(&name, enabled).await?)
}

#[command]
pub async fn remove_server(state: State<'_>, name: String) -> Reply {
    Ok(state.atlan().await?.remove_server(&name).await?)
}

#[command]
pub async fn doctor(state: State<'_>) -> Reply<Vec<Finding>> {
    Ok(state.atlan().await?.doctor().await?)
}
