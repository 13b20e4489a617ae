use jiff::ZonedDateTime;

pub trait Clock: Send + Sync {
    fn now(&self) -> ZonedDateTime;
}

pub struct SystemClock;

impl Clock for SystemClock {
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
