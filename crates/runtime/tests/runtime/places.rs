//! Reminders on arriving at a place.

use atlan_core::device::Signal;

use crate::{
    phone::{on_phone, set, signal},
    prelude::*,
};

fn stamps() -> Value {
    json!({ "text": "buy stamps", "place": "post office" })
}

#[tokio::test]
async fn the_desktop_says_that_it_cannot() {
    let world = world().await;
    assert!(fails(&world, "reminder_set", stamps()).await.contains("unsupported"));
    assert_eq!(ok(&world, "reminder_list", json!({})).await.data["measure"], 0);
}

#[tokio::test]
async fn a_phone_watches_the_place_until_the_user_has_arrived() {
    for platform in ["android", "iOS"] {
        let (mut world, native) = on_phone(platform, &[]).await;
        let watched = || native.state().calls_of("watchPlaces").pop().unwrap()["places"].take();
        let after = changed_and_undone(&mut world, ("reminder_set", stamps()), ("reminder_list", json!({}))).await;
        assert_eq!((&after["reminders"][0]["place"], watched()), (&json!("Post Office, 12 High Street"), json!([])));

        ok(&world, "reminder_set", stamps()).await;
        ok(&world, "reminder_update", json!({ "text": "stamps", "new_text": "post the parcel" })).await;
        assert_eq!((&watched()[0]["title"], &watched()[0]["latitude"]), (&json!("post the parcel"), &json!(31.23)));
        let arrived = json!({ "arrived": [watched()[0]["id"]] });
        native.state().answers.insert("watchPlaces".into(), Ok(arrived));
        signal(&world, Signal::Foreground).await;
        assert_eq!(ok(&world, "reminder_list", json!({})).await.data["measure"], 0);
    }
}

#[tokio::test]
async fn what_stands_in_the_way_is_named() {
    let (world, native) = on_phone("android", &[]).await;
    native.state().answers.insert("alertLimit".into(), Ok(json!({ "limit": "unlocated" })));
    assert!(ok(&world, "reminder_set", stamps()).await.text.contains("precise location"));
    let daily = json!({ "text": "buy stamps", "place": "post office", "repeat": "daily" });
    assert!(fails(&world, "reminder_set", daily).await.contains("only once"));
    native.state().answers.insert("findPlaces".into(), Ok(json!({ "places": [] })));
    assert!(fails(&world, "reminder_set", stamps()).await.contains("give its address"));
    set(&native, "location", "blocked");
    assert_eq!(world.call("reminder_set", stamps()).await.unwrap().data["cause"], "system_blocked");
    world.atlan.configuration().set_setting("skills.location", Some("never")).await.unwrap();
    assert!(fails(&world, "reminder_set", stamps()).await.contains("may not use your location"));
}

#[tokio::test]
async fn home_is_the_remembered_address_and_never_a_towns_middle() {
    let (world, native) = on_phone("iOS", &[]).await;
    let at_home = json!({ "text": "feed the cat", "place": "home" });
    ok(&world, "memory_save", json!({ "fact": "I live in Oslo" })).await;
    assert!(fails(&world, "reminder_set", at_home.clone()).await.contains("my home address is"));
    ok(&world, "memory_save", json!({ "fact": "My home address is 4 Storgata" })).await;
    ok(&world, "reminder_set", at_home).await;
    ok(&world, "memory_save", json!({ "fact": "我的公司地址是文三路90号" })).await;
    ok(&world, "reminder_set", json!({ "text": "交报销单", "place": "公司" })).await;
    assert_eq!(column(&native.state().calls_of("findPlaces").into(), "query"), ["4 Storgata", "文三路90号"]);
}
