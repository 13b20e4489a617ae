//! Changes a reminder, an alarm or a routine in place.

use atlan_core::{items::schedule::Scheduled, journal::marks::Marks, skill::arguments::Repeat, text::rewording};
use atlan_when::{Grain, Moment, Period, Recurrence};
use jiff::{ToSpan, civil::DateTime};

use crate::{
    alerts::{self, ALARM, ROUTINE},
    anchors, finding,
    prelude::*,
    retiming::{self, Moved},
    routines, skipping, times,
};

pub struct ReminderUpdate;

#[derive(Deserialize, JsonSchema)]
pub struct Args {
    /// Its handle, its words, or its present time
    text: String,
    /// Such as "at 8", "an hour later" or "every Monday". Of a series, "Friday at 8" moves only that day's
    new_when: Option<When>,
    new_text: Option<String>,
    /// For the whole series, or "never"
    new_repeat: Option<Repeat>,
    /// The day or range to leave out of a series
    skip: Option<When>,
}

#[async_trait]
impl Skill for ReminderUpdate {
    const SPEC: Spec = Spec::new(
        "reminder_update",
        SkillEffect::OwnWrite,
        "Change a reminder, an alarm or a routine, or skip some days of it",
    )
    .private(alerts::PRIVATE)
    .trusted();
    type Args = Args;
    /// The item as it is, what it is to be, and the marks of what its time counts from.
    type Action = (Item, Scheduled, Marks);

    async fn resolve(
        &self,
        Args { text, new_when, new_text, new_repeat, skip }: Args,
        cx: &Context<'_>,
    ) -> SkillResult<(Self::Action, String)> {
        if new_when.is_none() && new_text.is_none() && new_repeat.is_none() && skip.is_none() {
            return Err(SkillError::Missing("new_when".into()));
        }
        // Changing a routine is as good as setting one.
        let kinds = if (cx.permits)(routines::RoutineSet::SPEC.name) {
            &[Kind::Reminder, Kind::Routine][..]
        } else {
            &[Kind::Reminder]
        };
        // Only its handle finds one that has gone off.
        let mut matches = match finding::by_handle(kinds, &text, cx).await?.filter(|found| !found.is_empty()) {
            Some(found) => Scheduled::read_all(found, cx.items).await?,
            None => alerts::named(alerts::open(kinds, cx).await?, &text, cx).await?,
        };
        let mut marks = Marks::default();
        let skip = match skip {
            Some(words) => Some(skipping::ranges(&words, &mut marks, cx).await?),
            None => None,
        };
        let is_skipped = |alert: &Scheduled| skip.iter().flatten().any(|range| skipping::goes_off(alert, range));
        if matches.iter().any(is_skipped) {
            matches.retain(is_skipped);
        }
        let old = alerts::only_one(matches, &text, cx)?;
        let mut new = old.clone();
        if let Some(text) = new_text {
            new.item.untrusted |= cx.may_be_outside(&text);
            new.item.text = rewording::whole(&old.item.text, text, cx.request);
            if new.item.kind == Kind::Routine {
                // A routine takes its private marks from the run that worded it.
                new.item.run = cx.run.to_owned();
                // Its reads were allowed for the old words.
                new.details.reads.retain(|_| new.item.text == old.item.text);
            }
        }
        if let Some(words) = &new_repeat {
            marks.add(&repeat_anew(&mut new, alerts::repetition(words, cx)?, new_when.as_deref(), cx).await?);
        } else if let Some(when) = &new_when {
            marks.add(&retime(&mut new, when, day_in(&text, &old, cx), cx).await?);
        }
        if new_repeat.is_some() || new_when.is_some() {
            (new.item.done, new.details.silenced) = (false, Some(cx.now.timestamp()));
        }
        if let Some(ranges) = skip {
            skipping::leave_out(&mut new, ranges, cx)?;
        }
        if new.item.topic == ROUTINE {
            routines::not_too_often(new.item.repeat.as_ref(), cx)?;
        }
        let (from, to) = (alerts::line(&old, cx), alerts::line(&new, cx));
        let summary = match new.item.done && !old.item.done {
            true => say!(cx.lang, "reminder-skip-action", from = worded(&from)),
            false => say!(cx.lang, "change-action", from = worded(&from), to = worded(&to)),
        };
        Ok(((old.item, new, marks), summary))
    }

    async fn run(&self, (old, new, marks): Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let line = alerts::line(&new, cx);
        let said = match new.item.done && !old.done {
            true => say!(cx.lang, "reminder-skipped-once", line = worded(&line)),
            false => say!(cx.lang, "change-result", line = worded(&line)),
        };
        let output = Output { marks, ..Output::new(said, alerts::card(&new, cx)) };
        Ok(output.showing([&new.item]).changing(new.changed_from(&old)))
    }
}

/// The days of a series that a name such as "tomorrow's alarm" means. "The Monday alarm" is all of a weekly one.
fn days_in<'a>(name: &'a str, alert: &Scheduled, cx: &Context<'_>) -> Option<(&'a str, Moment)> {
    let words = Phrase::new(name).time(&cx.now)??;
    let moment =
        atlan_when::resolve(words, &cx.now, Lean::Morning).ok().filter(|at| at.dated && at.repeat.is_none())?;
    let is_weekly =
        alert.item.repeat.as_ref().is_some_and(|repeat| repeat.period == Period::Week && repeat.weekdays.len() < 2);
    (!is_weekly && !alert.item.text.contains(words)).then_some((words, moment))
}

/// The one time that the name means, where it names a single day.
fn day_in(name: &str, alert: &Scheduled, cx: &Context<'_>) -> Option<ZonedDateTime> {
    let (_, moment) = days_in(name, alert, cx).filter(|(_, at)| at.end <= at.start.saturating_add(1.day()))?;
    alert.first_from(&moment.start.max(cx.now.clone()))
}

impl Args {
    /// Where the name means only some days of a series, the arguments that skip those.
    pub fn skipping_days_in(name: &str, alert: &Scheduled, cx: &Context<'_>) -> Option<Self> {
        let (words, _) = days_in(name, alert, cx).filter(|_| alert.item.repeat.is_some())?;
        let (text, skip) = (handles::of(&alert.item.id), Some(When(words.into())));
        Some(Self { text, new_when: None, new_text: None, new_repeat: None, skip })
    }
}

/// The series with each of its times moved as `from` is to `to`.
fn shifted(repeat: Recurrence, from: DateTime, to: DateTime) -> Recurrence {
    let days = (to.date() - from.date()).get_days();
    let turned = |day: &i8| i8::try_from((i32::from(*day) - 1 + days).rem_euclid(7) + 1).unwrap_or(*day);
    let mut weekdays: Vec<i8> = repeat.weekdays.iter().map(turned).collect();
    weekdays.sort_unstable();
    // On the same day the first date stays, so that "the 31st" outlasts a short month.
    let first = repeat.anchor.filter(|_| days == 0 && !repeat.is_within_a_day());
    Recurrence { anchor: Some(first.map_or(to, |first| first.date().to_datetime(to.time()))), weekdays, ..repeat }
}

/// It starts afresh, from the new time or else from its next.
async fn repeat_anew(
    alert: &mut Scheduled,
    repeat: Option<Recurrence>,
    when: Option<&str>,
    cx: &Context<'_>,
) -> SkillResult<Marks> {
    let next = alert.item.due.as_ref().map(|due| due.with_time_zone(cx.now.time_zone().clone()));
    let (start, marks) = match (when, next) {
        (Some(when), next) => {
            let moved = retiming::moved(next.as_ref().unwrap_or(&cx.now), when, lean(alert), cx).await?;
            (moved.start, moved.marks)
        }
        (None, next) => (next.ok_or_else(|| SkillError::Missing("new_when".into()))?, Marks::default()),
    };
    let (length, repeat) = (alert.details.length, repeat.map(|repeat| repeat.starting(start.datetime())));
    (alert.item.repeat, alert.details) = (repeat, Default::default());
    alert.details.length = length;
    let since = cx.now.clone().max(start.saturating_sub(1.second()));
    let due = if alert.item.repeat.is_some() { alert.next_after(&since) } else { Some(start.clone()) };
    let in_the_past = || times::in_the_past(&start, cx).revealing(marks.private.first());
    alert.item.due = Some(due.filter(|due| *due > cx.now).ok_or_else(in_the_past)?);
    Ok(marks)
}

fn lean(alert: &Scheduled) -> Lean {
    if alert.item.topic == ALARM { Lean::Morning } else { Lean::Future }
}

/// `only` is the one time of a series that is meant, where its name tells.
async fn retime(
    alert: &mut Scheduled,
    when: &str,
    only: Option<ZonedDateTime>,
    cx: &Context<'_>,
) -> SkillResult<Marks> {
    let lean = lean(alert);
    let due = alert.item.due.as_ref().filter(|_| !alert.item.done);
    let Some(due) = due.map(|due| due.with_time_zone(cx.now.time_zone().clone())) else {
        let set =
            alerts::Alert::new(&alert.item.topic, String::new(), &anchors::moment(when, lean, cx).await?, None, cx)?;
        (alert.item.due, alert.item.repeat, alert.details.place, alert.details.paused) =
            (Some(set.at), set.repeat, None, None);
        alert.details.ends = set.ends;
        return Ok(set.marks);
    };
    // A snooze may have moved the next time off the series' own.
    let own = alert.item.repeat.as_ref().and_then(|repeat| repeat.next_after(&due.saturating_sub(1.second())));
    let old = only.clone().or(own).unwrap_or(due);
    let Moved { start, moment, shift, marks } = retiming::moved(&old, when, lean, cx).await?;
    let in_the_past = || times::in_the_past(&start, cx).revealing(marks.private.first());
    match (moment.repeat, alert.item.repeat.clone()) {
        (Some(repeat), _) => {
            alert.details.ends.take_if(|end| *end <= start.datetime());
            alert.item.repeat =
                Some(if moment.grain == Grain::Point { repeat } else { repeat.starting(start.datetime()) });
        }
        (None, Some(repeat)) => {
            let (day, is_dated) = (skipping::whole_day(&start), moment.dated && shift.is_none());
            let is_its_day = repeat.next_after(&day.0.saturating_sub(1.second())).is_some_and(|time| time < day.1);
            let source = only.map(|only| skipping::whole_day(&only)).or(Some(day).filter(|_| is_dated && is_its_day));
            match source.filter(|_| !repeat.is_within_a_day()) {
                _ if is_dated && start <= cx.now => return Err(in_the_past()),
                Some(source) => {
                    skipping::silence(alert, &source, cx);
                    alert.details.extra.push(start.datetime());
                }
                None if is_dated && repeat.weekdays.len() > 1 => return Err(skipping::silent_then(alert, cx)),
                None => {
                    alert.details.ends = alert.details.ends.map(|end| end.saturating_add(start.date() - old.date()));
                    alert.item.repeat = Some(shifted(repeat, old.datetime(), start.datetime()));
                }
            }
        }
        (None, None) => {}
    }
    let due = if alert.item.repeat.is_some() { alert.next_after(&cx.now) } else { Some(start.clone()) };
    alert.item.due = Some(due.filter(|due| *due > cx.now).ok_or_else(in_the_past)?);
    Ok(marks)
}
