use jiff::ZonedDateTime;

pub trait Clock: Send + Sync {
    fn now(&self) -> ZonedDateTime;
}

/// In the zone that the system's files name. An iPhone has no such file.
pub struct SystemClock;

impl Clock for SystemClock {
    #[allow(clippy::disallowed_methods, reason = "a phone's zone comes from its device")]
    fn now(&self) -> ZonedDateTime {
        ZonedDateTime::now()
    }
}

/// A clock that stands at the given time, in that time's zone.
impl Clock for ZonedDateTime {
    fn now(&self) -> ZonedDateTime {
        self.clone()
    }
}
