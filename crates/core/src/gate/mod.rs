//! The one gate: capability file, the user's setting, the system's permission, then confirmation.

pub mod matrix;
pub mod provenance;
pub mod registry;

use jiff::Timestamp;
use serde_json::Value;

pub use crate::journal::event::Cause;
use crate::{
    device::{Access, Device, Power},
    gate::{
        matrix::Matrix,
        provenance::Provenance,
        registry::{Registered, Registry},
    },
    journal::{
        event::{CallStatus, Choice, Event, ToolResult},
        run::Call,
    },
    model::prompt::Tool,
    say,
    settings::{Policy, Settings},
    skill::{
        Asking, Context, Output, SkillEffect, SkillResult, Spec,
        arguments::{Role, parameters},
    },
    text::{lang::Lang, message::worded},
};

/// Permission to carry out one action. Only the gate can make one, and it works once.
pub struct Permit<'a> {
    skill: &'a Registered,
    detail: Value,
}

impl Permit<'_> {
    pub async fn run(self, cx: &Context<'_>) -> SkillResult<Output> {
        self.skill.code.run(self.detail, cx).await
    }

    pub async fn undo(self, cx: &Context<'_>) -> SkillResult<()> {
        self.skill.code.undo(self.detail, cx).await
    }
}

pub enum Ruling<'a> {
    Allow(Permit<'a>, Cause),
    Confirm(Cause),
    Refuse(Cause),
}

pub struct Gate<'a> {
    pub matrix: &'a Matrix,
    pub settings: &'a Settings,
    pub device: &'a dyn Device,
    pub registry: &'a Registry,
}

/// A link with one of these schemes does what the skill does, so it needs that skill's permission.
const GUARDED_SCHEMES: [(&str, &str); 9] = [
    ("sms", "message_draft"),
    ("smsto", "message_draft"),
    ("mms", "message_draft"),
    ("mmsto", "message_draft"),
    ("tel", "call_dial"),
    ("telprompt", "call_dial"),
    ("callto", "call_dial"),
    ("mailto", "email_draft"),
    ("shortcuts", "run_shortcut"),
];

impl<'a> Gate<'a> {
    /// The checks that need no device.
    fn listed(&self, spec: &Spec) -> Result<(), Cause> {
        match self.settings.policy(spec.name) {
            _ if !self.matrix.grants(&spec.permission()) => Err(Cause::NoCapability),
            Some(Policy::Never) => Err(Cause::Never),
            _ => Ok(()),
        }
    }

    pub fn permits(&self, name: &str) -> bool {
        self.registry.get(name).is_some_and(|skill| self.listed(&skill.spec).is_ok())
    }

    /// The checks that no permission of the system's can change.
    async fn available(&self, spec: &Spec) -> Result<(), Cause> {
        self.listed(spec)?;
        match spec.needs {
            _ if !self.settings.has_in_scope(spec.name) => Err(Cause::OutOfScope),
            Some(feature) if !self.device.supports(feature).await => Err(Cause::Unsupported),
            _ if self.power(spec).is_some_and(|power| !self.device.has_power(power)) => Err(Cause::Unsupported),
            _ => Ok(()),
        }
    }

    fn power(&self, spec: &Spec) -> Option<Power> {
        self.registry.get(spec.name)?.power()
    }

    /// Whether the skill may be used at all, right now.
    pub async fn admit(&self, spec: &Spec) -> Result<(), Cause> {
        self.available(spec).await?;
        if let Some(power) = self.power(spec) {
            Cause::against(self.device.power_access(power).await).map_or(Ok(()), Err)?;
        }
        let Some(feature) = spec.needs else { return Ok(()) };
        Cause::against(self.device.access(feature).await).map_or(Ok(()), Err)
    }

    /// The skills that a model is told of. One that the system denies stays, so that the user learns why it fails.
    pub async fn offered(&self) -> Vec<&'a Registered> {
        let mut offered = Vec::new();
        for skill in self.registry.iter() {
            if self.available(&skill.spec).await.is_ok() {
                offered.push(skill);
            }
        }
        offered
    }

    /// The skills that a model is not told of, each with the reason in words.
    pub async fn withheld(&self, lang: Lang) -> Vec<(Tool, String)> {
        let mut withheld = Vec::new();
        for skill in self.registry.iter() {
            if let Err(cause) = self.available(&skill.spec).await {
                withheld.push((skill.into(), cause.explain(skill.spec.name, lang)));
            }
        }
        withheld
    }

    /// The checks before anything is looked up for a call.
    pub async fn screen(&self, skill: &Registered, args: &Value) -> Result<(), Cause> {
        self.admit(&skill.spec).await?;
        for scheme in opened_schemes(skill, args) {
            if let Some((_, name)) = GUARDED_SCHEMES.iter().find(|(guarded, _)| *guarded == scheme) {
                self.admit(&self.registry.get(name).ok_or(Cause::NoCapability)?.spec).await?;
            }
        }
        Ok(())
    }

    pub async fn judge(&self, call: &Call, args: &Value, sources: &Provenance, now: Timestamp) -> Ruling<'a> {
        let (Some(skill), Some((action, _))) = (self.registry.get(call.skill()), &call.action) else {
            return Ruling::Refuse(Cause::NoCapability);
        };
        if let Err(cause) = self.screen(skill, args).await {
            return Ruling::Refuse(cause.once_granted());
        }
        let approved = call.approval.as_ref().is_some_and(|approval| {
            let still_holds = |(choice, at)| choice != Choice::Deny && self.settings.is_fresh(at, now);
            approval.cause != Cause::SystemPrompt
                && approval.action.as_ref() == Some(action)
                && approval.answer.is_some_and(still_holds)
        });
        let allow = |cause| Ruling::Allow(Permit { skill, detail: action.detail.clone() }, cause);
        let asking = skill.code.asking(&action.detail);
        match (self.standing(skill, args, sources), &asking) {
            _ if approved => allow(Cause::Approved),
            (Cause::UnknownOutcome, _) => Ruling::Confirm(Cause::UnknownOutcome),
            _ if self.was_allowed_before(&skill.spec, &asking, sources, now) => allow(Cause::Approved),
            (Cause::Default | Cause::Always | Cause::Ask, Asking::EveryTime | Asking::Opening(_)) => {
                Ruling::Confirm(Cause::EveryTime)
            }
            (Cause::Default | Cause::Always, Asking::OncePerRun(_)) if sources.untrusted => {
                Ruling::Confirm(Cause::OutsideText)
            }
            (Cause::Default | Cause::Always, _) if sources.shows_guess => Ruling::Confirm(Cause::EveryTime),
            (cause @ (Cause::Default | Cause::Always), _) => allow(cause),
            (cause, _) => Ruling::Confirm(cause),
        }
    }

    /// Whether an earlier answer covers the action: one in this run, or the one that set its routine. A skill that is
    /// set to "ask" is never covered.
    fn was_allowed_before(&self, spec: &Spec, asking: &Asking, sources: &Provenance, now: Timestamp) -> bool {
        let covers = |wanted: &str, (skill, detail, at): &(String, Value, Timestamp)| {
            let earlier = self.registry.get(skill).map(|skill| skill.code.asking(detail));
            self.settings.is_fresh(*at, now)
                && matches!(earlier, Some(Asking::OncePerRun(subject) | Asking::Opening(subject)) if subject == wanted)
        };
        match asking {
            _ if self.settings.policy(spec.name) == Some(Policy::Ask) => false,
            Asking::OncePerRun(subject) => sources.allowed.iter().any(|earlier| covers(subject, earlier)),
            Asking::ByEffect => {
                spec.effect == SkillEffect::Read && sources.routine_reads.iter().any(|skill| skill == spec.name)
            }
            Asking::EveryTime | Asking::Opening(_) => false,
        }
    }

    /// The user asks for an undo in person, so it needs no confirmation.
    pub async fn allow_undo(&self, skill: &'a Registered, receipt: Value) -> Result<Permit<'a>, Cause> {
        self.admit(&skill.spec).await.map(|()| Permit { skill, detail: receipt }).map_err(Cause::once_granted)
    }

    fn standing(&self, skill: &Registered, args: &Value, sources: &Provenance) -> Cause {
        let effect = skill.spec.effect;
        let steerable =
            effect.changes_something() || (effect == SkillEffect::Network && !sources.vouches_for(skill, args));
        if effect.changes_something() && sources.is_in_doubt(skill.spec.name) {
            Cause::UnknownOutcome
        } else if sources.untrusted && steerable {
            Cause::OutsideText
        } else if (effect.changes_something() && sources.is_guided)
            || opened_schemes(skill, args).any(|scheme| scheme != "http" && scheme != "https")
        {
            Cause::EveryTime
        } else {
            self.usual(&skill.spec)
        }
    }

    /// The gate's verdict on an ordinary call, from the skill's effect and the user's setting alone.
    pub fn usual(&self, spec: &Spec) -> Cause {
        match (spec.effect, self.settings.policy(spec.name)) {
            (SkillEffect::Delete | SkillEffect::Sensitive, _) => Cause::EveryTime,
            (_, Some(Policy::Always)) => Cause::Always,
            (SkillEffect::Read | SkillEffect::Write | SkillEffect::LeavesApp, _) | (_, Some(_)) => Cause::Ask,
            (_, None) => Cause::Default,
        }
    }
}

/// The schemes of the links that a call would hand to another app.
fn opened_schemes<'a>(skill: &'a Registered, args: &'a Value) -> impl Iterator<Item = String> + 'a {
    parameters(&skill.schema)
        .filter(|parameter| skill.spec.effect.changes_something() && parameter.role() == Some(Role::Link))
        .filter_map(|parameter| crate::text::link::parse(args[parameter.name].as_str()?))
        .map(|url| url.scheme().to_owned())
}

impl Cause {
    /// The obstacle that the system's answer amounts to; `None` if access is granted.
    pub fn against(access: Access) -> Option<Self> {
        match access {
            Access::Granted => None,
            Access::Denied => Some(Self::SystemDenied),
            Access::Unsupported => Some(Self::Unsupported),
            Access::Askable => Some(Self::SystemPrompt),
            Access::Revoked => Some(Self::SystemRevoked),
            Access::Blocked => Some(Self::SystemBlocked),
            Access::Silent => Some(Self::SystemSilent),
        }
    }

    /// For a permission that was granted a moment ago: if the system would now prompt for it, it was revoked.
    fn once_granted(self) -> Self {
        if self == Self::SystemPrompt { Self::SystemRevoked } else { self }
    }

    /// The verdict and the result of a refused call.
    pub fn refuse(self, call: &Call, lang: Lang) -> Vec<Event> {
        let (call_id, skill) = (call.id().to_owned(), call.skill().to_owned());
        let mut result = ToolResult::new(&call_id, CallStatus::Denied, self.explain(&skill, lang));
        result.data = serde_json::json!({ "cause": self });
        vec![Event::Verdict { call_id, skill, allowed: false, cause: self }, Event::ToolResult(result)]
    }

    pub fn explain(self, skill: &str, lang: Lang) -> String {
        // A feature, such as the microphone, stands in for a skill where the user asked for it directly.
        let skill = worded(skill);
        match self {
            Self::Default | Self::Always | Self::Approved | Self::Undo => say!(lang, "gate-allowed", skill),
            Self::Ask => say!(lang, "gate-asks-until-always", skill),
            Self::EveryTime => say!(lang, "gate-asks-every-time"),
            Self::OutsideText => say!(lang, "gate-outside-text"),
            Self::UnknownOutcome => say!(lang, "gate-earlier-attempt"),
            Self::NoCapability => say!(lang, "gate-no-capability", skill),
            Self::Never => say!(lang, "gate-never", skill),
            Self::Unsupported => say!(lang, "gate-unsupported", skill),
            Self::SystemDenied => say!(lang, "gate-system-denied", skill),
            Self::SystemPrompt => say!(lang, "gate-system-prompt", skill),
            Self::SystemRevoked => say!(lang, "gate-system-revoked", skill),
            Self::SystemBlocked => say!(lang, "gate-system-blocked", skill),
            Self::SystemSilent => say!(lang, "gate-system-silent", skill),
            Self::OutOfScope => say!(lang, "gate-out-of-scope", skill),
            Self::Declined => say!(lang, "gate-declined", skill),
        }
    }
}
