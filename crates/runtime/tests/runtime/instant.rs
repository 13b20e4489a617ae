//! The instant tier, with no model installed.

use crate::prelude::*;

async fn bare_world() -> World {
    let open = World::open(|parts| {
        parts.overrides.remove("routing.instant");
        (parts.local, parts.shelf.0) = (None, parts.data_dir.join("empty"));
    });
    open.await.unwrap()
}

#[tokio::test]
async fn the_empty_screens_suggestions_and_their_like_need_no_model() {
    let world = bare_world().await;
    let requests = [
        ("What is 18% of 240?", "43.2"),
        ("Convert 5 miles to km", "8.04"),
        ("What time is it in Tokyo?", "09:00"),
        ("How is my battery?", "64%"),
        ("计算 37 乘 43", "1591"),
        ("5 英里是几公里？", "8.04"),
        ("东京现在几点？", "09:00"),
        ("还剩多少电？", "64%"),
        ("Put flour and yeast on my shopping list", "flour, yeast"),
    ];
    for (request, part) in requests {
        assert_eq!(world.atlan.plan("new", request).await.unwrap().tier, Tier::Instant, "{request}");
        let reply = world.ask(request).await.unwrap().reply.unwrap();
        assert!(reply.contains(part), "{request}: {reply}");
    }
}

#[tokio::test]
async fn it_passes_the_same_gate() {
    let world = bare_world().await;
    assert_eq!(awaited(&world.ask("Set a timer for 12 minutes").await.unwrap()), Some(Cause::Ask));
    world.atlan.set_setting("skills.timer_set", Some("never")).await.unwrap();
    let run = world.ask("Set a timer for 12 minutes").await.unwrap();
    assert!(run.calls().next().is_none() && run.reply.unwrap().contains("\"never\""));
}

#[tokio::test]
async fn it_stands_aside_when_unsure() {
    let world = bare_world().await;
    let requests = [
        "Don't set a timer for 12 minutes",
        "别定七点的闹钟",
        "If it rains set an alarm for 6am",
        "Who invented the timer?",
        "Play some jazz",
        "Cancel my 7am alarm",
        "Set a timer for 5 minutes and text Ann",
    ];
    for request in requests {
        assert_ne!(
            world.atlan.plan("new", request).await.ok().map(|thought| thought.tier),
            Some(Tier::Instant),
            "{request}"
        );
    }
}

#[tokio::test]
async fn a_follow_up_repeats_the_call_with_one_thing_changed() {
    let world = bare_world().await;
    for (first, next, args) in [
        ("Weather in Paris today", "and tomorrow?", json!({ "city": "Paris", "when": "tomorrow" })),
        ("北京明天天气怎么样", "上海呢？", json!({ "city": "上海", "when": "明天" })),
    ] {
        world.ask(first).await.unwrap();
        assert_eq!(world.ask(next).await.unwrap().calls().next().unwrap().args, Some(args));
    }
}
