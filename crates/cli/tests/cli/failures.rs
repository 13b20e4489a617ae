//! Each failure is one sentence with the way out, and the request is kept.

use atlan_testkit::chat;
use wiremock::ResponseTemplate;

use crate::{Outcome, User};

#[track_caller]
fn assert_one_sentence(outcome: &Outcome, cause: &str) {
    let sentence = outcome.err.trim_end();
    assert_eq!(outcome.code, Some(1), "{sentence}");
    assert!(
        sentence.contains(cause) && sentence.contains("; ") && sentence.ends_with('.') && !sentence.contains('\n'),
        "{sentence}"
    );
}

#[test]
fn an_empty_request() {
    assert_one_sentence(&User::new().atlan(&["run", "  "]), "is empty");
}

#[tokio::test]
async fn a_missing_or_corrupt_model_an_unreachable_server_and_a_wrong_key() {
    let refusing = chat::serve([ResponseTemplate::new(401)]).await;
    let closed = format!("http://{}", std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let user = User::new();
    let (corrupt, missing, refusing_url) =
        (user.file("bad.gguf", "GGUF and then nothing"), user.file("gone", "") + ".gguf", refusing.uri());
    let cases = [
        (vec![], "is not installed"),
        (vec!["--model", &missing], "There is no model at"),
        (vec!["--model", &corrupt], "is damaged"),
        (vec!["--model", "m", "--base-url", &closed], "cannot be reached"),
        (vec!["--model", "m", "--base-url", &refusing_url], "refused the key"),
    ];
    for (options, cause) in cases {
        assert_one_sentence(&user.atlan(&[&["run", "Tell me a joke"], &options[..]].concat()), cause);
        let working = chat::serve([]).await;
        user.atlan(&["resume", "--model", "m", "--base-url", &working.uri()]).succeeded();
        assert_eq!(chat::bodies(&working).await[0]["messages"][1]["content"], "Tell me a joke");
    }
}

#[tokio::test]
async fn a_refused_default_model_offers_the_fallback_and_a_mirror_outranks_the_hub() {
    let hub = wiremock::MockServer::start().await;
    let user = User::new();
    assert_one_sentence(
        &Outcome::of(user.command(&["model", "pull", "qwen3-1.7b"]).env("HF_ENDPOINT", hub.uri())),
        "pull smollm2-1.7b",
    );
    assert_eq!(std::fs::read_dir(user.folder.path().join("models")).unwrap().count(), 0, "nothing is left behind");

    let mirror = wiremock::MockServer::start().await;
    user.set("models.mirror", &format!("{}/", mirror.uri()));
    Outcome::of(user.command(&["model", "pull", "qwen3-1.7b"]).env("HF_ENDPOINT", hub.uri()));
    let asked = mirror.received_requests().await.unwrap();
    assert!(asked[0].url.path().starts_with("/bartowski/") && hub.received_requests().await.unwrap().len() == 1);
}

#[test]
fn a_damaged_or_emptied_database_names_its_way_back() {
    let user = User::new();
    let (database, backup) = (user.folder.path().join("atlan.db"), user.file("backup.jsonl", ""));
    user.atlan(&["call", "memo_add", r#"{"text": "kept"}"#]).succeeded();
    std::fs::write(&database, "no database ".repeat(999)).unwrap();
    assert_one_sentence(&user.atlan(&["doctor"]), "atlan recover");
    assert!(user.atlan(&["export", &backup]).succeeded().err.contains("settings: an unknown number"));
    assert!(user.atlan(&["recover"]).succeeded().out.contains("The snapshot of"));
    assert_eq!(user.memos(), ["kept"]);

    std::fs::remove_file(&database).unwrap();
    assert!(user.atlan(&["skills"]).succeeded().err.contains("atlan recover"));
    user.atlan(&["recover", "--discard"]).succeeded();
    assert_eq!(user.atlan(&["skills"]).succeeded().err, "");
    assert_one_sentence(&user.atlan(&["recover"]), "nothing to recover");
}
