//! Named days that the solar calendar fixes. Lunar feasts are not known, and so are refused.

use jiff::{
    ToSpan,
    civil::{Date, Weekday},
};

use crate::{
    cursor::Cursor,
    fields::{Fields, set},
};

#[derive(Debug, Clone, Copy)]
pub enum Holiday {
    On(i8, i8),
    /// Some days after the nth weekday of a month.
    Nth {
        month: i8,
        nth: i8,
        weekday: Weekday,
        plus: i8,
    },
    FromEaster(i8),
}

use Holiday::{FromEaster, On};

const fn nth(month: i8, nth: i8, weekday: Weekday, plus: i8) -> Holiday {
    Holiday::Nth { month, nth, weekday, plus }
}

const HOLIDAYS: [(&str, Holiday); 29] = [
    ("new|year|eve new|years|eve 跨年夜", On(12, 31)),
    ("new|year new|years 元旦节 元旦", On(1, 1)),
    ("martin|luther|king mlk", nth(1, 3, Weekday::Monday, 0)),
    ("valentine valentines 情人节", On(2, 14)),
    ("presidents|day", nth(2, 3, Weekday::Monday, 0)),
    ("international|women women|day womens|day 妇女节", On(3, 8)),
    ("植树节", On(3, 12)),
    ("st|patrick st|.|patrick saint|patrick st|patricks", On(3, 17)),
    ("april|fool april|fools 愚人节", On(4, 1)),
    ("easter 复活节", FromEaster(0)),
    ("earth|day", On(4, 22)),
    ("international|workers workers|day may|day 五一劳动节 劳动节", On(5, 1)),
    ("青年节", On(5, 4)),
    ("mother|day mothers|day 母亲节", nth(5, 2, Weekday::Sunday, 0)),
    ("memorial|day", nth(5, -1, Weekday::Monday, 0)),
    ("儿童节", On(6, 1)),
    ("father|day fathers|day 父亲节", nth(6, 3, Weekday::Sunday, 0)),
    ("juneteenth", On(6, 19)),
    ("independence|day", On(7, 4)),
    ("labor|day", nth(9, 1, Weekday::Monday, 0)),
    ("教师节", On(9, 10)),
    ("国庆节 国庆", On(10, 1)),
    ("halloween 万圣夜 万圣节", On(10, 31)),
    ("veterans|day 双十一 光棍节", On(11, 11)),
    ("thanksgiving 感恩节", nth(11, 4, Weekday::Thursday, 0)),
    ("christmas|eve xmas|eve 平安夜", On(12, 24)),
    ("christmas xmas 圣诞节 圣诞", On(12, 25)),
    ("boxing|day", On(12, 26)),
    ("groundhog|day", On(2, 2)),
];

/// Days named by a word and a weekday, such as Good Friday.
const WEEKDAY_FEASTS: [(&str, i8, Holiday); 7] = [
    ("ash", 3, FromEaster(-46)),
    ("palm", 7, FromEaster(-7)),
    ("maundy", 4, FromEaster(-3)),
    ("good", 5, FromEaster(-2)),
    ("easter", 1, FromEaster(1)),
    ("black", 5, nth(11, 4, Weekday::Thursday, 1)),
    ("cyber", 1, nth(11, 4, Weekday::Thursday, 4)),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    HOLIDAYS.iter().flat_map(|(names, _)| names.split(' '))
}

pub fn rule(cursor: &mut Cursor<'_>, fields: &mut Fields) -> Option<()> {
    let feast = WEEKDAY_FEASTS.iter().find_map(|(word, weekday, feast)| {
        cursor.attempt(|cursor| (cursor.take(word) && cursor.weekday() == Some(*weekday)).then_some(*feast))
    });
    set(&mut fields.holiday, feast.or_else(|| cursor.pick(&HOLIDAYS))?)?;
    cursor.take("day");
    Some(())
}

impl Holiday {
    pub fn date(self, year: i16) -> Option<Date> {
        match self {
            On(month, day) => Date::new(year, month, day).ok(),
            Self::Nth { month, nth, weekday, plus } => Date::new(year, month, 1)
                .and_then(|first| first.nth_weekday_of_month(nth, weekday)?.checked_add(plus.days()))
                .ok(),
            FromEaster(days) => easter(year)?.checked_add(days.days()).ok(),
        }
    }
}

/// The first Sunday after the paschal full moon, by Gauss's rule.
fn easter(year: i16) -> Option<Date> {
    let (cycle, century) = (i32::from(year) % 19, i32::from(year) / 100);
    let moon = (19 * cycle + 15 + century - (13 + 8 * century) / 25 - century / 4).rem_euclid(30);
    let correction = i32::from(moon == 29 || (moon == 28 && cycle > 10));
    let full_moon = Date::new(year, 3, 21).ok()?.checked_add((moon - correction).days()).ok()?;
    full_moon.nth_weekday(1, Weekday::Sunday).ok()
}
