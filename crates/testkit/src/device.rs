use std::{
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use async_trait::async_trait;
use atlan_core::device::{
    Access, App, CalendarEdit, CalendarEvent, Contact, Device, DeviceResult, Feature, Location, Readable, Relation,
    SeriesEdit, Status,
};
use atlan_desktop::Desktop;
use jiff::ZonedDateTime;
use serde_json::Value;

/// Keeps its calendar and contacts in real files, and everything else in memory.
pub struct FakeDevice {
    pub files: Desktop,
    state: Mutex<DeviceState>,
}

#[derive(Debug, Clone, Default)]
pub struct DeviceState {
    pub clipboard: String,
    /// Each notification's title and body.
    pub notified: Vec<(String, String)>,
    /// The links and the ids of the apps that were opened.
    pub opened: Vec<String>,
    pub revoked: Vec<Feature>,
    pub offline: bool,
    /// A notification is shown, but the call never returns.
    pub hangs: bool,
}

impl FakeDevice {
    pub fn new(data_dir: &Path) -> Self {
        Self { files: Desktop::new(data_dir), state: Mutex::default() }
    }

    pub fn state(&self) -> MutexGuard<'_, DeviceState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Device for FakeDevice {
    fn platform(&self) -> &'static str {
        "linux"
    }

    async fn access(&self, feature: Feature) -> Access {
        let is_revoked = self.state().revoked.contains(&feature);
        if is_revoked { Access::Denied } else { self.files.access(feature).await }
    }

    async fn status(&self) -> DeviceResult<Status> {
        Ok(Status {
            battery_percent: Some(64),
            charging: Some(false),
            online: Some(!self.state().offline),
            ..Status::default()
        })
    }

    async fn location(&self) -> DeviceResult<Option<Location>> {
        Ok(None)
    }

    async fn read_clipboard(&self) -> DeviceResult<String> {
        Ok(self.state().clipboard.clone())
    }

    async fn write_clipboard(&self, text: &str) -> DeviceResult<()> {
        self.state().clipboard = text.into();
        Ok(())
    }

    async fn notify(&self, title: &str, body: &str) -> DeviceResult<()> {
        self.state().notified.push((title.into(), body.into()));
        let hangs = self.state().hangs;
        if hangs { std::future::pending().await } else { Ok(()) }
    }

    async fn events(&self, from: &ZonedDateTime, to: &ZonedDateTime) -> DeviceResult<Vec<CalendarEvent>> {
        self.files.events(from, to).await
    }

    async fn readable_events(&self, from: &ZonedDateTime, to: &ZonedDateTime) -> DeviceResult<Readable<CalendarEvent>> {
        self.files.readable_events(from, to).await
    }

    async fn readable_contacts(&self) -> DeviceResult<Readable<Contact>> {
        self.files.readable_contacts().await
    }

    async fn edit_calendar(&self, edit: &CalendarEdit) -> DeviceResult<Value> {
        self.files.edit_calendar(edit).await
    }

    async fn edit_series(&self, edit: &SeriesEdit) -> DeviceResult<Value> {
        self.files.edit_series(edit).await
    }

    async fn keep_subscription(&self, name: &str, calendar: Option<&[u8]>) -> DeviceResult<Vec<String>> {
        self.files.keep_subscription(name, calendar).await
    }

    async fn relations(&self) -> DeviceResult<Vec<Relation>> {
        self.files.relations().await
    }

    async fn revert_calendar(&self, receipt: &Value) -> DeviceResult<()> {
        self.files.revert_calendar(receipt).await
    }

    async fn contacts(&self) -> DeviceResult<Vec<Contact>> {
        self.files.contacts().await
    }

    async fn recognise_text(&self, jpeg: &[u8]) -> DeviceResult<String> {
        self.files.recognise_text(jpeg).await
    }

    async fn import(&self, file: &Path) -> DeviceResult<(usize, usize)> {
        Device::import(&self.files, file).await
    }

    fn folders(&self) -> &'static [&'static str] {
        self.files.folders()
    }

    async fn apps(&self) -> DeviceResult<Vec<App>> {
        Ok(vec![App { id: "org.example.Camera".into(), name: "Camera".into(), other_names: vec!["相机".into()] }])
    }

    async fn open_app(&self, id: &str) -> DeviceResult<()> {
        self.open_url(id).await
    }

    async fn open_url(&self, url: &str) -> DeviceResult<()> {
        self.state().opened.push(url.into());
        Ok(())
    }
}
