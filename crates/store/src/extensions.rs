//! Skill packs, MCP servers and subscribed calendars, each kept as JSON, and Atlan's own notes.

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{SqliteConnection, query, query_scalar};

use crate::{Result, Store};

const REVISION: &str = "extensions";
const WITHDRAW_ALWAYS: &str = "DELETE FROM settings WHERE value = 'always' AND key IN (SELECT value FROM json_each(?))";

/// Tells every process that has the database open to read the extensions again.
pub(crate) async fn revise(tx: &mut SqliteConnection) -> Result<()> {
    query("INSERT OR REPLACE INTO state VALUES (?, hex(randomblob(8)))").bind(REVISION).execute(tx).await?;
    Ok(())
}

async fn replace<T: Serialize>(tx: &mut SqliteConnection, kind: &str, name: &str, body: Option<&T>) -> Result<()> {
    query("DELETE FROM extensions WHERE kind = ? AND name = ?").bind(kind).bind(name).execute(&mut *tx).await?;
    if let Some(body) = body {
        let insert = query("INSERT INTO extensions VALUES (?, ?, ?)").bind(kind).bind(name);
        insert.bind(serde_json::to_string(body)?).execute(tx).await?;
    }
    Ok(())
}

impl Store {
    /// Changes whenever an extension does.
    pub async fn extensions_revision(&self) -> Result<String> {
        Ok(self.state(REVISION).await?.unwrap_or_default())
    }

    pub async fn extensions<T: DeserializeOwned>(&self, kind: &str) -> Result<Vec<T>> {
        let select = query_scalar("SELECT body FROM extensions WHERE kind = ? ORDER BY name").bind(kind);
        let bodies: Vec<String> = select.fetch_all(&self.pool).await?;
        Ok(bodies.iter().map(|body| serde_json::from_str(body)).collect::<serde_json::Result<_>>()?)
    }

    /// With no body, it is removed. The settings named in `no_longer_always` lose an `always` in the same step.
    pub async fn set_extension<T: Serialize>(
        &self,
        (kind, name): (&str, &str),
        body: Option<&T>,
        no_longer_always: &[String],
    ) -> Result<()> {
        let mut tx = self.write().await?;
        replace(&mut tx, kind, name, body).await?;
        query(WITHDRAW_ALWAYS).bind(serde_json::to_string(no_longer_always)?).execute(&mut *tx).await?;
        revise(&mut tx).await?;
        Ok(tx.commit().await?)
    }

    /// Those of the settings that are `always` return to their default.
    pub async fn withdraw_always(&self, keys: &[String]) -> Result<()> {
        if !keys.is_empty() {
            self.change(query(WITHDRAW_ALWAYS).bind(serde_json::to_string(keys)?)).await?;
        }
        Ok(())
    }

    /// As [`Self::set_extension`], for one that adds no skill and so changes no revision.
    pub async fn note_extension<T: Serialize>(&self, (kind, name): (&str, &str), body: Option<&T>) -> Result<()> {
        let mut tx = self.write().await?;
        replace(&mut tx, kind, name, body).await?;
        Ok(tx.commit().await?)
    }

    pub async fn state(&self, key: &str) -> Result<Option<String>> {
        Ok(query_scalar("SELECT value FROM state WHERE key = ?").bind(key).fetch_optional(&self.pool).await?)
    }

    pub async fn set_state(&self, key: &str, value: &str) -> Result<()> {
        self.change(query("INSERT OR REPLACE INTO state VALUES (?, ?)").bind(key).bind(value)).await.map(drop)
    }

    /// Adds to a number in one step, so that two processes lose no count.
    pub async fn count_up(&self, key: &str, by: u64) -> Result<()> {
        let upsert = query("INSERT INTO state VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = value + ?2");
        self.change(upsert.bind(key).bind(i64::try_from(by).unwrap_or(i64::MAX))).await.map(drop)
    }
}
