//! The guided loop: the language model picks among a few skills and writes the arguments, which code then checks.

mod arguments;
mod evidence;
mod found;
pub mod trial;
pub mod untrained;

use atlan_core::{
    gate::provenance::GUIDED,
    journal::event::CallStatus,
    model::prompt::{Exchange, Tool},
    skill::Source,
    text::{brief, one_line},
};
use atlan_parser::{Act, Step};

use super::{
    Help, narrowing, program,
    runner::{Args, Ended, Flow, Halt, Runner, Stage, given},
    search, sources,
};
use atlan_engine::Dialogue;

const NO_TOOL: &str = "none";
const MAX_OFFERED: usize = 8;
const MAX_CALLS: usize = 4;
const RESULT_TOKENS: usize = 250;

fn line(tool: &Tool) -> String {
    format!("{}: {}\n", one_line(tool.spec.name), brief(tool.spec.description, 30))
}

impl<'a> Runner<'a> {
    /// Serves a step by a skill that the parser was not trained on, if one fits better than its own reading.
    pub fn by_untrained_skill(&mut self, words: &str, step: Option<&Step>) -> Flow<Option<Ended<'a>>> {
        let is_untrained =
            |made: &Vec<&Exchange>| made.iter().all(|one| atlan_parser::Intent::of_skill(&one.skill).is_none());
        if let Some(made) = self.recorded(Stage::Guided(0)).or(self.recorded(Stage::Call)).filter(is_untrained) {
            return Ok(Some(Ended::Called(made)));
        }
        let is_no_order = |step: &&Step| matches!(step.reading.intent.act(), Some(Act::Drop | Act::Answer));
        let no_order = step.filter(is_no_order);
        if self.has_begun() || no_order.is_some_and(|step| step.reading.share >= crate::PLAIN) {
            return Ok(None);
        }
        let tools = &self.prompt.tools;
        let hooks = tools.iter().filter(|tool| self.options.instant && !crate::selector::is_trained(tool));
        if let Some((tool, args)) =
            { hooks }.find_map(|tool| Some((tool, tool.spec.instant?(words, &self.prompt.now)?)))
        {
            return Ok(Some(Ended::Called(vec![self.call(Stage::Call, tool, given(&args))?])));
        }
        if no_order.is_some() {
            return Ok(None);
        }
        let rivals = untrained::rivals(words, step, tools);
        let own = step.and_then(|step| program::tool_for(step.reading.intent, tools));
        let best = rivals.iter().map(|(_, share)| *share).reduce(f32::max);
        let Some(best) = best.filter(|_| self.help != Help::None || own.is_none()) else { return Ok(None) };
        // Talk is faintly like some tool or other, so the model may turn them all down.
        let may_be_talk = own.is_none() && step.is_some() && best < untrained::CLEAR;
        let offered: Vec<&Tool> = rivals.iter().map(|(tool, _)| *tool).chain(own).collect();
        let chosen = self.choose(
            &format!("Request: {}", brief(words, 200)),
            &offered,
            may_be_talk.then_some("Chat, or answer from general knowledge"),
        )?;
        let Some(tool) = chosen.filter(|tool| !crate::selector::is_trained(tool)) else { return Ok(None) };
        if tool.spec.source == Source::Pack {
            return Ok(Some(Ended::Called(vec![self.call(Stage::Pack, tool, Args::new())?])));
        }
        let seen: Vec<&Exchange> = self.earlier().take(usize::from(!self.ended.is_empty())).collect();
        // The parser does not know this skill's values, and may take one for the start of another step.
        let rest = step.and_then(|step| self.program.rest_of_clause(step));
        let words = rest.map_or_else(|| words.to_owned(), |rest| format!("{words} {rest}"));
        match arguments::of(tool, &words, &results(&seen), self.prompt, self.engine)? {
            Some(args) => Err(self.guided(Stage::Guided(0), tool, args)),
            None => Ok(None),
        }
    }

    /// A model that has passed the trial takes a step that the parser was unsure of, or that failed.
    pub fn by_trusted_model(&mut self, step: &Step, ended: Ended<'a>) -> Flow<Ended<'a>> {
        let mut seen = match &ended {
            _ if self.help != Help::Trusted => return Ok(ended),
            Ended::Called(made) if made.iter().all(|made| search::has_plainly_failed(made)) => made.clone(),
            Ended::Unsure(_) => Vec::new(),
            _ => return Ok(ended),
        };
        let words = self.program.words(&step.at);
        if let Some((intent, tool)) = self.source(atlan_parser::Source::Saved) {
            seen.insert(0, self.call(Stage::Search, tool, sources::sought(intent, tool, words, self.prompt))?);
        }
        let likely = step.readings().filter_map(|reading| program::tool_for(reading.intent, &self.prompt.tools));
        let mut tools: Vec<&Tool> =
            narrowing::candidates(words, &self.prompt.tools).into_iter().chain(likely).collect();
        tools.sort_by_key(|tool| tool.spec.name);
        tools.dedup_by_key(|tool| tool.spec.name);
        let known = seen.len();
        Ok(match self.drive(words, seen, tools)? {
            Ended::Called(made) if made.len() > known => Ended::Called(made[known..].to_vec()),
            _ => ended,
        })
    }

    /// Lets the model make calls and read their results until it stops. Ends with `seen` plus the new calls.
    pub fn drive(&mut self, words: &str, mut seen: Vec<&'a Exchange>, mut tools: Vec<&'a Tool>) -> Flow<Ended<'a>> {
        if tools.len() > MAX_OFFERED {
            let all: Vec<Tool> = tools.iter().map(|tool| (*tool).clone()).collect();
            let about = results(&seen) + words;
            let named: Vec<&str> = about
                .split(['\n', '.', '。'])
                .flat_map(|part| narrowing::candidates(part, &all))
                .map(|tool| tool.spec.name)
                .collect();
            tools.retain(|tool| named.contains(&tool.spec.name));
            tools.truncate(MAX_OFFERED);
        }
        for number in 1..=MAX_CALLS {
            if let Some(made) = self.recorded(Stage::Guided(number)) {
                seen.extend(made);
                continue;
            }
            // One change serves a step, and one that the user refused is not tried in another way.
            let is_through = seen.last().is_some_and(|last| last.result.status == CallStatus::Denied)
                || (self.has_begun()
                    && self.program.steps.len() > self.ended.len()
                    && seen.iter().any(|one| one.result.is_ok() && self.changes(&one.skill)));
            let so_far = results(&seen);
            let question = format!("Request: {}\n{so_far}", brief(words, 200));
            let chosen = if is_through || tools.is_empty() {
                None
            } else {
                self.choose(&question, &tools, Some("Nothing more is to be done"))?
            };
            let Some(tool) = chosen else { break };
            let is_new =
                |args: &Args| !seen.iter().any(|one| one.skill == tool.spec.name && one.args.as_object() == Some(args));
            match arguments::of(tool, words, &so_far, self.prompt, self.engine)?.filter(is_new) {
                Some(args) => return Err(self.guided(Stage::Guided(number), tool, args)),
                None => break,
            }
        }
        Ok(Ended::Called(seen))
    }

    /// Has the model pick a tool. `none`, if given, describes a further option that rejects them all.
    fn choose(&mut self, question: &str, tools: &[&'a Tool], none: Option<&str>) -> Flow<Option<&'a Tool>> {
        if let ([only], None) = (tools, none) {
            return Ok(Some(only));
        }
        let lines: String =
            tools.iter().map(|tool| line(tool)).chain(none.map(|none| format!("{NO_TOOL}: {none}\n"))).collect();
        let names = tools.iter().map(|tool| tool.spec.name).chain(none.map(|_| NO_TOOL));
        let names: Vec<String> = names.map(|name| format!("{}\n", one_line(name))).collect();
        let dialogue = Dialogue::new("Name the function that serves the request.")
            .example(
                "dim_lamp: Dim a lamp\norder_taxi: Book a taxi\nRequest: get me a cab to the station",
                "order_taxi\n",
            )
            .example("play_song: Play music\nmute: Turn the sound off\nRequest: 放首歌", "play_song\n")
            .shared()
            .with("user", &format!("{lines}{}", question.trim_end()));
        Ok(tools.get(self.engine.choose(&dialogue, &names)?).copied())
    }

    fn guided(&self, stage: Stage, tool: &Tool, args: Args) -> Halt {
        let mut decision = self.decision(stage, tool, vec![args]);
        decision.echo[GUIDED] = (self.help != Help::Trusted).into();
        Halt::Call(decision)
    }
}

fn results(seen: &[&Exchange]) -> String {
    seen.iter().map(|one| format!("Result of {}: {}\n", one.skill, brief(&one.report(), RESULT_TOKENS))).collect()
}
