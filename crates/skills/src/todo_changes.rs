//! Renames, moves and removes the items of lists.

use atlan_core::text::{contains_words, rewording};

use crate::{
    prelude::*,
    todos::{card, line, list_name, named, title},
};

pub struct TodoUpdate;

#[derive(Deserialize, JsonSchema)]
pub struct Update {
    /// Its handle or its words
    item: String,
    new_text: Option<String>,
    /// The list to move it to
    new_list: Option<Name>,
}

#[async_trait]
impl Skill for TodoUpdate {
    const SPEC: Spec =
        Spec::new("todo_update", SkillEffect::OwnWrite, "Rename a list's item, or move it to another list")
            .private("lists")
            .trusted();
    type Args = Update;
    /// The item as it is and as it is to be.
    type Action = (Item, Item);

    async fn resolve(
        &self,
        Update { item, new_text, new_list }: Update,
        cx: &Context<'_>,
    ) -> SkillResult<(Self::Action, String)> {
        if new_text.is_none() && new_list.is_none() {
            return Err(SkillError::Missing("new_text".into()));
        }
        let old = named(&[item], None, cx).await?.pop().ok_or_else(|| SkillError::Missing("item".into()))?;
        let new = Item {
            topic: if new_list.is_some() { list_name(new_list) } else { old.topic.clone() },
            untrusted: old.untrusted || cx.untrusted,
            text: new_text.map_or_else(|| old.text.clone(), |text| rewording::whole_entry(&old.text, text, cx.request)),
            ..old.clone()
        };
        let summary = say!(cx.lang, "change-action", from = worded(line(&old, cx)), to = worded(line(&new, cx)));
        Ok(((old, new), summary))
    }

    async fn run(&self, (old, new): Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let said = say!(cx.lang, "change-result", line = worded(brief(&line(&new, cx), 60)));
        Ok(Output::new(said, card(&new, cx)).showing([&new]).changing([Change::update(old, new)]))
    }
}

const TICKED: &str = "ticked checked crossed completed finished bought 已完成 完成的 完成了的 做完的 买了的 买过的 买好的 已买 勾掉的 打勾的";

pub struct TodoRemove;

#[derive(Deserialize, JsonSchema)]
pub struct Which {
    /// Their handles or words; leave out to clear the list
    items: Option<Vec<String>>,
    /// In place of items, for one
    item: Option<String>,
    list: Option<Name>,
}

fn texts(items: &[Item]) -> String {
    brief(&items.iter().map(|item| item.text.as_str()).collect::<Vec<_>>().join(", "), 100)
}

#[async_trait]
impl Skill for TodoRemove {
    const SPEC: Spec = Spec::new("todo_remove", SkillEffect::Delete, "Delete items from a list, or clear a whole list")
        .private("lists")
        .trusted()
        .retry_safe();
    type Args = Which;
    type Action = Vec<Item>;

    async fn resolve(&self, Which { items, item, list }: Which, cx: &Context<'_>) -> SkillResult<(Vec<Item>, String)> {
        let (is_named, list) = (list.is_some(), list_name(list));
        let items = item.map(|item| [item].into_iter().chain(items.iter().flatten().cloned()).collect()).or(items);
        let title = title(&list, cx.lang);
        if items.as_ref().is_some_and(Vec::is_empty) {
            return Err(SkillError::Missing("items".into()));
        } else if let Some(names) = items {
            let items = named(&names, Some(list.as_str()).filter(|_| is_named), cx).await?;
            let shown = Message::list(items.iter().map(|item| worded(line(item, cx))));
            return Ok((items, say!(cx.lang, "todo-remove-action", shown)));
        } else if !is_named {
            return Err(SkillError::Missing("list".into()));
        }
        // Clearing takes the open items, which are the very ones that such a request means to keep.
        if TICKED.split(' ').any(|word| contains_words(cx.request, word)) {
            return Err(say!(cx.lang, "todo-ticked-are-off", title = worded(&title)).into());
        } else if ["except", "apart from", "other than", "除了"].iter().any(|words| contains_words(cx.request, words))
        {
            return Err(say!(cx.lang, "todo-clear-has-exception", title = worded(&title)).into());
        }
        let mut items = cx.items.find(Kind::Todo, Filter::Topic(&list), usize::MAX).await?.items;
        items.reverse();
        if items.is_empty() {
            return Err(say!(cx.lang, "todo-list-empty", title = worded(&title)).into());
        }
        let (count, shown) = (items.len(), texts(&items));
        Ok((items, say!(cx.lang, "todo-clear-action", title = worded(&title), count, shown)))
    }

    async fn run(&self, items: Vec<Item>, cx: &Context<'_>) -> SkillResult<Output> {
        let said = say!(cx.lang, "todo-remove-result", shown = texts(&items));
        let cards: Vec<Value> = items.iter().map(|item| card(item, cx)).collect();
        Ok(Output::new(said, json!({ "items": cards })).showing(&items).changing(items.into_iter().map(Change::remove)))
    }
}
