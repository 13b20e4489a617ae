//! How the user is asked for an argument that their request left out, and for a permission.

use crate::{
    device::{Feature, Power},
    gate::registry::Registered,
    say,
    skill::arguments::{Role, parameters},
    text::{lang::Lang, message::worded},
};

pub fn ask_for(skill: &Registered, argument: &str, lang: Lang) -> String {
    let parameter = parameters(&skill.schema).find(|parameter| parameter.name == argument);
    let is_person = parameter.is_some_and(|_| skill.spec.effect == crate::skill::SkillEffect::Sensitive);
    match (parameter.and_then(|parameter| parameter.role()), argument) {
        (Some(Role::When), _) => say!(lang, "ask-time"),
        (Some(Role::Duration), _) => say!(lang, "ask-duration"),
        (Some(Role::Place), _) => say!(lang, "ask-place"),
        (Some(Role::Link), _) => say!(lang, "ask-link"),
        (Some(Role::File), _) => say!(lang, "ask-file"),
        (Some(Role::Expression), _) => say!(lang, "ask-expression"),
        (_, "to") if is_person => say!(lang, "ask-recipient"),
        (_, "to") => say!(lang, "ask-target"),
        (_, "from") => say!(lang, "ask-source"),
        (_, "query") => say!(lang, "ask-query"),
        (_, "items") => say!(lang, "ask-items"),
        (_, "name" | "title") => say!(lang, "ask-name"),
        _ if skill.spec.effect == crate::skill::SkillEffect::Delete || argument == "item" => say!(lang, "ask-which"),
        // Beside a new text, the text names the item.
        (_, "text") if skill.schema["properties"].get("new_text").is_some() => say!(lang, "ask-which"),
        (_, "text" | "new_text" | "append" | "fact") => say!(lang, "ask-text"),
        _ => say!(lang, "ask-argument", argument),
    }
}

/// Said before the system's own prompt.
pub fn why_permission(feature: Feature, lang: Lang) -> String {
    let need = match feature {
        Feature::Calendar => say!(lang, "need-calendar"),
        Feature::Contacts => say!(lang, "need-contacts"),
        Feature::Location => say!(lang, "need-location"),
        Feature::Notifications => say!(lang, "need-notifications"),
        _ => say!(lang, "need-other"),
    };
    say!(lang, "need-permission", need = worded(&need))
}

/// As [`why_permission`].
pub fn why_power(power: Power, lang: Lang) -> String {
    match power {
        Power::Screen => say!(lang, "need-screen"),
        Power::NotificationAccess => say!(lang, "need-notification-access"),
        _ => say!(lang, "need-permission", need = worded(say!(lang, "need-other"))),
    }
}
