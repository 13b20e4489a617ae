//! Resolves a call, puts it to the gate, and carries it out.

use std::{panic::AssertUnwindSafe, path::PathBuf, sync::atomic::Ordering};

use atlan_core::{
    device::Feature,
    gate::{Cause, Ruling, provenance::Provenance},
    items::Change,
    journal::{
        event::{Attachment, CallStatus, Event, ToolResult},
        marks::Marks,
        run::{Call, Run},
    },
    machine::{closing, delegation, questions},
    say,
    settings::Settings,
    skill::{Context, Output, SkillError, SkillResult, Spec},
    text::message::{add_line, worded},
};
use atlan_store::{Batch, StoreError, Undo};
use futures_util::FutureExt;
use serde_json::Value;

use crate::{Atlan, Driver, Error, Result, configuration::permissions::Need};

/// What a skill's context borrows.
pub struct Surroundings<'a> {
    atlan: &'a Atlan,
    run: &'a Run,
    settings: &'a Settings,
    attachments: &'a [Attachment],
    attachments_dir: PathBuf,
    permits: Box<dyn Fn(&str) -> bool + Send + Sync + 'a>,
}

impl<'a> Surroundings<'a> {
    pub fn new(atlan: &'a Atlan, run: &'a Run, settings: &'a Settings, attachments: &'a [Attachment]) -> Self {
        let permits = Box::new(move |skill: &str| atlan.gate(settings).permits(skill));
        Self { atlan, run, settings, attachments, attachments_dir: atlan.runs().attachments_dir(), permits }
    }

    pub fn context<'b>(&'b self, call_id: &'b str) -> Context<'b> {
        Context {
            now: self.atlan.parts.clock.now(),
            lang: self.run.lang,
            settings: self.settings,
            device: self.atlan.parts.device.as_ref(),
            items: &self.atlan.store,
            attachments: self.attachments,
            attachments_dir: &self.attachments_dir,
            request: if self.run.is_users_own() { &self.run.request } else { "" },
            run: &self.run.id,
            call_id,
            untrusted: self.run.rounds.last().is_some_and(|round| round.decision.marks.untrusted),
            permits: self.permits.as_ref(),
        }
    }
}

/// `None` on a time-out. A skill that panics fails only its own call.
pub async fn bounded<T>(settings: &Settings, work: impl Future<Output = SkillResult<T>>) -> Option<SkillResult<T>> {
    let outcome = tokio::time::timeout(settings.skill_timeout, AssertUnwindSafe(work).catch_unwind()).await.ok()?;
    Some(outcome.unwrap_or_else(|_| Err(say!("run-skill-broke-down").into())))
}

impl Driver {
    async fn surroundings<'a>(&'a self, run: &'a Run, settings: &'a Settings) -> Result<Surroundings<'a>> {
        let read = || self.atlan.store.attachments(Some(&self.conversation));
        Ok(Surroundings::new(&self.atlan, run, settings, self.attachments.get_or_try_init(read).await?))
    }

    pub(crate) async fn resolve(&self, run: &Run, call: &Call, args: Value, settings: &Settings) -> Result<Vec<Event>> {
        // A look-up can be slow, and the user should see the call meanwhile.
        self.write_deferred().await?;
        let Some(skill) = self.atlan.registry().get(call.skill()) else {
            return Ok(Cause::NoCapability.refuse(call, run.lang));
        };
        if let Err(cause) = self.atlan.gate(settings).screen(skill, &args).await {
            let need = skill.spec.needs.map(Need::Feature).or(skill.power().map(Need::Power));
            return Ok(match need.filter(|_| cause == Cause::SystemPrompt) {
                Some(need) => self.obtain(need, run, call).await,
                None => cause.refuse(call, run.lang),
            });
        }
        if skill.spec.needs == Some(Feature::Calendar) {
            self.unless_stopped(self.atlan.extensions().refresh_stale_subscriptions()).await.transpose()?;
        }
        let surroundings = self.surroundings(run, settings).await?;
        let context = surroundings.context(call.id());
        let Some(outcome) = self.unless_stopped(bounded(settings, skill.resolve(args, &context))).await else {
            return Ok(Vec::new());
        };
        let call_id = call.id().to_owned();
        Ok(vec![match outcome {
            Some(Ok(action)) => Event::Resolved { call_id, action },
            Some(Err(SkillError::Missing(argument))) if !run.is_direct() => {
                Event::Question { call_id, text: questions::ask_for(skill, &argument, run.lang), argument }
            }
            Some(Err(SkillError::Needs(feature))) => return Ok(self.obtain(Need::Feature(feature), run, call).await),
            Some(Err(error)) => Event::ToolResult(failure(run, call, &skill.spec, error)),
            None => Event::ToolResult(timed_out(run, call, settings)),
        }])
    }

    pub(crate) async fn carry_out(&self, whole: &Run, call: &Call, args: &Value, settings: &Settings) -> Result<Batch> {
        let (atlan, run) = (&self.atlan, whole.active());
        let (Some(skill), Some((action, _))) = (atlan.registry().get(call.skill()), &call.action) else {
            return Ok(Cause::NoCapability.refuse(call, run.lang).into());
        };
        let history = self.history(whole).await?;
        let sources = match run.serves {
            Some(_) => {
                Provenance::of(run, &[history.runs.as_slice(), std::slice::from_ref(whole)].concat(), &history.facts)
            }
            None => Provenance::of(run, &history.runs, &history.facts),
        };
        let mut sources = sources.with_routine_reads(atlan.runs().allowed_reads(whole).await?);
        if settings.show_guesses && atlan.runs.is_attended.load(Ordering::Relaxed) && !whole.scheduled {
            sources = sources.showing_guesses(run);
        }
        let (call_id, name, summary) = (call.id().to_owned(), call.skill().to_owned(), action.summary.clone());
        let (permit, cause) =
            match atlan.gate(settings).judge(call, args, &sources, atlan.parts.clock.now().timestamp()).await {
                Ruling::Allow(permit, cause) => (permit, cause),
                Ruling::Refuse(cause) => return Ok(cause.refuse(call, run.lang).into()),
                Ruling::Confirm(cause) => {
                    return Ok(vec![Event::ApprovalRequested {
                        call_id,
                        skill: name,
                        summary,
                        reason: call.reason.clone(),
                        cause,
                    }]
                    .into());
                }
            };
        let surroundings = self.surroundings(run, settings).await?;
        let context = surroundings.context(call.id());
        self.record(run.nested(vec![Event::Verdict { call_id, skill: name, allowed: true, cause }])).await?;
        let result = match self.unless_stopped(bounded(settings, permit.run(&context))).await {
            None => return Ok(Batch::default()),
            Some(Some(Ok(Output { handover: Some(handover), .. }))) if run.serves.is_none() => {
                return Ok(delegation::start(run, call, handover, settings).into());
            }
            Some(Some(Ok(mut output))) => {
                if skill.spec.needs == Some(Feature::Calendar) && !skill.spec.effect.changes_something() {
                    add_line(&mut output.text, &atlan.extensions().stale_calendar_note(run.lang).await?);
                }
                return Ok(success(call, &skill.spec, summary, output));
            }
            Some(Some(Err(SkillError::InDoubt))) => closing::unknown(run.lang, call),
            Some(Some(Err(error))) => failure(run, call, &skill.spec, error),
            Some(None) if skill.spec.retry_safe => timed_out(run, call, settings),
            Some(None) => closing::unknown(run.lang, call),
        };
        Ok(vec![Event::ToolResult(result)].into())
    }

    /// An item that changed between being shown and being written fails the call, not the run.
    pub(crate) async fn commit(&self, run: &Run, batch: Batch) -> Result<()> {
        match (self.record(Batch { events: run.nested(batch.events), ..batch }).await, run.open_call()) {
            (Err(Error::Store(StoreError::Changed(_))), Some(call)) => {
                let text = say!(run.lang, "run-item-changed");
                self.record(run.nested(vec![Event::ToolResult(ToolResult::new(call.id(), CallStatus::Error, text))]))
                    .await
            }
            (outcome, _) => outcome,
        }
    }
}

fn success(call: &Call, spec: &Spec, summary: String, output: Output) -> Batch {
    let Output { text, data, changes, forgets, receipt, mut marks, links, scope, .. } = output;
    marks.untrusted |= !spec.trusted;
    marks.private.extend(spec.private.map(Into::into));
    let undo = (!changes.is_empty() || receipt.is_some()).then(|| Undo {
        skill: spec.name.to_owned(),
        summary,
        changes: changes.iter().rev().cloned().map(Change::reversed).collect(),
        receipt,
    });
    let result =
        ToolResult { data, marks, links, undoable: undo.is_some(), ..ToolResult::new(call.id(), CallStatus::Ok, text) };
    let limit = scope.map(|skills| Event::Limited { skills, rounds: None });
    Batch { events: [Event::ToolResult(result)].into_iter().chain(limit).collect(), changes, undo, forgets }
}

fn failure(run: &Run, call: &Call, spec: &Spec, error: SkillError) -> ToolResult {
    let mut result = ToolResult::new(call.id(), CallStatus::Error, worded(&error).in_lang(run.lang));
    match error {
        SkillError::Marked(_, Marks { untrusted, mut private }) => {
            private.extend(spec.private.map(Into::into));
            result.marks = Marks { untrusted: untrusted || !spec.trusted, private };
        }
        SkillError::Changed(_) => {
            result.marks = Marks { untrusted: true, private: spec.private.map(Into::into).into_iter().collect() };
        }
        SkillError::BadArguments(_) => result.unusable = true,
        SkillError::Failed(_) => result.marks.untrusted = !spec.trusted,
        SkillError::Missing(_) | SkillError::Needs(_) | SkillError::InDoubt => {}
    }
    result
}

fn timed_out(run: &Run, call: &Call, settings: &Settings) -> ToolResult {
    let (skill, seconds) = (call.skill(), settings.skill_timeout.as_secs_f32());
    let text = say!(run.lang, "run-skill-timed-out", skill, seconds);
    ToolResult::new(call.id(), CallStatus::Timeout, text)
}
