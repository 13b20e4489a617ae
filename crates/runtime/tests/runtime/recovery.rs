//! Damaged pages, a database that has gone, and the snapshot that stands in for them.

use std::{fs, path::PathBuf};

use atlan_core::{
    items::{Change, Filter, Item, Items, Kind},
    text::lang::Lang,
};
use atlan_runtime::Atlan;

use crate::prelude::*;

const PAGE: usize = 4096;
const MEMOS: usize = 60;

fn database(world: &World) -> PathBuf {
    world.parts.data_dir.join("atlan.db")
}

/// Closed, with a snapshot, and with memos on several pages.
async fn closed_world() -> World {
    let world = world().await;
    let memo = |number| Item {
        id: format!("memo-{number}"),
        kind: Kind::Memo,
        text: format!("note {number} {}", "of some length ".repeat(10)),
        topic: String::new(),
        done: false,
        due: None,
        repeat: None,
        untrusted: false,
        run: String::new(),
    };
    world.atlan.store().change_items(&Vec::from_iter((0..MEMOS).map(memo).map(Change::add))).await.unwrap();
    run(&world, "Six sevens, my zebra?", [sum("6*7"), Line::say("42")]).await;
    world.atlan.configuration().set_setting("skills.news", Some("never")).await.unwrap();
    world.atlan.close().await;
    world
}

fn damage_page_with(world: &World, text: &str) {
    let mut bytes = fs::read(database(world)).unwrap();
    let page = bytes.chunks_mut(PAGE).find(|page| String::from_utf8_lossy(page).contains(text)).unwrap();
    page.fill(0xa5);
    fs::write(database(world), bytes).unwrap();
}

async fn memo_count(atlan: &Atlan) -> usize {
    atlan.store().find(Kind::Memo, Filter::All, 999).await.unwrap().items.len()
}

#[tokio::test]
async fn an_export_steps_over_a_damaged_page_and_counts_what_it_held() {
    let (source, target) = (closed_world().await, world().await);
    damage_page_with(&source, r#""text":"note 30 "#);
    let (damaged, file) = (fs::read(database(&source)).unwrap(), source.parts.data_dir.join("backup.jsonl"));
    fs::write(&file, "the last whole backup").unwrap();
    let unread = source.parts.export_readable(&file).await.unwrap().to_string();
    target.atlan.library().import(&file).await.unwrap();
    let lost = MEMOS - memo_count(&target.atlan).await;
    assert!((1..20).contains(&lost));
    assert_eq!(unread, format!("- memos, to-dos, reminders, routines and facts: {lost}"));
    assert!(target.atlan.runs().as_markdown("chat").await.unwrap().contains("42"));
    assert_eq!(fs::read_to_string(file.with_added_extension("earlier")).unwrap(), "the last whole backup");
    assert!(fs::read(database(&source)).unwrap() == damaged);
}

#[tokio::test]
async fn whichever_page_is_damaged_the_export_imports_and_a_recovery_loses_nothing() {
    let world = closed_world().await;
    let (whole, snapshots) = (fs::read(database(&world)).unwrap(), world.parts.data_dir.join("atlan.db.snapshots"));
    let snapshot = fs::read_dir(&snapshots).unwrap().next().unwrap().unwrap().path();
    let (copy, target, mut recoveries) = (fs::read(&snapshot).unwrap(), self::world().await, 0);
    for page in 0..whole.len() / PAGE {
        let mut bytes = whole.clone();
        bytes[page * PAGE..][..PAGE].fill(if page % 2 == 0 { 0 } else { 0xa5 });
        fs::remove_dir_all(&snapshots).and_then(|()| fs::create_dir(&snapshots)).unwrap();
        fs::write(&snapshot, &copy).and_then(|()| fs::write(database(&world), bytes)).unwrap();
        let file = world.parts.data_dir.join(format!("{page}.jsonl"));
        world.parts.export_readable(&file).await.unwrap();
        target.atlan.library().import(&file).await.unwrap();
        // A free page holds nothing.
        let Some(offer) = world.parts.recovery_offer().await.unwrap() else { continue };
        assert!(offer.damaged && offer.snapshot.is_some(), "page {page}");
        let (atlan, _) = Atlan::recover(world.parts.clone()).await.unwrap();
        assert_eq!(memo_count(&atlan).await, MEMOS, "page {page}");
        assert!(atlan.runs().as_markdown("chat").await.unwrap().contains("42"), "page {page}");
        assert!(
            !atlan.configuration().permits("news").await.unwrap() && atlan.store().audit(9).await.unwrap().len() == 1,
            "page {page}"
        );
        atlan.close().await;
        assert!(world.parts.recovery_offer().await.unwrap().is_none(), "page {page}");
        recoveries += 1;
    }
    assert!(recoveries > 30, "{recoveries}");
}

#[tokio::test]
async fn a_recovery_keeps_what_came_after_the_snapshot_and_waits_for_other_programs() {
    let mut world = closed_world().await;
    world.restart(|_| {}).await.unwrap();
    ok(&world, "memo_add", json!({ "text": "later" })).await;
    assert!(Atlan::recover(world.parts.clone()).await.err().unwrap().to_string().contains("close it"));
    world.atlan.close().await;
    assert!(Atlan::recover(world.parts.clone()).await.err().unwrap().to_string().contains("nothing to recover"));
    damage_page_with(&world, r#""text":"note 1 "#);
    let (atlan, report) = Atlan::recover(world.parts.clone()).await.unwrap();
    assert_eq!(memo_count(&atlan).await, MEMOS + 1);
    assert!(report.to_string().contains("and facts: ") && report.to_string().contains("The snapshot of"), "{report}");
    atlan.runs().delete_conversation("chat").await.unwrap();
    assert!(!is_on_disk(&world, "zebra"), "the damaged file goes with the first erasure");
}

#[tokio::test]
async fn a_database_that_starts_empty_is_offered_the_snapshot_and_never_writes_over_it() {
    let mut world = closed_world().await;
    fs::write(database(&world), "").unwrap();
    world.restart(|_| {}).await.unwrap();
    ok(&world, "memo_add", json!({ "text": "new" })).await;
    world.atlan.runs().delete_conversation("chat").await.unwrap();
    world.atlan.close().await;
    assert!(!world.parts.recovery_offer().await.unwrap().unwrap().damaged);
    let (atlan, _) = Atlan::recover(world.parts.clone()).await.unwrap();
    assert_eq!(memo_count(&atlan).await, MEMOS + 1);
    assert!(atlan.store().earlier_data().await.unwrap().is_none());
}

#[tokio::test]
async fn forgetting_and_deleting_reach_the_snapshot_and_leave_one_in_place() {
    let mut world = world().await;
    for fact in ["I live in Tromso", "I am allergic to walnuts"] {
        ok(&world, "memory_save", json!({ "fact": fact })).await;
    }
    for memo in ["aardvark", "kept"] {
        world.call_in("form", "memo_add", json!({ "text": memo })).await.unwrap();
    }
    world.atlan.runs().send("talk", "My zebra", Vec::new()).await.unwrap().drive().await.unwrap();
    world.atlan.store().keep_snapshot().await.unwrap();
    for (kind, word) in [(Kind::Fact, "Tromso"), (Kind::Memo, "aardvark")] {
        let id = world.atlan.library().items(kind, word, 1, Lang::En).await.unwrap().items.remove(0).id;
        world.atlan.library().delete_item(&id).await.unwrap();
        assert!(!is_on_disk(&world, word), "{word}");
    }
    world.atlan.runs().delete_conversation("talk").await.unwrap();
    assert!(!is_on_disk(&world, "zebra"));
    ok(&world, "memory_forget", json!({ "fact": "walnuts" })).await;
    world.atlan.close().await;
    fs::remove_file(database(&world)).unwrap();
    world.atlan = Atlan::recover(world.parts.clone()).await.unwrap().0;
    assert_eq!(memos(&world).await, ["kept"]);
    assert!(!is_on_disk(&world, "walnuts"));
}
