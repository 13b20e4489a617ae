//! What the screens and the command line list.

use atlan_core::{gate::Cause, run::Phase, settings::Policy, skill::SkillEffect};
use serde::Serialize;
use ts_rs::TS;

use crate::{Atlan, Result};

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
    /// The runs that nobody is driving, oldest first.
    pub unfinished: Vec<Unfinished>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct SkillRow {
    pub name: String,
    pub description: String,
    pub effect: SkillEffect,
    pub permission: String,
    pub policy: Option<Policy>,
    /// How a call would fare now.
    pub standing: Cause,
}

impl Atlan {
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
        let model_ready =
            self.local_model(&settings).await.1 || self.endpoint(&settings).is_ok_and(|endpoint| endpoint.is_some());
        Ok(Overview { model_ready, unfinished })
    }

    /// Whether the capability files and the user's settings leave a skill usable.
    pub async fn permits(&self, skill: &str) -> Result<bool> {
        Ok(self.gate(&self.settings().await?).permits(skill))
    }

    pub async fn skills(&self) -> Result<Vec<SkillRow>> {
        let settings = self.settings().await?;
        let (gate, mut rows) = (self.gate(&settings), Vec::new());
        for spec in self.registry.iter().map(|skill| &skill.spec) {
            rows.push(SkillRow {
                name: spec.name.into(),
                description: spec.description.into(),
                effect: spec.effect,
                permission: spec.permission(),
                policy: settings.policy(spec.name),
                standing: gate.admit(spec).await.err().unwrap_or_else(|| gate.usual(spec)),
            });
        }
        Ok(rows)
    }
}
