//! The arguments that code finds for any skill, by their types: times, lengths, links and files.

use atlan_core::{
    model::prompt::Prompt,
    skill::arguments::{Parameter, Role},
    text::link,
};

use crate::{runner::Args, sources, times};

/// With two parameters of one type, only the model can tell which words go where.
pub fn is_for_code(parameter: &Parameter<'_>, all: &[Parameter<'_>]) -> bool {
    let is_typed =
        matches!(parameter.role(), Some(Role::When | Role::Duration | Role::Repeat | Role::Link | Role::File));
    is_typed && all.iter().filter(|other| other.role() == parameter.role()).count() == 1
}

pub fn in_words(words: &str, all: &[Parameter<'_>], prompt: &Prompt) -> Args {
    let places = atlan_when::find_times(words, &prompt.now);
    let takes_time = all.iter().any(|parameter| parameter.role() == Some(Role::When));
    let value = |parameter: &Parameter<'_>| match parameter.role()? {
        Role::When => {
            let parts: Vec<&str> = places.iter().map(|at| &words[at.clone()]).collect();
            parts.first().and_then(|_| times::as_one(&parts, &prompt.now))
        }
        // The length in "in ten minutes" belongs to the time.
        Role::Duration => (atlan_when::find_durations(words).into_iter())
            .find(|at| !takes_time || !places.iter().any(|time| time.contains(&at.start) && time != at))
            .map(|at| words[at].to_owned()),
        Role::Repeat => atlan_when::find_recurrences(words).pop().map(|at| words[at].to_owned()),
        Role::Link => link::find_all(words).into_iter().next(),
        _ => sources::attachment(words, prompt).map(Into::into),
    };
    let coded = all.iter().filter(|parameter| is_for_code(parameter, all));
    coded.filter_map(|parameter| Some((parameter.name.to_owned(), value(parameter)?.into()))).collect()
}
