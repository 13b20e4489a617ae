//! Single requests: is the first decision's skill right, and do its arguments come from the request?

use anyhow::Result;
use atlan_core::{
    journal::event::Tier,
    skill::{
        arguments::{Role, parameters},
        cleaning,
    },
    text::{contains_words, fold},
};
use atlan_runtime::Atlan;
use atlan_when::{Lean, resolve};
use jiff::ZonedDateTime;
use serde::Deserialize;
use serde_json::Value;

use crate::Scored;

#[derive(Deserialize)]
pub struct Row {
    lang: String,
    text: String,
    #[serde(default)]
    label: String,
    skills: Vec<String>,
    #[serde(default)]
    slots: Vec<(String, String)>,
}

pub async fn score(atlan: &Atlan, row: Row) -> Result<Scored> {
    let thought = atlan.runs().first_move(&row.text).await?;
    let call = thought.decision.calls.first();
    let skill = call.and_then(|call| atlan.registry().get(&call.skill));
    let cleaned = call.zip(skill).and_then(|(call, skill)| cleaning::clean(&call.arguments, &skill.schema).ok());
    let args = cleaned.as_ref().map_or(&Value::Null, |cleaned| &cleaned.args);
    let given = |roles: &[Role]| -> Vec<&str> {
        let all = skill.into_iter().flat_map(|skill| parameters(&skill.schema));
        all.filter(|parameter| parameter.role().is_some_and(|role| roles.contains(&role)))
            .filter_map(|parameter| args[parameter.name].as_str())
            .collect()
    };
    let slots = |names: &[&str]| -> Vec<&str> {
        row.slots.iter().filter(|(name, _)| names.contains(&name.as_str())).map(|(_, words)| words.as_str()).collect()
    };
    let (places, times, now) =
        (slots(&["place_name"]), slots(&["date", "time", "timeofday"]), atlan_sandbox::NOW.parse()?);

    let correct = call.map_or(row.skills.is_empty(), |call| row.skills.contains(&call.skill));
    let is_instant = thought.tier == Tier::Instant;
    let has_place = (row.label.starts_with("weather") && !places.is_empty())
        .then(|| given(&[Role::Place]).iter().any(|city| places.iter().any(|place| contains_words(city, place))));
    let has_time = (["alarm", "calendar"].iter().any(|kind| row.label.starts_with(kind)) && !times.is_empty())
        .then(|| agrees(&given(&[Role::When, Role::Duration]), &times, &now));
    let checks = [
        (
            "valid_arguments",
            call.map(|_| {
                cleaned.is_some() && given(&[Role::When]).iter().all(|when| resolve(when, &now, Lean::Future).is_ok())
            }),
        ),
        (
            "no_invented_name_or_place",
            call.map(|_| given(&[Role::Name, Role::Place]).iter().all(|name| fold(&row.text).contains(&fold(name)))),
        ),
        ("weather_place_carried", has_place),
        ("time_agrees", has_time),
        ("decided_instantly", Some(is_instant)),
        ("instant_and_right", is_instant.then(|| correct && has_place != Some(false) && has_time != Some(false))),
    ];
    Ok(Scored {
        correct,
        got: call.map_or_else(|| "no call".into(), |call| format!("{} {args}", call.skill)),
        tier: Some(thought.tier),
        checks: checks.into_iter().filter_map(|(name, holds)| Some((name, holds?))).collect(),
        lang: row.lang.clone(),
        asked: row.text.clone(),
        ..Scored::default()
    })
}

/// The call holds the words of every slot, or means the same moment as they do together.
fn agrees(given: &[&str], slots: &[&str], now: &ZonedDateTime) -> bool {
    let start = |words: &str| resolve(words, now, Lean::Future).ok().map(|moment| moment.start);
    let meant = start(&slots.join(" "));
    slots.iter().all(|slot| contains_words(&given.join(" "), slot))
        || given.iter().any(|words| meant.is_some() && start(words) == meant)
}
