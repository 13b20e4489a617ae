//! Stored data from every release, and a database that is locked, damaged or cannot be migrated.

use std::{fs, path::Path};

use atlan_runtime::{Atlan, Parts};
use sqlx::{Connection, SqliteConnection, sqlite::SqliteConnectOptions};

use crate::prelude::*;

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

fn with_fixture(world: &World, name: &str) -> Parts {
    let data_dir = world.parts.data_dir.join(name);
    copy(&in_repository("tests/fixtures").join(name), &data_dir);
    Parts { data_dir, ..world.parts.clone() }
}

async fn other_program(parts: &Parts, sql: &'static str) -> SqliteConnection {
    let options = SqliteConnectOptions::new().filename(parts.data_dir.join("atlan.db"));
    let mut connection = SqliteConnection::connect_with(&options).await.unwrap();
    sqlx::raw_sql(sql).execute(&mut connection).await.unwrap();
    connection
}

async fn assert_whole(world: &World) {
    assert_eq!(
        column(&ok(world, "memo_search", json!({ "query": "花生" })).await.data["memos"], "text"),
        ["我对花生过敏"]
    );
    assert_eq!(column(&ok(world, "reminder_list", json!({})).await.data["reminders"], "repeat"), ["every week on Mon"]);
    assert_eq!(ok(world, "todo_list", json!({ "list": "shopping" })).await.data["measure"], 2);
    assert!(ok(world, "memory_search", json!({ "query": "live" })).await.text.contains("Oslo"));
    assert_eq!(world.atlan.configuration().setting("run.max_rounds").await.unwrap(), "4");
    assert!(
        world.atlan.runs().as_markdown("errands").await.unwrap().contains("Added to the shopping list: milk, eggs.")
    );
    assert_eq!(world.atlan.store().audit(99).await.unwrap().last().unwrap().skill, "memo_add");
    let read =
        world.atlan.runs().call("errands", "read_file", r#"{"attachment": "lease.txt"}"#, Vec::new()).await.unwrap();
    assert_eq!(read.drive().await.unwrap().results().next().unwrap().text, "Rent is due on the 3rd.");
}

#[tokio::test]
async fn every_released_database_opens_whole() {
    for name in ["database-1", "database-2", "database-3"] {
        let mut world = world().await;
        world.parts = with_fixture(&world, name);
        world.restart(|_| {}).await.unwrap();
        assert_whole(&world).await;
        let interrupted = world.atlan.runs().overview().await.unwrap().unfinished.remove(0);
        assert_eq!(
            world.atlan.runs().resume(&interrupted.run).await.unwrap().drive().await.unwrap().phase(),
            Phase::Completed
        );
        assert_eq!(world.atlan.registry().get("pack_trip_notes").is_some(), name != "database-1");
    }
}

#[tokio::test]
async fn twin_lists_become_one_and_can_still_be_undone() {
    let mut world = world().await;
    world.parts = with_fixture(&world, "database-2-twin-lists");
    world.parts.overrides.insert("history.undo_days".into(), "36500".into());
    world.restart(|_| {}).await.unwrap();
    let shopping = async || column(&ok(&world, "todo_list", json!({ "list": "购物" })).await.data["items"], "text");
    assert_eq!(shopping().await, ["milk", "eggs", "豆腐", "酱油"]);
    assert_eq!(ok(&world, "todo_list", json!({ "list": "packing" })).await.data["measure"], 2);
    assert_eq!(ok(&world, "todo_list", json!({ "list": "装修" })).await.data["measure"], 1);
    assert!(ok(&world, "recall", json!({ "query": "peanut allergy" })).await.text.contains("我对花生过敏"));
    for _ in 0..2 {
        world.atlan.runs().undo(None).await.unwrap();
    }
    assert_whole(&world).await;
}

#[tokio::test]
async fn twin_lists_in_a_backup_become_one() {
    let world = world().await;
    world.atlan.library().import(&in_repository("tests/fixtures/backup-1-twin-lists.jsonl")).await.unwrap();
    assert_eq!(ok(&world, "todo_list", json!({ "list": "shopping" })).await.data["measure"], 4);
}

#[tokio::test]
async fn every_released_backup_imports_whole() {
    let world = world().await;
    world.atlan.library().import(&in_repository("tests/fixtures/backup-1.jsonl")).await.unwrap();
    assert_whole(&world).await;
    ok(&world, "pack_trip_notes", json!({})).await;
    assert_eq!(ok(&world, "routine_list", json!({})).await.data["measure"], 1);
}

#[tokio::test]
async fn a_failed_migration_and_a_newer_database_are_left_as_they_are() {
    let newer = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (99, '', 1, x'00', 0)";
    for (obstacle, cause) in [("CREATE INDEX events_said ON events (at)", "it is unchanged"), (newer, "newer Atlan")] {
        let world = world().await;
        let parts = with_fixture(&world, "database-1");
        let mut other = other_program(&parts, obstacle).await;
        let error = Atlan::open(parts).await.err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
        let counts = "SELECT (SELECT count(*) FROM sqlite_master WHERE name = 'extensions'), count(*) FROM items";
        assert_eq!(sqlx::query_as::<_, (i64, i64)>(counts).fetch_one(&mut other).await.unwrap(), (0, 5));
    }
}

#[tokio::test]
async fn a_damaged_database_is_named_and_left_as_it_is() {
    let world = world().await;
    let parts = with_fixture(&world, "database-2");
    let file = parts.data_dir.join("atlan.db");
    let whole = fs::read(&file).unwrap();
    for damaged in [
        b"These are my notes, and no database at all. ".repeat(99),
        whole[..9000].into(),
        [&whole[..4096], &vec![7; whole.len() - 4096]].concat(),
    ] {
        fs::write(&file, &damaged).unwrap();
        let error = Atlan::open(parts.clone()).await.err().unwrap().to_string();
        assert!(error.contains("damaged"), "{error}");
        assert!(fs::read(&file).unwrap() == damaged);
    }
}

#[tokio::test]
async fn a_locked_database_is_named_and_nothing_acts_unrecorded() {
    let world = world().await;
    let waiting = run(&world, "Tell me", [Line::call("notify", json!({ "title": "Tea" }))]).await;
    let other = other_program(&world.parts, "BEGIN IMMEDIATE").await;
    assert!(
        world
            .settle(waiting.clone(), Choice::Once)
            .await
            .unwrap_err()
            .to_string()
            .contains("locked by another program")
    );
    assert!(world.device.state().notified.is_empty());
    other.close().await.unwrap();
    assert_eq!(statuses(&world.settle(waiting, Choice::Once).await.unwrap()), [CallStatus::Ok]);
}

#[tokio::test]
async fn two_programs_on_one_folder_carry_out_an_approval_once() {
    let world = world().await;
    let second = Atlan::open(world.parts.clone()).await.unwrap();
    let waiting = run(&world, "Tell me", [Line::call("notify", json!({ "title": "Tea" }))]).await;
    let approve = async |atlan: &Atlan| {
        atlan.runs().approve(&waiting.id, waiting.open_call().unwrap().id(), Choice::Once).await?.drive().await
    };
    let outcomes = tokio::join!(approve(&world.atlan), approve(&second));
    assert_ne!(outcomes.0.is_ok(), outcomes.1.is_ok());
    assert_eq!(world.device.state().notified.len(), 1);
}
