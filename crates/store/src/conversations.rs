//! Listing, searching, summarising and deleting conversations.

use atlan_core::{
    journal::{event::Attachment, run::Run},
    model::summary::Summary,
    text::keywords,
};
use serde::Serialize;
use sqlx::{query, query_as, query_scalar};
use ts_rs::TS;

use crate::{
    Result, Store, count,
    journal::{entries_where, runs},
    removed,
    snapshots::Erasure,
};

/// How many runs back a request's words can recall. It keeps the cost of a step the same in a conversation of any length.
const RECALL_REACH: i64 = 500;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Conversation {
    pub id: String,
    pub title: String,
    pub updated: String,
}

impl Store {
    /// Those whose title, requests or replies hold the text, latest first. One with only direct calls is left out.
    pub async fn conversations(&self, text: &str, limit: usize) -> Result<Vec<Conversation>> {
        let select = "SELECT id, title, updated FROM conversations WHERE title <> '' AND (instr(lower(title), lower(?1)) OR EXISTS (
                SELECT 1 FROM runs JOIN events ON run = runs.id WHERE conversation = conversations.id
                AND body ->> 'type' IN ('request', 'reply') AND instr(lower(body ->> 'text'), lower(?1))
            )) ORDER BY last_seq DESC LIMIT ?2";
        let rows = query_as(select).bind(text.trim()).bind(count(limit)).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(|(id, title, updated)| Conversation { id, title, updated }).collect())
    }

    pub async fn title(&self, conversation: &str) -> Result<Option<String>> {
        let select = query_scalar("SELECT title FROM conversations WHERE id = ?").bind(conversation);
        Ok(select.fetch_optional(&self.pool).await?)
    }

    pub async fn rename_conversation(&self, id: &str, title: &str) -> Result<()> {
        let update = query("UPDATE conversations SET title = ?1 WHERE id = ?2 AND ?1 <> ''");
        self.change(update.bind(title.trim()).bind(id)).await.map(drop)
    }

    /// Erases its text. The audit log keeps only that its calls happened.
    pub async fn delete_conversation(&self, id: &str) -> Result<()> {
        let mut tx = self.write().await?;
        query("DELETE FROM conversations WHERE id = ?").bind(id).execute(&mut *tx).await?;
        removed::erase_gone(&mut tx).await?;
        self.commit_erasure(tx, Erasure::Asked).await
    }

    pub async fn summary(&self, conversation: &str) -> Result<Summary> {
        let select =
            query_scalar("SELECT summary FROM conversations WHERE id = ? AND summary IS NOT NULL").bind(conversation);
        let stored: Option<String> = select.fetch_optional(&self.pool).await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    pub async fn set_summary(&self, conversation: &str, summary: &Summary) -> Result<()> {
        let update = query("UPDATE conversations SET summary = ? WHERE id = ?");
        self.change(update.bind(serde_json::to_string(summary)?).bind(conversation)).await.map(drop)
    }

    /// The runs before a sequence number that share most with the request. A word that many runs share counts for less.
    pub async fn recall(&self, conversation: &str, before: i64, request: &str, limit: usize) -> Result<Vec<Run>> {
        let select = entries_where!(
            "runs.id IN (
                WITH said AS MATERIALIZED (
                    SELECT run, first_seq, lower(body ->> 'text') AS text
                    FROM (SELECT id, first_seq FROM runs WHERE conversation = ?1 AND first_seq < ?2 ORDER BY first_seq DESC LIMIT ?5)
                    CROSS JOIN events INDEXED BY events_said ON run = id WHERE body ->> 'type' IN ('request', 'reply')
                ), hits AS (
                    SELECT DISTINCT run, first_seq, word.value AS word
                    FROM json_each(?3) AS word CROSS JOIN said WHERE instr(text, word.value)
                ), weighed AS (SELECT run, first_seq, 1.0 / count(*) OVER (PARTITION BY word) AS weight FROM hits)
                SELECT run FROM weighed GROUP BY run ORDER BY sum(weight) DESC, first_seq DESC LIMIT ?4
            )"
        );
        let words: Vec<String> = keywords(request).into_iter().filter(|word| word.len() > 2).take(24).collect();
        let select = select.bind(conversation).bind(before).bind(serde_json::to_string(&words)?).bind(count(limit));
        runs(select.bind(RECALL_REACH).fetch_all(&self.pool).await?)
    }

    /// The attachments of one conversation or of all, oldest first.
    pub async fn attachments(&self, conversation: Option<&str>) -> Result<Vec<Attachment>> {
        let select = match conversation {
            Some(_) => {
                "SELECT file.value FROM runs JOIN events ON seq = first_seq, json_each(body, '$.attachments') AS file WHERE attached AND conversation = ? ORDER BY first_seq"
            }
            None => {
                "SELECT file.value FROM runs JOIN events ON seq = first_seq, json_each(body, '$.attachments') AS file WHERE attached AND ? IS NULL"
            }
        };
        let files: Vec<String> = query_scalar(select).bind(conversation).fetch_all(&self.pool).await?;
        Ok(files.iter().map(|file| serde_json::from_str(file)).collect::<serde_json::Result<_>>()?)
    }

    /// Drops undo records, and history, older than so many days; history is kept for 0. Returns whether any history went.
    pub async fn expire(&self, history_days: usize, undo_days: usize) -> Result<bool> {
        // It runs at each start, which must not wait for another writer where there is nothing to drop.
        let select = "SELECT EXISTS (SELECT 1 FROM undo WHERE stored < unixepoch() - ?1 * 86400),
            ?2 > 0 AND EXISTS (SELECT 1 FROM runs WHERE stored < unixepoch() - ?2 * 86400)";
        let (has_old_undo, has_old_runs): (bool, bool) =
            query_as(select).bind(count(undo_days)).bind(count(history_days)).fetch_one(&self.pool).await?;
        if has_old_undo {
            self.change(query("DELETE FROM undo WHERE stored < unixepoch() - ? * 86400").bind(count(undo_days)))
                .await?;
            self.empty_log().await?;
        }
        if has_old_runs {
            let mut tx = self.write().await?;
            // A summary or a title would keep the old text alive.
            let forget = "UPDATE conversations SET summary = NULL, title = substr(updated, 1, 10)
                WHERE title <> '' AND id IN (SELECT conversation FROM runs WHERE stored < unixepoch() - ?1 * 86400)";
            let old_runs = "DELETE FROM runs WHERE stored < unixepoch() - ?1 * 86400";
            for statement in [forget, old_runs] {
                query(statement).bind(count(history_days)).execute(&mut *tx).await?;
            }
            let empty =
                "DELETE FROM conversations WHERE NOT EXISTS (SELECT 1 FROM runs WHERE conversation = conversations.id)";
            query(empty).execute(&mut *tx).await?;
            self.commit_erasure(tx, Erasure::Expired).await?;
        }
        self.erase_removed(Erasure::Expired).await.map(|()| has_old_runs)
    }
}
