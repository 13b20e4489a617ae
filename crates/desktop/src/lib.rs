//! The desktop as a device: folders of `.ics` and `.vcf` files, the system's clipboard, notifications and launcher.

mod calendar;
mod clipboard;
mod components;
mod contacts;
mod ending;
mod event_parts;
mod files;
mod keys;
mod launcher;
mod occurrences;
mod program;
mod revisions;
mod rules;
mod series_edits;
mod shell;
mod speech;
mod status;
mod subscriptions;
mod tesseract;
mod times;
mod zones;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use async_trait::async_trait;
use atlan_core::device::{
    Access, App, CalendarEdit, CalendarEvent, Contact, Device, DeviceError, DeviceResult, Feature, Location, Readable,
    Relation, SeriesEdit, Status,
};
use atlan_core::lang::Lang;
use jiff::ZonedDateTime;
use serde_json::Value;

use crate::shell::Windowless;
pub use crate::{
    clipboard::hold_clipboard,
    ending::told_to_end,
    keys::SystemKeys,
    shell::{Shell, notification_body},
};

const CALENDAR: &str = "calendar";
const CONTACTS: &str = "contacts";
const SUBSCRIPTIONS: &str = "subscriptions";

#[derive(Debug, Clone)]
pub struct Desktop {
    data_dir: PathBuf,
    shell: Arc<dyn Shell>,
    hush: Arc<tokio::sync::Notify>,
}

/// How many entries an import took in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Imported {
    pub events: usize,
    pub contacts: usize,
}

impl Desktop {
    pub fn new(data_dir: &Path) -> Self {
        Self { data_dir: data_dir.to_owned(), shell: Arc::new(Windowless::default()), hush: Arc::default() }
    }

    /// On Linux, copied text lives only as long as its process. A short-lived program names here a command that
    /// calls [`hold_clipboard`].
    pub fn with_clipboard_holder(self, command: Vec<String>) -> Self {
        self.with_shell(Windowless { clipboard_holder: Some(command) })
    }

    pub fn with_shell(self, shell: impl Shell + 'static) -> Self {
        Self { shell: Arc::new(shell), ..self }
    }

    /// Takes in the events of an `.ics` file or the cards of a `.vcf` file. Importing one twice adds nothing.
    pub fn import(&self, file: &Path) -> DeviceResult<Imported> {
        let (calendars, cards) = files::read(file)?;
        if calendars.is_empty() && cards.is_empty() {
            return Err(DeviceError::Failed(format!(
                "{} holds no calendar and no contact, and is no backup, skill pack or model; export it again.",
                file.display()
            )));
        }
        let contacts = contacts::import(&self.contacts_dir(), &cards)?;
        Ok(Imported { events: calendar::import(&self.calendar_dir(), file, &calendars)?, contacts })
    }

    fn calendar_dir(&self) -> PathBuf {
        self.data_dir.join(CALENDAR)
    }

    fn contacts_dir(&self) -> PathBuf {
        self.data_dir.join(CONTACTS)
    }
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> DeviceResult<T> + Send + 'static) -> DeviceResult<T> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|error| DeviceError::Failed(format!("The system call broke off ({error}).")))?
}

#[async_trait]
impl Device for Desktop {
    fn platform(&self) -> &'static str {
        if cfg!(target_os = "macos") { "macOS" } else { std::env::consts::OS }
    }

    async fn access(&self, feature: Feature) -> Access {
        match feature {
            Feature::Shortcuts => Access::Unsupported,
            Feature::Notifications if !self.shell.may_notify() => Access::Denied,
            Feature::TextRecognition if !tesseract::is_installed() => Access::Unsupported,
            _ => Access::Granted,
        }
    }

    async fn status(&self) -> DeviceResult<Status> {
        let data_dir = self.data_dir.clone();
        blocking(move || Ok(status::read(&data_dir))).await
    }

    async fn location(&self) -> DeviceResult<Option<Location>> {
        Ok(None)
    }

    async fn read_clipboard(&self) -> DeviceResult<String> {
        let shell = self.shell.clone();
        blocking(move || shell.read_clipboard()).await
    }

    async fn write_clipboard(&self, text: &str) -> DeviceResult<()> {
        let (shell, text) = (self.shell.clone(), text.to_owned());
        blocking(move || shell.write_clipboard(&text)).await
    }

    async fn notify(&self, title: &str, body: &str) -> DeviceResult<()> {
        let (shell, title, body) = (self.shell.clone(), title.to_owned(), notification_body(body));
        blocking(move || shell.notify(&title, &body)).await
    }

    async fn events(&self, from: &ZonedDateTime, to: &ZonedDateTime) -> DeviceResult<Vec<CalendarEvent>> {
        Ok(self.readable_events(from, to).await?.found)
    }

    async fn readable_events(&self, from: &ZonedDateTime, to: &ZonedDateTime) -> DeviceResult<Readable<CalendarEvent>> {
        let (own, subscribed) = (self.calendar_dir(), self.data_dir.join(SUBSCRIPTIONS));
        let (from, to) = (from.clone(), to.clone());
        let both = move || Ok((calendar::events(&own, &from, &to)?, subscriptions::events(&subscribed, &from, &to)?));
        let (mut all, mut others) = blocking(both).await?;
        // A calendar may have been imported before it was subscribed to.
        let own: HashSet<_> =
            all.found.iter().map(|own| (own.start.timestamp(), own.end.timestamp(), &own.title)).collect();
        others.found.retain(|other| !own.contains(&(other.start.timestamp(), other.end.timestamp(), &other.title)));
        all.found.extend(others.found);
        all.found.sort_by(|a, b| (&a.start, &a.title).cmp(&(&b.start, &b.title)));
        all.faults.extend(others.faults);
        Ok(all)
    }

    async fn keep_subscription(&self, name: &str, calendar: Option<&[u8]>) -> DeviceResult<Vec<String>> {
        let (folder, name, bytes) = (self.data_dir.join(SUBSCRIPTIONS), name.to_owned(), calendar.map(<[u8]>::to_vec));
        blocking(move || subscriptions::keep(&folder, &name, bytes.as_deref())).await
    }

    async fn edit_calendar(&self, edit: &CalendarEdit) -> DeviceResult<Value> {
        let (folder, edit) = (self.calendar_dir(), edit.clone());
        blocking(move || calendar::edit(&folder, &edit)).await
    }

    async fn edit_series(&self, edit: &SeriesEdit) -> DeviceResult<Value> {
        let (folder, edit) = (self.calendar_dir(), edit.clone());
        blocking(move || calendar::edit_series(&folder, &edit)).await
    }

    async fn revert_calendar(&self, receipt: &Value) -> DeviceResult<()> {
        let (folder, receipt) = (self.calendar_dir(), receipt.clone());
        blocking(move || calendar::revert(&folder, receipt)).await
    }

    async fn contacts(&self) -> DeviceResult<Vec<Contact>> {
        Ok(self.readable_contacts().await?.found)
    }

    async fn readable_contacts(&self) -> DeviceResult<Readable<Contact>> {
        let folder = self.contacts_dir();
        blocking(move || contacts::all(&folder)).await
    }

    async fn relations(&self) -> DeviceResult<Vec<Relation>> {
        let folder = self.contacts_dir();
        blocking(move || contacts::relations(&folder)).await
    }

    async fn apps(&self) -> DeviceResult<Vec<App>> {
        blocking(launcher::apps).await
    }

    async fn open_app(&self, id: &str) -> DeviceResult<()> {
        let id = id.to_owned();
        blocking(move || launcher::open_app(&id)).await
    }

    async fn open_url(&self, url: &str) -> DeviceResult<()> {
        let url = url.to_owned();
        blocking(move || launcher::open_url(&url)).await
    }

    async fn recognise_text(&self, jpeg: &[u8]) -> DeviceResult<String> {
        tesseract::read(jpeg).await
    }

    fn can_speak(&self) -> bool {
        speech::is_installed()
    }

    async fn speak(&self, text: &str, lang: Lang) -> DeviceResult<()> {
        self.hush.notify_waiters();
        tokio::select! {
            spoken = speech::say(text, lang) => spoken,
            () = self.hush.notified() => Ok(()),
        }
    }

    async fn stop_speaking(&self) {
        self.hush.notify_waiters();
    }

    async fn hand_out(&self, file: &Path, _: &str) -> DeviceResult<Option<String>> {
        let file = file.to_owned();
        blocking(move || files::into_downloads(&file).map(|kept| Some(kept.display().to_string()))).await
    }

    async fn import(&self, file: &Path) -> DeviceResult<(usize, usize)> {
        let (desktop, file) = (self.clone(), file.to_owned());
        blocking(move || Self::import(&desktop, &file).map(|Imported { events, contacts }| (events, contacts))).await
    }

    fn folders(&self) -> &'static [&'static str] {
        &[CALENDAR, CONTACTS]
    }
}
