//! The desktop, with Tauri's official plugins for the clipboard and notifications. Only Rust calls them.

use async_trait::async_trait;
use atlan_core::device::{
    Access, App, CalendarEdit, CalendarEvent, Contact, Device, DeviceError, DeviceResult, Feature, Location, Status,
};
use atlan_desktop::{Desktop, notification_body};
use jiff::ZonedDateTime;
use serde_json::Value;
use tauri::{AppHandle, async_runtime::spawn_blocking, plugin::PermissionState};
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_notification::NotificationExt;

pub struct PluginDevice {
    pub app: AppHandle,
    pub desktop: Desktop,
}

fn failed(error: impl std::fmt::Display) -> DeviceError {
    DeviceError::Failed(format!("The system refused ({error}); try again."))
}

#[async_trait]
impl Device for PluginDevice {
    fn platform(&self) -> &'static str {
        self.desktop.platform()
    }

    async fn access(&self, feature: Feature) -> Access {
        match feature {
            Feature::Notifications
                if matches!(self.app.notification().permission_state(), Ok(PermissionState::Denied)) =>
            {
                Access::Denied
            }
            _ => self.desktop.access(feature).await,
        }
    }

    async fn read_clipboard(&self) -> DeviceResult<String> {
        let app = self.app.clone();
        // The plugin reports a clipboard without text as an error.
        spawn_blocking(move || app.clipboard().read_text().unwrap_or_default()).await.map_err(failed)
    }

    async fn write_clipboard(&self, text: &str) -> DeviceResult<()> {
        let (app, text) = (self.app.clone(), text.to_owned());
        spawn_blocking(move || app.clipboard().write_text(text)).await.map_err(failed)?.map_err(failed)
    }

    async fn notify(&self, title: &str, body: &str) -> DeviceResult<()> {
        self.app.notification().builder().title(title).body(notification_body(body)).show().map_err(failed)
    }

    async fn status(&self) -> DeviceResult<Status> {
        self.desktop.status().await
    }

    async fn location(&self) -> DeviceResult<Option<Location>> {
        self.desktop.location().await
    }

    async fn events(&self, from: &ZonedDateTime, to: &ZonedDateTime) -> DeviceResult<Vec<CalendarEvent>> {
        self.desktop.events(from, to).await
    }

    async fn edit_calendar(&self, edit: &CalendarEdit) -> DeviceResult<Value> {
        self.desktop.edit_calendar(edit).await
    }

    async fn revert_calendar(&self, receipt: &Value) -> DeviceResult<()> {
        self.desktop.revert_calendar(receipt).await
    }

    async fn contacts(&self) -> DeviceResult<Vec<Contact>> {
        self.desktop.contacts().await
    }

    async fn apps(&self) -> DeviceResult<Vec<App>> {
        self.desktop.apps().await
    }

    async fn open_app(&self, id: &str) -> DeviceResult<()> {
        self.desktop.open_app(id).await
    }

    async fn open_url(&self, url: &str) -> DeviceResult<()> {
        self.desktop.open_url(url).await
    }
}
