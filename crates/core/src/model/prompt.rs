//! What a model is given. Each back end renders it in its own format.

use jiff::ZonedDateTime;
use serde_json::Value;

use crate::{
    journal::{
        event::{CallStatus, ToolResult},
        marks::Marks,
    },
    skill::Spec,
    text::lang::Lang,
};

#[derive(Debug, Clone)]
pub struct Prompt {
    pub now: ZonedDateTime,
    pub lang: Lang,
    /// Long-term memory that bears on the request.
    pub facts: Vec<String>,
    /// The conversation before `earlier`, in short.
    pub summary: String,
    pub earlier: Vec<Turn>,
    pub current: Turn,
    /// The request's pictures as JPEG, for a model that takes them.
    pub images: Vec<Vec<u8>>,
    /// Empty when the model has to answer in words.
    pub tools: Vec<Tool>,
    /// The skills that may not be used, each with the reason. Code reads this to explain a refusal; no model sees it.
    pub withheld: Vec<(Tool, String)>,
    /// Only calls are wanted, so a model may leave its reply unwritten.
    pub calls_only: bool,
    /// Unusable steps were taken out, and the model should plan again.
    pub replan: bool,
    /// The marks of all the text above.
    pub marks: Marks,
}

#[derive(Debug, Clone, Default)]
pub struct Turn {
    pub request: String,
    pub attachments: Vec<String>,
    pub rounds: Vec<Step>,
    pub reply: Option<String>,
    /// The step that wrote the reply after calls. Some providers want its reasoning back too.
    pub ending: Step,
}

/// One round of calls, each with exactly one result.
#[derive(Debug, Clone, Default)]
pub struct Step {
    pub text: String,
    /// The model that made the step, and so the only one to get `echo`.
    pub model: String,
    pub echo: Value,
    pub exchanges: Vec<Exchange>,
}

#[derive(Debug, Clone)]
pub struct Exchange {
    pub skill: String,
    pub args: Value,
    pub result: ToolResult,
}

#[derive(Debug, Clone)]
pub struct Tool {
    pub spec: Spec,
    pub schema: Value,
}

impl Turn {
    pub fn exchanges(&self) -> impl DoubleEndedIterator<Item = &Exchange> {
        self.rounds.iter().flat_map(|round| &round.exchanges)
    }

    /// The request, with the names of its attachments.
    pub fn message(&self) -> String {
        match self.attachments.is_empty() {
            true => self.request.clone(),
            false => format!("{}\n(Attached: {})", self.request, self.attachments.join(", ")),
        }
    }
}

impl Exchange {
    /// The result as a model reads it.
    pub fn report(&self) -> String {
        let text = &self.result.text;
        match (self.result.status, self.result.data["missing"].as_str()) {
            (CallStatus::Ok, _) => match crate::items::handles::listed_in(&self.result.data).join("; ") {
                handles if handles.is_empty() => text.clone(),
                handles => format!("{text}\n[Handles, for calls only: {handles}]"),
            },
            (_, Some(argument)) => format!("[error] The argument \"{argument}\" is missing. Ask the user: {text}"),
            (status, None) => format!("[{}] {text}", crate::journal::event::name_of(status)),
        }
    }
}

impl Prompt {
    /// The names of the conversation's attached files, oldest first.
    pub fn attachments(&self) -> Vec<&String> {
        self.earlier.iter().chain([&self.current]).flat_map(|turn| &turn.attachments).collect()
    }

    /// A prompt that holds nothing but one request.
    pub fn bare(now: ZonedDateTime, lang: Lang, request: String) -> Self {
        Self {
            now,
            lang,
            facts: Vec::new(),
            summary: String::new(),
            earlier: Vec::new(),
            current: Turn { request, ..Turn::default() },
            images: Vec::new(),
            tools: Vec::new(),
            withheld: Vec::new(),
            calls_only: false,
            replan: false,
            marks: Marks::default(),
        }
    }

    /// The time, the facts and the summary, as lines for a system message.
    pub fn background(&self) -> String {
        let zone = self.now.time_zone().iana_name().unwrap_or_default();
        let mut text = format!("It is {} {zone}.", self.now.strftime("%A %Y-%m-%d %H:%M"));
        if !self.facts.is_empty() {
            text += &format!("\nThe user has said: {}", self.facts.join("; "));
        }
        if !self.summary.is_empty() {
            text += &format!("\nEarlier in this conversation:\n{}", self.summary);
        }
        text
    }
}
