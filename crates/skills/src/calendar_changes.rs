//! Adds, changes and removes events.

use atlan_core::{
    device::{CalendarEdit, CalendarEvent, SeriesEdit},
    journal::marks::Marks,
    text::{contains_words, rewording},
};
use atlan_when::Grain;
use jiff::ToSpan;

use crate::{anchors, event_reminders, events, prelude::*, retiming, times};

/// Which occurrences of a series are meant.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    #[default]
    One,
    Following,
    All,
}

impl Scope {
    fn line(self, event: &CalendarEvent, cx: &Context<'_>) -> String {
        let line = events::line(event, cx);
        match self {
            Self::One => line,
            Self::Following => say!(cx.lang, "event-and-following", line = worded(&line)),
            Self::All => say!(cx.lang, "event-whole-series", line = worded(&line)),
        }
    }

    /// Says so where the action is on one occurrence of a series.
    async fn with_what_stays(self, said: String, event: &CalendarEvent, cx: &Context<'_>) -> String {
        let is_one_of_many = self == Self::One && events::recurs(event, cx).await;
        if is_one_of_many { say!(cx.lang, "event-others-stay", said = worded(&said)) } else { said }
    }

    /// Whether a change to `named` moves `other` too.
    fn covers(self, named: &CalendarEvent, other: &CalendarEvent) -> bool {
        other.id == named.id && (self != Self::One || other.start == named.start)
    }

    /// Returns the receipt.
    async fn edit(self, from: CalendarEvent, to: Option<CalendarEvent>, cx: &Context<'_>) -> SkillResult<Value> {
        Ok(match (self, to) {
            (Self::One, Some(to)) => cx.device.edit_calendar(&CalendarEdit::Update { from, to: Box::new(to) }).await?,
            (Self::One, None) => cx.device.edit_calendar(&CalendarEdit::Remove(from)).await?,
            (_, to) => cx.device.edit_series(&SeriesEdit::new(from, to, self == Self::Following)).await?,
        })
    }
}

/// The result of a write that leaves this event in the calendar.
async fn written(
    said: String,
    event: CalendarEvent,
    clashes: events::Events,
    receipt: Value,
    cx: &Context<'_>,
) -> Output {
    let card = events::card_as_stored(&event, cx).await;
    let output = |clashes: &[CalendarEvent]| {
        let cards: Vec<Value> = clashes.iter().take(cx.settings.list_rows).map(events::card).collect();
        let data = json!({ "event": card, "clashes": cards });
        Output { receipt: Some(receipt.clone()), ..Output::new(events::with_clashes(said.clone(), clashes, cx), data) }
    };
    match clashes.get(Vec::is_empty) {
        true => output(&[]),
        false => clashes.map(|clashes| Output { marks: events::marks(), ..output(&clashes) }).into(),
    }
}

fn not_past(event: CalendarEvent, cx: &Context<'_>) -> SkillResult<CalendarEvent> {
    let is_past = if event.all_day { event.end <= cx.now } else { event.start < cx.now };
    if is_past { Err(times::in_the_past(&event.start, cx)) } else { Ok(event) }
}

/// The end after this duration. An all-day start with a length in hours needs a time, so `argument` is asked for.
fn end_after(
    start: &ZonedDateTime,
    all_day: bool,
    duration: &str,
    argument: &str,
    cx: &Context<'_>,
) -> SkillResult<ZonedDateTime> {
    let end = times::after(start, times::length(duration, cx)?, cx)?;
    if all_day && end.time() != start.time() { Err(SkillError::Missing(argument.into())) } else { Ok(end) }
}

const MAX_OCCURRENCES: usize = 10_000;

pub struct CalendarAdd;

#[derive(Deserialize, JsonSchema)]
pub struct NewEvent {
    /// The name of the event
    title: String,
    when: When,
    /// An hour if left out
    duration: Option<Duration>,
    place: Option<Place>,
}

/// The event, how it is shown, and the marks of what its time counts from.
#[derive(Serialize, Deserialize)]
pub struct Addition(CalendarEvent, String, #[serde(default)] Marks);

#[async_trait]
impl Skill for CalendarAdd {
    const SPEC: Spec = Spec::new("calendar_add", SkillEffect::Write, "Add an event to the calendar")
        .needs(Feature::Calendar)
        .trusted()
        .examples(&[
            ("pencil in an eye test on the 21st at 4", r#"{"title": "eye test", "when": "on the 21st at 4"}"#),
            (
                "put squash with Omar at Riverside Club on Sunday in my diary",
                r#"{"title": "squash with Omar", "when": "on Sunday", "place": "Riverside Club"}"#,
            ),
            ("把下周二的体检加到日历", r#"{"title": "体检", "when": "下周二"}"#),
            ("安排周日在文化馆排练", r#"{"title": "排练", "when": "周日", "place": "文化馆"}"#),
        ]);
    type Args = NewEvent;
    type Action = Addition;

    async fn resolve(&self, mut args: NewEvent, cx: &Context<'_>) -> SkillResult<(Addition, String)> {
        let mut placed = anchors::first_time(&args.when, Lean::Future, cx).await?;
        // "Saturdays at 9 for ten weeks" says how long the series lasts.
        let is_of_series = |length: &jiff::Span| length.get_weeks() > 1 || length.get_months() > 0;
        let length = args.duration.as_ref().and_then(|words| atlan_when::duration(words).ok()).filter(is_of_series);
        if let Some(length) = length.filter(|_| placed.moment.repeat.is_some() && placed.ends.is_none()) {
            (placed.ends, args.duration) =
                (Some(times::after(&times::at_hour(&placed.moment.start, 0), length, cx)?), None);
        }
        let moment = &placed.moment;
        let (all_day, start) = placed.point().map_or_else(|| (true, moment.start.clone()), |start| (false, start));
        let end = match args.duration {
            Some(duration) => end_after(&start, all_day, &duration, "when", cx)?,
            None if all_day || moment.grain == Grain::Interval => moment.end.clone(),
            None => times::after(&start, 1.hour(), cx)?,
        };
        let rule = |repeat: &atlan_when::Recurrence| {
            let times = std::iter::successors(Some(moment.start.clone()), |last| repeat.next_after(last));
            let given =
                times.take(MAX_OCCURRENCES).filter(|time| !repeat.skips_february() || time.day() == start.day());
            let count =
                placed.ends.as_ref().map(|end| format!(";COUNT={}", given.take_while(|time| time < end).count()));
            repeat.rule() + &count.unwrap_or_default()
        };
        let (place, rule) = (args.place.map(|place| place.0), moment.repeat.as_ref().map(rule));
        let event = CalendarEvent { id: String::new(), title: args.title, start, end, all_day, place, rule };
        let event = not_past(event, cx).map_err(|error| placed.revealing(error))?;
        let again = moment.repeat.as_ref().map(|repeat| {
            let skipped = say!(cx.lang, "event-skips-february");
            format!(
                ", {}{}",
                times::repeating_until(repeat, placed.ends.as_ref().map(ZonedDateTime::datetime), cx),
                if repeat.skips_february() { &skipped } else { "" }
            )
        });
        let shown = events::line(&event, cx) + &again.unwrap_or_default();
        let summary = say!(cx.lang, "calendar-add-action", shown = worded(&shown));
        let summary = events::with_clashes(summary, events::clashes(&event, |_| false, cx).await.unshown(), cx);
        Ok((Addition(event, shown, placed.marks), summary))
    }

    async fn run(&self, Addition(event, shown, marks): Addition, cx: &Context<'_>) -> SkillResult<Output> {
        let clashes = events::clashes(&event, |_| false, cx).await;
        let receipt = cx.device.edit_calendar(&CalendarEdit::Add(event.clone())).await?;
        let said = say!(cx.lang, "calendar-add-result", shown = worded(&shown));
        let mut output = written(said, event, clashes, receipt, cx).await;
        output.marks.add(&marks);
        Ok(output)
    }

    async fn undo(&self, receipt: Value, cx: &Context<'_>) -> SkillResult<()> {
        Ok(cx.device.revert_calendar(&receipt).await?)
    }
}

const DEADLINES: [&str; 3] = ["deadline", "截止", "到期"];

pub struct CalendarUpdate;

#[derive(Deserialize, JsonSchema)]
pub struct Update {
    /// The event's handle or present name
    title: String,
    /// Its present time
    when: Option<When>,
    new_title: Option<String>,
    new_when: Option<When>,
    /// Or "until" a time
    new_duration: Option<Duration>,
    new_place: Option<Place>,
    /// Of a series; one if left out
    scope: Option<Scope>,
}

/// The event as it is and as it is to be.
#[derive(Serialize, Deserialize)]
pub struct Rewrite(CalendarEvent, CalendarEvent, #[serde(default)] Scope, #[serde(default)] Marks);

#[async_trait]
impl Skill for CalendarUpdate {
    const SPEC: Spec =
        Spec::new("calendar_update", SkillEffect::Write, "Move, rename or otherwise change a calendar event")
            .needs(Feature::Calendar)
            .private(events::PRIVATE)
            .examples(&[
                ("push the eye test to Monday at 2", r#"{"title": "eye test", "new_when": "Monday at 2"}"#),
                (
                    "shift squash from Sunday to Tuesday",
                    r#"{"title": "squash", "when": "Sunday", "new_when": "Tuesday"}"#,
                ),
                ("retitle squash as doubles night", r#"{"title": "squash", "new_title": "doubles night"}"#),
                ("把周二的体检挪到周四", r#"{"title": "体检", "when": "周二", "new_when": "周四"}"#),
                ("排练推迟到晚上八点", r#"{"title": "排练", "new_when": "晚上八点"}"#),
                ("把排练改名为彩排", r#"{"title": "排练", "new_title": "彩排"}"#),
            ]);
    type Args = Update;
    type Action = Rewrite;

    async fn resolve(&self, args: Update, cx: &Context<'_>) -> SkillResult<(Rewrite, String)> {
        let Update { title, when, new_title, new_when, new_duration, new_place, scope } = args;
        if new_title.is_none() && new_when.is_none() && new_duration.is_none() && new_place.is_none() {
            return Err(SkillError::Missing("new_when".into()));
        }
        let scope = scope.unwrap_or_default();
        let old = events::one(&title, when.as_deref(), scope != Scope::One, cx).await?.open_in(self);
        // A deadline that is "extended to" another day moves there.
        let is_day = |end: &String| times::moment(end, Lean::Future, cx).is_ok_and(|at| at.grain == Grain::Days);
        let is_deadline = new_when.is_none() && DEADLINES.iter().any(|word| contains_words(&old.title, word));
        let (new_when, new_duration) = match new_duration.as_ref().and_then(|words| until(words)).filter(is_day) {
            Some(day) if is_deadline => (Some(When(day)), None),
            _ => (new_when, new_duration),
        };
        // A few new words may be about the place, and not about the title.
        let in_part = |old: &str| rewording::in_part(old, new_title.as_ref()?, cx.request);
        let (title, place) = match (in_part(&old.title), old.place.as_deref().and_then(in_part)) {
            (None, Some(place)) => (None, Some(place)),
            (title, _) => (title.or(new_title), old.place.clone()),
        };
        let (title, place) = (title.unwrap_or_else(|| old.title.clone()), new_place.map(|place| place.0).or(place));
        let mut new = CalendarEvent { title, place, ..old.clone() };
        let mut marks = Marks::default();
        if let Some(when) = new_when {
            (new, marks) = moved(new, &when, cx).await?;
            let days = (new.start.date() - old.start.date()).get_days();
            if scope == Scope::Following && days < -6 {
                return Err(say!(cx.lang, "event-far-earlier", day = worded(times::day(&old.start, cx))).into());
            }
            // The earlier occurrences of a series are past anyway.
            new = if scope == Scope::All && days > -7 { new } else { not_past(new, cx)? };
        }
        if let Some(duration) = new_duration {
            new.end = match (lengthening(&duration), until(&duration)) {
                (_, Some(end)) => retiming::moved(&new.end, &end, Lean::Future, cx).await?.start,
                (Some(by), _) => times::after(&new.end, by, cx)?,
                _ => end_after(&new.start, new.all_day, &duration, "new_when", cx)?,
            };
            if new.end <= new.start {
                return Err(say!(cx.lang, "event-too-short").into());
            }
        }
        let (from, to) = (events::line(&old, cx), scope.line(&new, cx));
        let summary = say!(cx.lang, "change-action", from = worded(&from), to = worded(&to));
        let summary = events::with_clashes(
            scope.with_what_stays(summary, &old, cx).await,
            &events::clashes(&new, |other| scope.covers(&old, other), cx).await.open_in(self),
            cx,
        );
        Ok((Rewrite(old, new, scope, marks), summary))
    }

    async fn run(&self, Rewrite(from, to, scope, marks): Rewrite, cx: &Context<'_>) -> SkillResult<Output> {
        let clashes = events::clashes(&to, |other| scope.covers(&from, other), cx).await;
        let receipt = scope.edit(from.clone(), Some(to.clone()), cx).await?;
        let said = say!(cx.lang, "change-result", line = worded(scope.line(&to, cx)));
        let mut output = written(said, to.clone(), clashes, receipt, cx).await;
        output.data["scope"] = json!(scope);
        output.marks.add(&marks);
        Ok(event_reminders::with_those_left_behind(output, &from, &to, cx).await)
    }

    async fn undo(&self, receipt: Value, cx: &Context<'_>) -> SkillResult<()> {
        Ok(cx.device.revert_calendar(&receipt).await?)
    }
}

fn until(duration: &str) -> Option<String> {
    groups(duration, &["(?:until |直到)(?<end>.+)"], ["end"]).and_then(|[end]| end)
}

/// "Half an hour longer", "ten more minutes", 缩短十分钟.
fn lengthening(duration: &str) -> Option<jiff::Span> {
    let patterns = [
        r"(?<more>.+) (?:longer|more)|(?<less>.+) (?:shorter|less)",
        r"(?:\+|extend by |延长|加长|多)(?<more>.+)|(?:-|shorten by |缩短|少)(?<less>.+)",
        r"(?<more>(?:another |再|加).+|.+ more .+)",
    ];
    let [more, less] = groups(duration, &patterns, ["more", "less"])?;
    let length = atlan_when::duration(more.as_deref().or(less.as_deref())?).ok()?;
    Some(if more.is_some() { length } else { length.negate() })
}

/// What the new time leaves out stays as it was: the day, the time of day, the length.
async fn moved(event: CalendarEvent, when: &str, cx: &Context<'_>) -> SkillResult<(CalendarEvent, Marks)> {
    let retiming::Moved { start, moment, marks, .. } = retiming::moved(&event.start, when, Lean::Future, cx).await?;
    if moment.repeat.is_some() {
        return Err(say!(cx.lang, "event-repeat-fixed").into());
    }
    let all_day = event.all_day && moment.grain == Grain::Days;
    let is_range = moment.grain == Grain::Days && moment.end.date() > moment.start.date().saturating_add(1.day());
    if is_range && !all_day {
        return Err(SkillError::Missing("new_when".into()));
    }
    let length = match (event.all_day, all_day) {
        (true, false) => 1.hour(),
        (true, true) => event.end.date() - event.start.date(),
        _ => &event.end - &event.start,
    };
    let end = if is_range || moment.grain == Grain::Interval { moment.end } else { times::after(&start, length, cx)? };
    Ok((CalendarEvent { start, end, all_day, ..event }, marks))
}

pub struct CalendarRemove;

#[derive(Deserialize, JsonSchema)]
pub struct Which {
    /// The event's handle or name
    title: String,
    when: Option<When>,
    /// Of a series; one if left out
    scope: Option<Scope>,
}

#[derive(Serialize, Deserialize)]
pub struct Removal {
    #[serde(flatten)]
    event: CalendarEvent,
    #[serde(default)]
    scope: Scope,
}

#[async_trait]
impl Skill for CalendarRemove {
    const SPEC: Spec = Spec::new("calendar_remove", SkillEffect::Delete, "Remove an event from the calendar")
        .needs(Feature::Calendar)
        .private(events::PRIVATE)
        .examples(&[
            ("take the eye test out of my diary", r#"{"title": "eye test"}"#),
            ("call off squash on Sunday", r#"{"title": "squash", "when": "on Sunday"}"#),
            ("把周二的体检从日历删掉", r#"{"title": "体检", "when": "周二"}"#),
        ]);
    type Args = Which;
    type Action = Removal;

    async fn resolve(&self, Which { title, when, scope }: Which, cx: &Context<'_>) -> SkillResult<(Removal, String)> {
        let scope = scope.unwrap_or_default();
        let event = events::one(&title, when.as_deref(), scope != Scope::One, cx).await?.open_in(self);
        let summary = say!(cx.lang, "calendar-remove-action", line = worded(scope.line(&event, cx)));
        let summary = scope.with_what_stays(summary, &event, cx).await;
        Ok((Removal { event, scope }, summary))
    }

    async fn run(&self, Removal { event, scope }: Removal, cx: &Context<'_>) -> SkillResult<Output> {
        let said = say!(cx.lang, "calendar-remove-result", line = worded(scope.line(&event, cx)));
        let data = json!({ "event": events::card(&event), "scope": scope });
        let output = Output { receipt: Some(scope.edit(event.clone(), None, cx).await?), ..Output::new(said, data) };
        Ok(event_reminders::with_those_left_over(output, &event, cx).await)
    }

    async fn undo(&self, receipt: Value, cx: &Context<'_>) -> SkillResult<()> {
        Ok(cx.device.revert_calendar(&receipt).await?)
    }
}
