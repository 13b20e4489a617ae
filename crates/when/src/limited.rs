//! A series that ends: "every day at 8 for a week", "Mondays at 6 until July", "Tuesday and Thursday at 4".

use jiff::{Span, ToSpan, ZonedDateTime};

use crate::{
    Grain, Lean, Moment,
    cursor::Cursor,
    length,
    lexer::{Kind, Token, lex},
    place, resolve_tokens, without_asides,
};

enum Limit {
    Length(Span),
    Until(ZonedDateTime),
    Within(ZonedDateTime, ZonedDateTime),
}

fn limit(tokens: &[Token], now: &ZonedDateTime) -> Option<Limit> {
    let days = |tokens| {
        resolve_tokens(tokens, now, Lean::Future).filter(|days| days.grain == Grain::Days && days.repeat.is_none())
    };
    let mut cursor = Cursor::new(tokens);
    // The 一 of 一直到 is read as a number.
    cursor.attempt(|cursor| cursor.number_in(1..=1).filter(|_| cursor.sees("直")));
    if cursor.take("until till til through thru up|to ending 直|到 持|续|到 到") {
        let rest = cursor.rest();
        let rest = rest
            .iter()
            .position(|token| token.is("为"))
            .map_or(Some(rest), |at| (at + 2 == rest.len()).then(|| &rest[..at]));
        return Some(Limit::Until(days(rest?)?.end));
    }
    if cursor.take("for over 连|续 持|续 连|着 接下来 未来") {
        let is_next = cursor.skip("the 的").take("next coming");
        let one = |cursor: &mut Cursor<'_>| {
            length::unit(cursor).and_then(|(unit, size)| length::add(Span::new(), unit, size as f64))
        };
        let span = length::read(&mut cursor).or_else(|| one(&mut cursor).filter(|_| is_next));
        if let Some(span) = span.filter(|_| cursor.skip("straight running in|a|row").is_done()) {
            return (!place::has_clock_units(span)).then_some(Limit::Length(span));
        }
    }
    days(tokens)
        .filter(|days| days.start.saturating_add(2.days()) < days.end)
        .map(|days| Limit::Within(days.start, days.end))
}

fn is_weekday(token: &Token) -> bool {
    matches!(token.kind, Kind::Weekday(_))
}

/// With an end, weekdays repeat by the week and a bare time by the day, without the word "every".
fn series(tokens: &[Token], from: &ZonedDateTime, lean: Lean) -> Option<Moment> {
    let with = |at: usize, words: &str| {
        resolve_tokens(&[&tokens[..at], &lex(words), &tokens[at..]].concat(), from, lean)
            .filter(|first| first.repeat.is_some())
    };
    let by_day = || with(0, "daily").filter(|first| !first.dated && first.grain != Grain::Days);
    with(0, "").or_else(|| with(tokens.iter().position(is_weekday)?, "every")).or_else(by_day)
}

/// The series from its first time on, and the moment before which it ends.
pub fn read(tokens: &[Token], now: &ZonedDateTime, lean: Lean) -> Option<(Moment, ZonedDateTime)> {
    let with_limit = |rest: &[Token], limit: Limit| {
        let from = match &limit {
            Limit::Within(start, _) => start.saturating_sub(1.second()).max(now.clone()),
            _ => now.clone(),
        };
        let first = series(&without_asides(rest), &from, lean)?;
        // "Starting next week" has no end, and "at 9 in March" is no series.
        let names_start = tokens.iter().any(|token| token.is("starting from onwards beginning 从 始 起"));
        let is_series =
            rest.iter().any(is_weekday) || resolve_tokens(rest, now, lean).is_some_and(|own| own.repeat.is_some());
        (!matches!(limit, Limit::Within(..)) || (is_series && !names_start)).then_some(())?;
        let end = match limit {
            Limit::Length(span) => first.start.start_of_day().ok()?.checked_add(span).ok()?,
            Limit::Until(end) | Limit::Within(_, end) => end,
        };
        (first.start < end).then_some((first, end))
    };
    let mut places: Vec<_> =
        (0..tokens.len()).flat_map(|from| (from + 1..=tokens.len()).map(move |to| from..to)).collect();
    places.sort_by_key(|place| std::cmp::Reverse(place.len()));
    let mut limits: Vec<_> = places.into_iter().filter_map(|at| Some((limit(&tokens[at.clone()], now)?, at))).collect();
    // "At 7 until the 28th" has an end, and is no stretch from the 7th.
    limits.sort_by_key(|(limit, _)| matches!(limit, Limit::Within(..)));
    let named = limits
        .into_iter()
        .find_map(|(limit, at)| with_limit(&[&tokens[..at.start], &tokens[at.end..]].concat(), limit));
    // Weekdays that each have their own time of day are no list.
    let named_days: Vec<&Token> = tokens.iter().filter(|token| !token.is(", and & 、 和 on")).collect();
    let count = |tokens: &[&Token]| tokens.iter().filter(|token| is_weekday(token)).count();
    let days = count(&named_days);
    let is_list = days > 1
        && named_days.windows(days).any(|run| count(run) == days)
        && !tokens.iter().any(|token| token.is("every each starting from 每 从"));
    named.or_else(|| is_list.then(|| with_limit(tokens, Limit::Length(1.week())))?)
}
