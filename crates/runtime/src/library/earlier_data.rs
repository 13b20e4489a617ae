//! What an earlier release or a backup leaves without the records that Atlan now keeps beside it.

use crate::{Library, Result};

const IS_ADOPTED: &str = "adopted_earlier_data";
const ADDING_ITEMS: [&str; 5] = ["memo_add", "memory_save", "reminder_set", "routine_set", "todo_add"];

impl Library {
    pub(crate) async fn adopt_data(&self) -> Result<()> {
        self.store.note_missing_items(&ADDING_ITEMS).await?;
        self.configuration().bind_keys().await?;
        self.configuration().claim_unused_hosts().await
    }

    pub(crate) async fn adopt_data_once(&self) -> Result<()> {
        if self.store.state(IS_ADOPTED).await?.is_none() {
            self.adopt_data().await?;
            self.store.set_state(IS_ADOPTED, "true").await?;
        }
        Ok(())
    }
}
