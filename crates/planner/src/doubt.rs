//! A change that the parser is unsure of is offered, not made.

use atlan_core::{
    model::prompt::{Exchange, Tool},
    say,
    skill::arguments::parameters,
    text::{brief, lang::Lang},
};
use atlan_parser::{Act, Flag, Intent, Reading, Source, Step, Tag};
use serde::Serialize;
use serde_json::Value;

use super::runner::{Args, Runner, Stage};

/// A change is made only if its intent's share reaches `SURE`, and that share times its words' fit reaches `FITTING`.
const SURE: f32 = 0.5;
/// An intent such as undoing has no marks to bear it out.
const SURE_WITHOUT_MARKS: f32 = 0.7;
const FITTING: f32 = 0.2;
/// A fainter reading is not offered.
const OFFERED: f32 = 0.12;
const WORTH_A_LOOK: f32 = 0.06;
const MAX_CHOICES: usize = 2;

/// One reading of a step, as the call that it would make.
#[derive(Debug, Clone, Serialize)]
pub struct Choice {
    pub text: String,
    skill: &'static str,
    args: Args,
}

impl Choice {
    /// Removes what a call may have outdated: an older fact, or the reminders of an event that is gone.
    pub fn to_tidy(made: &Exchange, lang: Lang) -> Vec<Self> {
        let removing = |kind, text: &Value, handle: &Value| {
            let intent = Intent::of_skill(&made.skill).and(Intent::that(Act::Remove, Some(kind)))?;
            let text = brief(&[label(intent, lang), text.as_str()?].join(" · "), 60);
            let args = Args::from_iter([(intent.argument(Tag::Item)?.name.into(), handle.clone())]);
            Some(Self { text, skill: intent.skill()?, args })
        };
        let (fact, reminders) = (&made.result.data["may_outdate"], made.result.data["reminders_left"].as_array());
        let reminders = reminders.into_iter().flatten().map(|one| removing("reminder", &one["line"], &one["handle"]));
        reminders.chain([removing("fact", &fact["fact"], &fact["handle"])]).flatten().collect()
    }
}

fn only_answers(intent: Intent) -> bool {
    matches!(intent.act(), Some(Act::Talk | Act::Unable | Act::Drop))
}

/// How far belief in one reading counts for another.
fn agreement(a: Intent, b: Intent) -> f32 {
    // An item that is named wrongly is still found, by meaning.
    let is_same_act = a.act() == b.act() && matches!(a.act(), Some(Act::Change | Act::Remove));
    match is_same_act || (only_answers(a) && only_answers(b)) || a == b {
        true => 1.0,
        // A reminder, an alarm and an event often serve equally.
        false if a.takes(Tag::Anchor) && b.takes(Tag::Anchor) => 0.5,
        false => 0.0,
    }
}

pub fn share(step: &Step) -> f32 {
    step.readings().map(|other| agreement(other.intent, step.reading.intent) * other.share).sum()
}

pub fn is_sure(step: &Step) -> bool {
    let intent = step.reading.intent;
    let least = if intent.skill().is_some() && intent.arguments().is_empty() { SURE_WITHOUT_MARKS } else { SURE };
    share(step) >= least && share(step) * step.reading.fit >= FITTING
}

/// Where the parser only weakly believes that no action is wanted, puts its best reading with an action first.
pub fn settled(mut step: Step) -> Step {
    let doing = step.others.iter().position(|other| !only_answers(other.intent) && other.share >= 2.0 * OFFERED);
    if let Some(place) = doing.filter(|_| only_answers(step.reading.intent) && share(&step) < SURE) {
        std::mem::swap(&mut step.reading, &mut step.others[place]);
    }
    step
}

pub fn label(intent: Intent, lang: Lang) -> &'static str {
    match (lang, intent.label()) {
        (Lang::En, (label, _)) | (Lang::Zh, (_, label)) => label,
    }
}

pub fn question(choices: &[Choice], step: &str, lang: Lang) -> String {
    let lines: String = (1..).zip(choices).map(|(number, choice)| format!("\n{number}. {}", choice.text)).collect();
    match choices {
        [] => say!(lang, "step-not-understood", step),
        _ => say!(lang, "step-choices", lines),
    }
}

impl Runner<'_> {
    /// The step as its likeliest look-up, even an unlikely one: a needless look-up costs less than a wrong refusal.
    pub fn as_lookup(&self, step: &Step) -> Option<Step> {
        let only_looks = |other: &&Reading| other.intent.skill().is_some() && !self.is_change(other.intent);
        step.others
            .iter()
            .find(only_looks)
            .filter(|other| other.share >= WORTH_A_LOOK)
            .map(|other| step.read_as(other.clone()))
    }

    /// `None` where the step can be carried out.
    pub fn doubt(&self, step: &Step) -> Option<Vec<Choice>> {
        if is_sure(step)
            || !self.is_change(step.reading.intent)
            || [Stage::Source, Stage::List, Stage::Call].iter().any(|stage| self.recorded(*stage).is_some())
        {
            return None;
        }
        // A call that lacks something asks for it, which shows the user what was understood.
        let lacks = |(tool, intent, args): (&Tool, Intent, Args)| {
            let is_timeless = intent.takes(Tag::Anchor)
                && !step.has(Flag::Same)
                && step.reading.marks.iter().all(|mark| mark.tag == Tag::Text);
            is_timeless || parameters(&tool.schema).any(|own| own.required && !args.contains_key(own.name))
        };
        let is_all_said = step.reading.marks.iter().all(|mark| mark.source == Source::Words);
        if is_all_said
            && step.reading.fit > 0.0
            && step.marks(Tag::When).next().is_none()
            && self.as_said(step).is_some_and(lacks)
        {
            return None;
        }
        let choice = |reading: &Reading| {
            let (tool, intent, args) = self.as_said(&step.read_as(reading.clone()))?;
            let values =
                args.values().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
            let words = values
                .filter_map(Value::as_str)
                .filter(|words| atlan_core::items::handles::read(words).is_none() && !words.contains('#'));
            let parts: Vec<&str> = [label(intent, self.prompt.lang)].into_iter().chain(words).collect();
            Some(Choice { text: brief(&parts.join(" · "), 60), skill: tool.spec.name, args })
        };
        let likely = step.readings().filter(|reading| reading.share >= OFFERED && reading.fit > 0.0);
        Some(likely.filter_map(choice).take(MAX_CHOICES).collect())
    }
}
