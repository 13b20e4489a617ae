//! Real Whisper on speech from espeak-ng. `scripts/test model` fetches both.
#![cfg(test)]

use std::process::Command;

use atlan_core::text::{lang::Lang, words};
use atlan_downloads::catalogue::{Listing, ModelFolder};
use atlan_voice::{Sound, transcribe};

fn spoken(text: &str) -> Sound {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(
        Command::new("espeak-ng")
            .args(["-v", "en-us", "-s", "150", "-w"])
            .arg(file.path())
            .arg(text)
            .status()
            .unwrap()
            .success()
    );
    let reader = hound::WavReader::open(file.path()).unwrap();
    let rate = reader.spec().sample_rate;
    Sound { samples: reader.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32768.0).collect(), rate }
}

#[test]
#[ignore = "needs whisper-base and espeak-ng"]
fn english_is_understood_in_a_chinese_app_too() {
    let folder = ModelFolder::of_user().file(Listing::find("whisper-base").unwrap());
    let heard = transcribe(&folder, &spoken("What is the weather in London tomorrow?"), Lang::Zh).unwrap();
    // The synthetic voice is hard to follow, so one word may be misheard.
    let alike =
        words(&heard).iter().zip(words("What is the weather in London tomorrow")).filter(|(a, b)| *a == b).count();
    assert!(words(&heard).len() == 7 && alike >= 6, "{heard}");
}

#[test]
fn silence_needs_no_model_and_a_missing_model_is_named() {
    let nowhere = tempfile::tempdir().unwrap();
    let sound = |level| Sound { samples: vec![level; 16_000], rate: 16_000 };
    assert_eq!(transcribe(nowhere.path(), &sound(0.001), Lang::En).unwrap(), "");
    assert!(transcribe(nowhere.path(), &sound(0.5), Lang::En).unwrap_err().to_string().contains("download it again"));
}
