//! Splits text into the likeliest row of word pieces.

use std::{collections::HashMap, ops::Range};

use unicode_normalization::UnicodeNormalization;

const START: usize = 0;
const END: usize = 2;
const UNKNOWN: usize = 3;
/// Below the score of any piece.
const UNKNOWN_SCORE: f32 = -30.0;
/// In characters.
const LONGEST_PIECE: usize = 16;

pub type Piece = (usize, Range<usize>);
type Letter = (char, Range<usize>);

pub struct Vocabulary(HashMap<&'static str, (usize, f32)>);

impl Vocabulary {
    /// Each line has a piece and the logarithm of its frequency. No text can spell the first four.
    pub fn read(lines: &'static str) -> Option<Self> {
        let entry = |(place, line): (usize, &'static str)| {
            let (piece, score) = line.split_once('\t')?;
            Some((piece, (place, score.parse().ok()?)))
        };
        lines.lines().enumerate().skip(UNKNOWN + 1).map(entry).collect::<Option<_>>().map(Self)
    }

    /// Each piece with its bytes in the text. The first and the last mark the ends, and have none. A character
    /// of `apart` is always a piece of its own.
    pub fn split(&self, text: &str, most: usize, apart: &str) -> Vec<Piece> {
        let plain = |(at, c): (usize, char)| {
            c.nfkc().flat_map(char::to_lowercase).map(move |plain| (plain, at..at + c.len_utf8()))
        };
        let letters: Vec<Letter> = text.char_indices().flat_map(plain).take(most * LONGEST_PIECE).collect();
        let words = letters.split(|(c, _)| c.is_whitespace()).filter(|word| !word.is_empty());
        let pieces = words.flat_map(|word| self.split_word(word, apart)).take(most - 2);
        [(START, 0..0)].into_iter().chain(pieces).chain([(END, 0..0)]).collect()
    }

    fn split_word(&self, word: &[Letter], apart: &str) -> Vec<Piece> {
        let letters = [&[('▁', word[0].1.start..word[0].1.start)], word].concat();
        let word: String = letters.iter().map(|(c, _)| c).collect();
        let cuts: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        // For each cut: the best score up to it, the cut before, and the piece between them.
        let mut best = vec![(0.0, 0, START)];
        for end in 1..cuts.len() {
            let ways = (end.saturating_sub(LONGEST_PIECE)..end).filter_map(|start| {
                let unknown = (start + 1 == end).then_some((UNKNOWN, UNKNOWN_SCORE));
                let spelled = &word[cuts[start]..cuts[end]];
                let is_usable = |_: &_| start + 1 == end || !spelled.contains(|c| apart.contains(c));
                let (piece, score) = self.0.get(spelled).copied().filter(is_usable).or(unknown)?;
                Some((best[start].0 + score, start, piece))
            });
            best.extend(ways.max_by(|a, b| a.0.total_cmp(&b.0)));
        }
        let (mut pieces, mut end) = (Vec::<Piece>::new(), letters.len());
        while end > 0 {
            let (_, start, piece) = best[end];
            match pieces.last_mut() {
                Some((UNKNOWN, after)) if piece == UNKNOWN => after.start = letters[start].1.start,
                _ => pieces.push((piece, letters[start].1.start..letters[end - 1].1.end)),
            }
            end = start;
        }
        pieces.reverse();
        pieces
    }
}
