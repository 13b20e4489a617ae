//! What reminders, alarms, timers and routines share: how one is made, shown and found.

use atlan_core::{
    device::AlertLimit,
    items::schedule::Scheduled,
    journal::marks::Marks,
    text::{contains_words, message::times as words},
};
use atlan_when::{Grain, Moment, Recurrence};
use jiff::{SignedDuration, ToSpan, civil::DateTime};

use crate::{anchors::Placed, finding, listing, prelude::*, times};

/// When a reminder that names only a day goes off.
const USUAL_HOUR: i8 = 9;
pub const PRIVATE: &str = "reminders";
pub const REMINDER: &str = "reminder";
pub const ALARM: &str = "alarm";
pub const TIMER: &str = "timer";
pub const ROUTINE: &str = "routine";
const MAX_SEARCHED: usize = 5000;

/// An alert that is about to be set.
#[derive(Serialize, Deserialize)]
pub struct Alert {
    pub kind: String,
    pub text: String,
    pub at: ZonedDateTime,
    pub repeat: Option<Recurrence>,
    #[serde(default)]
    pub ends: Option<DateTime>,
    /// The marks of the item that the alert's time counts from.
    #[serde(default)]
    pub marks: Marks,
    /// The skills that a routine may read with, unasked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reads: Vec<String>,
}

impl Alert {
    /// At the first time to come that fits both the moment and the repetition.
    pub fn new(
        kind: &str,
        text: String,
        placed: &Placed,
        repeat: Option<Recurrence>,
        cx: &Context<'_>,
    ) -> SkillResult<Self> {
        let moment = &placed.moment;
        // "Next Monday to Friday at 7" begins at a midnight that nobody named.
        let is_days_long = moment.end > moment.start.saturating_add(1.day());
        if moment.grain == Grain::Interval && is_days_long && moment.start.time() == jiff::civil::Time::midnight() {
            return Err(SkillError::Missing("when".into()));
        }
        let named = placed.point().unwrap_or_else(|| times::at_hour(&moment.start, USUAL_HOUR));
        let repeat = repeat.or_else(|| moment.repeat.clone()).map(|repeat| {
            if moment.grain == Grain::Point && repeat.anchor.is_some() {
                repeat
            } else {
                repeat.starting(named.datetime())
            }
        });
        let since = cx.now.clone().max(named.saturating_sub(jiff::SignedDuration::from_secs(1)));
        match repeat.as_ref().map_or(Some(named.clone()), |repeat| repeat.next_after(&since)) {
            Some(at) if at > cx.now => Ok(Self {
                kind: kind.to_owned(),
                text,
                at,
                repeat,
                ends: placed.ends.as_ref().map(ZonedDateTime::datetime),
                marks: placed.marks.clone(),
                reads: Vec::new(),
            }),
            // "Today" or "this evening" is not over, but its usual hour is.
            _ if moment.grain != Grain::Point && moment.end > cx.now => Err(SkillError::Missing("when".into())),
            _ => Err(placed.revealing(times::in_the_past(&named, cx))),
        }
    }

    pub fn timer(text: String, at: ZonedDateTime) -> Self {
        Self { kind: TIMER.into(), text, at, repeat: None, ends: None, marks: Marks::default(), reads: Vec::new() }
    }

    pub fn time(&self, cx: &Context<'_>) -> String {
        time_of(&self.at, self.repeat.as_ref(), self.ends, cx)
    }

    pub async fn save(self, said: String, cx: &Context<'_>) -> Output {
        let kind = if self.kind == ROUTINE { Kind::Routine } else { Kind::Reminder };
        let said = with_limit(said, &self.kind, cx).await;
        let length = (self.kind == TIMER).then(|| self.at.duration_since(&cx.now));
        let item =
            Item { topic: self.kind, due: Some(self.at), repeat: self.repeat, ..cx.new_item(0, kind, &self.text) };
        let mut alert = Scheduled::new(item);
        (alert.details.length, alert.details.ends, alert.details.reads) = (length, self.ends, self.reads);
        Output { marks: self.marks, ..Output::new(said, card(&alert, cx)).changing(alert.added()) }
    }
}

pub fn repetition(words: &str, cx: &Context<'_>) -> SkillResult<Option<Recurrence>> {
    if ["none", "never", "no", "once", "false", "不重复"].contains(&fold(words).as_str()) {
        return Ok(None);
    }
    Ok(Some(atlan_when::recurrence(words).map_err(|_| say!(cx.lang, "repeat-not-understood", words))?))
}

/// Adds a warning if an alert of this kind may not reach the user on time.
pub async fn with_limit(said: String, kind: &str, cx: &Context<'_>) -> String {
    match cx.device.alert_limit(kind).await {
        Some(AlertLimit::Late) => say!(cx.lang, "alert-may-be-late", said = worded(&said)),
        Some(AlertLimit::Muted) => say!(cx.lang, "alert-may-be-muted", said = worded(&said)),
        Some(AlertLimit::Unlocated) => say!(cx.lang, "alert-needs-location", said = worded(&said)),
        _ => said,
    }
}

fn time_of(at: &ZonedDateTime, repeat: Option<&Recurrence>, ends: Option<DateTime>, cx: &Context<'_>) -> String {
    let first = times::spoken(&at.with_time_zone(cx.now.time_zone().clone()), cx);
    repeat.map_or(first.clone(), |repeat| {
        say!(
            cx.lang,
            "alert-first-then",
            first = worded(&first),
            again = worded(times::repeating_until(repeat, ends, cx))
        )
    })
}

/// What a timer has left, in whole seconds.
pub fn left(alert: &Scheduled, cx: &Context<'_>) -> Option<SignedDuration> {
    let running = alert.item.due.as_ref().map(|due| due.duration_since(&cx.now)).filter(|_| !alert.item.done);
    let left = alert.details.paused.or(running).filter(|_| alert.item.topic == TIMER)?;
    Some(SignedDuration::from_secs(left.as_secs_f64().ceil().max(0.0) as i64))
}

/// The first and the last day of each skipped stretch that is not over.
fn skipped_days(alert: &Scheduled, cx: &Context<'_>) -> Vec<(jiff::civil::Date, jiff::civil::Date)> {
    let coming = alert.details.skipped.iter().filter(|(_, to)| *to > cx.now.datetime());
    // A day whose time was only moved is not skipped.
    let coming = coming.filter(|(from, to)| {
        *to > from.saturating_add(1.day()) || !alert.details.extra.iter().any(|time| (from..to).contains(&time))
    });
    coming.map(|(from, to)| (from.date(), to.saturating_sub(1.second()).date())).collect()
}

pub fn card(alert: &Scheduled, cx: &Context<'_>) -> Value {
    let Scheduled { item, details, .. } = alert;
    let at = item.due.as_ref().map(|due| times::local(&due.with_time_zone(cx.now.time_zone().clone())));
    let repeat = item.repeat.as_ref().map(|repeat| times::repeating_until(repeat, details.ends, cx));
    let mut card =
        json!({ "handle": handles::of(&item.id), "text": item.text, "at": at, "repeat": repeat, "kind": item.topic });
    if let Some(repeat) = &repeat {
        card["message"] = json!(worded(repeat));
    }
    if let Some(repeat) = item.repeat.as_ref().filter(|repeat| !repeat.is_within_a_day() && !details.extra.is_empty()) {
        card["anchor"] = json!(repeat.anchor);
    }
    if let Some(left) = left(alert, cx) {
        (card["seconds_left"], card["paused"]) = (left.as_secs().into(), details.paused.is_some().into());
    }
    if let Some(spot) = &details.place {
        card["place"] = json!(spot.name);
    }
    if let days @ [_, ..] = skipped_days(alert, cx).as_slice() {
        card["skipped"] = days.iter().map(|(first, last)| json!({ "first": first, "last": last })).collect();
    }
    card
}

pub fn line(alert: &Scheduled, cx: &Context<'_>) -> String {
    let item = &alert.item;
    let Some(due) = &item.due else {
        return alert.waiting_for(cx.lang).map_or(item.text.clone(), |wait| join([&item.text, &wait], ": "));
    };
    let day = |date: jiff::civil::Date| words::day(date, date.year() != cx.now.year());
    let stretch = |(first, last)| match first == last {
        true => day(first),
        false => message!("date-range", first = day(first), last = day(last)),
    };
    let skipped = Vec::from_iter(skipped_days(alert, cx).into_iter().map(stretch));
    let note = match left(alert, cx) {
        Some(left) => say!(cx.lang, "timer-left", left),
        None if skipped.is_empty() => String::new(),
        None => say!(cx.lang, "alert-skipped", skipped = Message::list(skipped)),
    };
    let moved = alert.details.extra.iter().filter(|time| **time > cx.now.datetime());
    let moved = moved.map(|time| {
        say!(
            cx.lang,
            "alert-just-once",
            time = message!("time-day-and-clock", day = day(time.date()), clock = time.strftime("%R"))
        )
    });
    // A time that holds just once must not pass for the series' own.
    let usual = alert.details.extra.contains(&due.datetime()).then(|| alert.next_after(due)).flatten();
    let time = time_of(usual.as_ref().unwrap_or(due), item.repeat.as_ref(), alert.details.ends, cx);
    join([time, format!(": {}", item.text), note].into_iter().chain(moved), "")
}

pub fn list(alerts: &[Scheduled], total: usize, key: &str, if_empty: String, cx: &Context<'_>) -> Output {
    let shown = &alerts[..alerts.len().min(cx.settings.list_rows)];
    let rows = shown.iter().map(|alert| (line(alert, cx), card(alert, cx)));
    listing::output(rows, total, key, if_empty, cx).showing(shown.iter().map(|alert| &alert.item))
}

pub async fn open(kinds: &[Kind], cx: &Context<'_>) -> SkillResult<Vec<Scheduled>> {
    let mut items = Vec::new();
    for kind in kinds {
        items.extend(cx.items.find(*kind, Filter::All, MAX_SEARCHED).await?.items);
    }
    Ok(Scheduled::read_all(items, cx.items).await?)
}

/// Those that go off in the range, earliest first, each as due at its first time there.
pub async fn within(from: &ZonedDateTime, to: &ZonedDateTime, cx: &Context<'_>) -> SkillResult<Vec<Scheduled>> {
    let mut alerts = open(&[Kind::Reminder], cx).await?;
    alerts.iter_mut().for_each(|alert| alert.item.due = alert.first_from(from));
    alerts.retain(|alert| alert.item.due.as_ref().is_some_and(|due| due < to));
    alerts.sort_by(|a, b| a.item.due.cmp(&b.item.due));
    Ok(alerts)
}

/// Those of the alerts that a handle or a name fits best.
pub async fn named(mut all: Vec<Scheduled>, name: &str, cx: &Context<'_>) -> SkillResult<Vec<Scheduled>> {
    let handle = handles::read(name).map(|(handle, _)| handle);
    if let Some(place) = all.iter().position(|alert| Some(handles::of(&alert.item.id)) == handle) {
        return Ok(vec![all.swap_remove(place)]);
    }
    let mut matches = by_text(all.clone(), name);
    if matches.len() != 1 || matches.iter().any(|alert| fold(&alert.item.text) != fold(name)) {
        match by_kind_and_time(all.clone(), name, cx) {
            // In "smoke alarm" and "Monday meeting", the kind and the time are part of the text.
            Some(found) if found.is_empty() => matches.retain(|alert| contains_words(&alert.item.text, name)),
            Some(found) => matches = found,
            None => {}
        }
    }
    if matches.is_empty() && handle.is_none() {
        let translated = finding::translations(&[Kind::Reminder], name, cx).await?;
        matches = all.into_iter().filter(|alert| translated.contains(&alert.item)).collect();
    }
    Ok(matches)
}

pub fn only_one(matches: Vec<Scheduled>, name: &str, cx: &Context<'_>) -> SkillResult<Scheduled> {
    if matches.is_empty() && cx.device.has_clock_app() {
        return Err(say!(cx.lang, "alert-in-clock-app", name).into());
    }
    let marks = Marks { untrusted: matches.iter().any(|alert| alert.item.untrusted), ..Marks::default() };
    listing::only_one(matches, name, marks, cx, |alert| line(alert, cx))
}

fn by_text(alerts: Vec<Scheduled>, name: &str) -> Vec<Scheduled> {
    listing::best_named(alerts, name, |alert| vec![alert.item.text.clone()])
}

/// Reads a name such as "the 7 am alarm" or "dentist reminder on Friday". `None` if it has neither a kind nor a time.
fn by_kind_and_time(mut alerts: Vec<Scheduled>, name: &str, cx: &Context<'_>) -> Option<Vec<Scheduled>> {
    const KINDS: [(&str, &str); 4] = [
        (ROUTINE, "routine 例程 定时任务"),
        (REMINDER, "reminder 提醒"),
        (ALARM, "alarm 闹钟"),
        (TIMER, "timer 计时器 倒计时 定时器"),
    ];
    let mut phrase = Phrase::new(name);
    let when = phrase.time(&cx.now)?.and_then(|when| atlan_when::resolve(when, &cx.now, Lean::Morning).ok());
    let kind = KINDS.iter().find(|(_, words)| words.split(' ').any(|word| fold(name).contains(word)));
    let words = phrase.rest(kind.map_or("", |(_, words)| words)).join(" ");
    let is_then = |alert: &Scheduled, when: &Moment| match when.grain {
        // "The weekday alarm" is a series, and not whatever goes off today.
        _ if when.repeat.is_some() && alert.item.repeat.is_none() => false,
        Grain::Days if when.repeat.is_some() => {
            let days =
                |repeat: &Option<Recurrence>| repeat.as_ref().map(|repeat| repeat.weekdays.clone()).unwrap_or_default();
            let (own, said) = (days(&alert.item.repeat), days(&when.repeat));
            own.is_empty() || said.is_empty() || said.iter().any(|day| own.contains(day))
        }
        Grain::Point if !when.dated => {
            let due = alert.item.due.as_ref().map(|due| due.with_time_zone(cx.now.time_zone().clone()));
            due.is_some_and(|due| due.time() == when.start.time())
        }
        _ => alert.first_from(&when.start).is_some_and(|due| due == when.start || due < when.end),
    };
    alerts.retain(|alert| {
        kind.is_none_or(|(kind, _)| alert.item.topic == *kind) && when.as_ref().is_none_or(|when| is_then(alert, when))
    });
    (kind.is_some() || when.is_some()).then(|| if words.is_empty() { alerts } else { by_text(alerts, &words) })
}
