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
        assert_eq!(world.atlan.runs().plan("new", request).await.unwrap().tier, Tier::Instant, "{request}");
        let reply = world.ask(request).await.unwrap().reply.unwrap();
        assert!(reply.contains(part), "{request}: {reply}");
    }
}

#[tokio::test]
async fn it_passes_the_same_gate() {
    let world = bare_world().await;
    assert_eq!(awaited(&world.ask("Set a timer for 12 minutes").await.unwrap()), Some(Cause::Ask));
    world.atlan.configuration().set_setting("skills.timer_set", Some("never")).await.unwrap();
    let run = world.ask("Set a timer for 12 minutes").await.unwrap();
    assert!(run.calls().next().is_none() && run.reply.unwrap().contains("\"never\""));
}

#[tokio::test]
async fn it_stands_aside_for_what_needs_a_model() {
    let world = bare_world().await;
    for request in ["Who invented the timer, and why?", "Write a short poem about autumn", "给我讲个笑话"] {
        let error = world.ask(request).await.unwrap();
        assert!(
            error.calls().all(|call| !world
                .atlan
                .registry()
                .get(call.skill())
                .unwrap()
                .spec
                .effect
                .changes_something())
        );
    }
    assert!(world.ask("Tell me a joke").await.unwrap().error.unwrap().contains("not installed"));
}
