use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use async_trait::async_trait;
use atlan_core::{
    journal::event::RawCall,
    model::{Completion, Model, ModelError, Sink, prompt::Prompt},
};
use serde_json::Value;

/// What a scripted model does when it is next asked.
#[derive(Debug, Clone)]
pub enum Line {
    Answer(Completion),
    Fail(ModelError),
    Hang,
}

impl Line {
    pub fn say(text: &str) -> Self {
        Self::plan(text, &[])
    }

    pub fn call(skill: &str, args: Value) -> Self {
        Self::plan("", &[(skill, args)])
    }

    /// Arguments given as a string are passed on as they are, valid or not.
    pub fn plan(text: &str, calls: &[(&str, Value)]) -> Self {
        let raw = |(skill, args): &(&str, Value)| RawCall {
            id: String::new(),
            skill: (*skill).into(),
            arguments: args.as_str().map_or_else(|| args.to_string(), Into::into),
        };
        Self::Answer(Completion { text: text.into(), calls: calls.iter().map(raw).collect(), ..Completion::default() })
    }
}

/// Follows its script, and then says "Done.".
#[derive(Default)]
pub struct ScriptedModel {
    script: Mutex<VecDeque<Line>>,
    prompts: Mutex<Vec<Prompt>>,
}

impl ScriptedModel {
    /// Replaces what is left of the script.
    pub fn script(&self, lines: impl IntoIterator<Item = Line>) {
        *self.script.lock().unwrap_or_else(PoisonError::into_inner) = lines.into_iter().collect();
    }

    /// All that it has been asked, oldest first.
    pub fn prompts(&self) -> Vec<Prompt> {
        self.prompts.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[async_trait]
impl Model for ScriptedModel {
    fn name(&self) -> String {
        "scripted".into()
    }

    fn context_tokens(&self) -> usize {
        2048
    }

    async fn complete(&self, prompt: &Prompt, sink: Sink<'_>) -> Result<Completion, ModelError> {
        let line = self.script.lock().unwrap_or_else(PoisonError::into_inner).pop_front();
        self.prompts.lock().unwrap_or_else(PoisonError::into_inner).push(prompt.clone());
        match line.unwrap_or_else(|| Line::say("Done.")) {
            Line::Answer(completion) => {
                completion.text.split_inclusive(' ').for_each(sink);
                Ok(completion)
            }
            Line::Fail(error) => Err(error),
            Line::Hang => std::future::pending().await,
        }
    }
}

impl atlan_sandbox::StandIn for ScriptedModel {
    fn as_model(self: Arc<Self>) -> Option<Arc<dyn Model>> {
        Some(self)
    }
}
