//! The runs that wait, and whether a new one can start.

use atlan_core::journal::run::Phase;
use serde::Serialize;
use ts_rs::TS;

use crate::{Result, Runs};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Unfinished {
    pub run: String,
    pub conversation: String,
    pub request: String,
    pub phase: Phase,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Overview {
    pub model_ready: bool,
    pub platform: String,
    /// The runs that nobody is driving, oldest first.
    pub unfinished: Vec<Unfinished>,
}

impl Runs {
    pub async fn overview(&self) -> Result<Overview> {
        let settings = self.settings().await?;
        let mut unfinished = Vec::new();
        for run in self.store.unfinished().await? {
            if self.try_lock(&run.id)?.is_some() {
                unfinished.push(Unfinished {
                    phase: run.phase(),
                    run: run.id,
                    conversation: run.conversation,
                    request: run.request,
                });
            }
        }
        let model_ready = self.model_setup().local_model(&settings).await.1
            || self.endpoint(&settings).is_ok_and(|endpoint| endpoint.is_some());
        Ok(Overview { model_ready, platform: self.device().platform().into(), unfinished })
    }
}
