//! What a phrase says, before it is placed on the calendar.

use jiff::Span;

use crate::{
    chinese,
    cursor::Cursor,
    english,
    holidays::{self, Holiday},
    lexer::Token,
    lunar, numeric,
    recurrence::{self, Recurrence},
};

#[derive(Debug, Clone, Default)]
pub struct Fields {
    pub year: Option<i16>,
    pub month: Option<i8>,
    pub day: Option<i8>,
    pub weekday: Option<i8>,
    pub holiday: Option<Holiday>,
    pub weekend: Option<()>,
    /// "The second Friday" or "the second week" of a month; -1 for the last.
    pub nth: Option<i8>,
    /// "Next", "last" and the like, before a weekday or a date.
    pub which: Option<Which>,
    /// "Tomorrow", "next week" and so on, counted from the present one.
    pub days_ahead: Option<i32>,
    pub weeks_ahead: Option<i32>,
    pub months_ahead: Option<i32>,
    pub years_ahead: Option<i32>,
    /// "The end of" the day, week, month or year.
    pub at_end: Option<()>,
    /// "The start of" the week, month or year.
    pub at_start: Option<()>,
    pub clock: Option<Clock>,
    pub part: Option<Part>,
    pub now: Option<()>,
    /// Added to the day that the other fields name, or to now.
    pub shift: Option<Shift>,
    /// "The next three days": a stretch that starts or ends now.
    pub stretch: Option<Span>,
    pub zone: Option<&'static str>,
    pub repeat: Option<Recurrence>,
    /// The weekdays that a repetition leaves out, until it has been read whole.
    pub except: Option<Vec<i8>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Which {
    This,
    Next,
    Last,
    Coming,
    Past,
}

#[derive(Debug, Clone, Copy)]
pub struct Shift {
    pub by: Span,
    /// A weekday came before it, as in "Monday, two weeks from now", and so names a day of the week reached.
    pub follows_weekday: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    pub hour: i8,
    /// Negative for "ten to six".
    pub minute: i8,
    pub second: i8,
    pub half: Half,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Unsaid,
    Am,
    Pm,
    /// Written for the 24-hour clock.
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    SmallHours,
    Morning,
    Midday,
    Afternoon,
    Evening,
    Night,
}

/// Fills a field. It fails if the phrase has already given that field.
pub fn set<T>(field: &mut Option<T>, value: T) -> Option<()> {
    field.replace(value).is_none().then_some(())
}

pub type Rule = fn(&mut Cursor<'_>, &mut Fields) -> Option<()>;

pub const FILLERS: &str = ", . - ( ) 。 、 at on in of the for by around about approximately circa sharp exactly ish \
    在 的 于 左右 大约 大概 整 份 那天 当天 那一天 吧";

/// Whether the token is a hyphen between numbers, which makes a range or a date and so is no filler.
fn joins_numbers(tokens: &[Token], at: usize) -> bool {
    matches!(&tokens[at.saturating_sub(1)..], [before, mark, after, rest @ ..]
        if mark.is("-") && before.number().and(after.number()).is_some() && (after.attached || rest.is_empty()))
}

impl Fields {
    pub fn read(tokens: &[Token]) -> Option<Self> {
        let shared: [Rule; 5] = [recurrence::exception, recurrence::rule, holidays::rule, lunar::rule, numeric::date];
        let mut cursor = Cursor::new(tokens);
        let mut fields: Option<Self> = None;
        while let Some(next) = cursor.rest().first() {
            // A Chinese numeral is an hour only with 点, so that 下午一起 is not one o'clock.
            let is_chinese_numeral = next.number().is_some() && !next.is_ascii;
            let english = english::RULES.iter().filter(|_| !is_chinese_numeral);
            let filled = shared.iter().chain(&chinese::RULES).chain(english).find_map(|rule| {
                let mut filled = fields.clone().unwrap_or_default();
                cursor.attempt(|cursor| rule(cursor, &mut filled)).map(|()| filled)
            });
            match filled {
                Some(filled) => fields = Some(filled),
                None if joins_numbers(tokens, tokens.len() - cursor.rest().len()) => return None,
                None => cursor.need(FILLERS)?,
            }
        }
        let mut fields = fields?;
        if let Some(days) = fields.except.take() {
            fields.repeat = Some(fields.repeat?.without(&days)?);
        }
        Some(fields)
    }

    /// A lone number, where something else shows it to be an hour.
    pub fn bare_hour(tokens: &[Token]) -> Option<Self> {
        let mut cursor = Cursor::new(tokens);
        let hour = cursor.number_in(0..=24).filter(|_| cursor.is_done())?;
        Some(Self { clock: Some(Clock { hour, minute: 0, second: 0, half: Half::Unsaid }), ..Self::default() })
    }

    /// A lone number, where something else shows it to be a day of the month.
    pub fn bare_day(tokens: &[Token]) -> Option<Self> {
        let mut cursor = Cursor::new(tokens);
        Some(Self { day: Some(cursor.number_in(1..=31).filter(|_| cursor.is_done())?), ..Self::default() })
    }

    /// The "tomorrow 2" of "tomorrow 2 to 4 pm".
    pub fn with_closing_hour(tokens: &[Token]) -> Option<Self> {
        let (day, hour) = tokens.split_at(tokens.len().checked_sub(1)?);
        let fields = if day.is_empty() { Self::default() } else { Self::read(day)? };
        fields.clock.is_none().then_some(Self { clock: Self::bare_hour(hour)?.clock, ..fields })
    }

    pub fn names_a_day(&self) -> bool {
        let counted = [self.days_ahead, self.weeks_ahead, self.months_ahead, self.years_ahead];
        let named = [self.month, self.day, self.weekday, self.nth];
        counted.iter().any(Option::is_some)
            || named.iter().any(Option::is_some)
            || self.year.is_some()
            || self.holiday.is_some()
            || self.weekend.is_some()
    }

    pub fn shift_by(&mut self, by: Span) -> Option<()> {
        set(&mut self.shift, Shift { by, follows_weekday: self.weekday.is_some() })
    }
}
