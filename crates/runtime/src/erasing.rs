use crate::{Atlan, Result, backup::EXPORTS, imports::STAGED};

impl Atlan {
    /// Erases all that Atlan keeps of the user's, with its keys and alerts. The models stay.
    pub async fn erase_everything(&self) -> Result<()> {
        for run in self.store.unfinished().await? {
            self.stop(&run.id).await?;
        }
        let keys = self.key_names().await?;
        for calendar in self.subscriptions().await? {
            self.unsubscribe(&calendar.name).await?;
        }
        self.hub.close().await;
        self.store.erase_everything().await?;
        for name in self.parts.own_folders().chain([STAGED, EXPORTS]) {
            let folder = self.parts.data_dir.join(name);
            folder.exists().then(|| std::fs::remove_dir_all(&folder)).transpose()?;
        }
        std::fs::create_dir_all(self.attachments_dir())?;
        self.adopt_data_once().await?;
        self.unload_model();
        self.items_changed().await;
        self.load_extensions().await?;
        match keys.iter().find(|name| !self.remove_key(name)) {
            Some(name) => Err(format!("All data is erased, but the key for {name} is still there; remove it from the key store or the environment.").into()),
            None => Ok(()),
        }
    }
}
