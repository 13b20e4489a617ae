use atlan_core::text::{contains_words, split_items};

use crate::{listing, prelude::*};

const MAX_ITEMS: usize = 200;

/// The one form of a list's name, so that "my Shopping List" is "shopping". The main list has none.
fn list_name(name: Option<Name>) -> String {
    let name = name.map(|name| fold(&name)).unwrap_or_default();
    let name = ["my ", "the ", "我的"].iter().fold(name.as_str(), |name, prefix| name.trim_start_matches(prefix));
    match ["lists", "list", "清单", "列表", "单子"]
        .iter()
        .fold(name, |name, suffix| name.trim_end_matches(suffix))
        .trim()
    {
        "to do" | "to-do" | "todo" | "todos" | "to-dos" | "task" | "tasks" | "default" | "all" | "my" | "the"
        | "待办" | "待办事项" | "任务" => String::new(),
        "grocery" | "groceries" => "shopping".to_owned(),
        "购物单" => "购物".to_owned(),
        other => other.to_owned(),
    }
}

fn title(list: &str, lang: Lang) -> String {
    if list.is_empty() {
        tr!(lang, "the to-do list", "待办清单")
    } else {
        tr!(lang, "the {list} list", "{list}清单")
    }
}

/// Words that point at something instead of naming it.
fn is_vague(item: &str) -> bool {
    let words = atlan_core::text::words(item);
    words.iter().any(|word| {
        "it this that these those them item items something everything all new 这 那 它 些 项 新 东 所"
            .split(' ')
            .any(|vague| vague == word)
    })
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
    const SPEC: Spec = Spec::new("todo_add", SkillEffect::OwnWrite, "Add items to a to-do or shopping list").cues("add put list todo to-do task create 添加 加入 加到 加进 加上 清单 列表 待办事项 待办 创建")
        .trusted()
        .examples(&[
            ("my packing list needs socks and a torch", r#"{"items": ["socks", "a torch"], "list": "packing"}"#),
            ("new task: descale the kettle", r#"{"items": ["descale the kettle"]}"#),
            ("行李清单里加上雨衣和手电", r#"{"items": ["雨衣", "手电"], "list": "行李"}"#),
            ("添加一条待办：交水费", r#"{"items": ["交水费"]}"#),
        ])
        .instant(|request, now| {
            let patterns = [
                r"(?:please |can you |could you )*(?:add|put) (?<items>.+) (?:to|on|onto) (?:my|the) (?<list>[a-z -]*)list(?:,? please)?",
                r"(?:请|帮我)*[把将](?<items>.+?)(?:添加到|加入到?|加到|加进|放到|放进)(?:我的)?(?<list>.{0,4}?)(?:清单|列表)[里上中]?",
            ];
            let [items, list] = groups(request, &patterns, ["items", "list"])?;
            let items = items.filter(|items| !is_vague(items) && atlan_when::find_times(request, now).is_empty())?;
            Some(json!({ "items": split_items(&items), "list": list }))
        });
    type Args = Additions;
    type Action = (Vec<String>, String);

    async fn resolve(
        &self,
        Additions { items, list }: Additions,
        cx: &Context<'_>,
    ) -> SkillResult<(Self::Action, String)> {
        match items.len() {
            0 => return Err(SkillError::Missing("items".into())),
            1..=MAX_ITEMS => {}
            _ => {
                return Err(tr!(
                    cx.lang,
                    "At most {MAX_ITEMS} items can be added at once.",
                    "一次最多添加 {MAX_ITEMS} 项。"
                )
                .into());
            }
        }
        let list = list_name(list);
        let summary = tr!(
            cx.lang,
            "Add to {title}: {items}",
            "添加到{title}：{items}",
            title = title(&list, cx.lang),
            items = items.join(", ")
        );
        Ok(((items, list), summary))
    }

    async fn run(&self, (items, list): Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let said = tr!(
            cx.lang,
            "Added to {title}: {items}.",
            "已添加到{title}：{items}。",
            title = title(&list, cx.lang),
            items = brief(&items.join(", "), 60)
        );
        let added = items
            .iter()
            .enumerate()
            .map(|(index, text)| Change::add(Item { topic: list.clone(), ..cx.new_item(index, Kind::Todo, text) }));
        let cards: Vec<Value> = items.iter().map(|text| json!({ "text": text, "list": list })).collect();
        Ok(Output::new(said, json!({ "items": cards })).changing(added))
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
    const SPEC: Spec = Spec::new("todo_list", SkillEffect::OwnRead, "Show the open items of to-do and shopping lists").cues("list lists todo to-do tasks items things 清单 列表 待办事项 待办 任务")
        .private("lists")
        .trusted()
        .examples(&[
            ("run through my packing list", r#"{"list": "packing"}"#),
            ("which tasks are left", "{}"),
            ("行李清单上还剩啥", r#"{"list": "行李"}"#),
            ("我还有什么没做", "{}"),
        ])
        .instant(|request, _| {
            let mut phrase = Phrase::new(request);
            let list = phrase.at_most_one(phrase.stretches(|word| ["shopping", "grocery", "groceries", "购物"].contains(&fold(word).as_str())))?;
            phrase.only("lists todo todos task tasks item items things left back everything contents put made available 清单 列表 待办 事项 任务 东西 项目 事情 可用 创建 剩 做 面")?;
            Some(json!({ "list": list }))
        });
    type Args = Which;
    type Action = String;

    async fn resolve(&self, Which { list }: Which, cx: &Context<'_>) -> SkillResult<(String, String)> {
        Ok((list_name(list), tr!(cx.lang, "Read the lists", "查看清单")))
    }

    async fn run(&self, list: String, cx: &Context<'_>) -> SkillResult<Output> {
        let mut found = cx.find(Kind::Todo, if list.is_empty() { Filter::All } else { Filter::Topic(&list) }).await?;
        found.items.reverse();
        found.items.sort_by(|a, b| a.topic.cmp(&b.topic));
        let none = tr!(cx.lang, "Nothing is on {title}.", "{title}是空的。", title = title(&list, cx.lang));
        Ok(listing::items(&found, "items", none, cx, |item| {
            let line = if item.topic == list { item.text.clone() } else { format!("{} ({})", item.text, item.topic) };
            (line, json!({ "text": item.text, "list": item.topic }))
        }))
    }
}

pub struct TodoDone;

#[derive(Deserialize, JsonSchema)]
pub struct Finished {
    /// The item to tick off
    item: String,
    /// Only if the user names a list
    list: Option<Name>,
}

#[async_trait]
impl Skill for TodoDone {
    const SPEC: Spec = Spec::new("todo_done", SkillEffect::OwnWrite, "Tick an item off a list").cues("list todo to-do remove delete cross tick mark off done finished completed bought 清单 列表 待办事项 待办 删除 删掉 去掉 划掉 勾掉 移除 完成 标记 已经 搞定 做完 办完 弄完 交完 写完 买完 买好 买到 办好 弄好 做好").private("lists").trusted().examples(&[
        ("strike socks from my packing list", r#"{"item": "socks", "list": "packing"}"#),
        ("descale the kettle is finished", r#"{"item": "descale the kettle"}"#),
        ("从行李清单里划掉雨衣", r#"{"item": "雨衣", "list": "行李"}"#),
        ("交水费已经办完了", r#"{"item": "交水费"}"#),
    ]);
    type Args = Finished;
    type Action = Item;

    async fn resolve(&self, Finished { item, list }: Finished, cx: &Context<'_>) -> SkillResult<(Item, String)> {
        let list = list_name(list);
        let mut open = listing::candidates(Kind::Todo, &item, cx).await?;
        open.retain(|candidate| list.is_empty() || candidate.topic == list);
        // Nobody confirms this, so "peanut butter" must not tick off "butter".
        open.retain(|candidate| {
            let known = format!("{} {} buy 买", candidate.text, Self::SPEC.cues);
            !contains_words(&item, &candidate.text)
                || contains_words(&candidate.text, &item)
                || Phrase::new(&item).only(&known).is_some()
        });
        let matches = listing::best_named(open, &item, |candidate| vec![candidate.text.clone()]);
        let marks = listing::marks_of(&matches);
        let show = |one: &Item| format!("{} ({})", one.text, title(&one.topic, cx.lang));
        let item = listing::only_one(matches, &item, marks, cx, show)?;
        let summary = tr!(cx.lang, "Tick off {shown}", "完成 {shown}", shown = show(&item));
        Ok((item, summary))
    }

    async fn run(&self, item: Item, cx: &Context<'_>) -> SkillResult<Output> {
        let said = tr!(cx.lang, "Ticked off \"{shown}\".", "已完成“{shown}”。", shown = brief(&item.text, 30));
        let output = Output::new(said, json!({ "text": item.text, "list": item.topic })).showing([&item]);
        Ok(output.changing([Change::update(item.clone(), Item { done: true, ..item })]))
    }
}
