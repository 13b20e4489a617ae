//! The table of intents: the skill that each calls, and how its marks become arguments.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{Tag, program::named};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Intent(&'static Row);

#[derive(Debug, PartialEq)]
struct Row {
    name: &'static str,
    skill: Option<&'static str>,
    about: Option<&'static str>,
    does: Option<Act>,
    tags: Vec<Tag>,
    arguments: Vec<Argument>,
    label: (&'static str, &'static str),
}

/// What an intent does, where the planner has to know.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Act {
    Add,
    List,
    Change,
    Adjust,
    Skip,
    Finish,
    Remove,
    ReadSaved,
    ReadClipboard,
    ReadFile,
    ReadPicture,
    Delegate,
    Talk,
    Unable,
    Drop,
    Answer,
}

#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Argument {
    pub name: &'static str,
    /// The values of these tags, joined.
    pub tags: Vec<Tag>,
    /// A word that follows them, in English and in Chinese.
    pub word: Option<(&'static str, &'static str)>,
}

static ROWS: LazyLock<Vec<Row>> =
    LazyLock::new(|| include_str!("../intents.tsv").lines().skip(1).filter_map(Row::read).collect());

fn in_both_languages(written: &'static str) -> (&'static str, &'static str) {
    written.split_once('|').unwrap_or((written, written))
}

impl Row {
    fn read(line: &'static str) -> Option<Self> {
        let cells: Vec<Option<&str>> = line.split('\t').map(|cell| Some(cell).filter(|cell| *cell != "-")).collect();
        let [name, skill, about, does, tags, arguments, label] = cells[..] else { return None };
        let does = does.map_or(Some(None), |name| named(name).map(Some))?;
        let tags = tags.into_iter().flat_map(|tags| tags.split(' ')).map(named).collect::<Option<_>>()?;
        let arguments = arguments.into_iter().flat_map(|all| all.split("; ")).map(Argument::read);
        let label = in_both_languages(label.unwrap_or_default());
        Some(Self { name: name?, skill, about, does, tags, arguments: arguments.collect::<Option<_>>()?, label })
    }
}

impl Argument {
    /// As in `text={item} {when} <alarm|闹钟>`, or `action=pause`.
    fn read(written: &'static str) -> Option<Self> {
        let (name, value) = written.split_once('=')?;
        let (tags, words): (Vec<&str>, Vec<&str>) = value.split(' ').partition(|part| part.starts_with('{'));
        let tags = tags.into_iter().map(|tag| named(tag.trim_matches(['{', '}']))).collect::<Option<_>>()?;
        Some(Self { name, tags, word: words.first().map(|word| in_both_languages(word.trim_matches(['<', '>']))) })
    }
}

impl Intent {
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(Self)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|intent| intent.0.name == name)
    }

    /// The first that calls this skill.
    pub fn of_skill(skill: &str) -> Option<Self> {
        Self::all().find(|intent| intent.skill() == Some(skill))
    }

    /// The first that does this to items of that kind, or to none.
    pub fn that(does: Act, about: Option<&str>) -> Option<Self> {
        Self::all().find(|intent| intent.does(does) && intent.about() == about)
    }

    pub fn skill(self) -> Option<&'static str> {
        self.0.skill
    }

    /// The kind of item that it deals with, as results name it.
    pub fn about(self) -> Option<&'static str> {
        self.0.about
    }

    pub fn act(self) -> Option<Act> {
        self.0.does
    }

    pub fn does(self, act: Act) -> bool {
        self.0.does == Some(act)
    }

    pub fn takes(self, tag: Tag) -> bool {
        self.0.tags.contains(&tag)
    }

    pub fn arguments(self) -> &'static [Argument] {
        &self.0.arguments
    }

    /// The argument that a tag fills.
    pub fn argument(self, tag: Tag) -> Option<&'static Argument> {
        self.0.arguments.iter().find(|argument| argument.tags.contains(&tag))
    }

    /// In English and in Chinese.
    pub fn label(self) -> (&'static str, &'static str) {
        self.0.label
    }
}

impl From<Intent> for String {
    fn from(intent: Intent) -> Self {
        intent.0.name.into()
    }
}

impl TryFrom<String> for Intent {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name).ok_or(name)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_line_of_the_table_is_read() {
        assert_eq!(super::ROWS.len(), include_str!("../intents.tsv").lines().count() - 1);
    }
}
