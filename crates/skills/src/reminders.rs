use atlan_core::{items::schedule::Scheduled, journal::marks::Marks, skill::arguments::Repeat, text::contains_words};

use crate::{
    alerts::{self, Alert},
    anchors, events,
    place_reminders::OnArrival,
    prelude::*,
    reminder_update::{self, ReminderUpdate},
};

pub struct ReminderSet;

#[derive(Deserialize, JsonSchema)]
pub struct NewReminder {
    /// What to remind the user of
    text: String,
    /// A time, or one that counts from an event, as in "20 minutes before the review"
    when: Option<When>,
    /// Such as "every weekday"
    repeat: Option<Repeat>,
    /// In place of a time, to remind on arriving there
    place: Option<Place>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Reminder {
    AtTime(Alert),
    OnArrival(OnArrival),
}

#[async_trait]
impl Skill for ReminderSet {
    const SPEC: Spec = Spec::new("reminder_set", SkillEffect::OwnWrite, "Set a reminder")
        .needs(Feature::Notifications)
        .trusted()
        .examples(&[
            ("don't let me forget to post the parcel on Monday", r#"{"text": "post the parcel", "when": "on Monday"}"#),
            ("I need a reminder at noon about the visa form", r#"{"text": "the visa form", "when": "at noon"}"#),
            ("周一提醒我寄快递", r#"{"text": "寄快递", "when": "周一"}"#),
            ("设一个中午交房租的提醒", r#"{"text": "交房租", "when": "中午"}"#),
        ]);
    type Args = NewReminder;
    type Action = Reminder;

    async fn resolve(
        &self,
        NewReminder { text, when, repeat, place }: NewReminder,
        cx: &Context<'_>,
    ) -> SkillResult<(Reminder, String)> {
        let repeat = repeat.map(|words| alerts::repetition(&words, cx)).transpose()?.flatten();
        let when = match (when, place) {
            (Some(when), _) => when,
            (None, Some(_)) if repeat.is_some() => {
                return Err(say!(cx.lang, "reminder-place-no-repeat").into());
            }
            (None, Some(place)) => {
                let reminder = OnArrival::new(text, place.0, cx).await?;
                let OnArrival { text, place, .. } = &reminder;
                let summary = say!(cx.lang, "reminder-place-action", place, text);
                return Ok((Reminder::OnArrival(reminder), summary));
            }
            (None, None) => return Err(SkillError::Missing("when".into())),
        };
        let alert =
            Alert::new(alerts::REMINDER, text, &anchors::first_time(&when, Lean::Future, cx).await?, repeat, cx)?;
        let summary = say!(cx.lang, "reminder-set-action", time = worded(alert.time(cx)), text = alert.text);
        Ok((Reminder::AtTime(alert), summary))
    }

    async fn run(&self, reminder: Reminder, cx: &Context<'_>) -> SkillResult<Output> {
        let alert = match reminder {
            Reminder::AtTime(alert) => alert,
            Reminder::OnArrival(reminder) => return reminder.save(cx).await,
        };
        let said = say!(cx.lang, "reminder-set-result", time = worded(alert.time(cx)), text = brief(&alert.text, 60));
        Ok(alert.save(said, cx).await)
    }
}

pub struct ReminderList;

#[derive(Deserialize, JsonSchema)]
pub struct Period {
    /// Leave out for all
    when: Option<When>,
}

/// "How long is left?" is about the timers alone, where one is running.
fn asks_for_timers(request: &str) -> bool {
    let has = |list: &str| list.split('|').any(|words| contains_words(request, words));
    has("how long|time is left|time left|timer|timers|多久|还剩|几分钟|计时")
        && !has("reminder|reminders|alarm|alarms|提醒|闹钟")
}

#[async_trait]
impl Skill for ReminderList {
    const SPEC: Spec = Spec::new("reminder_list", SkillEffect::OwnRead, "List reminders, alarms and timers")
        .private(alerts::PRIVATE)
        .trusted()
        .examples(&[("which alarms are on", "{}"), ("我定了哪些提醒", "{}")]);
    type Args = Period;
    type Action = Option<(ZonedDateTime, ZonedDateTime, Marks)>;

    async fn resolve(&self, Period { when }: Period, cx: &Context<'_>) -> SkillResult<(Self::Action, String)> {
        let Some(when) = when else { return Ok((None, say!(cx.lang, "reminder-list-action"))) };
        let placed = anchors::moment(&when, Lean::Future, cx).await?;
        let (from, to) = anchors::range(placed.moment);
        let period = events::period(&from, &to, cx);
        Ok((Some((from, to, placed.marks)), say!(cx.lang, "reminder-list-period-action", period = worded(&period))))
    }

    async fn run(&self, period: Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let Some((from, to, marks)) = period else {
            let found = cx.find(Kind::Reminder, Filter::All).await?;
            let (all, none) = (Scheduled::read_all(found.items, cx.items).await?, say!(cx.lang, "reminder-none"));
            let timers: Vec<_> = all.iter().filter(|alert| alert.item.topic == alerts::TIMER).cloned().collect();
            if !timers.is_empty() && asks_for_timers(cx.request) {
                return Ok(alerts::list(&timers, timers.len(), "reminders", none, cx));
            }
            return Ok(alerts::list(&all, found.total, "reminders", none, cx));
        };
        let (due, period) = (alerts::within(&from, &to, cx).await?, events::period(&from, &to, cx));
        let none = say!(cx.lang, "reminder-none-in-period", period = worded(&period));
        let mut output = alerts::list(&due, due.len(), "reminders", none, cx);
        output.marks.add(&marks);
        Ok(output)
    }
}

pub struct ReminderCancel;

#[derive(Deserialize, JsonSchema)]
pub struct Which {
    /// Its handle, its words, or its time
    pub text: String,
}

#[async_trait]
impl Skill for ReminderCancel {
    const SPEC: Spec = Spec::new("reminder_cancel", SkillEffect::Delete, "Cancel a reminder, an alarm or a timer")
        .private(alerts::PRIVATE)
        .trusted()
        .retry_safe()
        .examples(&[
            ("scrap the reminder about the parcel", r#"{"text": "parcel"}"#),
            ("switch off my 6:15 alarm", r#"{"text": "6:15 alarm"}"#),
            ("取消寄快递的提醒", r#"{"text": "寄快递"}"#),
        ]);
    type Args = Which;
    type Action = Cancelling;

    async fn resolve(&self, Which { text }: Which, cx: &Context<'_>) -> SkillResult<(Cancelling, String)> {
        let alert = Self::named(Kind::Reminder, &text, cx).await?;
        match reminder_update::Args::skipping_days_in(&text, &alert, cx) {
            Some(args) => {
                ReminderUpdate.resolve(args, cx).await.map(|(days, said)| (Cancelling::Days(days.into()), said))
            }
            None => Ok((Cancelling::Whole(alert.item.clone().into()), Self::summary(&alert, cx))),
        }
    }

    async fn run(&self, cancelling: Cancelling, cx: &Context<'_>) -> SkillResult<Output> {
        let alert = match cancelling {
            Cancelling::Whole(item) => Scheduled::read(*item, cx.items).await?,
            Cancelling::Days(days) => return ReminderUpdate.run(*days, cx).await,
        };
        let said = say!(cx.lang, "reminder-cancel-result", line = worded(alerts::line(&alert, cx)));
        Ok(Output::new(said, alerts::card(&alert, cx)).showing([&alert.item]).changing(alert.removed()))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cancelling {
    Whole(Box<Item>),
    /// "Tomorrow's alarm" is one time of a series, which stays.
    Days(Box<<ReminderUpdate as Skill>::Action>),
}

impl ReminderCancel {
    pub async fn named(kind: Kind, text: &str, cx: &Context<'_>) -> SkillResult<Scheduled> {
        alerts::only_one(alerts::named(alerts::open(&[kind], cx).await?, text, cx).await?, text, cx)
    }

    pub fn summary(alert: &Scheduled, cx: &Context<'_>) -> String {
        say!(cx.lang, "reminder-cancel-action", line = worded(alerts::line(alert, cx)))
    }
}
