use atlan_core::{
    items::{lists, order},
    text::contains_words,
};

use crate::{finding, listing, prelude::*};

const SHOPPING: &str = "shopping";
const NEW_LIST: &str = "new start make create another separate 建 新 另";
const MAX_ITEMS: usize = 200;
/// A model may pass these on with an item's name.
const AROUND_A_NAME: &str = "buy bought done finished completed 买 买好 买完 买到 完成 做完 已经";

pub fn list_name(name: Option<Name>) -> String {
    name.map(|name| lists::identity(&name)).unwrap_or_default()
}

pub fn title(list: &str, lang: Lang) -> String {
    match lists::shown(list, lang) {
        "" => say!(lang, "todo-default-list"),
        list => say!(lang, "todo-named-list", list),
    }
}

pub fn card(item: &Item, cx: &Context<'_>) -> Value {
    json!({ "handle": handles::of(&item.id), "text": item.text, "list": lists::shown(&item.topic, cx.lang) })
}

pub fn line(item: &Item, cx: &Context<'_>) -> String {
    join([&format!("{} (", item.text), &title(&item.topic, cx.lang), ")"], "")
}

fn at_most(count: usize, cx: &Context<'_>) -> SkillResult<()> {
    let too_many = || say!(cx.lang, "todo-too-many", limit = MAX_ITEMS).into();
    (count <= MAX_ITEMS).then_some(()).ok_or_else(too_many)
}

/// One open item for each name, from the list if one is named. If any name fails, all do.
pub async fn named(names: &[String], list: Option<&str>, cx: &Context<'_>) -> SkillResult<Vec<Item>> {
    at_most(names.len(), cx)?;
    let mut items: Vec<Item> = Vec::new();
    for name in names {
        let is_there = |item: &Item| list.is_none_or(|list| list.is_empty() || item.topic == list);
        // Nobody confirms ticking, so "peanut butter" must not find "butter".
        let is_whole = |item: &Item| {
            let known = format!("{} {AROUND_A_NAME}", item.text);
            !contains_words(name, &item.text)
                || contains_words(&item.text, name)
                || Phrase::new(name).only(&known).is_some()
        };
        let by_words = |open: Vec<Item>| {
            finding::best_named(open.into_iter().filter(|item| is_there(item) && is_whole(item)).collect(), name)
        };
        let mut matches = finding::matches(Kind::Todo, name, by_words, cx).await?;
        matches.retain(is_there);
        // People also call all their lists together the to-do list, so the main one is only preferred.
        if matches.iter().any(|item| Some(item.topic.as_str()) == list) {
            matches.retain(|item| Some(item.topic.as_str()) == list);
        }
        // A name given twice picks a second item with the same text, if there is one.
        matches.sort_by_key(|item| items.contains(item));
        let marks = listing::marks_of(&matches);
        let item = listing::only_one(matches, name, marks, cx, |item| line(item, cx))?;
        if !items.contains(&item) {
            items.push(item);
        }
    }
    Ok(items)
}

/// In a request, a part of a list's name stands for the one list that has it, unless a new list is asked for.
async fn known_list(name: String, cx: &Context<'_>) -> SkillResult<String> {
    let is_new = NEW_LIST.split(' ').any(|word| contains_words(cx.request, word));
    if is_new || lists::is_usual(&name) || !contains_words(cx.request, &name) || !(cx.permits)(TodoList::SPEC.name) {
        return Ok(name);
    }
    let open = cx.items.find(Kind::Todo, Filter::All, usize::MAX).await?.items;
    let mut fitting: Vec<&Item> = open.iter().filter(|item| contains_words(&item.topic, &name)).collect();
    fitting.retain(|item| !item.untrusted || item.topic == name);
    let only =
        fitting.first().map(|first| &first.topic).filter(|first| fitting.iter().all(|item| item.topic == **first));
    Ok(only.cloned().unwrap_or(name))
}

pub struct TodoAdd;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Additions {
    /// The things to add
    items: Vec<String>,
    /// Only if the user names a list
    list: Option<Name>,
}

#[async_trait]
impl Skill for TodoAdd {
    const SPEC: Spec =
        Spec::new("todo_add", SkillEffect::OwnWrite, "Add items to a to-do or shopping list").trusted().examples(&[
            ("my packing list needs socks and a torch", r#"{"items": ["socks", "a torch"], "list": "packing"}"#),
            ("new task: descale the kettle", r#"{"items": ["descale the kettle"]}"#),
            ("行李清单里加上雨衣和手电", r#"{"items": ["雨衣", "手电"], "list": "行李"}"#),
            ("添加一条待办：交水费", r#"{"items": ["交水费"]}"#),
        ]);
    type Args = Additions;
    type Action = (Vec<String>, String);

    async fn resolve(
        &self,
        Additions { items, list }: Additions,
        cx: &Context<'_>,
    ) -> SkillResult<(Self::Action, String)> {
        if items.is_empty() {
            return Err(SkillError::Missing("items".into()));
        }
        at_most(items.len(), cx)?;
        let is_shopping = list.is_none() && lists::are_to_be_bought(&items, cx.request);
        let list = if is_shopping { SHOPPING.into() } else { known_list(list_name(list), cx).await? };
        let summary =
            say!(cx.lang, "todo-add-action", title = worded(title(&list, cx.lang)), items = Message::list(&items));
        Ok(((items, list), summary))
    }

    async fn run(&self, (items, list): Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        // An earlier release may have resolved the call.
        let topic = lists::identity(&list);
        let open = cx.items.find(Kind::Todo, Filter::Topic(&topic), usize::MAX).await?.items;
        let (there, new): (Vec<String>, Vec<String>) =
            items.into_iter().partition(|text| open.iter().any(|item| fold(&item.text) == fold(text)));
        let (title, shown) = (title(&list, cx.lang), |items: &[String]| brief_list(items, 60, cx));
        let lines = [
            new.first().map(|_| say!(cx.lang, "todo-add-result", title = worded(&title), items = shown(&new))),
            there.first().map(|_| say!(cx.lang, "todo-already-there", title = worded(&title), items = shown(&there))),
        ];
        let is_outside = cx.may_be_outside(&list) && !lists::is_usual(&topic);
        let added = new.iter().enumerate().map(|(index, text)| {
            let item = cx.new_item(index, Kind::Todo, text);
            Item { topic: topic.clone(), untrusted: item.untrusted || is_outside, ..item }
        });
        let cards: Vec<Value> = added.clone().map(|item| card(&item, cx)).collect();
        let said = join(lines.into_iter().flatten(), "\n");
        let mut output = Output::new(said, json!({ "items": cards })).changing(added.map(Change::add));
        let is_name_read = !cx.request.is_empty()
            && !open.is_empty()
            && !lists::is_usual(&topic)
            && !contains_words(cx.request, &topic);
        output
            .marks
            .private
            .extend(TodoList::SPEC.private.filter(|_| is_name_read || !there.is_empty()).map(Into::into));
        Ok(output)
    }
}

pub struct TodoList;

#[derive(Deserialize, JsonSchema)]
pub struct Which {
    /// Only if the user names a list
    list: Option<Name>,
}

#[async_trait]
impl Skill for TodoList {
    const SPEC: Spec = Spec::new("todo_list", SkillEffect::OwnRead, "Show the open items of to-do and shopping lists")
        .private("lists")
        .trusted()
        .examples(&[
            ("run through my packing list", r#"{"list": "packing"}"#),
            ("which tasks are left", "{}"),
            ("行李清单上还剩啥", r#"{"list": "行李"}"#),
            ("我还有什么没做", "{}"),
        ]);
    type Args = Which;
    type Action = String;

    async fn resolve(&self, Which { list }: Which, cx: &Context<'_>) -> SkillResult<(String, String)> {
        Ok((list_name(list), say!(cx.lang, "todo-list-action")))
    }

    async fn run(&self, list: String, cx: &Context<'_>) -> SkillResult<Output> {
        let filter = if list.is_empty() { Filter::All } else { Filter::Topic(&list) };
        let mut found = cx.find(Kind::Todo, filter).await?;
        order::sort(&mut found.items, cx.items).await?;
        let none = say!(cx.lang, "todo-list-empty", title = worded(title(&list, cx.lang)));
        Ok(listing::items(&found, "items", none, cx, |item| {
            let shown = lists::shown(&item.topic, cx.lang);
            (if item.topic == list { item.text.clone() } else { format!("{} ({shown})", item.text) }, card(item, cx))
        }))
    }
}

pub struct TodoDone;

#[derive(Deserialize, JsonSchema)]
pub struct Finished {
    /// The item to tick off: its handle or its words
    item: Option<String>,
    /// For several at once
    items: Option<Vec<String>>,
    /// Only if the user names a list
    list: Option<Name>,
}

/// Earlier releases journalled a single item.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Ticked {
    Several(Vec<Item>),
    One(Box<Item>),
}

#[async_trait]
impl Skill for TodoDone {
    const SPEC: Spec =
        Spec::new("todo_done", SkillEffect::OwnWrite, "Tick items off a list").private("lists").trusted().examples(&[
            ("strike socks from my packing list", r#"{"item": "socks", "list": "packing"}"#),
            ("descale the kettle is finished", r#"{"item": "descale the kettle"}"#),
            ("从行李清单里划掉雨衣", r#"{"item": "雨衣", "list": "行李"}"#),
            ("交水费已经办完了", r#"{"item": "交水费"}"#),
        ]);
    type Args = Finished;
    type Action = Ticked;

    async fn resolve(
        &self,
        Finished { item, items, list }: Finished,
        cx: &Context<'_>,
    ) -> SkillResult<(Ticked, String)> {
        let names: Vec<String> = item.into_iter().chain(items.into_iter().flatten()).collect();
        if names.is_empty() {
            return Err(SkillError::Missing("item".into()));
        }
        let items = named(&names, list.map(|list| lists::identity(&list)).as_deref(), cx).await?;
        let shown = Message::list(items.iter().map(|item| worded(line(item, cx))));
        Ok((Ticked::Several(items), say!(cx.lang, "todo-done-action", shown)))
    }

    async fn run(&self, ticked: Ticked, cx: &Context<'_>) -> SkillResult<Output> {
        let items = match ticked {
            Ticked::Several(items) => items,
            Ticked::One(item) => vec![*item],
        };
        let shown = brief_list(items.iter().map(|item| &item.text), 60, cx);
        let mut data = items.first().map_or_else(|| json!({}), |first| card(first, cx));
        data["items"] = items.iter().map(|item| card(item, cx)).collect();
        let output = Output::new(say!(cx.lang, "todo-done-result", shown), data).showing(&items);
        Ok(output.changing(items.into_iter().map(|item| Change::update(item.clone(), Item { done: true, ..item }))))
    }
}

pub fn brief_list(texts: impl IntoIterator<Item = impl Argument>, tokens: usize, cx: &Context<'_>) -> Message {
    worded(brief(&Message::list(texts).in_lang(cx.lang), tokens))
}
