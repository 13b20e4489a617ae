use atlan_core::{
    items::{facts, restating},
    journal::marks::MEMORY,
    text::{keywords, overlap, rewording},
};

use crate::{finding, listing, prelude::*};

#[derive(Deserialize, JsonSchema)]
pub struct Fact {
    /// A fact about the user, in their own words
    fact: String,
}

pub struct MemorySave;

#[derive(Deserialize, JsonSchema)]
pub struct NewFact {
    /// A fact about the user, in their own words
    fact: String,
    /// The handle of a fact that it corrects
    replaces: Option<String>,
}

/// The fact, its subject, the facts that it replaces, and for a correction whether it holds outside text.
#[derive(Serialize, Deserialize)]
pub struct Saving(String, String, Vec<Item>, #[serde(default)] Option<bool>);

#[async_trait]
impl Skill for MemorySave {
    const SPEC: Spec = Spec::new("memory_save", SkillEffect::OwnWrite, "Remember a lasting fact about the user")
        .private(MEMORY)
        .trusted()
        .examples(&[
            ("bear in mind that I cycle to work", r#"{"fact": "I cycle to work"}"#),
            ("my sister is called Noor, remember that", r#"{"fact": "my sister is called Noor"}"#),
            ("记住我是左撇子", r#"{"fact": "我是左撇子"}"#),
            ("我的血型是O型", r#"{"fact": "我的血型是O型"}"#),
        ]);
    type Args = NewFact;
    type Action = Saving;

    async fn resolve(
        &self,
        NewFact { mut fact, replaces }: NewFact,
        cx: &Context<'_>,
    ) -> SkillResult<(Self::Action, String)> {
        let (mut replaced, mut is_outside) = (Vec::new(), None);
        if let Some(name) = replaces {
            let old = finding::one_item(Kind::Fact, &name, cx).await?;
            // Words that share nothing with the fact, and stand for no part of it, would wipe it out.
            let is_whole = overlap(&keywords(&old.text), &fact) > 0 || rewording::is_statement(&fact);
            let unclear = || {
                SkillError::Marked(
                    say!(cx.lang, "memory-part-unclear", old = old.text),
                    listing::marks_of(std::slice::from_ref(&old)),
                )
            };
            is_outside = Some(old.untrusted || cx.may_be_outside(&fact));
            let part =
                rewording::in_part(&old.text, &fact, cx.request).filter(|_| !rewording::is_of_digits(cx.request));
            fact = part.or(is_whole.then_some(fact)).ok_or_else(unclear)?;
            replaced.push(old);
        }
        // A fact from an earlier release may be filed under its own words, so its subject alone does not find it.
        let alike = cx.find(Kind::Fact, Filter::AnyKeyword(&fact)).await?.items;
        let restated: Vec<_> =
            alike.iter().filter_map(|old| Some((old, restating::with_new_figure(&old.text, &fact)?))).collect();
        if let ([(old, whole)], true) = (&restated[..], replaced.is_empty()) {
            is_outside = Some(old.untrusted || cx.may_be_outside(&fact));
            (fact, replaced) = (whole.clone(), vec![(*old).clone()]);
        }
        let subject = facts::subject(&fact);
        let mut others = cx.find(Kind::Fact, Filter::Topic(&subject)).await?.items;
        let is_outdated = |old: &Item| facts::subject(&old.text) == subject || restating::is_restated(&old.text, &fact);
        others.extend(alike.into_iter().filter(|old| old.topic != subject && is_outdated(old)));
        others.retain(|old| !replaced.contains(old));
        replaced.extend(others);
        let old: Vec<&str> =
            replaced.iter().map(|old| old.text.as_str()).filter(|old| fold(old) != fold(&fact)).collect();
        let summary = match old.join("; ") {
            old if old.is_empty() => say!(cx.lang, "memory-save-action", fact),
            old => say!(cx.lang, "memory-replace-action", fact, old),
        };
        Ok((Saving(fact, subject, replaced, is_outside), summary))
    }

    async fn run(&self, Saving(fact, subject, replaced, is_outside): Saving, cx: &Context<'_>) -> SkillResult<Output> {
        if replaced.iter().any(|old| fold(&old.text) == fold(&fact)) {
            return Ok(Output::new(
                say!(cx.lang, "memory-already-saved", fact),
                json!({ "fact": fact, "replaced": null }),
            ));
        }
        let old: Vec<&str> = replaced.iter().map(|old| old.text.as_str()).collect();
        let old = (!old.is_empty()).then(|| old.join("; "));
        let note = old.as_ref().map(|old| say!(cx.lang, "memory-replaces", old)).unwrap_or_default();
        let mut new = Item { topic: subject, ..cx.new_item(0, Kind::Fact, &fact) };
        new.untrusted = is_outside.unwrap_or(new.untrusted);
        let mut output = Output::new(
            say!(cx.lang, "memory-save-result", fact, note = worded(&note)),
            json!({ "handle": handles::of(&new.id), "fact": fact, "replaced": old }),
        )
        .showing(&replaced);
        if replaced.is_empty() && (cx.permits)(MemorySearch::SPEC.name) {
            let alike = cx.find(Kind::Fact, Filter::AnyKeyword(&fact)).await?.items;
            if let Some(old) = alike.iter().find(|old| !old.untrusted && restating::may_be_outdated(&old.text, &fact)) {
                output.text = say!(cx.lang, "memory-older-stays", said = worded(&output.text), old = old.text);
                output.data["may_outdate"] = json!({ "handle": handles::of(&old.id), "fact": old.text });
            }
        }
        Ok(output.changing(replaced.into_iter().map(Change::remove).chain([Change::add(new)])))
    }
}

pub struct MemorySearch;

#[derive(Deserialize, JsonSchema)]
pub struct Query {
    /// Words to look for
    query: String,
}

#[async_trait]
impl Skill for MemorySearch {
    const SPEC: Spec =
        Spec::new("memory_search", SkillEffect::OwnRead, "Recall what the user has said about themselves")
            .private(MEMORY)
            .trusted()
            .examples(&[
                ("do you recall my blood type", r#"{"query": "blood type"}"#),
                ("what have I told you about myself", r#"{"query": "myself"}"#),
                ("你还记得我的鞋码吗", r#"{"query": "鞋码"}"#),
            ]);
    type Args = Query;
    type Action = String;

    async fn resolve(&self, Query { query }: Query, cx: &Context<'_>) -> SkillResult<(String, String)> {
        Ok((query, say!(cx.lang, "memory-search-action")))
    }

    async fn run(&self, query: String, cx: &Context<'_>) -> SkillResult<Output> {
        let mut found = cx.find(Kind::Fact, Filter::AnyKeyword(&query)).await?;
        let show = |fact: &Item| (fact.text.clone(), listing::card(fact));
        if found.total > 0 {
            return Ok(listing::items(&found, "facts", String::new(), cx, show));
        }
        // A question such as "where is home?" need share no word with its answer, so the model sees what there is.
        found = cx.find(Kind::Fact, Filter::All).await?;
        let mut output = listing::items(&found, "facts", say!(cx.lang, "memory-empty"), cx, show);
        if found.total > 0 {
            output.text = say!(cx.lang, "memory-no-match", all = worded(&output.text));
            (output.data["others"], output.data["facts"]) = (output.data["facts"].take(), json!([]));
        }
        Ok(output)
    }
}

pub struct MemoryForget;

#[async_trait]
impl Skill for MemoryForget {
    const SPEC: Spec = Spec::new("memory_forget", SkillEffect::Delete, "Forget a fact about the user")
        .private(MEMORY)
        .trusted()
        .retry_safe()
        .examples(&[
            ("stop remembering that I cycle to work", r#"{"fact": "I cycle to work"}"#),
            ("wipe my blood type from your memory", r#"{"fact": "blood type"}"#),
            ("忘掉我的鞋码", r#"{"fact": "鞋码"}"#),
        ]);
    type Args = Fact;
    type Action = Item;

    async fn resolve(&self, Fact { fact }: Fact, cx: &Context<'_>) -> SkillResult<(Item, String)> {
        let same_subject = match facts::analyse(&fact) {
            Some(known) => {
                // Two facts can share a subject, after an edit or a restore.
                let mut worded_so = cx.find(Kind::Fact, Filter::AllWords(&fact)).await?.items.into_iter();
                let mut on_subject = cx.find(Kind::Fact, Filter::Topic(&known.subject)).await?.items;
                worded_so.find(|item| fold(&item.text) == fold(&fact)).or(on_subject.pop())
            }
            None => None,
        };
        let item = match same_subject {
            Some(item) => item,
            None => finding::one_item(Kind::Fact, &fact, cx).await?,
        };
        let summary = say!(cx.lang, "memory-forget-action", text = item.text);
        Ok((item, summary))
    }

    async fn run(&self, fact: Item, cx: &Context<'_>) -> SkillResult<Output> {
        Ok(Output {
            forgets: true,
            ..Output::new(say!(cx.lang, "memory-forget-result"), json!({})).changing([Change::remove(fact)])
        })
    }
}
