//! Erasing takes what came from an item, and nothing else.

use atlan_core::{items::Kind, text::lang::Lang};
use atlan_runtime::{Atlan, ItemEdit};

use crate::prelude::*;

/// As a form does it: in a conversation of its own, which no list shows.
async fn by_form(world: &World, skill: &str, args: Value) -> Run {
    let run = world.atlan.runs().call(&Atlan::new_id(), skill, &args.to_string(), Vec::new()).await.unwrap();
    world.settle(run.drive().await.unwrap(), Choice::Once).await.unwrap()
}

async fn say(world: &World, conversation: &str, request: &str, script: impl IntoIterator<Item = Line>) -> String {
    world.model.script(script);
    world.atlan.runs().send(conversation, request, Vec::new()).await.unwrap().drive().await.unwrap().id
}

async fn texts(world: &World, kind: Kind) -> Vec<String> {
    column(&json!(world.atlan.library().items(kind, "", 9, Lang::En).await.unwrap().items), "text")
}

async fn id_of(world: &World, kind: Kind, text: &str) -> String {
    let rows = world.atlan.library().items(kind, "", 9, Lang::En).await.unwrap().items;
    rows.into_iter().find(|row| row.text == text).unwrap().id
}

async fn delete(world: &World, kind: Kind, text: &str) {
    world.atlan.library().delete_item(&id_of(world, kind, text).await).await.unwrap();
}

async fn edit(world: &World, kind: Kind, old: &str, new: &str) {
    let edit = ItemEdit { text: Some(new.into()), ..ItemEdit::default() };
    world.atlan.library().edit_item(&id_of(world, kind, old).await, edit).await.unwrap();
}

async fn journal(world: &World, conversation: &str) -> String {
    json!(world.atlan.store().entries_after(conversation, 0).await.unwrap()).to_string()
}

async fn stored(world: &World, run: &str) -> Run {
    world.atlan.store().run(run).await.unwrap().unwrap()
}

async fn backup(world: &World) -> std::path::PathBuf {
    let file = world.parts.data_dir.join("backup.jsonl");
    world.atlan.library().export(&file).await.map(|()| file).unwrap()
}

/// In a fresh backup, the database or its log.
async fn is_anywhere(world: &World, text: &str) -> bool {
    backup(world).await;
    is_on_disk(world, text)
}

async fn let_undo_lapse(world: &World) {
    let database = format!("sqlite:{}", world.parts.data_dir.join("atlan.db").display());
    let pool = sqlx::SqlitePool::connect(&database).await.unwrap();
    sqlx::query("UPDATE undo SET stored = stored - 8 * 86400").execute(&pool).await.unwrap();
    pool.close().await;
}

#[tokio::test]
async fn the_same_letters_elsewhere_outlive_a_fact() {
    for (fact, request, items) in
        [("tea", "Add steak and green tea", ["steak", "green tea"]), ("茶", "买绿茶和茶杯", ["绿茶", "茶杯"])]
    {
        let world = world().await;
        by_form(&world, "memory_save", json!({ "fact": fact })).await;
        say(&world, "other", request, [Line::call("todo_add", json!({ "items": items })), Line::say(request)]).await;
        let before = (journal(&world, "other").await, world.atlan.store().title("other").await.unwrap());
        delete(&world, Kind::Fact, fact).await;
        assert_eq!((journal(&world, "other").await, world.atlan.store().title("other").await.unwrap()), before);
        world.atlan.runs().undo(None).await.unwrap();
        assert!(texts(&world, Kind::Todo).await.is_empty(), "the list's undo is kept too");
    }
}

#[tokio::test]
async fn only_the_statement_leaves_the_task_that_it_came_with() {
    for (name, title) in [(Some("Paris trip"), "Paris trip"), (None, "[forgotten]. What is the weather in Paris?")] {
        let world = world().await;
        let script =
            [Line::call("weather", json!({ "city": "Paris" })), Line::say("Mild in Paris. Vegetarian, noted.")];
        let id = say(&world, "trip", "I am vegetarian. What is the weather in Paris?", script).await;
        world.atlan.store().rename_conversation("trip", name.unwrap_or_default()).await.unwrap();
        let forecast = stored(&world, &id).await.results().next().cloned();
        delete(&world, Kind::Fact, "I am vegetarian").await;
        let run = stored(&world, &id).await;
        assert_eq!(run.request, "[forgotten]. What is the weather in Paris?");
        assert_eq!(run.reply.as_deref(), Some("Mild in Paris. [forgotten], noted."));
        assert_eq!(run.results().next().cloned(), forecast);
        assert_eq!(world.atlan.store().title("trip").await.unwrap().unwrap(), title);
        assert!(!is_anywhere(&world, "egetarian").await);
    }
}

#[tokio::test]
async fn a_value_goes_where_memory_gave_it_and_stays_where_the_user_or_a_memo_did() {
    let world = world().await;
    say(&world, "told", "I live in Leeds", []).await;
    by_form(&world, "memo_add", json!({ "text": "Train to Leeds" })).await;
    say(&world, "drawn", "Is it cold?", [Line::call("weather", json!({})), Line::say("Not in Leeds.")]).await;
    say(&world, "typed", "Is Leeds big?", [Line::say("Leeds is big.")]).await;
    say(&world, "typed", "And old?", [Line::say("Leeds is old.")]).await;
    say(&world, "found", "My memos?", [Line::call("memo_search", json!({})), Line::say("One, on Leeds.")]).await;
    let before = [journal(&world, "typed").await, journal(&world, "found").await];
    delete(&world, Kind::Fact, "I live in Leeds").await;
    assert!(!(journal(&world, "told").await + &journal(&world, "drawn").await).contains("Leeds"));
    assert_eq!([journal(&world, "typed").await, journal(&world, "found").await], before);
}

#[tokio::test]
async fn a_reworded_or_recalled_fact_is_followed_and_its_neighbours_stay() {
    let world = world().await;
    let save = Line::call("memory_save", json!({ "fact": "Cycles to the office" }));
    let id =
        say(&world, "c", "Bear in mind I bike to the office. What is 2+2?", [save, sum("2+2"), Line::say("4")]).await;
    by_form(&world, "memory_save", json!({ "fact": "Cycles to the office on Fridays too" })).await;
    let recall =
        [Line::call("memory_search", json!({ "query": "commute" })), Line::say("Yes, you cycle to the office.")];
    let recalled = say(&world, "d", "How do I commute?", recall).await;
    delete(&world, Kind::Fact, "Cycles to the office").await;
    assert_eq!(stored(&world, &id).await.request, "[forgotten]. What is 2+2?");
    let recalled = stored(&world, &recalled).await;
    assert_eq!(recalled.reply.as_deref(), Some("Yes, [forgotten]."));
    let listed = column(&recalled.results().next().unwrap().data["others"], "text");
    assert_eq!(listed, ["Cycles to the office on Fridays too", "[forgotten]"]);
}

#[tokio::test]
async fn an_item_from_a_form_is_nowhere_once_undo_has_lapsed() {
    let long = format!("marmalade {}", "and a great deal more ".repeat(30));
    for (kind, text, add, remove) in [
        (Kind::Memo, "marmalade", ("memo_add", json!({ "text": "marmalade" })), Some("memo_remove")),
        (Kind::Memo, long.trim(), ("memo_add", json!({ "text": long })), None),
        (Kind::Todo, "marmalade", ("todo_add", json!({ "items": ["marmalade", "toast"] })), None),
        (
            Kind::Reminder,
            "marmalade",
            ("reminder_set", json!({ "text": "marmalade", "when": "9am" })),
            Some("reminder_cancel"),
        ),
    ] {
        let world = world().await;
        by_form(&world, "memo_add", json!({ "text": "kept" })).await;
        by_form(&world, add.0, add.1).await;
        by_form(&world, "memo_search", json!({})).await;
        match remove {
            Some(skill) => {
                by_form(&world, skill, json!({ "text": text })).await;
                world.atlan.runs().undo(None).await.unwrap();
                assert!(texts(&world, kind).await.contains(&text.to_owned()));
                by_form(&world, skill, json!({ "text": text })).await;
            }
            None => delete(&world, kind, text).await,
        }
        let_undo_lapse(&world).await;
        assert!(!is_anywhere(&world, "marmalade").await, "{}", add.0);
        let audit = world.atlan.store().audit(99).await.unwrap();
        assert_eq!(audit.last().unwrap().summary.as_deref(), Some("Save the memo \"kept\""));
    }
}

#[tokio::test]
async fn every_text_that_an_item_has_had_goes_with_it() {
    for (kind, skill, argument) in [(Kind::Fact, "memory_save", "fact"), (Kind::Memo, "memo_add", "text")] {
        let world = world().await;
        by_form(&world, skill, json!({ argument: "My locker code is quince" })).await;
        edit(&world, kind, "My locker code is quince", "My locker code is damson").await;
        by_form(&world, "memory_search", json!({ "query": "locker" })).await;
        edit(&world, kind, "My locker code is damson", "My locker code is medlar").await;
        delete(&world, kind, "My locker code is medlar").await;
        let_undo_lapse(&world).await;
        for value in ["quince", "damson", "medlar"] {
            assert!(!is_anywhere(&world, value).await, "{skill} {value}");
        }
    }
}

#[tokio::test]
async fn two_facts_on_one_subject_survive_a_restore_and_a_replacement_names_both() {
    let world = world().await;
    for fact in ["I live in London", "I like jazz"] {
        by_form(&world, "memory_save", json!({ "fact": fact })).await;
    }
    edit(&world, Kind::Fact, "I like jazz", "I live in Seattle").await;
    let (both, file) = (["I live in Seattle", "I live in London"], backup(&world).await);
    world.atlan.library().erase_everything().await.unwrap();
    world.atlan.library().import(&file).await.unwrap();
    assert_eq!(texts(&world, Kind::Fact).await, both);
    let moved = by_form(&world, "memory_save", json!({ "fact": "I live in Oslo" })).await;
    assert_eq!(moved.results().next().unwrap().data["replaced"], both.join("; "));
    world.atlan.runs().undo(None).await.unwrap();
    assert_eq!(texts(&world, Kind::Fact).await.len(), 2);
}

#[tokio::test]
async fn a_fact_goes_from_every_request_that_says_it() {
    for (fact, asked, forget) in [
        (
            "My locker code is 4821",
            "Is it safe that my locker code is 4821?",
            "Forget that my locker code is 4821, and do 2+2",
        ),
        ("我的门禁密码是4821", "我的门禁密码是4821安全吗", "忘掉我的门禁密码是4821，再算2+2"),
    ] {
        let world = world().await;
        say(&world, "asked", asked, []).await;
        by_form(&world, "memory_save", json!({ "fact": fact })).await;
        let id = say(&world, "c", forget, [sum("2+2"), Line::call("memory_forget", json!({ "fact": fact }))]).await;
        world.settle(stored(&world, &id).await, Choice::Once).await.unwrap();
        let_undo_lapse(&world).await;
        assert!(
            !is_anywhere(&world, &fact[fact.len() - 7..]).await && stored(&world, &id).await.request.ends_with("2+2")
        );
    }
}

#[tokio::test]
async fn no_part_of_a_fact_outlives_it() {
    for (request, saved, reply, secret) in [
        (
            "Mind that my sister Noor, a nurse, has epilepsy",
            "Sister Noor has epilepsy",
            "Noor has epilepsy, noted.",
            "epilepsy",
        ),
        ("记住我是左撇子", "User is left-handed", "已记住你是左撇子。", "左撇子"),
        ("I'm allergic to peanuts", "I'm allergic to peanuts", "Avoid peanuts, then.", "peanut"),
        ("我对花生过敏", "我对花生过敏", "别吃花生。", "花生"),
    ] {
        let world = world().await;
        say(&world, "c", request, [Line::call("memory_save", json!({ "fact": saved })), Line::say(reply)]).await;
        delete(&world, Kind::Fact, saved).await;
        assert!(!is_anywhere(&world, secret).await, "{secret}");
    }
}

#[tokio::test]
async fn an_ordinary_word_outlives_a_name_or_a_taste_that_is_spelled_alike() {
    let world = world().await;
    for fact in ["My name is Will", "I like tea"] {
        by_form(&world, "memory_save", json!({ "fact": fact })).await;
    }
    let id = say(&world, "c", "A coat?", [Line::say("Yes, Will, it will be cold. Bring tea.")]).await;
    delete(&world, Kind::Fact, "I like tea").await;
    delete(&world, Kind::Fact, "My name is Will").await;
    assert_eq!(stored(&world, &id).await.reply.as_deref(), Some("Yes, [forgotten], it will be cold. Bring tea."));
}

#[tokio::test]
async fn after_a_restore_what_was_removed_is_erased_and_the_named_fact_is_the_one_forgotten() {
    let (source, target) = (world().await, world().await);
    by_form(&source, "memory_save", json!({ "fact": "I live in London" })).await;
    for skill in ["memo_add", "memo_remove"] {
        by_form(&source, skill, json!({ "text": "marmalade" })).await;
    }
    by_form(&target, "memory_save", json!({ "fact": "I live in Seattle" })).await;
    target.atlan.library().import(&backup(&source).await).await.unwrap();
    assert!(!is_anywhere(&target, "marmalade").await);
    by_form(&target, "memory_forget", json!({ "fact": "I live in London" })).await;
    assert_eq!(texts(&target, Kind::Fact).await, ["I live in Seattle"]);
}
