use crate::{listing, prelude::*};

#[derive(Deserialize, JsonSchema)]
pub struct Text {
    /// The words of the memo
    text: String,
}

pub struct MemoAdd;

#[async_trait]
impl Skill for MemoAdd {
    const SPEC: Spec = Spec::new("memo_add", SkillEffect::OwnWrite, "Save a memo").cues("memo memos note notes save store jot write record keep 备忘录 备忘 笔记 保存 记下来 记下 记到 记录 存到 存成 存为 存进 写进 写到").trusted().examples(&[
        ("jot down that the spare key is under the pot", r#"{"text": "the spare key is under the pot"}"#),
        ("keep bay 14 level 2 in my notes", r#"{"text": "bay 14 level 2"}"#),
        ("记一条备忘：电表读数是4021", r#"{"text": "电表读数是4021"}"#),
        ("把护照放在蓝色抽屉记到笔记里", r#"{"text": "护照放在蓝色抽屉"}"#),
    ]);
    type Args = Text;
    type Action = String;

    async fn resolve(&self, Text { text }: Text, cx: &Context<'_>) -> SkillResult<(String, String)> {
        let summary = tr!(cx.lang, "Save the memo \"{text}\"", "保存备忘“{text}”");
        Ok((text, summary))
    }

    async fn run(&self, text: String, cx: &Context<'_>) -> SkillResult<Output> {
        let said = tr!(cx.lang, "Saved the memo \"{shown}\".", "已保存备忘“{shown}”。", shown = brief(&text, 30));
        Ok(Output::new(said, json!({ "text": text })).changing([Change::add(cx.new_item(0, Kind::Memo, &text))]))
    }
}

pub struct MemoSearch;

#[derive(Deserialize, JsonSchema)]
pub struct Query {
    /// Words to look for; leave out to list all
    query: Option<String>,
}

#[async_trait]
impl Skill for MemoSearch {
    const SPEC: Spec = Spec::new("memo_search", SkillEffect::OwnRead, "Find or list saved memos")
        .cues("memo memos note notes search saved mention mentions 备忘录 备忘 笔记 查找 搜索 关于")
        .private("memos")
        .trusted()
        .examples(&[
            ("what did I note about the boiler", r#"{"query": "boiler"}"#),
            ("go through all my notes", "{}"),
            ("找找关于房租的备忘", r#"{"query": "房租"}"#),
            ("翻一下我的笔记", "{}"),
        ])
        .instant(|request, _| {
            Phrase::new(request).only("memo memos note notes saved 备忘录 备忘 笔记").map(|()| json!({}))
        });
    type Args = Query;
    type Action = Option<String>;

    async fn resolve(&self, Query { query }: Query, cx: &Context<'_>) -> SkillResult<(Self::Action, String)> {
        Ok((query, tr!(cx.lang, "Search the memos", "查找备忘")))
    }

    async fn run(&self, query: Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let found = cx.find(Kind::Memo, query.as_deref().map_or(Filter::All, Filter::AnyKeyword)).await?;
        let none = tr!(cx.lang, "No memo was found.", "没有找到备忘。");
        let mut output =
            listing::items(&found, "memos", none, cx, |memo| (memo.text.clone(), json!({ "text": memo.text })));
        if let [memo] = found.items.as_slice() {
            output.text = atlan_core::text::head(&memo.text, cx.settings.page_tokens).to_owned();
            output.data["value"] = json!(memo.text);
        }
        Ok(output)
    }
}

pub struct MemoRemove;

#[async_trait]
impl Skill for MemoRemove {
    const SPEC: Spec = Spec::new("memo_remove", SkillEffect::Delete, "Delete a memo")
        .cues("memo note delete remove erase 备忘录 备忘 笔记 删除 删掉 关于")
        .private("memos")
        .trusted()
        .retry_safe()
        .examples(&[
            ("get rid of the note about the boiler", r#"{"text": "boiler"}"#),
            ("bin my spare key memo", r#"{"text": "spare key"}"#),
            ("删掉房租那条备忘", r#"{"text": "房租"}"#),
        ]);
    type Args = Text;
    type Action = Item;

    async fn resolve(&self, Text { text }: Text, cx: &Context<'_>) -> SkillResult<(Item, String)> {
        let memo = listing::one_item(Kind::Memo, &text, cx).await?;
        let summary = tr!(cx.lang, "Delete the memo \"{shown}\"", "删除备忘“{shown}”", shown = brief(&memo.text, 100));
        Ok((memo, summary))
    }

    async fn run(&self, memo: Item, cx: &Context<'_>) -> SkillResult<Output> {
        let said =
            tr!(cx.lang, "Deleted the memo \"{shown}\".", "已删除备忘“{shown}”。", shown = brief(&memo.text, 30));
        Ok(Output::new(said, json!({ "text": memo.text })).showing([&memo]).changing([Change::remove(memo)]))
    }
}
