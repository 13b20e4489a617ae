//! Static word vectors, English and Chinese in one space, by which "parcel" finds "shipment".

use std::sync::LazyLock;

use atlan_core::text::{fold, is_cjk, keywords};
use rust_stemmers::{Algorithm, Stemmer};

const DIMENSIONS: usize = 192;
/// The start of a long text says what it is for.
const MAX_CHARACTERS: usize = 400;
const LONGEST_CHINESE: usize = 4;
const LONGEST_ENGLISH: usize = 20;
/// A shorter part of an unknown word is a word only by chance.
const SHORTEST_PART: usize = 4;

/// A line of sorted words, the English ones stemmed; then each word's weight and its vector, in four bits a dimension.
struct Table {
    words: Vec<&'static str>,
    rows: &'static [[u8; 1 + DIMENSIONS / 2]],
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut parts = include_bytes!("../../selector/vectors.bin").splitn(2, |byte| *byte == b'\n');
    let words = std::str::from_utf8(parts.next().unwrap_or_default()).unwrap_or_default();
    Table { words: words.split(' ').collect(), rows: parts.next().unwrap_or_default().as_chunks().0 }
});

fn row(stem: &str) -> Option<(f32, &'static [u8])> {
    let [weight, levels @ ..] = TABLE.rows.get(TABLE.words.binary_search(&stem).ok()?)?;
    Some((f32::from(*weight) / 255.0, levels))
}

/// From 0 to 1, and the lower the more common the word is.
pub fn weight(stem: &str) -> f32 {
    row(stem).map_or(1.0, |(weight, _)| weight)
}

/// Takes the longest known word again and again. That finds Chinese words, and the halves of an English compound.
fn known_words(text: &str) -> Vec<String> {
    let stemmer = Stemmer::create(Algorithm::English);
    let folded = fold(&text.chars().take(MAX_CHARACTERS).collect::<String>());
    let mut found = Vec::new();
    for run in folded.split(|c: char| !c.is_ascii_alphabetic()).chain(folded.split(|c| !is_cjk(c))) {
        let characters: Vec<char> = run.chars().collect();
        let (shortest, longest) =
            if run.is_ascii() { (SHORTEST_PART.min(run.len()), LONGEST_ENGLISH) } else { (1, LONGEST_CHINESE) };
        let mut rest = characters.as_slice();
        while !rest.is_empty() {
            let starts = (shortest..=longest.min(rest.len())).rev();
            match starts
                .map(|length| String::from_iter(&rest[..length]))
                .find(|word| row(&stemmer.stem(word)).is_some())
            {
                Some(word) => {
                    rest = &rest[word.chars().count()..];
                    found.extend((!keywords(&word).is_empty()).then(|| stemmer.stem(&word).into_owned()));
                }
                None if run.is_ascii() => break,
                None => rest = &rest[1..],
            }
        }
    }
    found.sort();
    found.dedup();
    found
}

/// Of length 1, or all zeros for a text with no known word.
pub struct Meaning([f32; DIMENSIONS]);

impl Meaning {
    pub fn of(text: &str) -> Self {
        let mut sum = [0.0; DIMENSIONS];
        for (weight, levels) in known_words(text).iter().filter_map(|word| row(word)) {
            for (total, level) in sum.iter_mut().zip(levels.iter().flat_map(|pair| [pair >> 4, pair & 15])) {
                *total += weight * (f32::from(level) - 7.5);
            }
        }
        Self::unit(sum)
    }

    /// Each text counts by its weight, however long it is.
    pub fn blend<'a>(texts: impl IntoIterator<Item = (&'a str, f32)>) -> Self {
        let mut sum = [0.0; DIMENSIONS];
        for (text, weight) in texts {
            sum.iter_mut().zip(Self::of(text).0).for_each(|(total, value)| *total += weight * value);
        }
        Self::unit(sum)
    }

    fn unit(sum: [f32; DIMENSIONS]) -> Self {
        let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::EPSILON);
        Self(sum.map(|value| value / length))
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        // This runs for every tool, and an iterator is several times slower in a debug build.
        let (mut sum, mut at) = (0.0, 0);
        while at < DIMENSIONS {
            sum += self.0[at] * other.0[at];
            at += 1;
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_whole_sorted_and_small() {
        assert!(TABLE.words.is_sorted() && TABLE.words.len() == TABLE.rows.len());
        assert!(include_bytes!("../../selector/vectors.bin").len() < 3_500_000);
    }

    #[test]
    fn a_synonym_or_a_translation_is_nearer_than_another_word() {
        for (word, near) in [("pictures", "photo"), ("car", "vehicle"), ("医院", "hospital")] {
            let cosine = |other| Meaning::of(word).cosine(&Meaning::of(other));
            assert!(cosine(near) > cosine("invoice") + 0.2, "{word}");
        }
    }

    #[test]
    fn a_text_without_known_words_is_near_nothing() {
        for text in ["", "what is it?", "😀 42 ひらがな", &"qzx".repeat(10_000)] {
            assert_eq!(Meaning::of(text).cosine(&Meaning::of("photo")), 0.0);
        }
    }
}
