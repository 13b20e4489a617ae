//! Where secrets come from. They never pass through settings, the journal or logs.

/// The names of keys that belong to a skill. A model provider's key is named after its host.
pub const SEARCH: &str = "search";
pub const LOGS: &str = "logs";

pub trait Keys: Send + Sync {
    fn get(&self, name: &str) -> Option<String>;
}
