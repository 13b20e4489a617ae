//! For a small model behind a server: one step at a time, with only the skills that fit it.

use atlan_core::model::prompt::{Exchange, Prompt, Tool, Turn};
use atlan_parser::{Context, Step};

use super::{
    conditions, earlier,
    guided::untrained,
    program::{self, Program},
};

const OFFERED: usize = 3;
/// A skill with less than this part of the best one's share is left out.
const CLOSE: f32 = 0.25;

fn offered<'a>(step: &Step, words: &str, tools: &'a [Tool]) -> Vec<&'a Tool> {
    let likely = step.readings().filter(|reading| reading.share >= CLOSE * step.reading.share);
    // With no skill, "change it" could be any of those that change an item.
    let intents = likely.flat_map(|reading| {
        let is_kin =
            move |other: &atlan_parser::Intent| reading.intent.skill().is_none() && other.act() == reading.intent.act();
        [reading.intent].into_iter().chain(atlan_parser::Intent::all().filter(is_kin))
    });
    let mut found: Vec<&Tool> = intents.filter_map(|intent| program::tool_for(intent, tools)).collect();
    found.dedup_by_key(|tool| tool.spec.name);
    found.truncate(OFFERED);
    found.extend(untrained::rivals(words, Some(step), tools).into_iter().map(|(tool, _)| tool));
    found
}

/// The skills worth considering, likeliest first. None means that the request is talk.
pub fn candidates<'a>(clause: &str, tools: &'a [Tool]) -> Vec<&'a Tool> {
    let steps = Program::parse(clause.into(), Context::default()).map(|program| program.steps).unwrap_or_default();
    steps.first().map(|step| offered(step, clause, tools)).unwrap_or_default()
}

/// The next step alone, with only the skills that fit it. With no step left, there are no tools and the prompt stays
/// whole.
pub fn narrowed(prompt: &Prompt) -> Prompt {
    let Ok(program) = program::of(prompt) else { return prompt.clone() };
    let made: Vec<&Exchange> = prompt.current.exchanges().filter(|exchange| !exchange.result.unusable).collect();
    let mut left = made.iter();
    let mut steps = program.steps.iter().map(|step| (step, offered(step, program.words(&step.at), &prompt.tools)));
    let is_open = |(_, tools): &(&Step, Vec<&Tool>)| {
        !tools.is_empty() && !left.any(|exchange| tools.iter().any(|tool| tool.spec.name == exchange.skill))
    };
    let Some((step, tools)) = steps.find(is_open) else { return Prompt { tools: Vec::new(), ..prompt.clone() } };
    let mut narrow = Prompt { tools: tools.into_iter().cloned().collect(), ..prompt.clone() };
    if program.steps.len() > 1 && !conditions::is_conditional(step) {
        let value = made.last().and_then(|last| earlier::as_text(&last.result.data["value"]));
        narrow.current =
            Turn { request: earlier::with_value(&program.text, step, value.as_deref()), ..Turn::default() };
    }
    narrow
}
