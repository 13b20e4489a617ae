use crate::prelude::*;

async fn publish(world: &World, response: ResponseTemplate) -> String {
    world.services.reset().await;
    answer_with(world, "/secret/basic.ics", response).await;
    format!("{}/secret/basic.ics", world.services.uri().replace("http:", "webcal:"))
}

fn with_event(title: &str) -> ResponseTemplate {
    let event = format!("UID:1\nSUMMARY:{title}\nDTSTART:20270114T010000Z");
    ResponseTemplate::new(200).set_body_raw(calendar(&[&event, "UID:2\nSUMMARY:No start"]), "text/calendar")
}

async fn tomorrow(world: &World) -> ToolResult {
    ok(world, "calendar_query", json!({ "when": "tomorrow" })).await
}

#[tokio::test]
async fn a_subscribed_calendar_is_listed_refreshed_and_never_changed() {
    let mut world = world().await;
    let url = publish(&world, with_event("Review")).await;
    let row = world.atlan.extensions().subscribe(Some("Work"), &url).await.unwrap();
    assert_eq!((row.host.as_str(), row.left_out), ("127.0.0.1", 1));
    ok(&world, "calendar_add", json!({ "title": "Gym", "when": "tomorrow 7am" })).await;
    assert_eq!(column(&tomorrow(&world).await.data["events"], "title"), ["Gym", "Review"]);
    assert!(fails(&world, "calendar_remove", json!({ "title": "Review" })).await.contains("subscribed calendar"));

    publish(&world, with_event("Retro")).await;
    assert!(tomorrow(&world).await.text.contains("Review"), "the copy is still fresh");
    move_clock(&mut world, "2027-01-13T08:20:00[Asia/Shanghai]").await;
    assert_eq!(column(&tomorrow(&world).await.data["events"], "title"), ["Gym", "Retro"]);

    publish(&world, html("<html>Log in</html>")).await;
    move_clock(&mut world, "2027-01-13T09:00:00[Asia/Shanghai]").await;
    let text = tomorrow(&world).await.text;
    assert!(
        text.contains("Retro") && text.ends_with("Work could not be refreshed, and is as of 2027-01-13 08:20.)"),
        "{text}"
    );

    world.atlan.extensions().unsubscribe("Work").await.unwrap();
    assert_eq!(column(&tomorrow(&world).await.data["events"], "title"), ["Gym"]);
}

#[tokio::test]
async fn its_address_stays_out_of_messages_and_backups_and_erasing_removes_it() {
    let world = world().await;
    let url = publish(&world, ResponseTemplate::new(404)).await;
    let error = world.atlan.extensions().subscribe(None, &url).await.unwrap_err().to_string();
    assert!(error.contains("status 404") && !error.contains("secret"), "{error}");
    publish(&world, with_event("Review")).await;
    for _ in 0..2 {
        world.atlan.extensions().subscribe(None, &url).await.unwrap();
    }
    assert_eq!(world.atlan.extensions().subscriptions().await.unwrap().len(), 1);
    let backup = world.parts.data_dir.join("backup.jsonl");
    world.atlan.library().export(&backup).await.unwrap();
    assert!(!std::fs::read_to_string(backup).unwrap().contains("secret"));
    world.atlan.library().erase_everything().await.unwrap();
    assert_eq!(tomorrow(&world).await.data["events"], json!([]));
}
