//! Where the text in a run's context came from, as far as the gate needs to know.

use jiff::Timestamp;
use serde_json::Value;
use url::Url;

use crate::{
    gate::registry::Registered,
    items::{Item, facts},
    journal::{event::CallStatus, run::Run},
    skill::arguments::{Role, parameters},
    text::{contains_words, link},
};

/// The field of a decision's echo that is true where an on-device model that is not trusted chose the calls.
pub const GUIDED: &str = "guided";
/// The field of a decision's echo that says what the planner had to guess for its calls.
pub const GUESS: &str = "guess";

#[derive(Debug, Default)]
pub struct Provenance {
    /// Outside text was in the context when the call was chosen.
    pub untrusted: bool,
    pub(crate) is_guided: bool,
    /// The call rests on a guess, and someone is there to look at it.
    pub(crate) shows_guess: bool,
    own_words: Vec<String>,
    /// The user's saved homes: the only remembered facts that a call may send, as a place, without asking.
    homes: Vec<String>,
    links: Vec<Url>,
    in_doubt: Vec<String>,
    /// The skill, the action's detail and the time of each call that this run has been allowed.
    pub(super) allowed: Vec<(String, Value, Timestamp)>,
    /// The skills that the user let a routine read with, when they set it.
    pub(super) routine_reads: Vec<String>,
}

impl Provenance {
    /// For a worker, its dispatcher is the last of `earlier`.
    pub fn of(run: &Run, earlier: &[Run], facts: &[Item]) -> Self {
        let runs = || earlier.iter().chain([run]);
        let answers = runs().flat_map(Run::all_calls).flat_map(|call| &call.answers).map(|(_, answer)| answer);
        let homes = facts.iter().filter(|fact| !fact.untrusted && fact.topic == facts::HOME);
        let own_words: Vec<String> =
            runs().filter(|run| run.is_users_own()).map(|run| &run.request).chain(answers).cloned().collect();
        let returned = runs().flat_map(Run::results).flat_map(|result| result.links.iter().cloned());
        // The user saw the links of a shared text before sending it.
        let shared = runs().filter(|run| run.given.untrusted && run.serves.is_none()).map(|run| &run.request);
        let links = own_words.iter().chain(shared).flat_map(|words| link::find_all(words)).chain(returned);
        let calls = || runs().filter(|other| other.id == run.id).flat_map(Run::all_calls);
        let unknown = calls().filter(|call| call.result.as_ref().is_some_and(|r| r.status == CallStatus::Unknown));
        let allowed = calls().filter_map(|call| {
            call.allowed_action().map(|(action, at)| (call.skill().to_owned(), action.detail.clone(), at))
        });
        Self {
            untrusted: run.rounds.last().is_some_and(|round| round.decision.marks.untrusted),
            is_guided: run.rounds.last().is_some_and(|round| round.decision.echo[GUIDED] == true),
            shows_guess: false,
            links: links.filter_map(|text| link::parse(&text)).collect(),
            in_doubt: unknown.map(|call| call.skill().to_owned()).collect(),
            homes: homes.filter_map(|fact| facts::analyse(&fact.text)).map(|home| home.value).collect(),
            allowed: allowed.collect(),
            routine_reads: Vec::new(),
            own_words,
        }
    }

    pub fn with_routine_reads(self, routine_reads: Vec<String>) -> Self {
        Self { routine_reads, ..self }
    }

    /// For a run whose user is there to answer.
    pub fn showing_guesses(self, run: &Run) -> Self {
        Self { shows_guess: run.rounds.last().is_some_and(|round| round.decision.echo[GUESS].is_object()), ..self }
    }

    /// An earlier call of this skill may or may not have taken effect.
    pub fn is_in_doubt(&self, skill: &str) -> bool {
        self.in_doubt.iter().any(|name| name == skill)
    }

    /// Nothing that the call would send was chosen by the model: it is the user's own words, or a link they were given.
    pub fn vouches_for(&self, skill: &Registered, args: &Value) -> bool {
        parameters(&skill.schema).all(|parameter| match (parameter.role(), &args[parameter.name]) {
            (Some(Role::Page), _) => true,
            (Some(Role::Link), Value::String(text)) => link::parse(text).is_some_and(|url| self.links.contains(&url)),
            (Some(Role::Place), Value::String(place)) if self.homes.iter().any(|home| contains_words(home, place)) => {
                true
            }
            (_, value) => self.is_own(value),
        })
    }

    fn is_own(&self, value: &Value) -> bool {
        let said = |text: &str| self.own_words.iter().any(|words| contains_words(words, text));
        match value {
            Value::Null => true,
            Value::String(text) => said(text),
            Value::Array(items) => items.iter().all(|item| self.is_own(item)),
            Value::Object(_) => false,
            scalar => said(&scalar.to_string()),
        }
    }
}
