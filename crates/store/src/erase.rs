//! Erasing everything.

use sqlx::query;

use crate::{Result, Store, extensions};

impl Store {
    /// Leaves an empty database, with nothing of the old one in its file, its log or a snapshot.
    pub async fn erase_everything(&self) -> Result<()> {
        let _no_snapshots = self.discard_snapshots().await?;
        let mut tx = self.write().await?;
        let all = "DELETE FROM conversations; DELETE FROM audit; DELETE FROM items; DELETE FROM item_words;
            INSERT INTO item_words (item_words) VALUES ('rebuild');
            DELETE FROM item_vectors; DELETE FROM event_vectors; DELETE FROM settings; DELETE FROM extensions; DELETE FROM state;";
        sqlx::raw_sql(all).execute(&mut *tx).await?;
        extensions::revise(&mut tx).await?;
        tx.commit().await?;
        query("VACUUM").execute(&self.pool).await?;
        self.empty_log().await
    }
}
