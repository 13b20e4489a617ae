//! Small random edits to a valid file. Most keep to its tokens and lines, so that the parser gets past its first check.

use std::{ops::Range, sync::LazyLock};

use fastrand::Rng;
use regex::bytes::Regex;

const MAX_BYTES: usize = 300_000;
const NUMBERS: &str = "0 -1 1 2 7 12 13 24 31 32 53 60 61 99 127 128 255 256 366 -366 9999 -9999 32767 32768 65535 65536 999999 \
    2147483647 -2147483648 4294967295 4294967296 9223372036854775807 -9223372036854775808 18446744073709551616 1e308 0.5 \
    0.000000001 00010101 99991231 235960";
const TEXTS: [&str; 24] = [
    "",
    " ",
    "\0",
    "\r",
    "\n",
    "\n ",
    "\\",
    "\"",
    "null",
    "[]",
    "{}",
    "é",
    "İ",
    "ß",
    "中",
    "😀",
    "\u{301}",
    "\u{feff}",
    "\u{3000}",
    "９",
    "½",
    "%",
    "&#x110000;",
    "../",
];

static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+").unwrap());
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[A-Za-z_]+|[0-9]+|[^\x00-\x7f]|[[:punct:]]").unwrap());
static GROUP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?-u)"[^"\n]*"|<[^<>]*>|\[[^\[\]]*\]|\{[^{}]*\}|;[^;:\n]*"#).unwrap());
static LINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)[^\n]*\n").unwrap());

/// A piece of that kind at a random place, or else a few bytes.
fn piece(bytes: &[u8], kind: &Regex, rng: &mut Rng) -> Range<usize> {
    let at = rng.usize(..=bytes.len());
    let line_start = bytes[..at].iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1);
    let mut later =
        kind.find_iter(&bytes[line_start..]).map(|found| line_start + found.start()..line_start + found.end());
    later.find(|found| found.end >= at).unwrap_or(at..bytes.len().min(at + rng.usize(..8)))
}

fn edit(bytes: &mut Vec<u8>, other: &[u8], rng: &mut Rng) {
    let kind: &Regex = [&WORD, &WORD, &GROUP, &LINE][rng.usize(..4)];
    let (own, others) = (piece(bytes, kind, rng), &other[piece(other, kind, rng)]);
    let at = rng.usize(..=bytes.len());
    let (range, new): (Range<usize>, Vec<u8>) = match rng.u8(..12) {
        0..=2 => {
            let numbers: Vec<&str> = NUMBERS.split_whitespace().collect();
            (piece(bytes, &NUMBER, rng), numbers[rng.usize(..numbers.len())].into())
        }
        3 => (piece(bytes, &NUMBER, rng), other[piece(other, &NUMBER, rng)].into()),
        4 | 5 => (own, others.into()),
        6 => (own.start..own.start, others.into()),
        7 => (own, Vec::new()),
        8 => (if rng.bool() { own } else { at..at }, TEXTS[rng.usize(..TEXTS.len())].into()),
        9 => {
            let times = [2, 2, 3, 3, 10, 40, 600, 30_000][rng.usize(..8)].min(MAX_BYTES / own.len().max(1));
            (own.clone(), bytes[own].repeat(times))
        }
        10 => (at..bytes.len().min(at + 1), vec![rng.u8(..)]),
        _ if rng.u8(..8) == 0 => (at..bytes.len(), Vec::new()),
        _ => (at..bytes.len().min(at + 2), vec![[0, 0x7f, 0x80, 0xff][rng.usize(..4)]; 2]),
    };
    bytes.splice(range, new);
    bytes.truncate(MAX_BYTES);
}

/// `other` lends its pieces.
pub fn mutated(bytes: &[u8], other: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..1 << rng.u8(..3) {
        edit(&mut bytes, other, rng);
    }
    bytes
}
