//! What skills need from the phone or the desktop. A method that a platform leaves out reports itself unsupported.

use std::path::Path;

use async_trait::async_trait;
use jiff::{ZonedDateTime, tz::TimeZone};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{items::Item, lang::Lang};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    Calendar,
    Clipboard,
    Contacts,
    Launcher,
    LocalNetwork,
    Location,
    Microphone,
    Notifications,
    Shortcuts,
    TextRecognition,
}

/// The operating system's answer, as of now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Granted,
    Denied,
    Unsupported,
    /// Not granted, and the system will show its prompt.
    Askable,
    Revoked,
    /// Only the system's settings can grant it.
    Blocked,
    /// The system did not answer.
    Silent,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DeviceError {
    #[error("This device cannot do that.")]
    Unsupported,
    #[error("{0}")]
    Failed(String),
    /// A failure whose text quotes the device's data.
    #[error("{0}")]
    Quoting(String),
    /// The item of this name is no longer as it was.
    #[error("\"{0}\" has changed since, so it was left as it is.")]
    Changed(String),
    /// A write was sent, and nothing tells whether it took effect.
    #[error("The system did not say whether it was done; check before trying again.")]
    InDoubt,
}

pub type DeviceResult<T> = Result<T, DeviceError>;

/// What could be read, and a sentence for each file or entry that could not. One of those must not hide the rest.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Readable<T> {
    pub found: Vec<T>,
    pub faults: Vec<String>,
}

impl<T> From<Vec<T>> for Readable<T> {
    fn from(found: Vec<T>) -> Self {
        Self { found, faults: Vec::new() }
    }
}

/// What the system does not report is `None`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub battery_percent: Option<u8>,
    pub charging: Option<bool>,
    pub storage_free_bytes: Option<u64>,
    pub storage_total_bytes: Option<u64>,
    pub online: Option<bool>,
    pub hot: Option<bool>,
}

impl Status {
    /// Heavy work would make things worse: the device is hot, or its battery is nearly empty.
    pub fn is_strained(&self) -> bool {
        const LOW_PERCENT: u8 = 15;
        let is_low = self.charging != Some(true) && self.battery_percent.is_some_and(|left| left <= LOW_PERCENT);
        is_low || self.hot == Some(true)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub place: String,
    /// Latitude and longitude.
    pub position: Option<(f64, f64)>,
}

/// One occurrence of an event. An all-day event runs from midnight to midnight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CalendarEvent {
    /// The device's name for this occurrence; empty for a new event.
    pub id: String,
    pub title: String,
    pub start: ZonedDateTime,
    pub end: ZonedDateTime,
    pub all_day: bool,
    pub place: Option<String>,
    /// How a new event repeats, as an iCalendar `RRULE`.
    pub rule: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum CalendarEdit {
    Add(CalendarEvent),
    /// Changes one occurrence, leaving the rest of its series alone.
    Update {
        from: CalendarEvent,
        to: Box<CalendarEvent>,
    },
    Remove(CalendarEvent),
}

/// A change to a series, told by one of its occurrences.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SeriesEdit {
    pub from: CalendarEvent,
    /// What that occurrence is to become, which the others follow; `None` removes them.
    pub to: Option<CalendarEvent>,
    /// The occurrences before it stay as they are.
    pub following: bool,
}

impl SeriesEdit {
    pub fn new(from: CalendarEvent, to: Option<CalendarEvent>, following: bool) -> Self {
        Self { from, to, following }
    }
}

/// On somebody's card, the person of this name has this label, such as `spouse`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Relation {
    pub card: String,
    /// The system says that the card is the user's own.
    pub own: bool,
    pub label: String,
    pub name: String,
}

impl Relation {
    pub fn new(card: String, label: String, name: String) -> Self {
        Self { card, own: false, label, name }
    }
}

/// A place that the system's search has found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spot {
    pub name: String,
    pub latitude: f64,
    pub longitude: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub name: String,
    pub nicknames: Vec<String>,
    /// The preferred or mobile number comes first.
    pub phones: Vec<String>,
    pub emails: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct App {
    pub id: String,
    pub name: String,
    /// Translations and generic names, such as "Web Browser".
    pub other_names: Vec<String>,
}

/// A time of day on certain days of the week.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weekly {
    pub hour: i8,
    pub minute: i8,
    /// From 1 for Monday.
    pub weekdays: Vec<i8>,
}

/// What the system is to show while Atlan is closed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Alert {
    pub id: String,
    /// `reminder`, `alarm`, `timer` or `routine`.
    pub kind: String,
    pub title: String,
    pub body: String,
    /// The coming times, in milliseconds since 1970.
    pub times: Vec<i64>,
    /// Given where the system can go on by itself after the last of `times`.
    pub weekly: Option<Weekly>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ClockEntry {
    /// With no weekdays, it rings once.
    Alarm(Weekly),
    Timer {
        seconds: i64,
    },
}

/// What a phone tells Atlan unasked.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Signal {
    Foreground,
    Background,
    /// The system is about to suspend the process.
    Expiring,
    MemoryWarning,
    /// From the share sheet or a text selection.
    Shared {
        text: String,
    },
    Link {
        url: String,
    },
    /// The assistant button.
    Assist,
    /// A notification was tapped.
    Open {
        conversation: String,
    },
}

/// All that a phone tells Atlan unasked.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[non_exhaustive]
pub enum SystemEvent {
    /// Still in view, but the system may take the GPU away at any moment.
    Inactive,
    Active,
    TimeZoneChanged,
    #[serde(untagged)]
    Signal(Signal),
}

/// What may keep an alert from its job.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum AlertLimit {
    /// The system may hold it back.
    Late,
    /// Silent mode and Focus can mute it.
    Muted,
    /// Arriving at a place goes unnoticed, for want of a precise position in the background.
    Unlocated,
}

#[async_trait]
pub trait Device: Send + Sync {
    /// The name that capability files use for this system, such as `linux` or `iOS`.
    fn platform(&self) -> &'static str;

    /// Read afresh before every call: a permission can vanish at any moment.
    async fn access(&self, feature: Feature) -> Access;

    /// Whether the feature exists here at all, granted or not.
    async fn supports(&self, feature: Feature) -> bool {
        self.access(feature).await != Access::Unsupported
    }

    /// Shows the system's prompt, and returns when the user has answered it.
    async fn ask_for(&self, feature: Feature) -> Access {
        self.access(feature).await
    }

    /// Opens Atlan's page in the system's settings.
    async fn open_settings(&self) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    async fn status(&self) -> DeviceResult<Status>;

    /// The zone as of the last [`Device::refresh_time_zone`]; `None` where the system's files tell it.
    fn time_zone(&self) -> Option<TimeZone> {
        None
    }

    async fn refresh_time_zone(&self) {}

    /// The system's language, for text that belongs to no request.
    fn language(&self) -> Lang {
        Lang::En
    }

    /// Authorities to trust, as DER, where the network client cannot read the system's store.
    async fn certificates(&self) -> Vec<Vec<u8>> {
        Vec::new()
    }

    /// `None` where the user has to name the place.
    async fn location(&self) -> DeviceResult<Option<Location>> {
        Err(DeviceError::Unsupported)
    }

    async fn read_clipboard(&self) -> DeviceResult<String> {
        Err(DeviceError::Unsupported)
    }

    async fn write_clipboard(&self, _text: &str) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    async fn notify(&self, _title: &str, _body: &str) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    /// The occurrences that overlap the range, in the zone of `from`, earliest first.
    async fn events(&self, _from: &ZonedDateTime, _to: &ZonedDateTime) -> DeviceResult<Vec<CalendarEvent>> {
        Err(DeviceError::Unsupported)
    }

    /// As [`Device::events`], for a device on which part of a calendar may be unreadable.
    async fn readable_events(&self, from: &ZonedDateTime, to: &ZonedDateTime) -> DeviceResult<Readable<CalendarEvent>> {
        Ok(self.events(from, to).await?.into())
    }

    /// Returns a receipt that [`Device::revert_calendar`] takes.
    async fn edit_calendar(&self, _edit: &CalendarEdit) -> DeviceResult<Value> {
        Err(DeviceError::Unsupported)
    }

    /// Returns a receipt that [`Device::revert_calendar`] takes.
    async fn edit_series(&self, _edit: &SeriesEdit) -> DeviceResult<Value> {
        Err(DeviceError::Unsupported)
    }

    /// Takes an edit back, unless the event has changed since.
    async fn revert_calendar(&self, _receipt: &Value) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    /// Replaces or removes the copy of a subscribed calendar, whose events are then listed with the others. Returns
    /// the titles of those that cannot be read.
    async fn keep_subscription(&self, _name: &str, _calendar: Option<&[u8]>) -> DeviceResult<Vec<String>> {
        Err(DeviceError::Failed("Subscribe in the system's calendar app; Atlan reads that.".into()))
    }

    async fn contacts(&self) -> DeviceResult<Vec<Contact>> {
        Err(DeviceError::Unsupported)
    }

    async fn readable_contacts(&self) -> DeviceResult<Readable<Contact>> {
        Ok(self.contacts().await?.into())
    }

    async fn relations(&self) -> DeviceResult<Vec<Relation>> {
        Ok(Vec::new())
    }

    async fn apps(&self) -> DeviceResult<Vec<App>> {
        Err(DeviceError::Unsupported)
    }

    async fn open_app(&self, _id: &str) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    async fn open_url(&self, _url: &str) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    /// A notification about a conversation, which a tap opens where the system allows.
    async fn announce(&self, title: &str, body: &str, _conversation: &str) -> DeviceResult<()> {
        self.notify(title, body).await
    }

    /// While there is a text, asks the system to keep the process alive, and shows the text as its progress.
    async fn set_activity(&self, _text: Option<&str>) {}

    /// Whether the system shows alerts by itself, given [`Device::schedule`].
    fn keeps_alerts(&self) -> bool {
        false
    }

    /// Replaces all that is scheduled.
    async fn schedule(&self, _alerts: &[Alert]) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    /// Silences the alert with this [`Alert::id`], if the system is showing it.
    async fn stop_ringing(&self, _id: &str) -> DeviceResult<()> {
        Ok(())
    }

    /// Whether the system can show a reminder on arriving at a place.
    fn watches_places(&self) -> bool {
        false
    }

    /// The places of this name or address, nearest first.
    async fn find_places(&self, _query: &str, _lang: Lang) -> DeviceResult<Vec<Spot>> {
        Err(DeviceError::Unsupported)
    }

    /// Replaces all that is watched. Returns the ids of the items that have been shown.
    async fn watch_places(&self, _reminders: &[(&Item, &Spot)]) -> DeviceResult<Vec<String>> {
        Err(DeviceError::Unsupported)
    }

    /// For an alert of this [`Alert::kind`], or of the kind `place`.
    async fn alert_limit(&self, _kind: &str) -> Option<AlertLimit> {
        None
    }

    fn has_clock_app(&self) -> bool {
        false
    }

    async fn set_clock(&self, _entry: &ClockEntry, _label: &str) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    /// The lines of text in an upright JPEG.
    async fn recognise_text(&self, _jpeg: &[u8]) -> DeviceResult<String> {
        Err(DeviceError::Unsupported)
    }

    fn recognises_speech(&self) -> bool {
        false
    }

    /// Returns what was said, after a silence or [`Device::stop_listening`].
    async fn listen(&self, _lang: Lang) -> DeviceResult<String> {
        Err(DeviceError::Unsupported)
    }

    async fn stop_listening(&self) {}

    /// Readies the microphone for Atlan's own recording, or gives it back.
    async fn set_recording(&self, _active: bool) -> DeviceResult<()> {
        Ok(())
    }

    fn can_speak(&self) -> bool {
        false
    }

    /// Returns when the text has been read aloud. Dropping the future may leave it to [`Device::stop_speaking`].
    async fn speak(&self, _text: &str, _lang: Lang) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    async fn stop_speaking(&self) {}

    /// Lets the user keep a copy of the file. Returns where that is, unless the user picks the place.
    async fn hand_out(&self, _file: &Path, _media_type: &str) -> DeviceResult<Option<String>> {
        Err(DeviceError::Unsupported)
    }

    /// Takes in an `.ics` or `.vcf` file. Returns how many events, and how many contacts.
    async fn import(&self, _file: &Path) -> DeviceResult<(usize, usize)> {
        Err(DeviceError::Failed(
            "Open calendar and contact files with the system's own apps; Atlan reads those.".into(),
        ))
    }

    /// The folders, within the data folder, that hold the device's own copy of the user's data.
    fn folders(&self) -> &'static [&'static str] {
        &[]
    }
}
