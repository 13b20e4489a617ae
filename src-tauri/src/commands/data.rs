//! What Atlan keeps: seeing, changing, importing, exporting and erasing it.

use atlan_core::{items::Kind, lang::Lang};
use atlan_runtime::{ItemEdit, ItemPage, RecoveryOffer};
use atlan_store::{AuditRow, Conversation};
use base64::{Engine, prelude::BASE64_STANDARD};
use tauri::command;

use super::{Reply, State};

const MAX_CONVERSATIONS: usize = 500;

#[command]
pub async fn conversations(state: State<'_>, query: String) -> Reply<Vec<Conversation>> {
    Ok(state.atlan().await?.store().conversations(&query, MAX_CONVERSATIONS).await?)
}

#[command]
pub async fn rename_conversation(state: State<'_>, id: String, title: String) -> Reply {
    Ok(state.atlan().await?.store().rename_conversation(&id, &title).await?)
}

#[command]
pub async fn delete_conversation(state: State<'_>, id: String) -> Reply {
    Ok(state.atlan().await?.delete_conversation(&id).await?)
}

#[command]
pub async fn export_conversation(state: State<'_>, id: String) -> Reply<Option<String>> {
    Ok(state.atlan().await?.hand_out_conversation(&id).await?)
}

#[command]
pub async fn items(state: State<'_>, kind: Kind, query: String, limit: usize, lang: Lang) -> Reply<ItemPage> {
    Ok(state.atlan().await?.items(kind, &query, limit, lang).await?)
}

#[command]
pub async fn edit_item(state: State<'_>, id: String, edit: ItemEdit) -> Reply {
    Ok(state.atlan().await?.edit_item(&id, edit).await?)
}

#[command]
pub async fn delete_item(state: State<'_>, id: String) -> Reply {
    Ok(state.atlan().await?.delete_item(&id).await?)
}

#[command]
pub async fn audit(state: State<'_>, limit: usize) -> Reply<Vec<AuditRow>> {
    Ok(state.atlan().await?.store().audit(limit).await?)
}

#[command]
pub async fn stage(state: State<'_>, token: String, base64: String) -> Reply {
    Ok(state.atlan().await?.stage(&token, &BASE64_STANDARD.decode(base64)?)?)
}

#[command]
pub async fn import_staged(state: State<'_>, token: String, name: String) -> Reply<String> {
    Ok(state.atlan().await?.import_staged_with_report(&token, &name).await?.to_string())
}

#[command]
pub async fn discard_staged(state: State<'_>, token: String) -> Reply {
    Ok(state.atlan().await?.discard_staged(Some(&token))?)
}

#[command]
pub async fn export_backup(state: State<'_>) -> Reply<Option<String>> {
    Ok(state.atlan().await?.hand_out_backup().await?)
}

#[command]
pub async fn recovery_offer(state: State<'_>) -> Reply<Option<RecoveryOffer>> {
    state.recovery_offer().await
}

#[command]
pub async fn recover(state: State<'_>) -> Reply<String> {
    state.recover().await
}

#[command]
pub async fn discard_earlier_data(state: State<'_>) -> Reply {
    Ok(state.atlan().await?.store().discard_earlier().await?)
}

#[command]
pub async fn erase_everything(state: State<'_>) -> Reply {
    Ok(state.atlan().await?.erase_everything().await?)
}
