//! What the calendar skills share: how an event is shown and found, and what it clashes with.

use std::collections::HashSet;

use atlan_core::{
    device::{Access, CalendarEvent},
    journal::marks::Marks,
};
use jiff::{ToSpan, civil::Date};

use crate::{anchors, listing, prelude::*, times};

pub const PRIVATE: &str = "calendar";
pub const READ_WITH: &str = "calendar_query";
pub const DAYS_SEARCHED: i32 = 366;

pub type Events = Outside<Vec<CalendarEvent>>;

/// Made from a digest, so it holds no words.
#[derive(Serialize)]
struct Handle(String);

impl outside::Wordless for Handle {}

pub async fn between(from: &ZonedDateTime, to: &ZonedDateTime, cx: &Context<'_>) -> SkillResult<Events> {
    Ok(outside::events(from, to, cx).await?.map(|read| read.found))
}

pub fn marks() -> Marks {
    Marks { untrusted: true, private: [PRIVATE.to_owned()].into() }
}

/// For a skill that can do without the calendar, and so never prompts for it.
pub async fn may_read(cx: &Context<'_>) -> bool {
    (cx.permits)(READ_WITH) && cx.device.access(Feature::Calendar).await == Access::Granted
}

/// Occurrences of a series share an id, so the day tells them apart.
fn handle(event: &CalendarEvent) -> Option<Handle> {
    (!event.id.is_empty()).then(|| Handle(format!("{}-{}", handles::of(&event.id), event.start.strftime("%y%m%d"))))
}

pub fn card(event: &CalendarEvent) -> Value {
    let (start, end) = (times::local(&event.start), times::local(&event.end));
    json!({ "handle": handle(event), "title": event.title, "start": start, "end": end, "all_day": event.all_day, "place": event.place })
}

pub fn range(start: &ZonedDateTime, end: &ZonedDateTime, all_day: bool, cx: &Context<'_>) -> String {
    let last = end.saturating_sub(1.second());
    match (all_day, last.date() > start.date()) {
        (true, false) => say!(cx.lang, "event-all-day", day = worded(times::day(start, cx))),
        (true, true) => join([times::day(start, cx), times::day(&last, cx)], " – "),
        (false, false) => join([times::spoken(start, cx), end.strftime("%H:%M").to_string()], "–"),
        (false, true) => join([times::spoken(start, cx), times::spoken(end, cx)], " – "),
    }
}

pub fn period(from: &ZonedDateTime, to: &ZonedDateTime, cx: &Context<'_>) -> String {
    range(from, to, *from == times::at_hour(from, 0) && *to == times::at_hour(to, 0), cx)
}

pub fn line(event: &CalendarEvent, cx: &Context<'_>) -> String {
    let place = event.place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
    join([range(&event.start, &event.end, event.all_day, cx), format!(": {}{place}", event.title)], "")
}

/// The stretch of time to look in: the one named, or else the coming days.
pub async fn stretch(when: Option<&str>, days: i32, cx: &Context<'_>) -> SkillResult<(ZonedDateTime, ZonedDateTime)> {
    Ok(match when {
        Some(when) => anchors::range(anchors::moment(when, Lean::Future, cx).await?.moment),
        None => coming(days, cx),
    })
}

fn coming(days: i32, cx: &Context<'_>) -> (ZonedDateTime, ZonedDateTime) {
    (times::at_hour(&cx.now, 0), times::at_hour(&cx.now, 0).saturating_add(days.days()))
}

/// Of each series, the first occurrence that is not over or, if all are, the last.
pub fn one_of_each(mut events: Vec<CalendarEvent>, cx: &Context<'_>) -> Vec<CalendarEvent> {
    events.sort_by_key(|event| (event.end <= cx.now, event.start.duration_since(&cx.now).abs()));
    let mut seen = HashSet::new();
    events.retain(|event| event.id.is_empty() || seen.insert((event.id.clone(), event.title.clone())));
    events.sort_by(|a, b| a.start.cmp(&b.start));
    events
}

async fn by_handle(name: &str, cx: &Context<'_>) -> SkillResult<Events> {
    let Some((handle, day)) = handles::read(name) else { return Ok(Outside::new(Vec::new())) };
    let day = Date::strptime("%y%m%d", &day).and_then(|day| day.to_zoned_datetime(cx.now.time_zone().clone())).ok();
    let around = day.as_ref().unwrap_or(&cx.now);
    let (from, to) = (around.saturating_sub(DAYS_SEARCHED.days()), around.saturating_add(DAYS_SEARCHED.days()));
    Ok(between(&from, &to, cx).await?.map(|mut found| {
        found.retain(|event| handles::of(&event.id) == handle);
        // An event that has moved keeps its handle, but no other occurrence may stand in for one of a series.
        if let Some(day) = day.as_ref().filter(|_| found.len() > 1) {
            found.retain(|event| event.start.date() == day.date());
            return found;
        }
        one_of_each(found, cx)
    }))
}

/// The events that a handle or a title fits best. A series is one match, unless a range is named that holds several of it.
pub async fn named(
    title: &str,
    within: Option<(ZonedDateTime, ZonedDateTime)>,
    cx: &Context<'_>,
) -> SkillResult<Events> {
    let (handled, is_timed) = (by_handle(title, cx).await?, within.is_some());
    let (from, to) = within.unwrap_or_else(|| coming(DAYS_SEARCHED, cx));
    let is_within = |event: &CalendarEvent| !is_timed || (event.start < to && event.end > from);
    if handled.get(|handled| !handled.is_empty() && handled.iter().all(is_within)) {
        return Ok(handled);
    }
    Ok(between(&from, &to, cx).await?.zip(handled).map(|(all, handled)| match handled.first() {
        Some(first) => all.into_iter().filter(|event| event.id == first.id).collect(),
        None => with_title(all, title, is_timed, cx),
    }))
}

fn with_title(all: Vec<CalendarEvent>, title: &str, is_timed: bool, cx: &Context<'_>) -> Vec<CalendarEvent> {
    let by_title = |events: Vec<CalendarEvent>, title: &str, is_timed: bool| {
        let named = listing::best_named(events.clone(), title, |event| vec![event.title.clone()]);
        // "Cancel my 3 o'clock meeting" names the event by its time alone.
        let is_generic =
            is_timed && Phrase::new(title).only("meeting event appointment 会议 活动 日程 安排 预约").is_some();
        if named.is_empty() && is_generic { events } else { named }
    };
    let mut found = by_title(all.clone(), title, is_timed);
    // In "Friday's review" the day picks the occurrence, unless it is part of the title.
    let is_whole_title = found.iter().any(|event| atlan_core::text::contains_words(&event.title, title));
    let parts = atlan_when::find_times(title, &cx.now);
    let time = parts.iter().map(|part| &title[part.clone()]).collect::<Vec<_>>().join(" ");
    if let Some(moment) = atlan_when::resolve(&time, &cx.now, Lean::Future).ok().filter(|_| !is_whole_title) {
        let (from, to) = anchors::range(moment);
        let then = all.into_iter().filter(|event| event.start < to && (event.end > from || event.start >= from));
        let rest = parts
            .into_iter()
            .rev()
            .fold(title.to_owned(), |rest, part| [&rest[..part.start], &rest[part.end..]].join(" "));
        found = by_title(then.collect(), rest.trim().trim_start_matches('的'), true);
    }
    if is_timed { found } else { one_of_each(found, cx) }
}

pub fn only_one(matches: Events, name: &str, cx: &Context<'_>) -> SkillResult<Outside<CalendarEvent>> {
    if matches.get(Vec::is_empty) {
        return Err(listing::no_match(name, cx));
    }
    matches.try_map(|matches| listing::only_one(matches, name, marks(), cx, |event| line(event, cx)))
}

/// The one event with this title. With `of_series`, several occurrences of a series count as one match.
pub async fn one(
    title: &str,
    when: Option<&str>,
    of_series: bool,
    cx: &Context<'_>,
) -> SkillResult<Outside<CalendarEvent>> {
    let within = if when.is_some() { Some(stretch(when, 0, cx).await?) } else { None };
    let found = named(title, within, cx).await?;
    only_one(found.map(|found| if of_series { one_of_each(found, cx) } else { found }), title, cx)
}

/// Whether the event has another occurrence in the next two months.
pub async fn recurs(event: &CalendarEvent, cx: &Context<'_>) -> bool {
    let later = between(&event.end, &event.end.saturating_add(2.months()), cx).await;
    let is_next = |other: &CalendarEvent| !other.id.is_empty() && other.id == event.id && other.start != event.start;
    later.is_ok_and(|later| later.get(|all| all.iter().any(is_next)))
}

/// The other events at that time. A whole day, such as a birthday, clashes with nothing.
pub async fn clashes(event: &CalendarEvent, is_itself: impl Fn(&CalendarEvent) -> bool, cx: &Context<'_>) -> Events {
    let found =
        if !event.all_day && may_read(cx).await { between(&event.start, &event.end, cx).await.ok() } else { None };
    let clashes = |other: &CalendarEvent| !other.all_day && other.end > event.start && !is_itself(other);
    // A calendar that cannot be read must not stand in the way of writing to it.
    found.unwrap_or(Outside::new(Vec::new())).map(|others| others.into_iter().filter(clashes).collect())
}

pub fn with_clashes(said: String, clashes: &[CalendarEvent], cx: &Context<'_>) -> String {
    let lines: Vec<String> =
        clashes.iter().take(cx.settings.list_rows).map(|other| brief(&line(other, cx), 60)).collect();
    match lines.is_empty() {
        true => said,
        false => say!(cx.lang, "event-clashes", said = worded(&said), others = worded(join(lines, "; "))),
    }
}

/// The event's card, with the handle of the id that the calendar has given it.
pub async fn card_as_stored(event: &CalendarEvent, cx: &Context<'_>) -> Value {
    let is_it = |other: &&CalendarEvent| {
        other.title == event.title && other.start.timestamp().as_second() == event.start.timestamp().as_second()
    };
    let twin = |found: &Vec<CalendarEvent>| handle(found.iter().filter(is_it).max_by_key(|twin| twin.id == event.id)?);
    let found = between(&event.start, &event.start.saturating_add(1.second()), cx).await;
    let mut card = card(event);
    if event.rule.is_some() {
        card["repeats"] = true.into();
    }
    card["handle"] = json!(found.ok().and_then(|found| found.get(twin)));
    card
}
