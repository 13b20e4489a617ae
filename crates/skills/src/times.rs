//! The resolver for time words, with the messages and formats that all skills share.

use atlan_when::{Grain, Moment, Recurrence};
use jiff::{Span, ToSpan, civil::DateTime};

use crate::prelude::*;

pub fn moment(when: &str, lean: Lean, cx: &Context<'_>) -> SkillResult<Moment> {
    atlan_when::resolve(when, &cx.now, lean).map_err(|_| {
        tr!(
            cx.lang,
            "\"{when}\" is not a time that I understand; try one like \"tomorrow at 3 pm\".",
            "无法理解时间“{when}”，请换个说法，例如“明天下午3点”。"
        )
        .into()
    })
}

pub fn length(duration: &str, cx: &Context<'_>) -> SkillResult<Span> {
    atlan_when::duration(duration).map_err(|_| {
        tr!(
            cx.lang,
            "\"{duration}\" is not a length of time that I understand; try one like \"10 minutes\".",
            "无法理解时长“{duration}”，请换个说法，例如“10分钟”。"
        )
        .into()
    })
}

pub fn after(start: &ZonedDateTime, length: Span, cx: &Context<'_>) -> SkillResult<ZonedDateTime> {
    start.checked_add(length).map_err(|_| tr!(cx.lang, "That is too far in the future.", "这个时间太遥远了。").into())
}

pub fn at_hour(day: &ZonedDateTime, hour: i8) -> ZonedDateTime {
    day.with().time(jiff::civil::time(hour, 0, 0, 0)).build().unwrap_or_else(|_| day.clone())
}

/// The time of day that a moment stands for, if it names one.
pub fn point(moment: &Moment) -> Option<ZonedDateTime> {
    match moment.grain {
        Grain::Point | Grain::Interval => Some(moment.start.clone()),
        Grain::PartOfDay { usual_hour } => Some(at_hour(&moment.start, usual_hour)),
        Grain::Days => None,
    }
}

pub fn in_the_past(at: &ZonedDateTime, cx: &Context<'_>) -> SkillError {
    let at = spoken(at, cx);
    tr!(cx.lang, "{at} is in the past; name a later time.", "{at}已经过去，请换一个之后的时间。").into()
}

/// As cards and scripts read it.
pub fn local(at: &ZonedDateTime) -> String {
    at.strftime("%Y-%m-%dT%H:%M:%S").to_string()
}

pub fn day(at: &ZonedDateTime, cx: &Context<'_>) -> String {
    let this_year = at.year() == cx.now.year();
    match cx.lang {
        Lang::En => at.strftime(if this_year { "%A %-d %B" } else { "%A %-d %B %Y" }).to_string(),
        Lang::Zh => {
            let weekday = ["一", "二", "三", "四", "五", "六", "日"]
                [usize::from(at.weekday().to_monday_zero_offset().unsigned_abs())];
            format!("{}周{weekday}", at.strftime(if this_year { "%-m月%-d日" } else { "%Y年%-m月%-d日" }))
        }
    }
}

pub fn spoken(at: &ZonedDateTime, cx: &Context<'_>) -> String {
    tr!(cx.lang, "{day} at {clock}", "{day} {clock}", day = day(at, cx), clock = at.strftime("%H:%M"))
}

/// `ends` is the moment after the last day.
pub fn repeating_until(repeat: &Recurrence, ends: Option<DateTime>, cx: &Context<'_>) -> String {
    let again = if cx.lang == Lang::Zh { repeat.in_chinese() } else { repeat.to_string() };
    let last = ends.and_then(|end| end.saturating_sub(1.second()).to_zoned_datetime(cx.now.time_zone().clone()).ok());
    last.map_or(again.clone(), |last| {
        tr!(cx.lang, "{again} until {last}", "{again}，到{last}为止", last = day(&last, cx))
    })
}

pub fn has_clock_units(span: Span) -> bool {
    span.get_hours() != 0 || span.get_minutes() != 0 || span.get_seconds() != 0
}

/// Also reads a unit alone, as the "day" of "the day after".
pub fn length_or_one(words: &str) -> Option<Span> {
    atlan_when::duration(words).or_else(|_| atlan_when::duration(&format!("1 {words}"))).ok()
}
