use std::sync::Arc;

use atlan_core::journal::{event::Choice, run::Phase};
use atlan_testkit::{FakePhone, Line, World};
use serde_json::json;

async fn world() -> (World, Arc<FakePhone>) {
    let phone = Arc::<FakePhone>::default();
    (World::open(|parts| atlan_example_skills::add_to(parts, phone.clone())).await.unwrap(), phone)
}

#[tokio::test]
async fn words_are_counted() {
    let (world, _) = world().await;
    assert_eq!(world.call("word_count", json!({ "text": "one, two, three" })).await.unwrap().data["value"], 3);
}

#[tokio::test]
async fn nothing_is_said_before_the_user_allows_it() {
    let (world, phone) = world().await;
    world.model.script([Line::call("say_aloud", json!({ "text": "Dinner is ready" }))]);
    let run = world.ask("Call everyone to dinner").await.unwrap();
    assert_eq!((run.phase(), phone.state().calls.len()), (Phase::AwaitingApproval, 0));

    world.settle(run, Choice::Once).await.unwrap();
    assert_eq!(phone.state().calls_of("speak"), [json!({ "text": "Dinner is ready", "language": "en" })]);
    assert_eq!(world.atlan.store().audit(1).await.unwrap()[0].skill, "say_aloud");
}
