//! Which recogniser takes dictation: the system's until it fails, and Whisper from then on.

use atlan_core::{settings::VoiceRecogniser, text::lang::Lang};
use serde::Serialize;
use ts_rs::TS;

use crate::{ModelSetup, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Recogniser {
    System,
    Whisper,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct VoiceState {
    pub recogniser: Recogniser,
    pub ready: bool,
    pub download_bytes: u64,
    pub can_speak: bool,
}

impl ModelSetup {
    pub async fn voice_state(&self) -> Result<VoiceState> {
        let ((model, folder), by_system) = (self.voice_model().await?, self.dictates_by_system().await?);
        Ok(VoiceState {
            recogniser: if by_system { Recogniser::System } else { Recogniser::Whisper },
            ready: by_system || folder.is_some(),
            download_bytes: model.download_bytes(),
            can_speak: self.device().can_speak(),
        })
    }

    pub(crate) async fn dictates_by_system(&self) -> Result<bool> {
        Ok(self.device().recognises_speech() && self.settings().await?.recogniser == VoiceRecogniser::System)
    }

    /// What the system's recogniser heard, or `None` where Whisper has to listen.
    pub async fn listen_by_system(&self, lang: Lang) -> Result<Option<String>> {
        if !self.dictates_by_system().await? {
            return Ok(None);
        }
        match self.device().listen(lang).await {
            Ok(text) => Ok(Some(text)),
            // Leaving the app ends a recording, and says nothing of the recogniser.
            Err(error) if !self.life.is_in_view() => Err(error.to_string().into()),
            Err(_) => self.configuration().set_setting("voice.recogniser", Some("whisper")).await.map(|()| None),
        }
    }
}
