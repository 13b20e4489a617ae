//! Resolves time words in English and Chinese.
//!
//! A phrase is split into tokens, rules fill [`fields::Fields`] from them, and the fields are placed on the calendar.
//! Every token must be used and no field may be given twice, so what is not wholly understood is refused.

mod chinese;
mod cursor;
mod english;
mod fields;
mod find;
mod holidays;
mod length;
mod lexer;
mod limited;
mod lunar;
mod numerals;
mod numeric;
mod place;
mod recurrence;

use jiff::{Span, Timestamp, ZonedDateTime, civil};

use crate::{cursor::Cursor, fields::Fields, lexer::Token};
pub use crate::{
    find::{find_durations, find_recurrences, find_times},
    numerals::with_digits,
    recurrence::{Period, Recurrence},
};

const MAX_PHRASE_BYTES: usize = 200;

/// A point in time, or a stretch of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Moment {
    pub start: ZonedDateTime,
    /// Exclusive; equal to `start` for a point.
    pub end: ZonedDateTime,
    pub grain: Grain,
    /// The phrase names a day, rather than only a time of day.
    pub dated: bool,
    pub repeat: Option<Recurrence>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    Point,
    /// From one time to another.
    Interval,
    /// A morning, an evening or the like, with the hour that stands for it.
    PartOfDay {
        usual_hour: i8,
    },
    /// One or more whole days.
    Days,
}

/// How to read what a phrase leaves open, such as the week of "Friday" or the half of the day of "at 6".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    Future,
    /// The future, and the morning where an hour could be either.
    Morning,
    Past,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not understood as a time")]
pub struct NotUnderstood(pub String);

fn tokens(phrase: &str) -> Option<Vec<Token>> {
    (phrase.len() <= MAX_PHRASE_BYTES).then(|| lexer::lex(phrase))
}

pub fn resolve(phrase: &str, now: &ZonedDateTime, lean: Lean) -> Result<Moment, NotUnderstood> {
    let in_words = || {
        let tokens = tokens(phrase)?;
        resolve_tokens(&tokens, now, lean).or_else(|| resolve_tokens(&without_asides(&tokens), now, lean))
    };
    let moment = iso(phrase.trim(), now).or_else(in_words);
    moment.ok_or_else(|| NotUnderstood(phrase.to_owned()))
}

/// A series with an end, which [`resolve`] refuses. Returns the series, and the moment before which it ends.
pub fn limited_series(phrase: &str, now: &ZonedDateTime, lean: Lean) -> Option<(Moment, ZonedDateTime)> {
    limited::read(&tokens(phrase)?, now, lean)
}

/// Drops words such as "starting", which add nothing once the phrase is known to be a time.
fn without_asides(tokens: &[Token]) -> Vec<Token> {
    const ASIDES: &str = "from starting onwards recurring repeating all|day the|whole|of the|whole whole only sometime \
        the|rest|of rest|of 从 起 开|始 全|天 整|天 整|个 等|下 待|会|儿 待|会 以后|都";
    let (mut cursor, mut kept) = (Cursor::new(tokens), Vec::new());
    cursor.take("later");
    cursor.attempt(|cursor| cursor.need("以后 今后").filter(|()| cursor.sees("每 工作日")));
    loop {
        // The 2 of "at 2 starting March 8" must not become that month's day.
        let after_figure = kept.last().is_some_and(|last: &Token| last.number().is_some());
        if after_figure && cursor.take("starting from") {
            kept.extend(lexer::lex("on"));
        }
        let Some(token) = cursor.skip(ASIDES).next_if(Some) else { break };
        kept.push(token.clone());
    }
    kept
}

pub fn duration(phrase: &str) -> Result<Span, NotUnderstood> {
    let in_words = || {
        let tokens = tokens(phrase)?;
        let mut cursor = Cursor::new(&tokens);
        cursor.skip("for about a|duration of another + 再 加");
        length::read(&mut cursor).filter(|_| cursor.skip("long later .").is_done())
    };
    let span = in_words().or_else(|| phrase.trim().parse().ok());
    span.filter(|span: &Span| span.is_positive()).ok_or_else(|| NotUnderstood(phrase.to_owned()))
}

pub fn recurrence(phrase: &str) -> Result<Recurrence, NotUnderstood> {
    let found = tokens(phrase).and_then(|tokens| recurrence::read_all(&tokens));
    found.ok_or_else(|| NotUnderstood(phrase.to_owned()))
}

fn iso(text: &str, now: &ZonedDateTime) -> Option<Moment> {
    if let Some((from, to)) =
        text.split_once('/').filter(|(from, _)| from.len() >= "2027-01-13".len() && !from.contains('['))
    {
        let side = |text: &str| {
            iso(text, now)
                .or_else(|| resolve_tokens(&tokens(&text.parse::<civil::Date>().ok()?.to_string())?, now, Lean::Future))
        };
        let (from, to) = (side(from)?, side(to)?);
        let grain = if (from.grain, to.grain) == (Grain::Days, Grain::Days) { Grain::Days } else { Grain::Interval };
        return (from.start < to.end).then_some(Moment { end: to.end, grain, ..from });
    } else if !text.contains(':') {
        return None;
    }
    // People write "2027-01-12 08:30-10:00" for a range, which would read as a time with an offset.
    if !text.contains('T') && text.split_once(':').is_some_and(|(_, rest)| rest.get(2..3) == Some("-")) {
        return None;
    }
    let zone = now.time_zone().clone();
    let at = match (text.parse::<ZonedDateTime>(), text.parse::<Timestamp>()) {
        (Ok(zoned), _) => zoned.with_time_zone(zone),
        (_, Ok(instant)) => instant.to_zoned_datetime(zone),
        _ if text.contains('[') => return None,
        _ => text.parse::<civil::DateTime>().ok()?.to_zoned_datetime(zone).ok()?,
    };
    Some(Moment { start: at.clone(), end: at, grain: Grain::Point, dated: true, repeat: None })
}

fn resolve_tokens(tokens: &[Token], now: &ZonedDateTime, lean: Lean) -> Option<Moment> {
    let single = Fields::read(tokens).and_then(|fields| place::on_calendar(&fields, now, lean));
    single.or_else(|| range(tokens, now, lean))
}

/// "From … to …": each side fills in what the other leaves out.
fn range(tokens: &[Token], now: &ZonedDateTime, lean: Lean) -> Option<Moment> {
    let mut cursor = Cursor::new(tokens);
    let between = tokens.iter().any(|token| token.is("between"));
    if cursor.take("since") {
        let start = resolve_tokens(cursor.rest(), now, Lean::Past)?.start;
        return (start < *now).then(|| Moment {
            start,
            end: now.clone(),
            grain: Grain::Interval,
            dated: true,
            repeat: None,
        });
    }
    let tokens = cursor.rest();
    let tokens = tokens.split_last().filter(|(last, _)| last.is("之间")).map_or(tokens, |(_, rest)| rest);
    let joins = |token: &Token| token.is("to until till til through - ~ 到 至") || (between && token.is("and"));
    (1..tokens.len()).filter(|at| joins(&tokens[*at])).find_map(|at| {
        let without_from: Vec<Token> =
            tokens[..at].iter().filter(|token| !token.is("from between 从")).cloned().collect();
        let with_first = |last: Fields| {
            let first = Fields::read(&without_from)
                .or_else(|| last.clock.and_then(|_| Fields::with_closing_hour(&without_from)))
                .or_else(|| last.day.and_then(|_| Fields::bare_day(&without_from)))?;
            Some((first, last))
        };
        // After a time of day, "4.30" is one too, and no day in April.
        let as_clock = match &tokens[at + 1..] {
            [hour, dot, minutes] if dot.is(".") => Fields::read(&[
                hour.clone(),
                Token { kind: lexer::Kind::Word(":".into()), ..dot.clone() },
                minutes.clone(),
            ]),
            _ => None,
        };
        let (first, last) = as_clock.and_then(with_first).filter(|(first, _)| first.clock.is_some()).or_else(|| {
            let last = Fields::read(&tokens[at + 1..]).or_else(|| Fields::bare_hour(&tokens[at + 1..]));
            with_first(last.or_else(|| Fields::bare_day(&tokens[at + 1..]))?)
        })?;
        // "Every Monday until July" is no range.
        (first.repeat.is_none() || !last.names_a_day() || last.clock.is_some()).then_some(())?;
        // The 7 of "June 3-7" is a day.
        let is_day = first.day.is_some() && first.clock.is_none() && first.part.is_none();
        let day = Fields::bare_day(&tokens[at + 1..]).filter(|_| is_day);
        place::between(first, day.unwrap_or(last), now, lean)
    })
}
