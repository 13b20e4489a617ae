use std::collections::BTreeMap;

use sqlx::{query, query_as};

use crate::{Result, Store};

impl Store {
    /// The settings that differ from their defaults.
    pub async fn settings(&self) -> Result<BTreeMap<String, String>> {
        Ok(query_as("SELECT key, value FROM settings").fetch_all(&self.pool).await?.into_iter().collect())
    }

    /// With no value, the setting returns to its default.
    pub async fn set_setting(&self, key: &str, value: Option<&str>) -> Result<()> {
        let change = match value {
            Some(value) => query("INSERT OR REPLACE INTO settings VALUES (?, ?)").bind(key).bind(value),
            None => query("DELETE FROM settings WHERE key = ?").bind(key),
        };
        self.change(change).await.map(drop)
    }
}
