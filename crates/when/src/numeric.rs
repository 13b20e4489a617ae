//! Dates written as figures: `2027-01-13`, `13/1`, `2027-jan-13`, `20270113`.

use crate::{
    cursor::Cursor,
    english,
    fields::{Fields, set},
};

#[derive(Clone, Copy)]
enum Piece {
    Figure { value: i64, digits: usize },
    Month(i8),
}

fn piece(cursor: &mut Cursor<'_>) -> Option<Piece> {
    let figure = cursor.next_if(|token| token.number().filter(|number| number.digits > 0));
    figure
        .map(|n| Piece::Figure { value: n.value, digits: n.digits })
        .or_else(|| english::month_name(cursor).map(Piece::Month))
}

pub fn full_year(value: i64) -> Option<i16> {
    let century =
        [(0..40, 2000), (40..100, 1900), (1000..3000, 0)].into_iter().find(|(range, _)| range.contains(&value))?.1;
    i16::try_from(value + century).ok()
}

pub fn date(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let mut pieces = vec![piece(cursor)?];
    let mut mark = "/ - .";
    while let Some((used, next)) = cursor.attempt(|cursor| Some((cursor.joiner(mark)?, piece(cursor)?))) {
        mark = used;
        pieces.push(next);
    }
    if let [Piece::Figure { value, digits: 8 }] = pieces[..] {
        pieces = [(value / 10_000, 4), (value / 100 % 100, 2), (value % 100, 2)]
            .map(|(value, digits)| Piece::Figure { value, digits })
            .into();
    }
    // "8.30 pm" and "tomorrow 8.30" are times, "1.5 hours" is a length, and "2-4 pm" is a range.
    let is_time = cursor.sees("am pm a p h oclock : 点 in|the") || crate::length::unit(&mut { *cursor }).is_some();
    let has_day = fields.weekday.is_some() || fields.day.is_some() || fields.repeat.is_some();
    let is_beside_day =
        has_day || cursor.sees("on today tonight tomorrow this every") || { *cursor }.weekday().is_some();
    let is_time =
        is_time || (mark == "." && is_beside_day && matches!(pieces[..], [_, Piece::Figure { digits: 2, .. }]));
    // "Saturday 2-4" is a range of hours.
    let is_hour = |piece: &Piece| matches!(piece, Piece::Figure { value: 1..=12, .. });
    let is_time = is_time || (mark == "-" && has_day && pieces.iter().all(is_hour));
    if pieces.len() == 2 && mark != "/" && (is_time || fields.days_ahead.is_some() || fields.part.is_some()) {
        return None;
    }
    let is_year = |piece: &Piece| matches!(piece, Piece::Figure { digits: 4, .. });
    let year_at = pieces.iter().position(is_year).or((pieces.len() == 3).then_some(2));
    if let Some(at) = year_at {
        let Piece::Figure { value, .. } = pieces.remove(at) else { return None };
        set(&mut fields.year, full_year(value)?)?;
    }
    let small = |value: i64| i8::try_from(value).ok();
    let (month, day) = match pieces[..] {
        [Piece::Month(month), Piece::Figure { value, .. }] | [Piece::Figure { value, .. }, Piece::Month(month)] => {
            (month, Some(small(value)?))
        }
        [Piece::Figure { value: first, .. }, Piece::Figure { value: second, .. }] => {
            // Month first, unless it cannot be, or dots and a closing year show the European order.
            let day_first = first > 12 || (mark == "." && year_at == Some(2) && second <= 12);
            // After a leading year, nobody writes the day first.
            if day_first && year_at != Some(0) {
                (small(second)?, Some(small(first)?))
            } else {
                (small(first)?, Some(small(second)?))
            }
        }
        [Piece::Figure { value, .. }] if year_at.is_some() => (small(value)?, None),
        _ => return None,
    };
    cursor.take("日 号");
    if year_at == Some(0) {
        cursor.attempt(|cursor| cursor.joiner("t"));
    }
    fields.day.is_none().then(|| fields.day = day)?;
    ((1..=12).contains(&month) && day.is_none_or(|day| (1..=31).contains(&day))).then_some(())?;
    set(&mut fields.month, month)
}
