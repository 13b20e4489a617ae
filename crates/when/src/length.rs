//! Lengths of time: "an hour and a half", "2 weeks 3 days", "一个半小时".

use jiff::{Span, Unit};

use crate::cursor::Cursor;

const UNITS: [(&str, (Unit, i64)); 10] = [
    ("second seconds sec secs s 秒钟 秒", (Unit::Second, 1)),
    ("minute minutes min mins m 分钟 分", (Unit::Minute, 1)),
    ("刻钟", (Unit::Minute, 15)),
    ("hour hours hr hrs h 小时 钟头", (Unit::Hour, 1)),
    ("day days d 天 日", (Unit::Day, 1)),
    ("week weeks wk wks 周", (Unit::Week, 1)),
    ("fortnight fortnights", (Unit::Week, 2)),
    ("month months 月", (Unit::Month, 1)),
    ("year years yr yrs 年", (Unit::Year, 1)),
    ("decade decades", (Unit::Year, 10)),
];

pub fn unit(cursor: &mut Cursor<'_>) -> Option<(Unit, i64)> {
    cursor.pick(&UNITS)
}

pub fn read(cursor: &mut Cursor<'_>) -> Option<Span> {
    let (mut span, mut smallest) = cursor.attempt(|cursor| term(cursor, Span::new(), None))?;
    while let Some(longer) = cursor.attempt(|cursor| term(cursor.skip(", and 零 又"), span, Some(smallest))) {
        (span, smallest) = longer;
    }
    Some(span)
}

fn term(cursor: &mut Cursor<'_>, span: Span, above: Option<Unit>) -> Option<(Span, Unit)> {
    let mut amount = amount(cursor)?;
    let counted = cursor.take("个");
    amount += cursor.attempt(added_fraction).unwrap_or_default();
    // Without 个, 三月 is March.
    if cursor.sees("月") && !counted {
        return None;
    }
    let (unit, size) = unit(cursor.skip("- more")).filter(|(unit, _)| above.is_none_or(|above| *unit < above))?;
    // In "a day and a half hour", the half has a unit of its own.
    let of_same_unit = |cursor: &mut Cursor<'_>| {
        added_fraction(cursor).filter(|_| self::unit({ *cursor }.skip("of an a 个")).is_none())
    };
    amount += cursor.attempt(of_same_unit).unwrap_or_default();
    Some((add(span, unit, amount * size as f64)?, unit))
}

/// "A quarter", "two thirds", "3/4".
fn fraction(cursor: &mut Cursor<'_>) -> Option<f64> {
    let count = cursor.number().map(|number| number.value as f64);
    let named = |cursor: &mut Cursor<'_>| {
        cursor.skip("a -").pick(&[("half halves 半", 2.0), ("thirds", 3.0), ("quarter quarters", 4.0)])
    };
    let ordinal = |cursor: &mut Cursor<'_>| {
        (cursor.take("a") || count.is_some())
            .then(|| cursor.ordinal().filter(|nth| (3..=10).contains(nth)).map(f64::from))?
    };
    let written =
        |cursor: &mut Cursor<'_>| count.and(cursor.joiner("/")).and_then(|_| cursor.number_in(2..=10)).map(f64::from);
    let parts = cursor.attempt(named).or_else(|| cursor.attempt(ordinal)).or_else(|| cursor.attempt(written))?;
    Some(count.unwrap_or(1.0) / parts).filter(|share| *share < 1.0)
}

fn added_fraction(cursor: &mut Cursor<'_>) -> Option<f64> {
    (cursor.take("and & -") || cursor.sees("半")).then(|| fraction(cursor))?
}

fn amount(cursor: &mut Cursor<'_>) -> Option<f64> {
    if let Some(share) = cursor.attempt(fraction) {
        cursor.take("of|an of|a an a");
        return Some(share);
    }
    cursor.pick(&[("a|couple|of a|couple couple|of", 2.0), ("a an", 1.0)]).or_else(|| {
        let whole =
            if cursor.sees(".") && cursor.rest().get(1)?.attached { 0.0 } else { cursor.number()?.value as f64 };
        let decimals = cursor.attempt(|cursor| {
            let is_comma = cursor.joiner(",").is_some();
            (is_comma || cursor.joiner(".").is_some() || cursor.take("point") || (whole == 0.0 && cursor.take(".")))
                .then_some(())?;
            let mut part = cursor.number()?;
            // "Point two five" gives its digits one by one.
            part.digits = part.digits.max(if part.value < 10 { 1 } else { 2 });
            while let Some(digit) = cursor
                .attempt(|cursor| cursor.number().filter(|next| next.digits == 0 && next.value < 10 && part.digits < 6))
            {
                (part.value, part.digits) = (part.value * 10 + digit.value, part.digits + 1);
            }
            // 1,500 is a whole number.
            Some(match is_comma && part.digits == 3 {
                true => whole * 999.0 + part.value as f64,
                false => part.value as f64 / 10_f64.powi(part.digits as i32),
            })
        });
        let mixed = || cursor.attempt(|cursor| { *cursor }.number().and_then(|_| fraction(cursor)));
        Some(whole + decimals.or_else(mixed).unwrap_or_default())
    })
}

/// Adds the whole units, and what is left over in the next unit down.
pub fn add(span: Span, unit: Unit, amount: f64) -> Option<Span> {
    let whole = (amount + 1e-9) as i64;
    let (span, smaller) = match unit {
        Unit::Year => (span.try_years(i64::from(span.get_years()) + whole), Some((Unit::Month, 12.0))),
        Unit::Month => (span.try_months(i64::from(span.get_months()) + whole), Some((Unit::Day, 30.0))),
        Unit::Week => (span.try_weeks(i64::from(span.get_weeks()) + whole), Some((Unit::Day, 7.0))),
        Unit::Day => (span.try_days(i64::from(span.get_days()) + whole), Some((Unit::Hour, 24.0))),
        Unit::Hour => (span.try_hours(i64::from(span.get_hours()) + whole), Some((Unit::Minute, 60.0))),
        Unit::Minute => (span.try_minutes(span.get_minutes() + whole), Some((Unit::Second, 60.0))),
        _ => (span.try_seconds(span.get_seconds() + whole), None),
    };
    let left = amount - whole as f64;
    match smaller {
        Some((unit, per_whole)) if left > 1e-6 => add(span.ok()?, unit, left * per_whole),
        _ => span.ok(),
    }
}
