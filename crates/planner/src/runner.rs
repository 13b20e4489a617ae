//! Runs a program as far as the prompt has results for it.

use atlan_core::{
    gate::provenance::GUESS,
    journal::event::RawCall,
    model::{
        Completion, ModelError,
        prompt::{Exchange, Prompt, Tool},
    },
    say,
    skill::cleaning::REASON,
};
use atlan_parser::{Act, Intent, Step};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{
    Help, Options,
    doubt::Choice,
    program::{self, Program},
};
use atlan_engine::Engine;

pub type Args = Map<String, Value>;

/// The fields of an object that are not null.
pub fn given(args: &Value) -> Args {
    let fields = args.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    fields.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// Why a program goes no further in this round.
pub enum Halt {
    Call(Box<Completion>),
    Failed(ModelError),
}

impl From<ModelError> for Halt {
    fn from(error: ModelError) -> Self {
        Self::Failed(error)
    }
}

pub type Flow<T> = Result<T, Halt>;

/// What a call is for, within its step. Step and stage together find its result again.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Reads a pack's instructions.
    Pack,
    /// Fetches what an argument is read from.
    Source,
    /// Lists the items that the step is to act on.
    List,
    Call,
    /// Looks by meaning for what the words did not find.
    Search,
    Again,
    /// Moves the reminders of an event that the step has moved.
    Reminders,
    /// The language model's own calls, by number.
    Guided(usize),
    /// Reads or works another app.
    Screen,
}

/// How a step ended.
pub enum Ended<'a> {
    Called(Vec<&'a Exchange>),
    /// Nothing was called, for this reason.
    Noted(String),
    /// Its skill may not be used, for this reason.
    Withheld(&'a (Tool, String)),
    Unsure(Vec<Choice>),
    /// The language model is to answer.
    Talk,
    Nothing,
}

pub struct Runner<'a> {
    pub prompt: &'a Prompt,
    pub program: &'a Program,
    pub help: Help,
    pub options: Options,
    pub engine: &'a mut dyn Engine,
    /// Of the steps so far.
    pub ended: Vec<Ended<'a>>,
}

impl<'a> Runner<'a> {
    pub fn new(
        prompt: &'a Prompt,
        program: &'a Program,
        help: Help,
        options: Options,
        engine: &'a mut dyn Engine,
    ) -> Self {
        Self { prompt, program, help, options, engine, ended: Vec::new() }
    }

    pub fn run(mut self, sink: &dyn Fn(&str)) -> Flow<Completion> {
        if let Some(ended) = self.as_a_whole()? {
            self.ended.push(ended);
        } else {
            for step in &self.program.steps {
                let ended = self.run_step(step)?;
                self.ended.push(ended);
            }
            let of_pack = self.by_prose_pack()?;
            self.ended.extend(of_pack);
        }
        Ok(self.reply(sink)?)
    }

    /// For a request that is not run step by step.
    fn as_a_whole(&mut self) -> Flow<Option<Ended<'a>>> {
        let Prompt { tools, withheld, current, .. } = self.prompt;
        if tools.is_empty() {
            let all: Vec<&Exchange> = current.exchanges().collect();
            return Ok(Some(if all.is_empty() { Ended::Talk } else { Ended::Called(all) }));
        }
        if let Some(ended) = self.on_screen()? {
            return Ok(Some(ended));
        }
        if !tools.iter().chain(withheld.iter().map(|(tool, _)| tool)).any(crate::selector::is_trained) {
            return Ok(Some(self.by_untrained_skill(&current.request, None)?.unwrap_or(Ended::Talk)));
        }
        Ok(None)
    }

    fn run_step(&mut self, step: &'a Step) -> Flow<Ended<'a>> {
        if let Some(ended) = self.by_another_model(step) {
            return Ok(ended);
        }
        if let Some(ended) = self.obstacle(step)? {
            return Ok(ended);
        }
        if let Some(ended) = self.by_named_pack(step)? {
            return Ok(ended);
        }
        if let Some(ended) = self.by_untrained_skill(&self.with_earlier_values(step), Some(step))? {
            return Ok(ended);
        }
        if let Some(ended) = self.by_correcting(step)? {
            return Ok(ended);
        }
        if let Some(ended) = self.by_follow_up(step)? {
            return Ok(ended);
        }
        if let Some(ended) = self.by_moving_back(step)? {
            return Ok(ended);
        }
        let lang = self.prompt.lang;
        match step.reading.intent.act() {
            Some(Act::Talk) => return Ok(Ended::Talk),
            Some(Act::Answer) => return self.answer_last_question(step),
            Some(Act::Change) if step.reading.intent.skill().is_none() && self.open_question().is_some() => {
                return self.answer_last_question(step);
            }
            Some(Act::Drop) if self.program.steps.len() > 1 => return Ok(Ended::Nothing),
            Some(Act::Drop) => {
                let last = self.prompt.earlier.last().and_then(|turn| turn.exchanges().next_back());
                let was_added = last.is_some_and(|last| last.result.is_ok() && super::earlier::does(last, Act::Add));
                return Ok(Ended::Noted(if was_added {
                    say!(lang, "step-called-off-late")
                } else {
                    say!(lang, "step-called-off")
                }));
            }
            Some(Act::Unable) => {
                let Some(lookup) = self.as_lookup(step) else { return Ok(self.unable(step)) };
                return self.act(&lookup);
            }
            _ => {}
        }
        let ended = match self.doubt(step) {
            Some(choices) => Ended::Unsure(choices),
            None => self.act(step)?,
        };
        self.by_trusted_model(step, ended)
    }

    pub fn unable(&self, step: &Step) -> Ended<'a> {
        Ended::Noted(say!(self.prompt.lang, "step-no-skill", step = self.program.shown(step)))
    }

    /// The skill of an intent or, if it may not be used, how the step ends.
    pub fn tool(&self, intent: Intent, step: &Step) -> Result<&'a Tool, Ended<'a>> {
        let withheld = self.prompt.withheld.iter().find(|(tool, _)| Some(tool.spec.name) == intent.skill());
        program::tool_for(intent, &self.prompt.tools)
            .ok_or_else(|| withheld.map_or_else(|| self.unable(step), Ended::Withheld))
    }

    fn own_rounds(&self) -> impl Iterator<Item = &'a atlan_core::model::prompt::Step> + use<'a> {
        let step = self.ended.len();
        self.prompt.current.rounds.iter().filter(move |round| round.echo["step"] == step)
    }

    pub fn step_before(&self) -> Option<&'a Step> {
        self.program.steps.get(self.ended.len().checked_sub(1)?)
    }

    pub fn has_begun(&self) -> bool {
        self.own_rounds().any(|round| round.echo["stage"] != json!(Stage::Pack))
    }

    /// The results that the current step already has at a stage.
    pub fn recorded(&self, stage: Stage) -> Option<Vec<&'a Exchange>> {
        self.own_rounds()
            .find(|round| round.echo["stage"] == json!(stage))
            .map(|round| round.exchanges.iter().collect())
    }

    /// The result of a call, which is asked for unless it has been made.
    pub fn call(&self, stage: Stage, tool: &Tool, args: Args) -> Flow<&'a Exchange> {
        let made = self.recorded(stage).and_then(|made| made.first().copied());
        made.ok_or_else(|| Halt::Call(self.decision(stage, tool, vec![args])))
    }

    pub fn decision(&self, stage: Stage, tool: &Tool, each: Vec<Args>) -> Box<Completion> {
        let step = self.program.steps.get(self.ended.len());
        let words = step.map(|step| self.program.shown(step)).unwrap_or_default();
        let call = |mut args: Args| {
            if tool.schema["properties"].get(REASON).is_none() {
                args.insert(REASON.into(), say!(self.prompt.lang, "step-asked", words).into());
            }
            RawCall { id: String::new(), skill: tool.spec.name.into(), arguments: Value::Object(args).to_string() }
        };
        let (mut echo, mut plan) = (json!({ "step": self.ended.len(), "stage": stage }), Vec::new());
        if let Some(mut guess) = each.iter().find_map(|args| self.guess(stage, tool, args)) {
            // The other arguments are those of one call.
            guess.others.retain(|_| each.len() == 1);
            echo[GUESS] = json!(guess);
        }
        if self.prompt.current.rounds.is_empty() {
            echo[program::KEPT] = json!(self.program.steps);
            let label = Intent::of_skill(tool.spec.name).filter(|_| matches!(stage, Stage::Source | Stage::List));
            plan.extend(label.map(|intent| super::doubt::label(intent, self.prompt.lang).to_owned()));
            plan.extend(self.program.steps.iter().map(|step| self.program.shown(step)));
        }
        let lines = (1..).zip(&plan).filter(|_| plan.len() > 1).map(|(number, line)| format!("{number}. {line}"));
        let text = lines.collect::<Vec<_>>().join("\n");
        Box::new(Completion { text, calls: each.into_iter().map(call).collect(), echo, ..Completion::default() })
    }

    /// A remote model may have done the step before it failed. Its calls are matched by their skills.
    fn by_another_model(&self, step: &Step) -> Option<Ended<'a>> {
        let rounds = self.prompt.current.rounds.iter().filter(|round| round.echo["stage"].is_null());
        let is_taken = |exchange: &Exchange| {
            self.ended.iter().any(
                |ended| matches!(ended, Ended::Called(made) if made.iter().any(|own| std::ptr::eq(*own, exchange))),
            )
        };
        let all = rounds.flat_map(|round| &round.exchanges);
        let open: Vec<&Exchange> = all.filter(|exchange| !exchange.result.unusable && !is_taken(exchange)).collect();
        let serves = |step: &Step, exchange: &Exchange| {
            step.readings().any(|reading| reading.intent.skill() == Some(&exchange.skill))
                && self.changes(&exchange.skill) == self.is_change(step.reading.intent)
        };
        let later = &self.program.steps[self.ended.len() + 1..];
        let is_for_later = |exchange: &Exchange| later.iter().any(|step| serves(step, exchange));
        let stands_in = |exchange: &&&Exchange| {
            self.changes(&exchange.skill)
                && self.is_change(step.reading.intent)
                && !self.program.steps.iter().any(|step| serves(step, exchange))
        };
        if let Some(done) = open.iter().find(|exchange| serves(step, exchange)).or(open.iter().find(stands_in)) {
            return Some(Ended::Called(vec![done]));
        }
        // The other model may have done this step with another skill, so running it now could do it twice.
        (self.is_change(step.reading.intent) && open.iter().any(|exchange| is_for_later(exchange))).then(|| {
            let (lang, step) = (self.prompt.lang, self.program.shown(step));
            Ended::Noted(say!(lang, "step-in-doubt", step))
        })
    }

    pub fn changes(&self, skill: &str) -> bool {
        self.prompt.tools.iter().any(|tool| tool.spec.name == skill && tool.spec.effect.changes_something())
    }

    pub fn is_change(&self, intent: Intent) -> bool {
        intent.skill().map_or(matches!(intent.act(), Some(Act::Change | Act::Remove)), |skill| self.changes(skill))
    }
}
