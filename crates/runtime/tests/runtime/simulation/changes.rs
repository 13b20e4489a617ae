//! Each change in place, killed after each of its journal writes in turn. It has to happen once, and be undone whole.

use std::{
    panic::{AssertUnwindSafe, resume_unwind},
    sync::atomic::{AtomicIsize, Ordering},
};

use atlan_runtime::Update;
use futures_util::FutureExt;

use super::fate::Crash;
use crate::prelude::*;

async fn stocked(writes_left: Arc<AtomicIsize>) -> World {
    let listener = move |update| {
        if matches!(update, Update::Entry { .. }) && writes_left.fetch_sub(1, Ordering::Relaxed) == 1 {
            resume_unwind(Box::new(Crash));
        }
    };
    let world = World::open(|parts| parts.listener = Arc::new(listener)).await.unwrap();
    for (skill, args) in [
        ("alarm_set", json!({ "when": "every day at 9" })),
        ("timer_set", json!({ "duration": "10 minutes" })),
        ("todo_add", json!({ "items": ["tea", "jam", "rice"], "list": "shopping" })),
        ("calendar_add", json!({ "title": "Choir", "when": "every day at 7 pm" })),
        ("memo_add", json!({ "text": "Boiler" })),
    ] {
        ok(&world, skill, args).await;
    }
    world
}

async fn all(world: &World) -> Vec<String> {
    let mut seen = Vec::new();
    for skill in ["reminder_list", "todo_list", "calendar_query", "memo_search"] {
        seen.push(ok(world, skill, json!({})).await.text);
    }
    seen
}

/// Returns whether it was killed. The user approves, but does not ask again for what may have happened.
async fn finish(world: &mut World, skill: &str, args: &Value) -> bool {
    let Err(panic) = AssertUnwindSafe(world.call(skill, args.clone())).catch_unwind().await else { return false };
    assert!(panic.is::<Crash>());
    world.restart(|_| {}).await.unwrap();
    for run in world.atlan.store().unfinished().await.unwrap() {
        let run = if awaited(&run).is_some() {
            run
        } else {
            world.atlan.runs().resume(&run.id).await.unwrap().drive().await.unwrap()
        };
        let choice = if awaited(&run) == Some(Cause::UnknownOutcome) { Choice::Deny } else { Choice::Once };
        world.settle(run, choice).await.unwrap();
    }
    true
}

#[tokio::test]
async fn no_crash_repeats_or_halves_a_change() {
    let writes_left = Arc::new(AtomicIsize::new(0));
    let mut world = stocked(writes_left.clone()).await;
    let before = all(&world).await;
    for (skill, args) in [
        ("reminder_update", json!({ "text": "alarm", "new_when": "an hour later", "skip": "tomorrow" })),
        ("timer_control", json!({ "action": "add", "duration": "3 minutes" })),
        ("memo_update", json!({ "text": "boiler", "append": "£85" })),
        ("todo_done", json!({ "items": ["tea", "jam"] })),
        ("todo_update", json!({ "item": "tea", "new_list": "packing" })),
        ("todo_remove", json!({ "list": "shopping" })),
        (
            "calendar_update",
            json!({ "title": "choir", "when": "Friday", "new_when": "an hour later", "scope": "following" }),
        ),
        ("calendar_remove", json!({ "title": "choir", "when": "Friday", "scope": "following" })),
        ("calendar_free", json!({ "when": "Friday" })),
        ("recall", json!({ "query": "heating" })),
    ] {
        let is_undoable = ok(&world, skill, args.clone()).await.undoable;
        let once = all(&world).await;
        if is_undoable {
            ok(&world, "undo", json!({})).await;
        }
        for point in 1.. {
            writes_left.store(point, Ordering::Relaxed);
            let was_killed = finish(&mut world, skill, &args).await;
            writes_left.store(0, Ordering::Relaxed);
            let seen = all(&world).await;
            // A write to the calendar that was cut short is never repeated unasked.
            assert!(
                seen == once || (skill.starts_with("calendar") && seen == before),
                "{skill}, killed at {point}: {seen:?}"
            );
            if seen != before {
                writes_left.store(point, Ordering::Relaxed);
                finish(&mut world, "undo", &json!({})).await;
                writes_left.store(0, Ordering::Relaxed);
                assert_eq!(all(&world).await, before, "undoing {skill}, killed at {point}");
            }
            if !was_killed {
                assert!(point > 5);
                break;
            }
        }
    }
}
