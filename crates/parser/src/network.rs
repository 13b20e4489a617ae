//! The trained weights, and the names of their scores.

use std::{
    ops::Range,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use atlan_encoder::{Damaged, Tuned};

use crate::{Flag, Intent, Source, Tag, program::named};

pub struct Network {
    tuned: Tuned,
    hints: Vec<&'static str>,
    pub intents: Vec<Intent>,
    pub flags: Vec<Flag>,
    /// The first is for a word with no tag.
    pub tags: Vec<Option<Tag>>,
    pub sources: Vec<Source>,
}

/// The scores of one word piece, each list in the order of the network's.
pub struct Piece {
    pub at: Range<usize>,
    pub starts_step: f32,
    pub starts_mark: f32,
    pub intents: Vec<f32>,
    pub flags: Vec<f32>,
    pub tags: Vec<f32>,
    pub sources: Vec<f32>,
}

impl Network {
    pub fn get() -> Result<&'static Self, Damaged> {
        static NETWORK: LazyLock<Option<Network>> = LazyLock::new(Network::read);
        NETWORK.as_ref().ok_or(Damaged::default())
    }

    fn read() -> Option<Self> {
        let names = |group: &str| {
            let mut lines = include_str!("../weights/names.tsv").lines().filter_map(|line| line.split_once('\t'));
            lines.find(|(name, _)| *name == group).into_iter().flat_map(|(_, names)| names.split('\t'))
        };
        Some(Self {
            tuned: Tuned::read(include_bytes!("../weights/parser.safetensors")).ok()?,
            hints: names("hint").collect(),
            intents: names("intent").map(Intent::named).collect::<Option<_>>()?,
            flags: names("flag").map(named).collect::<Option<_>>()?,
            tags: names("tag").map(named).collect(),
            sources: names("source").map(named).collect::<Option<_>>()?,
        })
    }

    /// The router and the planner both read a request, so the latest scores are kept.
    pub fn score(&self, text: &str, hints: &[String]) -> Arc<[Piece]> {
        type Latest = Option<(String, Vec<usize>, Arc<[Piece]>)>;
        static LATEST: Mutex<Latest> = Mutex::new(None);
        let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        let hints: Vec<usize> = hints.iter().filter_map(|hint| self.hints.iter().position(|own| own == hint)).collect();
        if let Some((.., pieces)) = latest().as_ref().filter(|(read, given, _)| read == text && *given == hints) {
            return pieces.clone();
        }
        let piece = |scored: atlan_encoder::Scored| {
            let mut scores = scored.scores.into_iter();
            let (starts_step, starts_mark) = (scores.next().unwrap_or_default(), scores.next().unwrap_or_default());
            let [intents, flags, tags, sources] =
                [self.intents.len(), self.flags.len(), self.tags.len(), self.sources.len()]
                    .map(|count| scores.by_ref().take(count).collect());
            Piece { at: scored.at, starts_step, starts_mark, intents, flags, tags, sources }
        };
        let pieces: Arc<[Piece]> = self.tuned.score(text, &hints).into_iter().map(piece).collect();
        *latest() = Some((text.to_owned(), hints, pieces.clone()));
        pieces
    }
}

/// The mean of each score over some pieces.
pub fn means(pieces: &[Piece], of: fn(&Piece) -> &[f32]) -> Vec<f32> {
    let count = pieces.first().map_or(0, |piece| of(piece).len());
    (0..count).map(|place| pieces.iter().map(|piece| of(piece)[place]).sum::<f32>() / pieces.len() as f32).collect()
}

/// Scores as shares that add up to 1.
pub fn shares(scores: &[f32]) -> Vec<f32> {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = scores.iter().map(|score| (score - top).exp()).sum();
    scores.iter().map(|score| (score - top).exp() / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scores_are_those_of_pytorch() {
        for line in include_str!("../tests/reference.jsonl").lines() {
            let (text, hints, expected): (String, Vec<String>, Vec<f32>) = serde_json::from_str(line).unwrap();
            let pieces = Network::get().unwrap().score(&text, &hints);
            let groups: [fn(&Piece) -> &[f32]; 4] = [|p| &p.intents, |p| &p.flags, |p| &p.tags, |p| &p.sources];
            let found: Vec<f32> = groups.into_iter().flat_map(|group| means(&pieces, group)).collect();
            assert_eq!(found.len(), expected.len() - 2);
            assert!(found.iter().zip(&expected[2..]).all(|(a, b)| (a - b).abs() < 0.1), "{text}");
        }
    }

    #[test]
    fn the_weights_and_the_encoders_stay_within_40_mb() {
        let folders = ["weights", "../encoder/weights"].map(|folder| std::fs::read_dir(folder).unwrap());
        let bytes: u64 = folders.into_iter().flatten().map(|file| file.unwrap().metadata().unwrap().len()).sum();
        assert!(bytes <= 40_000_000, "{bytes}");
    }
}
