//! What a user does to a run. Each is journalled before it returns; the caller then drives the run on.

use atlan_core::{
    gate::Cause,
    journal::{
        event::{Attachment, Choice, Decision, Event, Origin, RawCall, RunStatus},
        marks::{Marks, SCREEN},
        run::{Call, Run},
    },
    say,
    settings::SKILL_PREFIX,
    text::lang::Lang,
};
use atlan_planner::{Answer, read_answer};
use atlan_store::Batch;

use crate::{Atlan, Driver, Result, Runs, Upload};

pub const MAX_REQUEST_CHARACTERS: usize = 100_000;

pub fn checked(text: &str) -> Result<String> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
    match text.chars().count() {
        0 => Err(say!("request-empty").into()),
        1..=MAX_REQUEST_CHARACTERS => Ok(text.to_owned()),
        _ => Err(say!("request-too-long").into()),
    }
}

impl Runs {
    /// From now on, a change that rests on a guess waits for approval. For a host whose user is there to give it.
    pub fn show_guesses(&self) {
        self.runs.is_attended.store(true, std::sync::atomic::Ordering::Relaxed);
    }

    pub async fn send(&self, conversation: &str, text: &str, uploads: Vec<Upload>) -> Result<Driver> {
        let text = checked(text)?;
        self.request(conversation, text, self.keep_attachments(uploads)?, Marks::default()).await
    }

    /// For text that came from another app or a link. It counts as outside text, even though the user sends it.
    pub async fn send_outside(&self, conversation: &str, text: &str, uploads: Vec<Upload>) -> Result<Driver> {
        let (text, marks) = (checked(text)?, Marks { untrusted: true, ..Marks::default() });
        self.request(conversation, text, self.keep_attachments(uploads)?, marks).await
    }

    /// A new run in the same conversation, with the attachments and marks of an earlier one.
    pub async fn resend(&self, run: &str, text: &str) -> Result<Driver> {
        let Run { conversation, attachments, given, .. } = self.load(run).await?;
        self.request(&conversation, checked(text)?, attachments, given).await
    }

    async fn request(
        &self,
        conversation: &str,
        text: String,
        attachments: Vec<Attachment>,
        mut marks: Marks,
    ) -> Result<Driver> {
        self.runs.requested.notify_waiters();
        marks.private.extend(attachments.iter().any(crate::intake::is_screen).then(|| SCREEN.to_owned()));
        let marked = (marks != Marks::default()).then_some(Event::Marked { marks });
        let request = Event::Request { lang: Lang::of(&text), text, attachments };
        self.start(conversation, Vec::from_iter([request].into_iter().chain(marked))).await
    }

    /// One skill through the gate, with no model. `arguments` is JSON.
    pub async fn call(&self, conversation: &str, skill: &str, arguments: &str, uploads: Vec<Upload>) -> Result<Driver> {
        let has_chinese = arguments.contains(atlan_core::text::is_cjk);
        let request = Event::Request {
            text: String::new(),
            lang: if has_chinese { Lang::Zh } else { Lang::En },
            attachments: self.keep_attachments(uploads)?,
        };
        self.start_call(conversation, request, skill, arguments, Marks::default()).await
    }

    /// `marks` are those of the arguments.
    pub(crate) async fn start_call(
        &self,
        conversation: &str,
        request: Event,
        skill: &str,
        arguments: &str,
        marks: Marks,
    ) -> Result<Driver> {
        let calls = vec![RawCall { id: "call_1".into(), skill: skill.trim().into(), arguments: arguments.into() }];
        let decision = Decision { origin: Origin::User, calls, marks, ..Decision::default() };
        self.start(conversation, vec![request, Event::Decision(decision)]).await
    }

    pub(crate) async fn start(&self, conversation: &str, batch: impl Into<Batch>) -> Result<Driver> {
        let driver = self.hold(conversation, &Atlan::new_id(), false).await?;
        driver.record(batch).await?;
        Ok(driver)
    }

    /// The run as it stands once nobody else can add to it.
    pub(crate) async fn take_over(&self, run: &str, stopping: bool) -> Result<(Driver, Run)> {
        let Run { conversation, id, .. } = self.load(run).await?;
        let driver = self.hold(&conversation, &id, stopping).await?;
        Ok((driver, self.load(run).await?))
    }

    pub async fn approve(&self, run: &str, call_id: &str, choice: Choice) -> Result<Driver> {
        let (driver, run) = self.take_over(run, false).await?;
        let call = waiting(&run, call_id, Call::awaits_approval)?;
        if choice == Choice::Always && call.approval.as_ref().is_some_and(|approval| approval.cause == Cause::Ask) {
            self.store.set_setting(&format!("{SKILL_PREFIX}{}", call.skill()), Some("always")).await?;
        }
        driver.record(run.active().nested(vec![Event::ApprovalAnswered { call_id: call_id.into(), choice }])).await?;
        Ok(driver)
    }

    /// With no text, the question becomes the call's result. "Never mind" stops the run, and so does a new request,
    /// whose own run is then the one to drive.
    pub async fn answer(&self, run: &str, call_id: &str, text: Option<&str>) -> Result<Driver> {
        let text = text.map(checked).transpose()?;
        let (driver, run) = self.take_over(run, false).await?;
        let call = waiting(&run, call_id, Call::awaits_answer)?;
        let asked = text.as_deref().zip(call.question.as_ref());
        let text = match asked.map(|(text, question)| (text, read_answer(text, call.skill(), &question.argument))) {
            None => None,
            Some((_, Answer::Value(value))) => Some(value),
            Some((text, other)) => {
                driver.record(vec![Event::StopRequested]).await?;
                if other != Answer::NewRequest {
                    return Ok(driver);
                }
                driver.drive().await?;
                return self.send(&run.conversation, text, Vec::new()).await;
            }
        };
        driver.record(run.active().nested(vec![Event::Answer { call_id: call_id.into(), text }])).await?;
        Ok(driver)
    }

    pub async fn resume(&self, run: &str) -> Result<Driver> {
        let (driver, run) = self.take_over(run, false).await?;
        if matches!(run.ended, None | Some(RunStatus::Interrupted)) {
            driver.record(vec![Event::Resumed]).await?;
        }
        Ok(driver)
    }

    /// Ends a run, whether it is at work, waiting or interrupted.
    pub async fn stop(&self, run: &str) -> Result<Run> {
        let (driver, run) = self.take_over(run, true).await?;
        match run.ended {
            None => driver.record(vec![Event::StopRequested]).await?,
            Some(RunStatus::Interrupted) => driver.record(vec![Event::Resumed, Event::StopRequested]).await?,
            Some(_) => {}
        }
        driver.drive().await
    }
}

pub(crate) fn waiting<'a>(run: &'a Run, call_id: &str, waits: fn(&Call) -> bool) -> Result<&'a Call> {
    let call = run.open_call().filter(|call| run.ended.is_none() && call.id() == call_id && waits(call));
    Ok(call.ok_or_else(|| say!("run-not-waiting"))?)
}
