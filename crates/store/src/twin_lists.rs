//! Up to database 2, a usual list had one name in English and another in Chinese, and so was two lists.

use atlan_core::items::{Item, Kind, lists};
use sqlx::{query, query_as};

use crate::{Result, Store, Undo};

const ARE_MERGED: &str = "twin_lists_merged";

/// Returns whether the item has moved to another list.
pub(crate) fn merge(item: &mut Item) -> bool {
    let identity = lists::identity(&item.topic);
    item.kind == Kind::Todo && std::mem::replace(&mut item.topic, identity) != item.topic
}

impl Store {
    pub(crate) async fn merge_twin_lists(&self) -> Result<()> {
        if self.state(ARE_MERGED).await?.is_some() {
            return Ok(());
        }
        let mut tx = self.write().await?;
        let todos: Vec<(i64, String)> =
            query_as("SELECT key, body FROM items WHERE kind = 'todo'").fetch_all(&mut *tx).await?;
        for (key, body) in todos {
            let mut item: Item = serde_json::from_str(&body)?;
            if merge(&mut item) {
                let update = query("UPDATE items SET topic = ?, body = ? WHERE key = ?").bind(&item.topic);
                update.bind(serde_json::to_string(&item)?).bind(key).execute(&mut *tx).await?;
            }
        }
        // An undo holds only if its copy of the item is like the stored one.
        let undos: Vec<(i64, String)> =
            query_as("SELECT seq, body FROM undo WHERE body ->> 'skill' LIKE 'todo%'").fetch_all(&mut *tx).await?;
        for (seq, body) in undos {
            let mut undo: Undo = serde_json::from_str(&body)?;
            for item in undo.changes.iter_mut().flat_map(|change| change.before.iter_mut().chain(&mut change.after)) {
                merge(item);
            }
            let update = query("UPDATE undo SET body = ? WHERE seq = ?").bind(serde_json::to_string(&undo)?);
            update.bind(seq).execute(&mut *tx).await?;
        }
        query("INSERT OR REPLACE INTO state VALUES (?, 'true')").bind(ARE_MERGED).execute(&mut *tx).await?;
        Ok(tx.commit().await?)
    }
}
