//! The search by meaning, on the real encoder. How often it is right is a benchmark's matter.

use crate::prelude::*;

async fn stocked() -> World {
    let world = world().await;
    for text in [
        "Boiler repair came to £140, paid in cash",
        "车停在地下二层",
        "Sourdough needs 12 hours to rise",
        "Locker ZX-4471 at the pool",
    ] {
        ok(&world, "memo_add", json!({ "text": text })).await;
    }
    ok(&world, "memory_save", json!({ "fact": "I am allergic to peanuts" })).await;
    ok(&world, "todo_add", json!({ "items": ["洗衣液"], "list": "shopping" })).await;
    ok(&world, "reminder_set", json!({ "text": "renew my passport", "when": "Friday at 9" })).await;
    ok(&world, "calendar_add", json!({ "title": "Dentist", "when": "every Monday at 9" })).await;
    world
}

async fn found(world: &World, query: &str) -> Vec<String> {
    column(&ok(world, "recall", json!({ "query": query })).await.data["items"], "text")
}

#[tokio::test]
async fn every_kind_is_found_in_other_words_and_in_the_other_language() {
    let mut world = stocked().await;
    for (query, kind, text) in [
        ("How much did the heating guy cost", "memo", "Boiler repair came to £140, paid in cash"),
        ("停车的位置", "memo", "车停在地下二层"),
        ("where did I park", "memo", "车停在地下二层"),
        ("zx-4471", "memo", "Locker ZX-4471 at the pool"),
        ("我对什么过敏", "fact", "I am allergic to peanuts"),
        ("laundry detergent", "todo", "洗衣液"),
        ("护照到期", "reminder", "renew my passport"),
        ("看牙", "event", "Dentist"),
    ] {
        let items = ok(&world, "recall", json!({ "query": query })).await.data["items"].take();
        assert_eq!((&items[0]["kind"], &items[0]["text"]), (&json!(kind), &json!(text)), "{query}");
        assert!(items[0]["handle"].is_string());
        world.restart(|_| {}).await.unwrap();
    }
    assert_eq!(found(&world, "dentist").await.iter().filter(|text| *text == "Dentist").count(), 1);
    for odd in ["\"*\" OR NEAR(", "😀", &"很长".repeat(5000)] {
        found(&world, odd).await;
    }
}

#[tokio::test]
async fn the_search_follows_a_change_and_its_undo() {
    let mut world = stocked().await;
    let change = ("memo_update", json!({ "text": "sourdough", "new_text": "The spare key is in the shed" }));
    let after = changed_and_undone(&mut world, change, ("recall", json!({ "query": "备用钥匙在哪" }))).await;
    assert_eq!(after["items"][0]["text"], "The spare key is in the shed");
    assert_eq!(found(&world, "baking bread").await[0], "Sourdough needs 12 hours to rise");
    ok(&world, "todo_done", json!({ "item": "洗衣液" })).await;
    assert!(!found(&world, "laundry detergent").await.contains(&"洗衣液".into()));
}

#[tokio::test]
async fn it_reads_only_what_is_permitted_and_marks_what_it_shows() {
    let world = stocked().await;
    let (fact, event) = (
        ok(&world, "recall", json!({ "query": "peanut allergy" })).await,
        ok(&world, "recall", json!({ "query": "dentist" })).await,
    );
    assert!(fact.marks.private.contains("memory") && !fact.marks.untrusted);
    assert!(event.marks.private.contains("calendar") && event.marks.untrusted);
    for (skill, query, text) in [
        ("memory_search", "peanut allergy", "peanuts"),
        ("calendar_query", "dentist", "Dentist"),
        ("memo_search", "boiler", "Boiler"),
    ] {
        world.atlan.configuration().set_setting(&format!("skills.{skill}"), Some("never")).await.unwrap();
        assert!(!found(&world, query).await.concat().contains(text), "{skill}");
    }
}

#[tokio::test]
async fn a_forgotten_fact_leaves_no_vector() {
    let world = stocked().await;
    assert_eq!(found(&world, "food I must avoid").await[0], "I am allergic to peanuts");
    let vector = atlan_encoder::encode(&["I am allergic to peanuts"]).unwrap()[0];
    let is_stored = || {
        let files =
            ["atlan.db", "atlan.db-wal"].map(|file| std::fs::read(world.parts.data_dir.join(file)).unwrap_or_default());
        files.iter().any(|bytes| vector.chunks(16).any(|part| bytes.windows(16).any(|other| other == part)))
    };
    assert!(is_stored());
    ok(&world, "memory_forget", json!({ "fact": "I am allergic to peanuts" })).await;
    assert!(!is_stored());
}
