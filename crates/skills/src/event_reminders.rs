//! The reminders that were set for an event. Nothing links them to it but their words and their time.

use atlan_core::{device::CalendarEvent, items::schedule::Scheduled, text::keywords};
use jiff::ToSpan;

use crate::{alerts, events, prelude::*, reminders::ReminderList, times};

/// A reminder that is further ahead of the event is likely to be about something else, such as booking it.
const MAX_DAYS_AHEAD: i8 = 2;
/// A nearer one counts from the event's start. Any other is set for a time of day.
const NEAR: jiff::SignedDuration = jiff::SignedDuration::from_hours(3);

/// The reminders for an event that has just been removed, or moved to `moved`.
async fn set_for(event: &CalendarEvent, moved: Option<&ZonedDateTime>, cx: &Context<'_>) -> Vec<Scheduled> {
    let name = keywords(&event.title);
    if moved == Some(&event.start) || name.is_empty() || !(cx.permits)(ReminderList::SPEC.name) {
        return Vec::new();
    }
    let (since, until) = (event.start.saturating_sub(MAX_DAYS_AHEAD.days()), event.start.saturating_add(1.second()));
    // The event has changed by now, so a failure here must not fail the call.
    let mut due = alerts::within(&since.clone().max(cx.now.clone()), &until, cx).await.unwrap_or_default();
    due.retain(|alert| {
        keywords(&alert.item.text) == name && alert.item.repeat.is_none() && alert.item.topic == alerts::REMINDER
    });
    if due.is_empty() {
        return due;
    }
    // A reminder that comes before an earlier event of the same name is that one's.
    let earlier = events::between(&since, &event.start, cx).await.unwrap_or(Outside::new(Vec::new()));
    let is_of_another = |due: &ZonedDateTime| {
        let is_between =
            |other: &CalendarEvent| (due..&event.start).contains(&&other.start) && Some(&other.start) != moved;
        earlier.get(|all| all.iter().any(|other| is_between(other) && keywords(&other.title) == name))
    };
    due.retain(|alert| !alert.item.due.as_ref().is_some_and(is_of_another));
    due
}

/// Tells of the reminders that a removed event leaves, which only the user can know to be needless.
pub async fn with_those_left_over(mut output: Output, event: &CalendarEvent, cx: &Context<'_>) -> Output {
    let mut left = Vec::new();
    for alert in set_for(event, None, cx).await {
        let line = alerts::line(&alert, cx);
        output.text = say!(cx.lang, "event-reminder-left", said = worded(&output.text), line = worded(&line));
        output.marks.private.insert(alerts::PRIVATE.into());
        left.push(json!({ "handle": handles::of(&alert.item.id), "line": line }));
    }
    if !left.is_empty() {
        output.data["reminders_left"] = left.into();
    }
    output
}

/// Tells of the reminders that a move leaves behind, and gives each one's time if it is to follow.
pub async fn with_those_left_behind(
    mut output: Output,
    from: &CalendarEvent,
    to: &CalendarEvent,
    cx: &Context<'_>,
) -> Output {
    let due = set_for(from, Some(&to.start), cx).await;
    let mut moves = Vec::new();
    for alert in &due {
        output.text =
            say!(cx.lang, "event-reminder-stays", said = worded(&output.text), line = worded(alerts::line(alert, cx)));
        let at = alert.item.due.as_ref().and_then(|due| following(due, from, to)).filter(|at| *at > cx.now);
        moves.extend(at.map(|at| json!({ "handle": handles::of(&alert.item.id), "at": times::local(&at) })));
    }
    output.marks.private.extend(due.first().map(|_| alerts::PRIVATE.into()));
    // Only a plain move can be taken back, reminders and all, by another move.
    let length = |event: &CalendarEvent| event.end.duration_since(&event.start);
    let is_plain = (&from.title, &from.place, length(from)) == (&to.title, &to.place, length(to));
    if !moves.is_empty() && is_plain && output.data["scope"] == "one" {
        let was = if from.all_day { from.start.date().to_string() } else { times::local(&from.start) };
        (output.data["reminder_moves"], output.data["was"]) = (moves.into(), was.into());
    }
    output
}

/// A near one keeps its distance, and another its hour. `None` if it would stay, or come too late.
fn following(due: &ZonedDateTime, from: &CalendarEvent, to: &CalendarEvent) -> Option<ZonedDateTime> {
    let at = match from.start.duration_since(due) <= NEAR {
        true => to.start.checked_sub(from.start.duration_since(due)),
        false => due.checked_add(to.start.date() - from.start.date()),
    };
    at.ok().filter(|at| at != due && *at <= to.start)
}
