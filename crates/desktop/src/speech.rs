//! Reading aloud, with the system's own program.

use atlan_core::{device::DeviceResult, text::lang::Lang};

use crate::program;

const POWERSHELL: &str = "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech; \
    (New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())";

fn speaker(lang: Lang) -> (&'static str, &'static [&'static str]) {
    match (std::env::consts::OS, lang) {
        ("macos", Lang::En) => ("say", &[]),
        ("macos", Lang::Zh) => ("say", &["-v", "Tingting"]),
        ("windows", _) => ("powershell", &["-NoProfile", "-Command", POWERSHELL]),
        (_, Lang::En) => ("espeak-ng", &["--stdin", "-v", "en"]),
        (_, Lang::Zh) => ("espeak-ng", &["--stdin", "-v", "cmn"]),
    }
}

pub fn is_installed() -> bool {
    which::which(speaker(Lang::En).0).is_ok()
}

pub async fn say(text: &str, lang: Lang) -> DeviceResult<()> {
    let (speaker, args) = speaker(lang);
    program::run(speaker, args, text.as_bytes()).await.map(drop)
}
