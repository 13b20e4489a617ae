//! All that the web view can ask for. A command that starts work returns once that is journalled.

mod data;
mod runs;
mod setup;
mod voice;

use serde::Serialize;
use tauri::ipc::Invoke;

use crate::backend::Backend;

/// One sentence for the user.
#[derive(Debug, Serialize)]
pub struct Failure(pub String);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub type Reply<T = ()> = Result<T, Failure>;
type State<'a> = tauri::State<'a, Backend>;

pub fn all() -> impl Fn(Invoke) -> bool + Send + Sync {
    tauri::generate_handler![
        runs::subscribe,
        runs::overview,
        runs::entries,
        runs::send,
        runs::resend,
        runs::approve,
        runs::edit_call,
        runs::answer,
        runs::stop,
        runs::go_on_locally,
        runs::resume,
        runs::undo,
        runs::call_skill,
        runs::open_link,
        runs::web_image,
        runs::thumbnail,
        data::conversations,
        data::rename_conversation,
        data::delete_conversation,
        data::export_conversation,
        data::items,
        data::edit_item,
        data::delete_item,
        data::audit,
        data::stage,
        data::import_staged,
        data::discard_staged,
        data::export_backup,
        data::recovery_offer,
        data::recover,
        data::discard_earlier_data,
        data::erase_everything,
        setup::skills,
        setup::settings,
        setup::set_setting,
        setup::set_key,
        setup::open_system_settings,
        setup::models,
        setup::pull_model,
        setup::pause_pull,
        setup::remove_model,
        setup::try_model,
        setup::presets,
        setup::list_remote_models,
        setup::connect_provider,
        setup::remote_name,
        setup::disconnect_provider,
        setup::publisher,
        setup::report_reply,
        setup::packs,
        setup::enable_pack,
        setup::remove_pack,
        setup::servers,
        setup::add_server,
        setup::enable_server,
        setup::remove_server,
        setup::server_tools,
        setup::accept_server_tools,
        setup::sign_in_server,
        setup::subscriptions,
        setup::add_subscription,
        setup::remove_subscription,
        setup::refresh_subscriptions,
        setup::doctor,
        voice::voice_state,
        voice::listen,
        voice::stop_listening,
        voice::speak,
        voice::stop_speaking,
    ]
}
