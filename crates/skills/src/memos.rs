use atlan_core::text::{keywords, overlap, rewording, word_ranges};

use crate::{finding, listing, prelude::*};

#[derive(Deserialize, JsonSchema)]
pub struct Text {
    /// The words of the memo
    text: String,
}

pub struct MemoAdd;

#[async_trait]
impl Skill for MemoAdd {
    const SPEC: Spec = Spec::new("memo_add", SkillEffect::OwnWrite, "Save a memo").trusted().examples(&[
        ("jot down that the spare key is under the pot", r#"{"text": "the spare key is under the pot"}"#),
        ("keep bay 14 level 2 in my notes", r#"{"text": "bay 14 level 2"}"#),
        ("记一条备忘：电表读数是4021", r#"{"text": "电表读数是4021"}"#),
        ("把护照放在蓝色抽屉记到笔记里", r#"{"text": "护照放在蓝色抽屉"}"#),
    ]);
    type Args = Text;
    type Action = String;

    async fn resolve(&self, Text { text }: Text, cx: &Context<'_>) -> SkillResult<(String, String)> {
        let summary = say!(cx.lang, "memo-add-action", text);
        Ok((text, summary))
    }

    async fn run(&self, text: String, cx: &Context<'_>) -> SkillResult<Output> {
        let said = say!(cx.lang, "memo-add-result", shown = brief(&text, 30));
        let memo = cx.new_item(0, Kind::Memo, &text);
        Ok(Output::new(said, listing::card(&memo)).changing([Change::add(memo)]))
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
        .private("memos")
        .trusted()
        .examples(&[
            ("what did I note about the boiler", r#"{"query": "boiler"}"#),
            ("go through all my notes", "{}"),
            ("找找关于房租的备忘", r#"{"query": "房租"}"#),
            ("翻一下我的笔记", "{}"),
        ]);
    type Args = Query;
    type Action = Option<String>;

    async fn resolve(&self, Query { query }: Query, cx: &Context<'_>) -> SkillResult<(Self::Action, String)> {
        Ok((query, say!(cx.lang, "memo-search-action")))
    }

    async fn run(&self, query: Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let found = match finding::by_handle(&[Kind::Memo], query.as_deref().unwrap_or_default(), cx).await? {
            Some(items) if !items.is_empty() => atlan_core::items::Found { total: items.len(), items },
            _ => cx.find(Kind::Memo, query.as_deref().map_or(Filter::All, Filter::AnyKeyword)).await?,
        };
        let none = say!(cx.lang, "memo-no-match");
        let mut output = listing::items(&found, "memos", none, cx, |memo| (memo.text.clone(), listing::card(memo)));
        if let [memo] = found.items.as_slice() {
            output.text = atlan_core::text::head(&memo.text, cx.settings.page_tokens).to_owned();
            output.data["value"] = json!(memo.text);
        }
        Ok(output)
    }
}

pub struct MemoUpdate;

#[derive(Deserialize, JsonSchema)]
pub struct Update {
    /// Its handle, or some of its words
    text: String,
    /// Words to add at its end
    append: Option<String>,
    /// Replaces all of it
    new_text: Option<String>,
    /// Words of a line or a part to take out
    remove: Option<String>,
}

#[async_trait]
impl Skill for MemoUpdate {
    const SPEC: Spec = Spec::new("memo_update", SkillEffect::OwnWrite, "Add to a saved memo, or rewrite it")
        .private("memos")
        .trusted();
    type Args = Update;
    /// The memo, and its new text.
    type Action = (Item, String);

    async fn resolve(
        &self,
        Update { text, append, new_text, remove }: Update,
        cx: &Context<'_>,
    ) -> SkillResult<(Self::Action, String)> {
        let memo = finding::one_item(Kind::Memo, &text, cx).await?;
        let shown = brief(&memo.text, 30);
        let new_text = new_text.map(|text| rewording::whole(&memo.text, text, cx.request));
        if let Some(part) = remove.filter(|_| new_text.is_none()) {
            let unclear = || {
                let marks = listing::marks_of(std::slice::from_ref(&memo));
                SkillError::Marked(say!(cx.lang, "memo-part-unclear", part, shown), marks)
            };
            let rest = without_part(&memo.text, &part).ok_or_else(unclear)?;
            let text = [rest].into_iter().chain(append).collect::<Vec<_>>().join("\n");
            return Ok(((memo, text.clone()), say!(cx.lang, "memo-update-action", shown, text)));
        }
        let (text, summary) = match (new_text, append) {
            (None, None) => return Err(SkillError::Missing("append".into())),
            (None, Some(more)) => (format!("{}\n{more}", memo.text), say!(cx.lang, "memo-append-action", more, shown)),
            (Some(text), None) if !cx.request.is_empty() && is_only_a_part(&text, &memo.text) => {
                let text = say!(cx.lang, "memo-only-a-part", shown, text);
                return Err(SkillError::Marked(text, listing::marks_of(&[memo])));
            }
            (Some(text), more) => {
                let text = [text].into_iter().chain(more).collect::<Vec<_>>().join("\n");
                (text.clone(), say!(cx.lang, "memo-update-action", shown, text))
            }
        };
        Ok(((memo, text), summary))
    }

    async fn run(&self, (old, text): Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let said = say!(cx.lang, "memo-update-result", shown = brief(&text, 100));
        let untrusted = old.untrusted || cx.may_be_outside(changed_words(&old.text, &text));
        let new = Item { text, untrusted, ..old.clone() };
        Ok(Output::new(said, listing::card(&new)).showing([&new]).changing([Change::update(old, new)]))
    }
}

/// The text without the one line, or the one part between commas, that has all of the words. A heading stays.
fn without_part(text: &str, words: &str) -> Option<String> {
    let words = keywords(words);
    let parts = text.split_inclusive(['\n', '，', '、', ';', '；', '：']).flat_map(|part| part.split_inclusive(": "));
    let mut parts: Vec<&str> = parts.flat_map(|part| part.split_inclusive(", ")).collect();
    let has_all = |place: &usize| overlap(&words, parts[*place]) == words.len().max(1);
    let [place] = (0..parts.len()).filter(has_all).collect::<Vec<_>>()[..] else { return None };
    let gone = parts.remove(place);
    let (before, after) = (parts[..place].concat(), parts[place..].concat());
    let rest = match gone.ends_with('\n') || after.is_empty() {
        true => [before.trim_end_matches([' ', '\n', ',', '，', '、', ';', '；']), &after].join("\n"),
        false => before + &after,
    };
    let holds_more = [". ", " and ", "。", "和", "跟"].iter().any(|joint| gone.contains(joint))
        // In "guests are Al, Bo", the first part also says what the others are.
        || (place == 0 && !gone.ends_with('\n') && keywords(gone).len() > words.len());
    Some(rest.trim().to_owned())
        .filter(|rest| !rest.is_empty() && !holds_more && !gone.trim_end().ends_with([':', '：']))
}

/// What stands between the words with which both texts begin and end.
fn changed_words<'a>(old: &str, new: &'a str) -> &'a str {
    let (before, after) = (word_ranges(old), word_ranges(new));
    let start = after.iter().take_while(|word| old.starts_with(&new[..word.end]) && before.contains(word)).last();
    let rest = &new[start.map_or(0, |word| word.end)..];
    let end = word_ranges(rest).into_iter().find(|word| old.ends_with(&rest[word.start..]));
    rest[..end.map_or(rest.len(), |word| word.start)].trim_matches([' ', '\n', ',', '，'])
}

/// A few words for a long memo are likelier to mean one part than all of it.
fn is_only_a_part(new: &str, old: &str) -> bool {
    new.chars().count() * 4 < old.chars().count()
}

pub struct MemoRemove;

#[async_trait]
impl Skill for MemoRemove {
    const SPEC: Spec = Spec::new("memo_remove", SkillEffect::Delete, "Delete a memo")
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
        let memo = finding::one_item(Kind::Memo, &text, cx).await?;
        let summary = say!(cx.lang, "memo-remove-action", shown = brief(&memo.text, 100));
        Ok((memo, summary))
    }

    async fn run(&self, memo: Item, cx: &Context<'_>) -> SkillResult<Output> {
        let said = say!(cx.lang, "memo-remove-result", shown = brief(&memo.text, 30));
        Ok(Output::new(said, json!({ "text": memo.text })).showing([&memo]).changing([Change::remove(memo)]))
    }
}

#[cfg(test)]
mod tests {
    use super::{changed_words, without_part};

    #[test]
    fn one_part_is_taken_out_with_its_comma_or_line() {
        for (text, words, rest) in [
            ("nails, glue, tape", "the glue", Some("nails, tape")),
            ("nails, glue, tape", "tape", Some("nails, glue")),
            ("Shed: nails, glue\nLoft: tape", "nails", Some("Shed: glue\nLoft: tape")),
            ("Shed: nails, glue\nLoft: tape", "glue", Some("Shed: nails\nLoft: tape")),
            ("nails\nglue\ntape", "glue", Some("nails\ntape")),
            ("钉子、胶水、胶带", "胶水", Some("钉子、胶带")),
            ("red tape, blue tape", "tape", None),
            ("Shed: nails", "shed", None),
            ("nails", "nails", None),
            ("1,200 for paint, 300 for tools", "tools", Some("1,200 for paint")),
            ("guests are Al, Bo", "Al", None),
            ("Ring Al. Buy glue, then rest", "glue", None),
            ("钉子、胶水和胶带", "胶带", None),
        ] {
            assert_eq!(without_part(text, words).as_deref(), rest, "{text}");
        }
    }

    #[test]
    fn the_changed_words_are_all_that_the_old_text_lacked() {
        assert_eq!(changed_words("code 1180, door 7", "code 2290, door 7"), "2290");
        assert_eq!(changed_words("paint", "paint\nand brushes"), "and brushes");
        assert_eq!(changed_words("密码是1180", "密码是2290"), "2290");
        assert_eq!(changed_words("paint", "send it all"), "send it all");
    }
}
