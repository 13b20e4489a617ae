use std::ops::RangeInclusive;

use crate::lexer::{Kind, Number, Token};

/// A position in the tokens. A rule works on a copy, so a rule that fails has taken nothing.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    tokens: &'a [Token],
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { tokens }
    }

    pub fn rest(&self) -> &'a [Token] {
        self.tokens
    }

    pub fn is_done(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut copy = *self;
        let found = rule(&mut copy)?;
        *self = copy;
        Some(found)
    }

    pub fn next_if<T>(&mut self, read: impl FnOnce(&'a Token) -> Option<T>) -> Option<T> {
        let (first, rest) = self.tokens.split_first()?;
        let found = read(first)?;
        self.tokens = rest;
        Some(found)
    }

    /// Takes the first of the space-separated alternatives that comes next. `a|b` is the word `a` followed by `b`.
    pub fn take(&mut self, alternatives: &str) -> bool {
        let Some(next) = self.tokens.first().and_then(Token::word) else { return false };
        alternatives.split(' ').filter(|words| words.starts_with(next)).any(|words| {
            let all = |cursor: &mut Self| {
                words.split('|').try_for_each(|word| cursor.next_if(|t| (t.word() == Some(word)).then_some(())))
            };
            self.attempt(all).is_some()
        })
    }

    pub fn need(&mut self, alternatives: &str) -> Option<()> {
        self.take(alternatives).then_some(())
    }

    pub fn sees(&self, alternatives: &str) -> bool {
        { *self }.take(alternatives)
    }

    pub fn skip(&mut self, alternatives: &str) -> &mut Self {
        while self.take(alternatives) {}
        self
    }

    /// The value of the first row whose words come next.
    pub fn pick<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(words, _)| self.take(words)).map(|(_, value)| *value)
    }

    /// Takes punctuation that has no space on either side, as in `3:30`.
    pub fn joiner(&mut self, marks: &str) -> Option<&'a str> {
        let tight = self.tokens.get(..2).is_some_and(|pair| pair.iter().all(|token| token.attached));
        self.next_if(|token| token.word().filter(|_| tight && token.is(marks)))
    }

    pub fn number(&mut self) -> Option<Number> {
        self.next_if(|token| token.number().filter(|number| !number.ordinal))
    }

    pub fn number_in(&mut self, range: RangeInclusive<i8>) -> Option<i8> {
        self.attempt(|cursor| i8::try_from(cursor.number()?.value).ok().filter(|value| range.contains(value)))
    }

    pub fn ordinal(&mut self) -> Option<i8> {
        let twenty_second =
            self.attempt(|cursor| cursor.number_in(20..=20).and_then(|_| cursor.need("second -|second")));
        twenty_second.map(|()| 22).or_else(|| self.need("second").map(|()| 2)).or_else(|| {
            self.next_if(|token| {
                token.number().filter(|number| number.ordinal).and_then(|n| i8::try_from(n.value).ok())
            })
        })
    }

    pub fn weekday(&mut self) -> Option<i8> {
        self.next_if(|token| if let Kind::Weekday(day) = token.kind { Some(day) } else { None })
    }
}
