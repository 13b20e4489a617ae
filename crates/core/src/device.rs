//! What skills need from the phone or the desktop. A method that a platform leaves out reports itself unsupported.

use async_trait::async_trait;
use jiff::ZonedDateTime;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    Calendar,
    Clipboard,
    Contacts,
    Launcher,
    Location,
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
}

pub type DeviceResult<T> = Result<T, DeviceError>;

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

#[async_trait]
pub trait Device: Send + Sync {
    /// The name that capability files use for this system, such as `linux` or `iOS`.
    fn platform(&self) -> &'static str;

    /// Read afresh before every call: a permission can vanish at any moment.
    async fn access(&self, feature: Feature) -> Access;

    async fn status(&self) -> DeviceResult<Status>;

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

    /// Returns a receipt that [`Device::revert_calendar`] takes.
    async fn edit_calendar(&self, _edit: &CalendarEdit) -> DeviceResult<Value> {
        Err(DeviceError::Unsupported)
    }

    /// Takes an edit back, unless the event has changed since.
    async fn revert_calendar(&self, _receipt: &Value) -> DeviceResult<()> {
        Err(DeviceError::Unsupported)
    }

    async fn contacts(&self) -> DeviceResult<Vec<Contact>> {
        Err(DeviceError::Unsupported)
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
}
