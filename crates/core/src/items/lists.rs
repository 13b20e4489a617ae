//! The names of to-do lists. The usual lists are the same list in both languages.

use crate::text::{fold, lang::Lang};

/// What a list is stored under, which is also its English name; its Chinese name; and its other names.
const USUAL: [(&str, &str, &[&str]); 9] = [
    (
        "",
        "",
        &[
            "to do",
            "to-do",
            "todo",
            "todos",
            "to-dos",
            "task",
            "tasks",
            "default",
            "all",
            "my",
            "the",
            "待办",
            "待办事项",
            "任务",
        ],
    ),
    ("shopping", "购物", &["grocery", "groceries", "grocery shopping", "购物单", "購物", "采购", "采购单", "买菜"]),
    ("packing", "行李", &["luggage", "打包"]),
    ("reading", "阅读", &["读书", "书单"]),
    ("watch", "观影", &["片单"]),
    ("wish", "愿望", &["心愿", "心愿单", "愿望单"]),
    ("gift", "礼物", &["gifts"]),
    ("chores", "家务", &["chore", "housework"]),
    ("work", "工作", &[]),
];

/// What a list of this name is stored under, so that "my Shopping List" is "shopping". The main list has no name.
pub fn identity(name: &str) -> String {
    let name = fold(name);
    let name = ["my ", "the ", "我的"].iter().fold(name.as_str(), |name, prefix| name.trim_start_matches(prefix));
    let suffixes = ["lists", "list", "清单", "清單", "列表", "单子"];
    let name = suffixes.iter().fold(name, |name, suffix| name.trim_end_matches(suffix)).trim();
    let usual = USUAL.iter().find(|(_, chinese, others)| *chinese == name || others.contains(&name));
    usual.map_or(name, |(identity, ..)| identity).to_owned()
}

pub fn is_usual(identity: &str) -> bool {
    USUAL.iter().any(|(known, ..)| *known == identity)
}

pub fn shown(identity: &str, lang: Lang) -> &str {
    let usual = USUAL.iter().find(|(known, ..)| *known == identity && lang == Lang::Zh);
    usual.map_or(identity, |(_, chinese, _)| chinese)
}

/// All that a search may call the list.
pub fn names(identity: &str) -> String {
    format!("{} list {}清单", if identity.is_empty() { "to-do todo" } else { identity }, shown(identity, Lang::Zh))
}

/// Whether the words right before or after the items say that they have run out or are needed.
pub fn are_to_be_bought(items: &[String], request: &str) -> bool {
    let before = items.first().and_then(|first| Some(request.split_once(first)?.0)).unwrap_or_default();
    let after = items.last().and_then(|last| Some(request.rsplit_once(last)?.1)).unwrap_or_default();
    let says = |words: &str, pattern: &str| crate::text::phrase::groups(words, &[pattern], []).is_some();
    let names_main_list = says(request, "(?s).*(?:to.?do|task|待办|任务).*");
    !names_main_list
        && (says(before, r"(?s).*(?:\b(?:out of|low on|need|buy)(?: more| some)?|买点?)")
            || says(after, "(?s)快?(?:没|用完|吃完|喝完)了.*"))
}
