//! A key and a consent serve only the server that they were given for.

use std::{collections::BTreeMap, sync::Mutex};

use atlan_core::device::keys::Keys;
use atlan_runtime::Connection;

use crate::prelude::*;

#[derive(Default)]
pub struct KeyStore(Mutex<BTreeMap<String, String>>);

impl Keys for KeyStore {
    fn get(&self, name: &str) -> Option<String> {
        self.0.lock().unwrap().get(name).cloned()
    }

    fn put(&self, name: &str, key: Option<&str>) -> Result<(), String> {
        let mut keys = self.0.lock().unwrap();
        keys.remove(name);
        keys.extend(key.map(|key| (name.into(), key.into())));
        Ok(())
    }
}

async fn with_key_store() -> (World, Arc<KeyStore>) {
    let keys = Arc::<KeyStore>::default();
    let world = World::open(|parts| {
        parts.keys = keys.clone();
        parts.overrides.retain(|key, _| !key.starts_with("search.") && !key.starts_with("logs."));
    });
    let world = world.await.unwrap();
    world.atlan.configuration().set_setting("routing.mode", Some("remote-first")).await.unwrap();
    ok(&world, "memory_save", json!({ "fact": "I live in Leeds" })).await;
    (world, keys)
}

async fn connect(world: &World, server: &MockServer, key: &str) {
    let connection =
        Connection { provider: "custom".into(), base_url: server.uri(), key: key.into(), model: "m".into() };
    world.atlan.model_setup().connect(&connection).await.unwrap();
}

/// The key that a new task brings the server, and whether it brings a remembered fact.
async fn received(world: &World, server: &MockServer) -> (Option<String>, bool) {
    let before = server.received_requests().await.unwrap().len();
    world.atlan.runs().send(&atlan_runtime::Atlan::new_id(), "Hello", Vec::new()).await.unwrap().drive().await.unwrap();
    let request = server.received_requests().await.unwrap().remove(before);
    let key = request.headers.get("authorization").map(|key| key.to_str().unwrap().replace("Bearer ", ""));
    (key, String::from_utf8_lossy(&request.body).contains("Leeds"))
}

#[tokio::test]
async fn another_port_of_a_host_gets_neither_key_nor_consent() {
    let ((world, _), first, second) = (with_key_store().await, chat::serve([]).await, chat::serve([]).await);
    connect(&world, &first, "first").await;
    world.atlan.configuration().set_setting("consent.127.0.0.1", Some("all")).await.unwrap();
    assert_eq!(received(&world, &first).await, (Some("first".into()), true));
    connect(&world, &second, "").await;
    assert_eq!(received(&world, &second).await, (None, false));
    assert!(
        second.received_requests().await.unwrap().iter().all(|request| !request.headers.contains_key("authorization"))
    );

    world.atlan.configuration().set_key("127.0.0.1", Some("second")).await.unwrap();
    world.atlan.configuration().set_setting("consent.127.0.0.1", Some("memory")).await.unwrap();
    assert_eq!(received(&world, &second).await, (Some("second".into()), true));
    world.atlan.configuration().set_setting("remote.base_url", Some(&first.uri())).await.unwrap();
    assert_eq!(received(&world, &first).await, (Some("first".into()), true));
}

#[tokio::test]
async fn what_an_earlier_release_stored_under_the_host_stays_with_its_server() {
    let ((mut world, keys), first, second) = (with_key_store().await, chat::serve([]).await, chat::serve([]).await);
    for (key, value) in [("remote.base_url", first.uri().as_str()), ("remote.model", "m"), ("consent.127.0.0.1", "all")]
    {
        world.atlan.store().set_setting(key, Some(value)).await.unwrap();
    }
    keys.put("127.0.0.1", Some("old")).unwrap();
    world.restart(|_| {}).await.unwrap();
    assert_eq!(received(&world, &first).await, (Some("old".into()), true));
    world.atlan.configuration().set_setting("remote.base_url", Some(&second.uri())).await.unwrap();
    assert_eq!(received(&world, &second).await, (None, false));
}

#[tokio::test]
async fn disconnecting_deletes_the_key_and_the_consent() {
    let ((world, keys), server) = (with_key_store().await, chat::serve([]).await);
    connect(&world, &server, "secret").await;
    world.atlan.configuration().set_setting("consent.127.0.0.1", Some("all")).await.unwrap();
    world.atlan.model_setup().disconnect().await.unwrap();
    assert_eq!((world.atlan.model_setup().remote_host().await.unwrap(), keys.0.lock().unwrap().len()), (None, 0));
    connect(&world, &server, "").await;
    assert_eq!(received(&world, &server).await, (None, false));
}

#[tokio::test]
async fn a_service_that_moves_to_another_server_loses_its_key() {
    let (world, keys) = with_key_store().await;
    for (name, setting, [first, same, other]) in [
        ("logs", "logs.base_url", ["http://127.0.0.1:1", "http://127.0.0.1:1/es", "http://127.0.0.1:2"]),
        ("search", "search.service", ["brave", "wikipedia", "tavily"]),
    ] {
        world.atlan.configuration().set_key(name, Some("secret")).await.unwrap();
        for (value, is_kept) in [(first, true), (same, true), (other, false)] {
            world.atlan.configuration().set_setting(setting, Some(value)).await.unwrap();
            assert_eq!(keys.get(name).is_some(), is_kept, "{value}");
        }
    }
}

#[tokio::test]
async fn a_restored_consent_does_not_pass_to_another_port() {
    let (first, second, source) = (chat::serve([]).await, chat::serve([]).await, with_key_store().await.0);
    let backup = source.parts.data_dir.join("backup.jsonl");
    // As an earlier release left it after disconnecting.
    source.atlan.store().set_setting("consent.127.0.0.1", Some("all")).await.unwrap();
    source.atlan.library().export(&backup).await.unwrap();
    for connects_first in [true, false] {
        let world = World::open(|parts| parts.keys = Arc::<KeyStore>::default()).await.unwrap();
        if connects_first {
            connect(&world, &first, "").await;
        }
        world.atlan.library().import(&backup).await.unwrap();
        let server = if connects_first { &first } else { &second };
        connect(&world, server, "").await;
        assert_eq!(received(&world, server).await, (None, false));
    }
}
