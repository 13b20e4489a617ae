use std::{
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use async_trait::async_trait;
use atlan_core::device::{
    Access, App, Device, DeviceResult, Feature, Location, Status,
    areas::{Alerts, Apps, Calendar, Contacts, Senses},
};
use atlan_desktop::Desktop;

/// Keeps its calendar and contacts in real files, and everything else in memory.
pub struct SandboxDevice {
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

impl SandboxDevice {
    pub fn new(data_dir: &Path) -> Self {
        Self { files: Desktop::new(data_dir), state: Mutex::default() }
    }

    pub fn state(&self) -> MutexGuard<'_, DeviceState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Device for SandboxDevice {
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

    fn as_calendar(&self) -> Option<&dyn Calendar> {
        self.files.as_calendar()
    }

    fn as_contacts(&self) -> Option<&dyn Contacts> {
        self.files.as_contacts()
    }

    fn as_alerts(&self) -> Option<&dyn Alerts> {
        Some(self)
    }

    fn as_apps(&self) -> Option<&dyn Apps> {
        Some(self)
    }

    fn as_senses(&self) -> Option<&dyn Senses> {
        Some(self)
    }

    async fn import(&self, file: &Path) -> DeviceResult<(usize, usize)> {
        Device::import(&self.files, file).await
    }

    fn folders(&self) -> &'static [&'static str] {
        self.files.folders()
    }
}

#[async_trait]
impl Alerts for SandboxDevice {
    async fn notify(&self, title: &str, body: &str) -> DeviceResult<()> {
        self.state().notified.push((title.into(), body.into()));
        let hangs = self.state().hangs;
        if hangs { std::future::pending().await } else { Ok(()) }
    }
}

#[async_trait]
impl Senses for SandboxDevice {
    async fn location(&self) -> DeviceResult<Option<Location>> {
        Ok(None)
    }

    async fn recognise_text(&self, jpeg: &[u8]) -> DeviceResult<String> {
        Senses::recognise_text(&self.files, jpeg).await
    }
}

#[async_trait]
impl Apps for SandboxDevice {
    async fn read_clipboard(&self) -> DeviceResult<String> {
        Ok(self.state().clipboard.clone())
    }

    async fn write_clipboard(&self, text: &str) -> DeviceResult<()> {
        self.state().clipboard = text.into();
        Ok(())
    }

    async fn apps(&self) -> DeviceResult<Vec<App>> {
        Ok(vec![App { id: "org.example.Camera".into(), name: "Camera".into(), other_names: vec!["相机".into()] }])
    }

    async fn open_app(&self, id: &str) -> DeviceResult<()> {
        Apps::open_url(self, id).await
    }

    async fn open_url(&self, url: &str) -> DeviceResult<()> {
        self.state().opened.push(url.into());
        Ok(())
    }
}
