//! The program of a request: its steps in the order in which they run.

use std::ops::Range;

use atlan_core::{
    items::Kind,
    journal::event::name_of,
    model::{
        ModelError,
        prompt::{Prompt, Tool},
    },
    say,
    text::brief,
};
use atlan_parser::{Act, Context, Damaged, Flag, Intent, Reading, Source, Step, Tag};
use serde::Deserialize;

use super::{answers, conditions, doubt, earlier, framing, guesses, packs, series, unmarked};
use atlan_engine::Outcome;

/// The field of a round's echo that keeps the steps, so that a run goes on as it began after an update too.
pub const KEPT: &str = "program";

pub struct Program {
    /// What the steps point into.
    pub text: String,
    pub steps: Vec<Step>,
}

pub fn damaged(_: Damaged) -> ModelError {
    ModelError::Lasting(say!("engine-built-in-damaged"))
}

pub fn tool_for(intent: Intent, tools: &[Tool]) -> Option<&Tool> {
    tools.iter().find(|tool| Some(tool.spec.name) == intent.skill())
}

pub fn of(prompt: &Prompt) -> Outcome<Program> {
    packs::unfolded(of_request(prompt)?, prompt)
}

fn of_request(prompt: &Prompt) -> Outcome<Program> {
    let text = prompt.current.request.clone();
    if let Some(steps) = prompt.current.rounds.iter().find_map(|round| Vec::deserialize(&round.echo[KEPT]).ok()) {
        return Ok(Program { text, steps });
    }
    let (mut context, last) =
        (Context::default(), prompt.earlier.last().and_then(|turn| earlier::asked_for(turn).next_back()));
    context.after = last.map(|exchange| exchange.skill.as_str());
    context.asked = last.and_then(|last| Some(answers::tag_of(&last.skill, last.result.data["missing"].as_str()?)));
    let last_intent = last.and_then(|last| Intent::of_skill(&last.skill));
    let read_last = last_intent.is_some_and(super::sources::reads_attachments);
    context.has_file = !prompt.current.attachments.is_empty() || read_last;
    let mut program = Program::parse(text, context)?;
    // After a look-up of something that is no item, "make that 30" asks for the same look-up.
    let looked_up = last_intent.filter(|own| own.about().is_none() && own.act().is_none());
    let is_read =
        |intent: &Intent| tool_for(*intent, &prompt.tools).is_some_and(|tool| !tool.spec.effect.changes_something());
    if let ([only], Some(intent)) = (&mut program.steps[..], looked_up.filter(is_read))
        && Some(only.reading.intent) == Intent::that(Act::Change, None)
    {
        (only.reading.intent, only.flags) = (intent, vec![Flag::Same]);
        let stand_in = if intent.takes(Tag::When) { Tag::When } else { Tag::Amount };
        only.reading.marks.iter_mut().filter(|mark| !intent.takes(mark.tag)).for_each(|mark| mark.tag = stand_in);
    }
    if let Some(first) = program.steps.first_mut().filter(|first| first.has(Flag::Same)) {
        *first = like_the_one_before(first.clone(), last_intent, &program.text);
    }
    // With a file just attached, "these" are in the file.
    let first = program.steps.iter_mut().take(usize::from(!prompt.current.attachments.is_empty()));
    for mark in first.flat_map(|step| &mut step.reading.marks).filter(|mark| mark.source == Source::Earlier) {
        mark.source = Source::File;
    }
    // Forgetting rewrites the request, and a pack limits the skills for the rest of the run, so both come last.
    let forgets = Intent::that(Act::Remove, Some(&name_of(Kind::Fact)));
    let is_last =
        |step: &Step| Some(step.reading.intent) == forgets || packs::named(step, &program.text, prompt).is_some();
    program.steps.sort_by_key(is_last);
    Ok(program)
}

/// The parser may take a bare "it" for the text itself.
fn with_pointers(mut step: Step, text: &str) -> Step {
    let is_pronoun = |words: &str| ["it", "that", "this", "这个", "这事", "这件事"].contains(&words.trim());
    let is_added = step.reading.intent.does(Act::Add);
    for mark in step.reading.marks.iter_mut().filter(|mark| is_added && mark.tag == Tag::Text) {
        mark.source = if mark.source == Source::Words && is_pronoun(&text[mark.at.clone()]) {
            Source::Earlier
        } else {
            mark.source
        };
    }
    step
}

/// In "remind me two weeks before", the length counts back from something, and is no time from now.
fn with_lead_time(mut step: Step, text: &str) -> Step {
    let takes_one = step.reading.intent.takes(Tag::Before);
    for mark in step.reading.marks.iter_mut().filter(|mark| takes_one && mark.tag == Tag::When) {
        let closing = text[mark.at.start..step.at.end].trim_end_matches(|c: char| !c.is_alphanumeric());
        let length = [" before", " beforehand", " in advance"].iter().find_map(|words| closing.strip_suffix(words));
        let is_length = |length: &&str| {
            ["day", "week", "night", "evening"].contains(&length.trim_start_matches("the "))
                || atlan_when::duration(length).is_ok()
        };
        if let Some(length) = length.filter(is_length) {
            let end = mark.at.start + length.len();
            (mark.tag, mark.at) = (Tag::Before, end - length.trim_start_matches("the ").len()..end);
        }
    }
    step
}

/// "Her birthday is in May, remind me" asks for more than to know it.
fn as_reminder(mut step: Step, text: &str) -> Step {
    let reminds =
        |other: &Reading| other.intent.does(Act::Add) && other.intent.takes(Tag::Anchor) && other.share >= 0.12;
    let rest = step.reading.marks.last().and_then(|mark| text.get(mark.at.end..step.at.end)).unwrap_or_default();
    let is_asked = super::saves_a_fact(&step) && framing::has(rest, "remind_me 提醒我");
    if let Some(place) = step.others.iter().position(reminds).filter(|_| is_asked) {
        std::mem::swap(&mut step.reading, &mut step.others[place]);
    }
    step
}

/// In "remind me to stir at 2 and to serve at 3", the second step asks for nothing itself, so it is like the first.
fn like_the_one_before(mut step: Step, before: Option<Intent>, text: &str) -> Step {
    let is_alike = |other: &Reading| before == Some(other.intent) && other.share >= 0.2;
    let is_bare = !framing::has(&text[step.at.clone()], framing::COMMANDS) && step.reading.intent.does(Act::Add);
    if let Some(place) = step.others.iter().position(is_alike).filter(|_| is_bare) {
        std::mem::swap(&mut step.reading, &mut step.others[place]);
    }
    step
}

impl Program {
    pub fn parse(text: String, context: Context<'_>) -> Outcome<Self> {
        let mut steps = atlan_parser::parse(&text, context).map_err(damaged)?;
        steps.dedup_by(|next, step| series::joins(step, next, &text) || unmarked::joins(step, next, &text));
        series::with_kinds_shared(&mut steps, &text);
        let mut mended: Vec<Step> = Vec::new();
        for step in steps {
            let step = like_the_one_before(
                as_reminder(doubt::settled(step), &text),
                mended.last().map(|last| last.reading.intent),
                &text,
            );
            let step = with_lead_time(with_pointers(step, &text), &text);
            mended.push(unmarked::kept(series::with_its_end(step, &text), &text));
        }
        let steps = conditions::with_tests_joined(mended);
        Ok(Self { text, steps: conditions::with_tests_first(steps) })
    }

    /// The text in this range. Empty if the range is no longer valid, as after forgetting has shortened the request.
    pub fn words(&self, at: &Range<usize>) -> &str {
        self.text.get(at.clone()).unwrap_or_default().trim()
    }

    /// The words that follow a step with no punctuation, if the parser made nothing sure of them.
    pub fn rest_of_clause(&self, step: &Step) -> Option<&str> {
        let next = self.steps.iter().filter(|next| next.at.start >= step.at.end).min_by_key(|next| next.at.start)?;
        let runs_on = self.words(&(step.at.start..next.at.start)).ends_with(char::is_alphanumeric);
        (runs_on && (!doubt::is_sure(next) || next.reading.fit < guesses::PLAIN_FIT)).then(|| self.words(&next.at))
    }

    /// The words of a step as the user reads them.
    pub fn shown(&self, step: &Step) -> String {
        brief(self.words(&step.at).trim_matches(|c| ",.;，。； ".contains(c)), 60)
    }
}
