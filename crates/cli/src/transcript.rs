//! Shows steps as they happen.

use std::sync::{Mutex, PoisonError};

use atlan_core::{
    journal::event::{Entry, Event, Origin, RunStatus, Tier, ToolResult, name_of},
    text::brief,
};
use atlan_runtime::Update;

use crate::output::{self, Output};

/// A model's reply follows a result, so a long one is shown only in part.
const RESULT_TOKENS: usize = 60;

pub struct Transcript {
    output: Output,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// What the model has written so far in this step.
    streamed: String,
    model: String,
    is_direct: bool,
    tokens: (u64, u64),
}

impl Transcript {
    pub fn new(output: Output) -> Self {
        Self { output, state: Mutex::default() }
    }

    pub fn show(&self, update: Update) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        match update {
            Update::Download { model, progress } => crate::progress::show(&model, progress),
            Update::Compose { .. } | Update::Heard | Update::Open { .. } => {}
            Update::Delta { .. } if self.output.json => {}
            Update::Delta { text, .. } => {
                output::text(&text);
                state.streamed += &text;
            }
            Update::Entry { entry } => {
                if self.output.json {
                    self.output.row(&entry, "")
                } else {
                    state.entry(&entry)
                }
                if let Event::RunEnded { error: Some(error), .. } = &entry.event {
                    output::note(error);
                }
            }
        }
    }
}

impl State {
    fn entry(&mut self, entry: &Entry) {
        if let Event::Decision(decision) = entry.event.inner() {
            self.is_direct = decision.origin == Origin::User;
            self.tokens = (self.tokens.0 + decision.usage.prompt_tokens, self.tokens.1 + decision.usage.output_tokens);
            return;
        }
        let streamed = std::mem::take(&mut self.streamed);
        let rest = |text: &str| text.strip_prefix(streamed.trim()).unwrap_or(text).trim().to_owned();
        let line = match &entry.event {
            Event::Thinking { model, tier, why, after } => {
                let is_new = std::mem::replace(&mut self.model, model.clone()) != *model && *tier != Tier::Instant;
                let which =
                    (is_new || after.is_some()).then(|| format!("[{model}: {}]", name_of(why).replace('_', " ")));
                // The last failure's sentence is printed once, when the run ends.
                let cause = after
                    .as_deref()
                    .map(|failure| format!(" after: {}", failure.split(';').next().unwrap_or_default()));
                which.unwrap_or_default() + &cause.unwrap_or_default()
            }
            Event::Plan { text } | Event::Reply { text } => rest(text),
            Event::ToolCall { skill, args, .. } => format!("→ {skill} {args}"),
            Event::ToolResult(result) => self.result(result),
            Event::Worker { event, .. } => match &**event {
                Event::ToolCall { skill, args, .. } => format!("    → {skill} {args}"),
                Event::ToolResult(result) => format!("    {}", self.result(result)),
                _ => String::new(),
            },
            Event::RunEnded { status: RunStatus::Cancelled, .. } => "Stopped.".into(),
            Event::RunEnded { .. } if self.tokens != (0, 0) => {
                let (read, written) = std::mem::take(&mut self.tokens);
                format!("[{read} tokens read, {written} written]")
            }
            _ => String::new(),
        };
        let ends = |text: &str| if text.is_empty() { "" } else { "\n" };
        output::text(&format!("{}{line}{}", ends(&streamed), ends(&line)));
    }

    fn result(&self, result: &ToolResult) -> String {
        let mark = if result.is_ok() { "✓".into() } else { format!("✗ {}:", name_of(result.status)) };
        let text = if self.is_direct { result.text.clone() } else { brief(&result.text, RESULT_TOKENS) };
        let sources: Vec<&str> = [&result.data["region"], &result.data["credit"]["text"]]
            .into_iter()
            .filter_map(|part| part.as_str())
            .collect();
        if sources.is_empty() { format!("{mark} {text}") } else { format!("{mark} {text}\n  ({})", sources.join("; ")) }
    }
}
