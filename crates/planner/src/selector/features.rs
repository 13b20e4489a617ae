//! What the selector sees of a text: hashed runs of characters, words and pairs of words.

use atlan_core::text::{fold, is_cjk, words};

/// The start of a long text says what it is for.
const MAX_CHARACTERS: usize = 200;

/// FNV-1a. The weights are stored by these hashes, so they can never change.
fn hash(kind: char, characters: impl IntoIterator<Item = char>) -> u32 {
    [kind].into_iter().chain(characters).fold(0x811c_9dc5, |hash, c| (hash ^ u32::from(c)).wrapping_mul(0x0100_0193))
}

/// The features, and the value that each has.
pub fn of(text: &str) -> (Vec<u32>, f32) {
    let folded: String =
        fold(&text.chars().take(MAX_CHARACTERS).collect::<String>()).replace(|c: char| c.is_ascii_digit(), "0");
    // Most training text is transcribed speech, so punctuation would tell only where a row came from.
    let plain =
        fold(&folded.replace(['\'', '’'], "").replace(|c: char| !c.is_alphanumeric() && !"+*/=%@^×÷".contains(c), " "));
    let characters: Vec<char> = format!(" {plain} ").chars().collect();
    let runs = (1..=5).flat_map(|length| characters.windows(length));
    let telling = |run: &&[char]| {
        if run.iter().any(|c| is_cjk(*c)) {
            run.len() <= 3
        } else {
            run.len() >= 3 || !run.iter().any(|c| c.is_alphabetic())
        }
    };
    let mut features: Vec<u32> = runs.filter(telling).map(|run| hash('c', run.iter().copied())).collect();
    let words = words(&plain);
    features.extend(words.iter().map(|word| hash('w', word.chars())));
    features.extend(words.windows(2).map(|pair| hash('p', pair.join(" ").chars())));
    features.extend(words.first().map(|word| hash('^', word.chars())));
    features.push(hash('1', []));
    features.sort_unstable();
    features.dedup();
    let value = (features.len() as f32).sqrt().recip();
    (features, value)
}
