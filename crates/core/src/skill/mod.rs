//! What a skill is.

pub mod arguments;
pub mod cleaning;
pub mod paging;
pub mod schemas;

use std::path::Path;

use async_trait::async_trait;
use jiff::ZonedDateTime;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    device::{Device, DeviceError, Feature, Power},
    items::{Change, Filter, Found, Item, Items, Kind},
    journal::{event::Attachment, marks::Marks},
    message,
    settings::Settings,
    text::lang::Lang,
};

#[async_trait]
pub trait Skill: Send + Sync + 'static {
    const SPEC: Spec;
    /// As [`Spec::needs`], for what few devices have.
    const POWER: Option<Power> = None;
    /// Gives both the schema that the model sees and the parsing.
    type Args: DeserializeOwned + JsonSchema + Send;
    /// The arguments with times, contacts and items looked up. It is journalled, shown, and run as shown.
    type Action: Serialize + DeserializeOwned + Send;

    /// Returns the action and its description in plain words. It must change nothing and send nothing.
    async fn resolve(&self, args: Self::Args, cx: &Context<'_>) -> SkillResult<(Self::Action, String)>;

    async fn run(&self, action: Self::Action, cx: &Context<'_>) -> SkillResult<Output>;

    /// For a skill whose actions differ in how often the user has to be asked.
    fn asking(_action: &Self::Action) -> Asking {
        Asking::ByEffect
    }

    /// Takes back an outside write, given the [`Output::receipt`] that it left.
    async fn undo(&self, _receipt: Value, _cx: &Context<'_>) -> SkillResult<()> {
        Err(DeviceError::Unsupported.into())
    }
}

/// When the user is asked about an action.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Asking {
    ByEffect,
    /// Also if the user chose "always".
    EveryTime,
    /// Once one action with this subject is allowed, so are the run's later ones. The first one's words must say so.
    OncePerRun(String),
    /// Every time, and then it counts as that first action.
    Opening(String),
}

/// What running a skill does to the world, which sets when the user is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SkillEffect {
    None,
    Network,
    /// Reads what Atlan itself keeps.
    OwnRead,
    /// An undoable write to what Atlan itself keeps.
    OwnWrite,
    Read,
    Write,
    LeavesApp,
    Delete,
    Sensitive,
}

impl SkillEffect {
    pub const fn changes_something(self) -> bool {
        !matches!(self, Self::None | Self::Network | Self::OwnRead | Self::Read)
    }
}

/// Where a skill comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Code,
    Pack,
    /// An MCP server.
    Server,
}

#[derive(Debug, Clone, Copy)]
pub struct Spec {
    pub name: &'static str,
    pub description: &'static str,
    pub effect: SkillEffect,
    /// The line that grants it in a capability file. By default `skills:allow-NAME`, with hyphens.
    pub permission: Option<&'static str>,
    /// Running it again after a crash does no harm.
    pub retry_safe: bool,
    pub needs: Option<Feature>,
    /// The kind of private data in its results.
    pub private: Option<&'static str>,
    /// Its results and failures hold only values that code made or words that the user wrote.
    pub trusted: bool,
    /// Its result is material to answer from, not an answer.
    pub needs_digest: bool,
    /// Requests, each with its arguments as JSON. They help to match the skill, and guide a small model.
    pub examples: &'static [(&'static str, &'static str)],
    /// Words that ask for the skill, with spaces between them. They help to match it.
    pub cues: &'static str,
    pub instant: Option<Instant>,
    pub source: Source,
    /// It is never matched by its description, only by its `instant` hook or, for a pack, by its name.
    pub by_rule: bool,
}

/// Fills a skill's arguments with no model. It returns `None` unless it understands every word of the request.
pub type Instant = fn(&str, &ZonedDateTime) -> Option<Value>;

impl Spec {
    /// Starts from the cautious side: results are untrusted, and only reads and own writes are retried.
    pub const fn new(name: &'static str, effect: SkillEffect, description: &'static str) -> Self {
        Self {
            name,
            description,
            effect,
            permission: None,
            retry_safe: !effect.changes_something() || matches!(effect, SkillEffect::OwnWrite),
            needs: None,
            private: None,
            trusted: false,
            needs_digest: false,
            examples: &[],
            cues: "",
            instant: None,
            source: Source::Code,
            by_rule: false,
        }
    }

    pub const fn trusted(self) -> Self {
        Self { trusted: true, ..self }
    }

    pub const fn retry_safe(self) -> Self {
        Self { retry_safe: true, ..self }
    }

    pub const fn needs(self, feature: Feature) -> Self {
        Self { needs: Some(feature), ..self }
    }

    pub const fn private(self, kind: &'static str) -> Self {
        Self { private: Some(kind), ..self }
    }

    pub const fn needs_digest(self) -> Self {
        Self { needs_digest: true, ..self }
    }

    pub const fn examples(self, examples: &'static [(&'static str, &'static str)]) -> Self {
        Self { examples, ..self }
    }

    pub const fn cues(self, cues: &'static str) -> Self {
        Self { cues, ..self }
    }

    pub const fn instant(self, fill: Instant) -> Self {
        Self { instant: Some(fill), ..self }
    }

    pub const fn by_rule(self) -> Self {
        Self { by_rule: true, ..self }
    }

    pub fn permission(&self) -> String {
        self.permission.map_or_else(|| format!("skills:allow-{}", self.name.replace('_', "-")), Into::into)
    }
}

/// The arguments of a skill that takes none.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct NoArgs {}

#[derive(Debug, Clone, Default)]
pub struct Output {
    /// Short, for the model.
    pub text: String,
    /// Structured, for the card. A later step can use the field `value`, and compare the field `measure`.
    pub data: Value,
    /// Committed together with the result, and undoable.
    pub changes: Vec<Change>,
    /// The text of the items that `changes` removes is erased from the journal too.
    pub forgets: bool,
    /// What [`Skill::undo`] needs to take an outside write back.
    pub receipt: Option<Value>,
    /// Marks beyond those that the spec implies.
    pub marks: Marks,
    /// Links that may be opened without confirmation.
    pub links: Vec<String>,
    /// For the rest of the run, only these skills may be used.
    pub scope: Option<Vec<String>>,
    /// The call has no result yet: a worker takes it over.
    pub handover: Option<Handover>,
}

impl Output {
    pub fn new(text: String, data: Value) -> Self {
        Self { text, data, ..Self::default() }
    }

    pub fn changing(self, changes: impl IntoIterator<Item = Change>) -> Self {
        Self { changes: changes.into_iter().collect(), ..self }
    }

    /// Carries over the marks of the items that the text shows.
    pub fn showing<'a>(mut self, items: impl IntoIterator<Item = &'a Item>) -> Self {
        self.marks.untrusted |= items.into_iter().any(|item| item.untrusted);
        self
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SkillError {
    /// The cause, and the way out.
    #[error("{0}")]
    Failed(String),
    /// A failure whose text holds outside text or private data.
    #[error("{0}")]
    Marked(String, Marks),
    /// An outside item is no longer as it was, so trying again is of no use. The text names it.
    #[error("{0}")]
    Changed(String),
    /// The arguments do not fit the argument type.
    #[error("{0}")]
    BadArguments(String),
    /// The user has to supply this argument.
    #[error("{}", message!("arguments-missing", argument = .0))]
    Missing(String),
    /// Resolving needs a permission of the system's beyond the skill's own, as a name needs the contacts.
    #[error("{}", message!("device-permission-needed"))]
    Needs(Feature),
    /// An outside write was sent, and nothing tells whether it took effect.
    #[error("{}", message!("run-in-doubt"))]
    InDoubt,
}

impl SkillError {
    /// A failure whose text quotes someone other than the user.
    pub fn quoting(message: String) -> Self {
        Self::Marked(message, Marks { untrusted: true, ..Marks::default() })
    }

    /// The same failure, marked as holding this kind of private data.
    pub fn revealing(self, kind: Option<&String>) -> Self {
        let Some(kind) = kind else { return self };
        let mut marks = if let Self::Marked(_, marks) = &self { marks.clone() } else { Marks::default() };
        marks.private.insert(kind.clone());
        Self::Marked(self.to_string(), marks)
    }
}

pub type SkillResult<T> = Result<T, SkillError>;

impl From<String> for SkillError {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}

impl From<DeviceError> for SkillError {
    fn from(error: DeviceError) -> Self {
        match error {
            DeviceError::Quoting(message) => Self::quoting(message),
            DeviceError::Changed(_) => Self::Changed(error.to_string()),
            DeviceError::InDoubt => Self::InDoubt,
            DeviceError::Unsupported | DeviceError::Failed(_) => Self::Failed(error.to_string()),
        }
    }
}

pub struct Context<'a> {
    pub now: ZonedDateTime,
    pub lang: Lang,
    pub settings: &'a Settings,
    pub device: &'a dyn Device,
    pub items: &'a dyn Items,
    /// The conversation's attachments, oldest first, and the folder that holds them.
    pub attachments: &'a [Attachment],
    pub attachments_dir: &'a Path,
    /// The user's words; empty for a direct call, a worker, and text from another app.
    pub request: &'a str,
    pub run: &'a str,
    pub call_id: &'a str,
    /// Outside text is in the context, so what is saved from it keeps that mark.
    pub untrusted: bool,
    /// Whether the capability files and the user's settings leave another skill usable.
    pub permits: &'a (dyn Fn(&str) -> bool + Sync),
}

impl Context<'_> {
    /// The `index`th new item of this call. Its id follows from the call, so a retry cannot add a second one.
    pub fn new_item(&self, index: usize, kind: Kind, text: &str) -> Item {
        Item {
            id: format!("{}/{}/{index}", self.run, self.call_id),
            kind,
            text: text.to_owned(),
            topic: String::new(),
            done: false,
            due: None,
            repeat: None,
            untrusted: self.may_be_outside(text),
            run: self.run.to_owned(),
        }
    }

    /// Whether a text that is saved keeps the mark of outside text. The user's own words never take it.
    pub fn may_be_outside(&self, text: &str) -> bool {
        self.untrusted && !crate::text::contains_words(self.request, text)
    }

    /// As many matching items as a list may show.
    pub async fn find(&self, kind: Kind, filter: Filter<'_>) -> SkillResult<Found> {
        Ok(self.items.find(kind, filter, self.settings.list_rows).await?)
    }
}

/// The part of a task that a skill hands to a worker.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Handover {
    pub task: String,
    pub skills: Vec<String>,
}
