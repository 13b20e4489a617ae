//! The methods that have moved to a service, in their earlier place.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use atlan_core::{
    device::Feature,
    items::{Item, Kind},
    journal::{event::Choice, run::Run},
    model::Model,
    settings::Settings,
    text::lang::Lang,
};
use atlan_downloads::catalogue::Listing;
use atlan_models::local::Local;

use crate::*;

macro_rules! moved {
    ($($service:ident {$(
        // `$is_async` never matches; it lets `async` be repeated.
        $(async $($is_async:lifetime)?)? fn $method:ident(&self $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;
    )+})+) => {
        impl Atlan {$($(
            #[doc = concat!("Now on [`Atlan::", stringify!($service), "`].")]
            #[deprecated = "it is on a service now; see its documentation"]
            pub $(async $($is_async)?)? fn $method(&self $(, $argument: $type)*) $(-> $result)? {
                self.$service().$method($($argument),*) $(.await $($is_async)?)?
            }
        )+)+}
    };
}

moved! {
    runs {
        async fn thumbnail(&self, file: &str) -> Result<String>;
        async fn web_image(&self, url: &str) -> Result<String>;
        async fn plan(&self, conversation: &str, text: &str) -> Result<Thought>;
        async fn first_move(&self, text: &str) -> Result<Thought>;
        async fn preferred_model(&self) -> Result<Arc<dyn Model>>;
        async fn summarise(&self, conversation: &str) -> Result<()>;
        async fn delete_conversation(&self, conversation: &str) -> Result<()>;
        async fn as_markdown(&self, conversation: &str) -> Result<String>;
        async fn export_conversation(&self, conversation: &str, file: &Path) -> Result<()>;
        async fn hand_out_conversation(&self, conversation: &str) -> Result<Option<String>>;
        async fn overview(&self) -> Result<Overview>;
        async fn send(&self, conversation: &str, text: &str, uploads: Vec<Upload>) -> Result<Driver>;
        async fn send_outside(&self, conversation: &str, text: &str, uploads: Vec<Upload>) -> Result<Driver>;
        async fn resend(&self, run: &str, text: &str) -> Result<Driver>;
        async fn call(&self, conversation: &str, skill: &str, arguments: &str, uploads: Vec<Upload>) -> Result<Driver>;
        async fn open_tapped(&self, url: &str) -> Result<()>;
        async fn approve(&self, run: &str, call_id: &str, choice: Choice) -> Result<Driver>;
        async fn edit_call(&self, run: &str, call_id: &str, arguments: &str) -> Result<Driver>;
        async fn answer(&self, run: &str, call_id: &str, text: Option<&str>) -> Result<Driver>;
        async fn resume(&self, run: &str) -> Result<Driver>;
        async fn stop(&self, run: &str) -> Result<Run>;
        async fn start_due_routines(&self) -> Result<Vec<Driver>>;
        async fn undo(&self, call: Option<(&str, &str)>) -> Result<String>;
    }
    library {
        async fn fire_due(&self) -> Result<Vec<Item>>;
        async fn export(&self, file: &Path) -> Result<()>;
        async fn hand_out_backup(&self) -> Result<Option<String>>;
        async fn erase_everything(&self) -> Result<()>;
        async fn import(&self, path: &Path) -> Result<Import>;
        fn stage(&self, token: &str, bytes: &[u8]) -> Result<()>;
        async fn import_staged(&self, token: &str, name: &str) -> Result<Import>;
        fn discard_staged(&self, token: Option<&str>) -> Result<()>;
        async fn items(&self, kind: Kind, query: &str, limit: usize, lang: Lang) -> Result<ItemPage>;
        async fn edit_item(&self, id: &str, edit: ItemEdit) -> Result<()>;
        async fn delete_item(&self, id: &str) -> Result<()>;
    }
    model_setup {
        async fn remote_host(&self) -> Result<Option<String>>;
        async fn remote_models(&self, connection: &Connection) -> Result<Vec<String>>;
        async fn connect(&self, connection: &Connection) -> Result<()>;
        async fn voice_state(&self) -> Result<VoiceState>;
        async fn pull_model(&self, id: &str) -> Result<PathBuf>;
        async fn local(&self, settings: &Settings) -> Local;
        fn unload_model(&self);
        fn is_model_loaded(&self) -> bool;
        async fn models(&self) -> Result<Vec<ModelRow>>;
        async fn voice_model(&self) -> Result<(&'static Listing, Option<PathBuf>)>;
        fn remove_model(&self, id: &str) -> Result<bool>;
    }
    extensions {
        async fn packs(&self) -> Result<Vec<PackRow>>;
        async fn import_pack(&self, path: &Path) -> Result<PackRow>;
        async fn enable_pack(&self, name: &str, enabled: bool) -> Result<()>;
        async fn remove_pack(&self, name: &str) -> Result<()>;
        async fn servers(&self) -> Result<Vec<ServerRow>>;
        async fn add_server(&self, name: &str, transport: Transport, token: Option<&str>) -> Result<ServerRow>;
        async fn enable_server(&self, name: &str, enabled: bool) -> Result<()>;
        async fn remove_server(&self, name: &str) -> Result<()>;
        async fn refresh_servers(&self) -> Result<Vec<std::result::Result<ServerRow, String>>>;
    }
    configuration {
        async fn set_key(&self, name: &str, key: Option<&str>) -> Result<()>;
        async fn fetch_operator_settings(&self) -> Result<u64>;
        async fn refresh_operator_settings(&self) -> Result<()>;
        async fn permits(&self, skill: &str) -> Result<bool>;
        async fn skills(&self) -> Result<Vec<SkillRow>>;
        async fn require(&self, feature: Feature, name: &str, lang: Lang) -> Result<()>;
        async fn setting_rows(&self) -> Result<Vec<SettingRow>>;
        async fn setting(&self, key: &str) -> Result<String>;
        async fn set_setting(&self, key: &str, value: Option<&str>) -> Result<()>;
    }
}
