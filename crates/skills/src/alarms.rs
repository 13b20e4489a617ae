use atlan_when::Grain;

use crate::{
    alerts::{ALARM, Alert},
    anchors,
    prelude::*,
    times,
};

pub struct AlarmSet;

#[derive(Deserialize, JsonSchema)]
pub struct Alarm {
    when: When,
    /// Only if the user says what it is for
    label: Option<String>,
}

#[async_trait]
impl Skill for AlarmSet {
    const SPEC: Spec = Spec::new("alarm_set", SkillEffect::Write, "Set an alarm")
        .needs(Feature::Notifications)
        .trusted()
        .retry_safe()
        .examples(&[
            ("get me out of bed at 5:40", r#"{"when": "at 5:40"}"#),
            ("an alarm at noon for the ferry", r#"{"when": "at noon", "label": "the ferry"}"#),
            ("五点四十叫我起来", r#"{"when": "五点四十"}"#),
            ("定个中午赶火车的闹钟", r#"{"when": "中午", "label": "赶火车"}"#),
        ]);
    type Args = Alarm;
    type Action = Alert;

    async fn resolve(&self, Alarm { when, label }: Alarm, cx: &Context<'_>) -> SkillResult<(Alert, String)> {
        let placed = anchors::first_time(&when, Lean::Morning, cx).await?;
        if !matches!(placed.moment.grain, Grain::Point | Grain::Interval) && placed.moment.end > cx.now {
            return Err(SkillError::Missing("when".into()));
        }
        let is_named = label.is_some();
        let alert = Alert::new(ALARM, label.unwrap_or_else(|| say!(cx.lang, "alarm-label")), &placed, None, cx)?;
        let summary = match is_named {
            true => say!(cx.lang, "alarm-set-action", time = worded(alert.time(cx)), text = alert.text),
            false => say!(cx.lang, "alarm-set-unnamed-action", time = worded(alert.time(cx))),
        };
        Ok((alert, summary))
    }

    async fn run(&self, alert: Alert, cx: &Context<'_>) -> SkillResult<Output> {
        let said = say!(cx.lang, "alarm-set-result", time = worded(alert.time(cx)));
        Ok(alert.save(said, cx).await)
    }
}

pub struct TimerSet;

#[derive(Deserialize, JsonSchema)]
pub struct Timer {
    duration: Duration,
    /// Only if the user says what it is for
    label: Option<String>,
}

#[async_trait]
impl Skill for TimerSet {
    const SPEC: Spec = Spec::new("timer_set", SkillEffect::Write, "Start a countdown timer")
        .needs(Feature::Notifications)
        .trusted()
        .retry_safe()
        .examples(&[
            ("count down 45 seconds", r#"{"duration": "45 seconds"}"#),
            ("time the rice for 18 minutes", r#"{"duration": "18 minutes", "label": "rice"}"#),
            ("倒数四十五秒", r#"{"duration": "四十五秒"}"#),
            ("蒸鱼计时八分钟", r#"{"duration": "八分钟", "label": "蒸鱼"}"#),
        ]);
    type Args = Timer;
    /// The length, not the end, so that waiting for approval takes no time off it.
    type Action = (jiff::Span, String);

    async fn resolve(&self, Timer { duration, label }: Timer, cx: &Context<'_>) -> SkillResult<(Self::Action, String)> {
        let (length, text) = (times::length(&duration, cx)?, label.unwrap_or_else(|| say!(cx.lang, "timer-label")));
        times::after(&cx.now, length, cx)?;
        let summary = say!(cx.lang, "timer-set-action", length, text);
        Ok(((length, text), summary))
    }

    async fn run(&self, (length, text): Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let at = times::after(&cx.now, length, cx)?;
        let said = say!(cx.lang, "timer-set-result", length, end = at.strftime("%H:%M:%S"));
        Ok(Alert::timer(text, at).save(said, cx).await)
    }
}
