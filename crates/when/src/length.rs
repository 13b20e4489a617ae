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
    amount += if cursor.take("and|a|half 半") { 0.5 } else { 0.0 };
    // Without 个, 三月 is March.
    if cursor.sees("月") && !counted {
        return None;
    }
    let (unit, size) = unit(cursor.skip("- more")).filter(|(unit, _)| above.is_none_or(|above| *unit < above))?;
    amount += if cursor.take("and|a|half 半") { 0.5 } else { 0.0 };
    Some((add(span, unit, amount * size as f64)?, unit))
}

fn amount(cursor: &mut Cursor<'_>) -> Option<f64> {
    const FRACTIONS: [(&str, f64); 4] = [
        ("half|an half|a a|half half 半", 0.5),
        ("a|quarter|of|an quarter|of|an a|quarter quarter", 0.25),
        ("a|couple|of a|couple couple|of", 2.0),
        ("a an", 1.0),
    ];
    cursor.pick(&FRACTIONS).or_else(|| {
        let whole = cursor.number()?.value as f64;
        let decimals = cursor.attempt(|cursor| cursor.joiner(".").and_then(|_| cursor.number()));
        let quarters = if cursor.take("quarters|of|an") { 0.25 } else { 1.0 };
        Some(quarters * (whole + decimals.map_or(0.0, |part| part.value as f64 / 10_f64.powi(part.digits as i32))))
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
