//! Finds the item that a call names: by its handle, by its words, or by its words in the other language.

use atlan_core::{
    items::{
        handles,
        recall::{Search, Subject},
    },
    text::is_cjk,
};

use crate::{listing, prelude::*};

/// A translation is at least this alike, and this much more so than any other item.
const TRANSLATION: f32 = 0.82;
const LEAD: f32 = 0.08;

/// `None` where the name is no handle. An item that is done is found too.
pub async fn by_handle(kinds: &[Kind], name: &str, cx: &Context<'_>) -> SkillResult<Option<Vec<Item>>> {
    let Some((handle, _)) = handles::read(name) else { return Ok(None) };
    let mut found = cx.items.with_handle(&handle).await?;
    found.retain(|item| kinds.contains(&item.kind));
    // Without its sign, it may just be a word.
    Ok(Some(found).filter(|found| !found.is_empty() || fold(name).starts_with('#')))
}

/// The open items that might be the one named.
pub async fn candidates(kind: Kind, name: &str, cx: &Context<'_>) -> SkillResult<Vec<Item>> {
    const MAX: usize = 300;
    let found = cx.items.find(kind, Filter::AnyKeyword(name), MAX).await?;
    // A name made only of symbols has no words to search by.
    Ok(if found.total > 0 { found } else { cx.items.find(kind, Filter::All, MAX).await? }.items)
}

/// The open items that say the same in the other language.
pub async fn translations(kinds: &[Kind], name: &str, cx: &Context<'_>) -> SkillResult<Vec<Item>> {
    let mut has_other_language = false;
    let is_translated = |item: &Item| item.text.contains(is_cjk) != name.contains(is_cjk);
    for kind in kinds {
        has_other_language |= cx.items.find(*kind, Filter::All, 1000).await?.items.iter().any(is_translated);
    }
    if !has_other_language {
        return Ok(Vec::new());
    }
    let hits = cx.items.recall(&Search::new(name, kinds, cx.settings.skill_timeout / 3)).await?.hits;
    let items = hits.into_iter().filter_map(|(subject, score)| match subject {
        Subject::Item(item) if is_translated(&item) => Some((*item, score)),
        _ => None,
    });
    let items: Vec<(Item, f32)> = items.collect();
    let least =
        items.first().map(|(_, best)| best).filter(|best| **best >= TRANSLATION).map_or(f32::MAX, |best| best - LEAD);
    Ok(items.into_iter().filter(|(_, score)| *score > least).map(|(item, _)| item).collect())
}

/// The open item with this handle, with these words as `by_words` picks them, or with their translation.
pub async fn matches(
    kind: Kind,
    name: &str,
    by_words: impl FnOnce(Vec<Item>) -> Vec<Item>,
    cx: &Context<'_>,
) -> SkillResult<Vec<Item>> {
    if let Some(found) = by_handle(&[kind], name, cx).await?.filter(|found| !found.is_empty()) {
        return Ok(found.into_iter().filter(|item| !item.done).collect());
    }
    let found = by_words(candidates(kind, name, cx).await?);
    if found.is_empty() { translations(&[kind], name, cx).await } else { Ok(found) }
}

pub fn best_named(items: Vec<Item>, name: &str) -> Vec<Item> {
    listing::best_named(items, name, |item| vec![item.text.clone()])
}

pub async fn one_item(kind: Kind, name: &str, cx: &Context<'_>) -> SkillResult<Item> {
    let found = matches(kind, name, |items| best_named(items, name), cx).await?;
    let marks = listing::marks_of(&found);
    listing::only_one(found, name, marks, cx, |item| item.text.clone())
}
