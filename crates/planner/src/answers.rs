//! What the user says after being asked for an argument: its value, "never mind", or something new.

use atlan_core::{model::prompt::Tool, skill::cleaning::with_answers};
use atlan_parser::{Act, Context, Intent, Step, Tag};

use super::{
    doubt,
    runner::{Args, Ended, Flow, Runner, Stage, given},
};

/// How sure the parser must be that the words are not an answer, since misjudging one drops the waiting call.
const SURE: f32 = 0.9;

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    Value(String),
    Withdrawal,
    NewRequest,
}

pub fn tag_of(skill: &str, argument: &str) -> Tag {
    let arguments = Intent::of_skill(skill).map(Intent::arguments).unwrap_or_default();
    arguments.iter().find(|own| own.name == argument).and_then(|own| own.tags.first().copied()).unwrap_or(Tag::Text)
}

/// Any words at all can be the text of a note or a message, so there they are kept whole.
fn is_free_text(tag: Tag) -> bool {
    matches!(tag, Tag::Text | Tag::Body | Tag::NewText | Tag::Item)
}

fn value(text: &str, step: &Step, tag: Tag) -> String {
    let marked = step.reading.marks.iter().filter_map(|mark| text.get(mark.at.clone())).collect::<Vec<_>>().join(" ");
    if marked.is_empty() || (is_free_text(tag) && doubt::share(step) < SURE) { text.into() } else { marked }
}

/// Reads what was said in answer to the question for a skill's argument.
pub fn read_answer(text: &str, skill: &str, argument: &str) -> Answer {
    let (mut context, tag) = (Context::default(), tag_of(skill, argument));
    context.asked = Some(tag);
    let steps = atlan_parser::parse(text, context).unwrap_or_default();
    let is_request = |step: &Step| step.reading.intent.skill().is_some() && doubt::share(step) >= SURE;
    let is_withdrawal = |step: &Step| step.reading.intent.does(Act::Drop) && step.reading.share >= SURE;
    match &steps[..] {
        // A number alone asks for nothing.
        _ if tag == Tag::Who && !text.contains(char::is_alphabetic) => Answer::Value(text.into()),
        [only] if is_withdrawal(only) => Answer::Withdrawal,
        [only] if only.reading.intent.skill().is_none() && !is_free_text(tag) => Answer::Value(value(text, only, tag)),
        [first, ..] if steps.iter().any(is_request) && (!is_free_text(tag) || is_withdrawal(first)) => {
            Answer::NewRequest
        }
        [only] if is_request(only) && tag == Tag::Item && !only.reading.marks.is_empty() => Answer::NewRequest,
        _ => Answer::Value(text.into()),
    }
}

impl<'a> Runner<'a> {
    /// The call with which the last turn ended, if it lacked an argument: its skill, its arguments and that name.
    pub fn open_question(&self) -> Option<(&'a Tool, Args, &'a str)> {
        let last = self.prompt.earlier.last()?.exchanges().next_back()?;
        let tool = self.prompt.tools.iter().find(|tool| tool.spec.name == last.skill)?;
        Some((tool, last.args.as_object()?.clone(), last.result.data["missing"].as_str()?))
    }

    /// Where nobody could answer within the run, the next turn does, and the call is made again.
    pub fn answer_last_question(&self, step: &Step) -> Flow<Ended<'a>> {
        let Some((tool, args, missing)) = self.open_question() else { return Ok(Ended::Talk) };
        let answer = (missing.into(), value(&self.program.text, step, tag_of(tool.spec.name, missing)));
        let args = given(&with_answers(&args.into(), &[answer], &tool.schema));
        Ok(Ended::Called(vec![self.call(Stage::Call, tool, args)?]))
    }
}
