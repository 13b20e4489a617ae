//! Finds time words inside a sentence.

use std::ops::Range;

use jiff::ZonedDateTime;

use crate::{
    Lean,
    cursor::Cursor,
    fields::FILLERS,
    length,
    lexer::{Kind, Token, lex},
    recurrence, resolve_tokens,
};

const MAX_TOKENS: usize = 18;
/// Each start costs a parse for each length, so a text is searched only this far.
const MAX_SEARCHED_TOKENS: usize = 3000;

/// The longest stretches of tokens that `accept` takes, left to right.
fn scan(text: &str, accept: impl Fn(&[Token], Range<usize>) -> bool) -> Vec<Range<usize>> {
    let tokens = lex(text);
    let mut found = Vec::new();
    let mut start = 0;
    while start < tokens.len().min(MAX_SEARCHED_TOKENS) {
        let end = (start + 1..=tokens.len().min(start + MAX_TOKENS)).rev().find(|end| accept(&tokens, start..*end));
        found.extend(end.map(|end| tokens[start].at.start..tokens[end - 1].at.end));
        start = end.unwrap_or(start + 1);
    }
    found
}

/// The byte ranges of the times and days in a text, each with its preposition.
pub fn find_times(text: &str, now: &ZonedDateTime) -> Vec<Range<usize>> {
    scan(text, |tokens, range| {
        is_evident(tokens, range.clone()) && resolve_tokens(&tokens[range], now, Lean::Future).is_some()
    })
}

/// Rules out words that can be a time but in a sentence seldom are, such as "may", "the first" or the 一点 of 快一点.
fn is_evident(tokens: &[Token], range: Range<usize>) -> bool {
    let (before, after) = (range.start.checked_sub(1).map(|at| &tokens[at]), tokens.get(range.end));
    let span = &tokens[range];
    let (Some(first), Some(last)) = (span.first(), span.last()) else { return false };
    if first.is(", . - ( ) 。 、 的 of 整 份") || (last.is(FILLERS) && !last.is("ish sharp 整 左右 份")) {
        return false;
    }
    let is_figure = |token: &Token| token.number().is_some() || token.is(". : / -");
    if before.is_some_and(|token| first.attached && is_figure(token))
        || after.is_some_and(|t| t.attached && t.is("% / °"))
    {
        return false;
    }
    let announced = first.is("at on in by around @");
    let ends_phrase = after.is_none_or(|token| token.is(", . ? ! and to then please for about with so that"));
    let core: Vec<&Token> = span.iter().filter(|token| !token.is(FILLERS)).collect();
    match core[..] {
        [only] => match &only.kind {
            Kind::Number(number) if number.ordinal => {
                (announced || first.is("the for")) && (ends_phrase || after.is_some_and(|t| t.is("is")))
            }
            Kind::Number(number) if number.value > 24 => first.is("at in") && ends_phrase,
            Kind::Number(_) => first.is("at @") || ends_phrase,
            Kind::Weekday(_) => {
                announced
                    || only.at.len() > 3
                    || ends_phrase && !before.is_some_and(|token| token.is("the")) && !first.is("the")
            }
            Kind::Word(_) => announced || !only.is("may march mar second night daily weekly monthly"),
        },
        [one, point] if point.is("点") && one.number().is_some_and(|number| number.value == 1) => {
            !before.is_some_and(|token| token.is("快 慢 早 晚 多 少 大 小 有 好 高 低 差 买 吃 喝"))
        }
        _ => {
            announced
                || !core.iter().all(|token| is_figure(token))
                || span.iter().any(|token| token.is(": /"))
                || span.len() > 4
                || first.is("for")
        }
    }
}

pub fn find_durations(text: &str) -> Vec<Range<usize>> {
    scan(text, |tokens, range| {
        // A number is read whole or not at all.
        let is_within_number = match &tokens[..=range.start] {
            [.., number, mark, first] if mark.is(". , / :") && mark.attached && first.attached => {
                number.number().is_some()
            }
            [.., _, first] => first.is(".") && first.attached,
            _ => false,
        };
        let mut cursor = Cursor::new(&tokens[range]);
        !is_within_number && length::read(&mut cursor).is_some() && cursor.is_done()
    })
}

pub fn find_recurrences(text: &str) -> Vec<Range<usize>> {
    scan(text, |tokens, range| recurrence::read_all(&tokens[range]).is_some())
}
