//! Plans on the device. The parser turns the request into a program, and code runs it. A language model only reads,
//! writes, and picks among the skills that the parser was not trained on.
//!
//! It keeps no state. Each round it runs the program from the start, takes the results that the prompt already has,
//! and stops at the first call that has none.

mod answers;
mod conditions;
mod documents;
mod doubt;
mod earlier;
mod event_reminders;
mod follow_ups;
mod framing;
mod guesses;
mod guided;
mod items;
mod lists;
mod narrowing;
mod packs;
mod persons;
mod program;
mod reader;
mod refusals;
mod reply;
mod runner;
mod screen;
mod search;
pub mod selector;
mod series;
mod sources;
mod stated_times;
mod sums;
mod times;
mod unmarked;
mod values;
mod writer;

use std::ops::Range;

use atlan_core::{
    items::Kind,
    journal::event::name_of,
    model::{
        Completion,
        prompt::{Prompt, Tool},
    },
    text::{tokens, word_ranges},
};
use atlan_parser::{Act, Context, Intent, Source, Step, Tag};

use self::runner::{Halt, Runner};
pub use self::{
    answers::{Answer, read_answer},
    documents::calls_for_document,
    guided::trial::passes as passes_trial,
    narrowing::{candidates, narrowed},
    reply::WITHHELD,
    writer::draft,
};
use atlan_engine::{Absent, Engine, Outcome};

/// A longer request is more than a small model does well.
const MAX_SIMPLE_TOKENS: usize = 100;
/// A less likely reading is better left to a remote model, where there is one.
const PLAIN: f32 = 0.9;
const PLAIN_FIT: f32 = 0.5;

#[derive(Debug, Clone, Copy)]
pub struct Options {
    /// Lets a skill's own code fill a step's arguments.
    pub instant: bool,
    pub temperature: f32,
}

/// What the planner may ask of the language model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Help {
    /// None is installed, so code makes do where it can.
    None,
    Narrow,
    /// It also takes what the parser is unsure of, and what failed.
    Trusted,
}

/// The next call, or the reply.
pub fn step(prompt: &Prompt, options: Options, engine: &mut dyn Engine, sink: &dyn Fn(&str)) -> Outcome<Completion> {
    step_with(Help::Narrow, prompt, options, engine, sink)
}

/// As [`step`], with more or less help.
pub fn step_with(
    help: Help,
    prompt: &Prompt,
    options: Options,
    engine: &mut dyn Engine,
    sink: &dyn Fn(&str),
) -> Outcome<Completion> {
    let program = program::of(prompt)?;
    match Runner::new(prompt, &program, help, options, engine).run(sink) {
        Ok(reply) => Ok(reply),
        Err(Halt::Call(calls)) => Ok(*calls),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// The instant tier: the next decision, if it needs no language model.
pub fn instant(prompt: &Prompt) -> Option<Completion> {
    step(prompt, Options { instant: true, temperature: 0.0 }, &mut Absent, &|_| {}).ok()
}

/// What the router and the closing checks need to know of a request.
#[derive(Debug, Clone, Copy)]
pub struct Outline {
    /// It has several steps, is long, or is talk that no skill serves.
    pub is_complex: bool,
    pub asks_for_change: bool,
}

pub fn outline(request: &str, tools: &[Tool]) -> Outline {
    let steps = atlan_parser::parse(request, Context::default()).unwrap_or_default();
    let sure = |step: &Step| program::tool_for(step.reading.intent, tools).filter(|_| doubt::share(step) >= PLAIN);
    let changes = |step: &Step| {
        // A fact is saved after the reply in any case.
        !conditions::is_conditional(step)
            && !saves_a_fact(step)
            && step.reading.fit >= PLAIN_FIT
            && sure(step).is_some_and(|tool| tool.spec.effect.changes_something())
    };
    let is_plain = |step: &Step| {
        sure(step).is_some_and(|tool| !tool.spec.needs_digest)
            && step.reading.marks.iter().all(|mark| mark.source == Source::Words)
    };
    Outline {
        is_complex: !matches!(&steps[..], [only] if is_plain(only))
            || tokens(request) > MAX_SIMPLE_TOKENS
            || screen::addressed(request).is_some(),
        asks_for_change: steps.iter().any(changes),
    }
}

/// The skills that the request's steps most likely call.
pub fn skills_for(request: &str) -> Vec<&'static str> {
    let steps = atlan_parser::parse(request, Context::default()).unwrap_or_default();
    steps.iter().filter_map(|step| step.reading.intent.skill()).collect()
}

/// The words of each of the request's steps.
pub fn steps_of(request: &str) -> Vec<&str> {
    let steps = atlan_parser::parse(request, Context::default()).unwrap_or_default();
    steps
        .into_iter()
        .filter_map(|step| request.get(step.at))
        .map(|words| words.trim_matches([' ', ',', '，']))
        .collect()
}

fn saves_a_fact(step: &Step) -> bool {
    Some(step.reading.intent) == Intent::that(Act::Add, Some(&name_of(Kind::Fact)))
}

/// Whether the request states lasting facts, and has no words beside them that could ask to have them kept.
pub fn only_states_facts(request: &str) -> bool {
    let mut steps = atlan_parser::parse(request, Context::default()).unwrap_or_default();
    steps.retain(saves_a_fact);
    let is_bare = |step: &Step| {
        let is_marked = |word: &Range<usize>| {
            step.marks(Tag::Text)
                .any(|mark| mark.at.start < step.at.start + word.end && step.at.start + word.start < mark.at.end)
        };
        word_ranges(&request[step.at.clone()]).iter().all(is_marked)
    };
    !steps.is_empty() && steps.iter().all(is_bare)
}

/// The lasting facts that a request states, in the user's own words.
pub fn stated_facts(request: &str) -> Vec<String> {
    let mut steps = atlan_parser::parse(request, Context::default()).unwrap_or_default();
    steps.retain(|step| saves_a_fact(step) && step.reading.share >= PLAIN);
    steps.iter().filter_map(|step| values::Values::written(step, request).text(Tag::Text)).collect()
}
