//! Splits a phrase into numbers, words and punctuation, remembering where each stood.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::{chinese, numerals};

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub at: Range<usize>,
    /// No space stands between this token and the one before.
    pub attached: bool,
    /// Written in Latin letters or Arabic digits.
    pub is_ascii: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Number(Number),
    /// From 1 for Monday.
    Weekday(i8),
    Word(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Number {
    pub value: i64,
    /// How many digits it was written with; 0 for words.
    pub digits: usize,
    pub ordinal: bool,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub fn number(&self) -> Option<Number> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// Whether it is one of the space-separated words.
    pub fn is(&self, words: &str) -> bool {
        self.word().is_some_and(|word| words.split(' ').any(|candidate| candidate == word))
    }
}

const WEEKDAYS: [&str; 7] = [
    "monday mon",
    "tuesday tue tues",
    "wednesday wed weds",
    "thursday thu thur thurs",
    "friday fri",
    "saturday sat",
    "sunday sun",
];

pub fn lex(text: &str) -> Vec<Token> {
    let spread = |(at, c): (usize, char)| {
        // Without a space, 1½ would become 11/2.
        let space = matches!(c, '¼'..='¾' | '⅐'..='⅞').then_some(' ');
        let normal = space.into_iter().chain([c]).nfkc().flat_map(char::to_lowercase).map(chinese::simplified);
        normal.map(move |folded| (folded, at..at + c.len_utf8()))
    };
    let (characters, places): (Vec<char>, Vec<Range<usize>>) = text.char_indices().flat_map(spread).unzip();
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(first) = characters.get(at) {
        if first.is_whitespace() {
            at += 1;
            continue;
        }
        let (kind, length) = next(&characters[at..], tokens.last());
        let attached = at > 0 && !characters[at - 1].is_whitespace();
        tokens.push(Token {
            kind,
            at: places[at].start..places[at + length - 1].end,
            attached,
            is_ascii: first.is_ascii(),
        });
        at += length;
    }
    numerals::join_english(tokens)
}

/// A long time word that was typed with two of its letters swapped.
fn respelt(word: &str) -> Option<&'static str> {
    const WORDS: &str = "monday tuesday wednesday thursday friday saturday sunday january february august september october \
        november december tomorrow tonight morning afternoon evening minute minutes seconds midnight weekend";
    let is_swap_of = |known: &&str| {
        let wrong: Vec<(u8, u8)> = word.bytes().zip(known.bytes()).skip_while(|(a, b)| a == b).collect();
        matches!(&wrong[..], [(a, b), (c, d), rest @ ..] if (a, b) == (d, c) && rest.iter().all(|(a, b)| a == b))
    };
    WORDS.split(' ').filter(|known| known.len() == word.len()).find(is_swap_of)
}

fn next(rest: &[char], previous: Option<&Token>) -> (Kind, usize) {
    let run = |belongs: fn(&char) -> bool| -> String { rest.iter().copied().take_while(belongs).collect() };
    let digits = run(char::is_ascii_digit);
    if !digits.is_empty() {
        let suffix: String = rest[digits.len()..].iter().take_while(|c| c.is_ascii_alphabetic()).collect();
        let ordinal = ["st", "nd", "rd", "th"].contains(&suffix.as_str());
        let length = digits.len() + if ordinal { 2 } else { 0 };
        return match digits.parse() {
            Ok(value) if digits.len() <= 12 => (Kind::Number(Number { value, digits: digits.len(), ordinal }), length),
            _ => (Kind::Word(digits), length),
        };
    }
    if rest[0].is_ascii_alphabetic() {
        let written = run(|c| c.is_ascii_alphabetic() || ['\'', '’'].contains(c));
        let word = written.replace('’', "'").trim_end_matches("'s").replace('\'', "");
        let word = respelt(&word).map_or(word, Into::into);
        let weekday = WEEKDAYS.iter().zip(1..).find(|(names, _)| names.split(' ').any(|name| name == word));
        return (weekday.map_or(Kind::Word(word), |(_, day)| Kind::Weekday(day)), written.chars().count());
    }
    chinese::token(rest, previous)
        .unwrap_or_else(|| (Kind::Word(rest[0].to_string().replace(['–', '—'], "-").replace('⁄', "/")), 1))
}
