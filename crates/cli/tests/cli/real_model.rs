//! Whole tasks on SmolLM2 1.7B.

use atlan_testkit::services;
use serde_json::json;
use wiremock::{Mock, MockServer, ResponseTemplate, matchers::path};

use crate::{Outcome, SUM_TO_MEMO, User};

async fn user() -> (User, MockServer) {
    let (user, server) = (User::with_model("smollm2-1.7b"), services::serve(jiff::civil::date(2027, 1, 13)).await);
    services::settings(&server.uri()).iter().for_each(|(key, value)| user.set(key, value));
    (user, server)
}

fn run(user: &User, request: &str) -> Outcome {
    user.atlan(&["--json", "--approve", "all", "run", request]).succeeded()
}

fn reply(outcome: &Outcome) -> String {
    outcome.events("reply")[0]["text"].as_str().unwrap().into()
}

#[tokio::test]
#[ignore = "needs a model"]
async fn a_sum_is_saved_as_a_memo() {
    for instant in ["true", "false"] {
        let (user, _server) = user().await;
        user.set("routing.instant", instant);
        assert_eq!(run(&user, SUM_TO_MEMO).events("plan").len(), 1);
        assert!(matches!(&user.memos()[..], [memo] if memo.contains("1591")));
    }
}

#[tokio::test]
#[ignore = "needs a model"]
async fn the_umbrella_reminder_is_set_only_where_it_will_rain() {
    for (city, reminders) in [("Beijing", vec!["2027-01-14T08:00:00"]), ("Madrid", vec![])] {
        let (user, _server) = user().await;
        run(
            &user,
            &format!("Check tomorrow's weather in {city} and, if it will rain, remind me at 8 to take an umbrella"),
        );
        assert_eq!(user.listed("reminder_list", "reminders", "at"), reminders);
    }
}

#[tokio::test]
#[ignore = "needs a model"]
async fn a_home_told_in_one_conversation_serves_the_next() {
    let (user, _server) = user().await;
    user.set("routing.instant", "false");
    run(&user, "我住在朝阳区");
    assert_eq!(run(&user, "明天天气怎么样？").events("tool_result")[0]["data"]["place"], "朝阳区");
}

#[tokio::test]
#[ignore = "needs a model"]
async fn fridays_calendar_is_read() {
    let (user, _server) = user().await;
    user.set("routing.instant", "false");
    for (title, when) in [("Dentist", "Friday 3pm"), ("Choir", "Thursday 7pm")] {
        user.atlan(&["--approve", "all", "call", "calendar_add", &json!({ "title": title, "when": when }).to_string()])
            .succeeded();
    }
    let reply = reply(&run(&user, "What's on my calendar on Friday?"));
    assert!(reply.contains("Dentist") && !reply.contains("Choir"), "{reply}");
}

#[tokio::test]
#[ignore = "needs a model, and a display for the clipboard"]
async fn the_link_on_the_clipboard_is_summarised() {
    let (user, server) = user().await;
    user.set("web.allow_private_hosts", "127.0.0.1");
    let page = "<title>Otters return</title><article><p>Otters have returned to the river Lenn after forty years. Volunteers counted \
        eleven of them this spring. Cleaner water has brought back the fish that they eat.</p></article>";
    Mock::given(path("/otters"))
        .respond_with(ResponseTemplate::new(200).set_body_raw(page, "text/html"))
        .mount(&server)
        .await;
    user.atlan(&[
        "--approve",
        "all",
        "call",
        "clipboard_write",
        &json!({ "text": format!("{}/otters", server.uri()) }).to_string(),
    ])
    .succeeded();
    let outcome = run(&user, "Summarise the link on my clipboard");
    assert_eq!(
        outcome.events("tool_call").iter().map(|call| call["skill"].clone()).collect::<Vec<_>>(),
        ["clipboard_read", "read_page"]
    );
    assert!(reply(&outcome).to_lowercase().contains("otter"));
}

#[tokio::test]
#[ignore = "needs a model"]
async fn a_correction_moves_the_reminder() {
    let (user, _server) = user().await;
    for request in ["I need a reminder tomorrow at 9am about the boiler", "No, move it to 11:30"] {
        user.atlan(&["--approve", "all", "run", request, "--conversation", "c"]).succeeded();
    }
    assert_eq!(user.listed("reminder_list", "reminders", "at"), ["2027-01-14T11:30:00"]);
}
