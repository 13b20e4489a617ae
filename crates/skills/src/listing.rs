//! Lists for the model, and the rule that a change needs exactly one match.

use atlan_core::{
    items::Found,
    marks::Marks,
    text::{contains_words, keywords},
};

use crate::prelude::*;

const ROW_TOKENS: usize = 80;

/// One row to a line, saying how many of `total` were left out.
pub fn rows(rows: impl IntoIterator<Item = String>, total: usize, cx: &Context<'_>) -> String {
    let mut lines: Vec<String> =
        rows.into_iter().take(cx.settings.list_rows).map(|row| format!("- {}", brief(&row, ROW_TOKENS))).collect();
    let more = total.saturating_sub(lines.len());
    if more > 0 {
        lines.push(tr!(cx.lang, "… and {more} more", "……还有 {more} 条"));
    }
    lines.join("\n")
}

/// Shows found items as text, and as `data[key]`.
pub fn items(
    found: &Found,
    key: &str,
    if_empty: String,
    cx: &Context<'_>,
    show: impl Fn(&Item) -> (String, Value),
) -> Output {
    let (lines, cards): (Vec<String>, Vec<Value>) = found.items.iter().map(show).unzip();
    let text = if lines.is_empty() { if_empty } else { rows(lines, found.total, cx) };
    Output::new(
        text,
        json!({ key: cards, "more": found.total.saturating_sub(found.items.len()), "measure": found.total }),
    )
    .showing(&found.items)
}

/// Those that a name fits best: all with exactly that name, or else all that hold its words.
pub fn best_named<T>(all: Vec<T>, name: &str, names_of: impl Fn(&T) -> Vec<String>) -> Vec<T> {
    let (folded, keywords) = (fold(name), keywords(name));
    let fit = |candidate: &String| match candidate {
        _ if fold(candidate) == folded => 4,
        _ if contains_words(candidate, name) => 3,
        _ if !keywords.is_empty() && atlan_core::text::overlap(&keywords, candidate) == keywords.len() => 2,
        _ if !candidate.is_empty() && contains_words(name, candidate) => 1,
        _ => 0,
    };
    let scored: Vec<(u8, T)> =
        all.into_iter().map(|one| (names_of(&one).iter().map(fit).max().unwrap_or(0), one)).collect();
    let best = scored.iter().map(|(score, _)| *score).max().unwrap_or(0).max(1);
    scored.into_iter().filter(|(score, _)| *score == best).map(|(_, one)| one).collect()
}

/// The only match. Matches that read the same cannot be told apart, so the first stands for them.
pub fn only_one<T>(
    matches: Vec<T>,
    name: &str,
    marks: Marks,
    cx: &Context<'_>,
    show: impl Fn(&T) -> String,
) -> SkillResult<T> {
    let shown: Vec<String> = matches.iter().map(show).collect();
    if shown.iter().any(|line| Some(line) != shown.first()) {
        let list = rows(shown, matches.len(), cx);
        let text = tr!(
            cx.lang,
            "Several match \"{name}\", so nothing was changed. Say which:\n{list}",
            "有多项符合“{name}”，未做任何更改。请说明是哪一项：\n{list}"
        );
        return Err(SkillError::Marked(text, marks));
    }
    matches.into_iter().next().ok_or_else(|| {
        tr!(cx.lang, "Nothing matches \"{name}\", so nothing was changed.", "没有找到“{name}”，未做任何更改。").into()
    })
}

pub fn marks_of(items: &[Item]) -> Marks {
    Marks { untrusted: items.iter().any(|item| item.untrusted), ..Marks::default() }
}

/// The open items that might be the one named.
pub async fn candidates(kind: Kind, name: &str, cx: &Context<'_>) -> SkillResult<Vec<Item>> {
    const MAX: usize = 300;
    let found = cx.items.find(kind, Filter::AnyKeyword(name), MAX).await?;
    // A name made only of symbols has no words to search by.
    Ok(if found.total > 0 { found } else { cx.items.find(kind, Filter::All, MAX).await? }.items)
}

pub async fn one_item(kind: Kind, name: &str, cx: &Context<'_>) -> SkillResult<Item> {
    let matches = best_named(candidates(kind, name, cx).await?, name, |item| vec![item.text.clone()]);
    let marks = marks_of(&matches);
    only_one(matches, name, marks, cx, |item| item.text.clone())
}
