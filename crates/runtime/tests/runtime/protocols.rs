//! What holds in each of the four protocols, and where real servers stray from them.

use tokio::{io::AsyncWriteExt, net::TcpListener};

use crate::{
    prelude::*,
    stand_ins::{Act, PROTOCOLS, answer, refusal, world_using},
};

const SUM: Act<'_> = Act::Call("calculate", r#"{"expression":"6*7"}"#);

async fn paths(server: &MockServer) -> Vec<String> {
    server.received_requests().await.unwrap().iter().map(|request| request.url.path().to_owned()).collect()
}

#[tokio::test]
async fn each_protocol_carries_a_call_its_reasoning_and_its_result() {
    for (provider, path, _) in PROTOCOLS {
        let server = chat::serve([answer(provider, SUM), answer(provider, Act::Say("42"))]).await;
        let run = world_using(provider, &server.uri()).await.ask("Six sevens, then say it").await.unwrap();
        assert_eq!((run.reply.as_deref(), statuses(&run)), (Some("42"), vec![CallStatus::Ok]), "{provider}");
        assert_eq!((run.rounds[0].decision.usage.prompt_tokens, paths(&server).await), (100, vec![path.to_owned(); 2]));
        let second = chat::bodies(&server).await[1].to_string();
        assert!(second.contains("sealed") && second.contains("= 42"), "{provider}: {second}");
    }
}

#[tokio::test]
async fn a_reply_that_was_cut_says_so_and_goes_back_whole() {
    for (provider, ..) in PROTOCOLS {
        let server =
            chat::serve([answer(provider, Act::Cut("Once upon a")), answer(provider, Act::Say("time."))]).await;
        let world = world_using(provider, &server.uri()).await;
        let reply = world.ask("Tell a story").await.unwrap().reply.unwrap();
        assert!(reply.starts_with("Once upon a\n\n(The reply was cut off") && reply.contains("go on"), "{reply}");
        assert_eq!(world.ask("go on").await.unwrap().reply.as_deref(), Some("time."));
        assert!(chat::bodies(&server).await[1].to_string().contains("Once upon a"));
    }
}

#[tokio::test]
async fn ollama_is_told_the_context_length_and_keeps_earlier_results() {
    let memo = Act::Call("memo_add", r#"{"text":"42"}"#);
    let server = chat::serve([SUM, memo, Act::Say("Saved")].map(|act| answer("ollama", act))).await;
    let world = world_using("ollama", &server.uri()).await;
    world.atlan.configuration().set_setting("remote.context_tokens", Some("32000")).await.unwrap();
    world.ask("Work out 6*7 and save it as a memo").await.unwrap();
    let bodies = chat::bodies(&server).await;
    assert_eq!((&bodies[1]["options"]["num_ctx"], &bodies[1]["truncate"]), (&json!(32000), &json!(false)));
    assert_eq!((&bodies[1]["messages"][3]["tool_name"], memos(&world).await), (&json!("calculate"), vec!["42".into()]));
}

#[tokio::test]
async fn a_refused_protocol_gives_way_to_the_other_and_is_remembered() {
    let needs_responses = refusal(400, "Function tools with reasoning_effort are not supported. Use /v1/responses.");
    for (provider, refused, then, expected) in [
        ("custom", needs_responses, "openai", ["/v1/chat/completions", "/v1/responses", "/v1/responses"]),
        (
            "openai",
            refusal(404, "No route"),
            "custom",
            ["/v1/responses", "/v1/chat/completions", "/v1/chat/completions"],
        ),
    ] {
        let server = chat::serve([refused, answer(then, SUM), answer(then, Act::Say("42"))]).await;
        // A path of its own, since another test may get this port later.
        let run = world_using(provider, &format!("{}/own", server.uri())).await.ask("Six sevens?").await.unwrap();
        assert_eq!(
            (run.reply.as_deref(), paths(&server).await),
            (Some("42"), expected.map(|path| format!("/own{path}")).into())
        );
    }
}

#[tokio::test]
async fn an_older_claude_gets_the_length_that_it_allows() {
    let too_long = refusal(400, "max_tokens: 32000 > 8192, which is the maximum allowed number of output tokens");
    let server = chat::serve([too_long, answer("anthropic", Act::Say("Hi"))]).await;
    world_using("anthropic", &server.uri()).await.ask("Hello").await.unwrap();
    let lengths: Vec<Value> = chat::bodies(&server).await.iter().map(|body| body["max_tokens"].clone()).collect();
    assert_eq!(lengths, [32000, 8192]);
}

#[tokio::test]
async fn text_comes_in_parts_and_without_its_thoughts() {
    let parts = json!([{ "type": "thinking", "thinking": [{ "type": "text", "text": "Mars?" }] }, { "type": "text", "text": "Jup" }]);
    for pieces in [
        [parts, json!([{ "type": "text", "text": "iter." }])],
        [json!("<thou"), json!("ght>Saturn? no.</thought>Jupiter.")],
    ] {
        let server = chat::serve([chat::deltas(&pieces.map(|content| json!({ "content": content })))]).await;
        assert_eq!(world_on(&server).await.ask("Largest?").await.unwrap().reply.as_deref(), Some("Jupiter."));
    }
}

#[tokio::test]
async fn a_call_that_is_sent_again_whole_is_one_call() {
    let piece = |index: u8, id: &str, name: &str, arguments: &str| json!({ "tool_calls": [{ "index": index, "id": id, "function": { "name": name, "arguments": arguments } }] });
    let (start, whole) = (piece(0, "a", "calculate", r#"{"expression":"#), r#"{"expression": "6*7"}"#);
    for rest in [
        vec![piece(0, "", "", r#""6*7"}"#), piece(0, "a", "calculate", whole)],
        vec![piece(0, "", "", r#""6*7"}"#), piece(1, "a", "calculate", whole)],
        vec![piece(0, "", "", r#""6*7"}"#), piece(0, "", "", whole)],
        vec![piece(0, "", "", r#""6*7"}"#), piece(0, "a", "calculate", "")],
        vec![piece(0, "", "", r#""6*7"}"#), piece(0, "a", "calculate", "{}")],
        vec![piece(0, "a", "calculate", whole)],
    ] {
        let server = chat::serve([chat::deltas(&[vec![start.clone()], rest.clone()].concat())]).await;
        assert_eq!(statuses(&world_on(&server).await.ask("Six sevens?").await.unwrap()), [CallStatus::Ok], "{rest:?}");
    }
}

#[tokio::test]
async fn the_pieces_of_a_signed_thought_go_back_joined() {
    let detail = |fields: Value| json!({ "reasoning_details": [fields] });
    let text = |text: &str| detail(json!({ "type": "reasoning.text", "index": 0, "text": text }));
    let signed = |by: &str| detail(json!({ "type": "reasoning.text", "index": 0, "signature": by }));
    let call = json!({ "tool_calls": [{ "index": 0, "id": "a", "function": { "name": "device_status" } }] });
    let server =
        chat::serve([chat::deltas(&[text("Let "), text("me see."), signed("s1"), text("Yes."), signed("s2"), call])])
            .await;
    world_using("openrouter", &server.uri()).await.ask("How is it?").await.unwrap();
    let whole = |text: &str, by: &str| json!({ "type": "reasoning.text", "index": 0, "text": text, "signature": by });
    assert_eq!(
        chat::bodies(&server).await[1]["messages"][2]["reasoning_details"],
        json!([whole("Let me see.", "s1"), whole("Yes.", "s2")])
    );
}

#[tokio::test]
async fn each_providers_own_codes_say_whether_to_try_again() {
    for (provider, status, error, tries, words) in [
        ("qwen", 429, json!({ "code": "insufficient_quota" }), 2, "is busy"),
        ("qwen", 400, json!({ "code": "Arrearage" }), 1, "no credit"),
        ("qwen", 403, json!({ "code": "AllocationQuota.FreeTierOnly" }), 1, "no credit"),
        ("kimi", 429, json!({ "type": "exceeded_current_quota_error" }), 1, "no credit"),
        ("openai", 429, json!({ "type": "insufficient_quota" }), 1, "no credit"),
        (
            "qwen",
            401,
            json!({}),
            1,
            "region where it was made; check the key, or set remote.base_url to https://dashscope-intl",
        ),
        ("kimi", 401, json!({}), 1, "https://api.moonshot.cn/v1"),
    ] {
        let server = chat::serve(vec![ResponseTemplate::new(status).set_body_json(json!({ "error": error })); 2]).await;
        world_using(provider, &server.uri()).await.ask("Hello").await.unwrap();
        assert_eq!(chat::bodies(&server).await.len(), tries, "{provider} {error}");
        let server = chat::serve(vec![ResponseTemplate::new(status).set_body_json(json!({ "error": error })); 2]).await;
        let connection = atlan_runtime::Connection {
            provider: provider.into(),
            base_url: server.uri(),
            key: String::new(),
            model: "m".into(),
        };
        let said = world().await.atlan.model_setup().connect(&connection).await.unwrap_err().to_string();
        assert!(said.contains(words), "{provider}: {said}");
    }
    let presets = atlan_runtime::Preset::all();
    assert!(
        ["dashscope-intl", "moonshot.cn"]
            .iter()
            .all(|host| presets.iter().any(|preset| preset.base_url.contains(host)))
    );
}

/// Sends only comments until it is told to answer.
async fn thinking_server() -> (String, Arc<tokio::sync::Notify>, tokio::sync::mpsc::UnboundedReceiver<()>) {
    let (listener, ready) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(tokio::sync::Notify::new()));
    let (url, told, (sent, comments)) =
        (format!("http://{}", listener.local_addr().unwrap()), ready.clone(), tokio::sync::mpsc::unbounded_channel());
    tokio::spawn(async move {
        let (mut socket, _) = listener.accept().await.unwrap();
        socket.readable().await.unwrap();
        socket.write_all(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n").await.unwrap();
        while tokio::time::timeout(Duration::from_millis(100), told.notified()).await.is_err() {
            socket.write_all(b": keep-alive\n\n").await.ok();
            sent.send(()).ok();
        }
        let chunk = json!({ "choices": [{ "delta": { "content": "At last." } }] });
        socket.write_all(format!("data: {chunk}\n\ndata: [DONE]\n\n").as_bytes()).await.unwrap();
        tokio::io::copy(&mut socket, &mut tokio::io::sink()).await
    });
    (url, ready, comments)
}

#[tokio::test]
async fn comments_count_as_life_for_longer_than_the_wait_for_an_event() {
    let (url, ready, mut comments) = thinking_server().await;
    let world = world_using("custom", &url).await;
    world.atlan.configuration().set_setting("remote.idle_timeout", Some("3")).await.unwrap();
    let task = tokio::spawn(world.send("Think hard").await.unwrap().drive());
    for _ in 0..45 {
        comments.recv().await;
    }
    ready.notify_one();
    assert_eq!(task.await.unwrap().unwrap().reply.as_deref(), Some("At last."));
}

#[tokio::test]
async fn the_user_can_stop_waiting_and_go_on_on_the_device() {
    let (url, _ready, mut comments) = thinking_server().await;
    let world = world_using("custom", &url).await;
    world.model.script([Line::say("From the device.")]);
    let driver = world.send("Think hard").await.unwrap();
    let (id, task) = (driver.run().to_owned(), tokio::spawn(driver.drive()));
    comments.recv().await;
    world.atlan.runs().go_on_locally("another run");
    world.atlan.runs().go_on_locally(&id);
    let run = task.await.unwrap().unwrap();
    assert_eq!((run.reply.as_deref(), run.fell_back), (Some("From the device."), true));
}

#[tokio::test]
async fn an_answer_that_never_ends_is_given_up() {
    let (url, _ready, _comments) = thinking_server().await;
    let world = world_using("custom", &url).await;
    world.atlan.configuration().set_setting("remote.answer_timeout", Some("1")).await.unwrap();
    assert!(world.ask("Think hard").await.unwrap().fell_back);
}
