use tokio::{io::AsyncWriteExt, net::TcpListener};

use crate::{prelude::*, stand_ins::refusal};

fn fragment(index: Option<u8>, id: &str, name: &str, arguments: &str) -> Value {
    let mut call = json!({ "id": id, "function": { "name": name, "arguments": arguments } });
    index.inspect(|index| call["index"] = json!(index));
    json!({ "tool_calls": [call] })
}

async fn world_using(provider: &str, server: &MockServer) -> World {
    crate::stand_ins::world_using(provider, &server.uri()).await
}

#[tokio::test]
async fn two_streamed_calls_stay_apart_with_no_index_or_the_same_one() {
    for index in [None, Some(0)] {
        let pieces = [
            fragment(index, "a", "memo_add", r#"{"text":"#),
            fragment(index, "", "", r#""one"}"#),
            fragment(index, "b", "memo_add", r#"{"text":"two"}"#),
        ];
        let server = chat::serve([chat::deltas(&pieces)]).await;
        let world = world_on(&server).await;
        let run = world.ask("Note both").await.unwrap();
        assert_eq!(run.rounds.iter().map(|round| round.decision.usage.prompt_tokens).sum::<u64>(), 200);
        assert_eq!(memos(&world).await, ["two", "one"]);
        let messages = chat::bodies(&server).await[1]["messages"].take();
        assert_eq!((&messages[3]["tool_call_id"], &messages[4]["tool_call_id"]), (&json!("a"), &json!("b")));
    }
}

#[tokio::test]
async fn unparseable_arguments_are_an_error_and_never_an_empty_call() {
    let server = chat::serve([chat::deltas(&[fragment(None, "a", "memo_search", r#"{"query": "hal"#)])]).await;
    let world = world_on(&server).await;
    assert_eq!(statuses(&world.ask("Find it").await.unwrap()), [CallStatus::Error]);
    assert!(world.atlan.store().audit(9).await.unwrap().is_empty());
}

#[tokio::test]
async fn reasoning_goes_back_to_its_provider_after_a_restart() {
    let pieces = [
        json!({ "reasoning_content": "Let me " }),
        json!({ "reasoning_content": "think." }),
        fragment(Some(0), "a", "notify", r#"{"title":"Hi"}"#),
    ];
    let server = chat::serve([chat::deltas(&pieces)]).await;
    let mut world = world_on(&server).await;
    let waiting = world.ask("Tell me").await.unwrap();
    world.restart(|_| {}).await.unwrap();
    world.settle(waiting, Choice::Once).await.unwrap();
    assert_eq!(chat::bodies(&server).await[1]["messages"][2]["reasoning_content"], "Let me think.");
}

/// Answers its first request with a call, and every later one with headers alone.
async fn stalling_server() -> (String, tokio::sync::mpsc::UnboundedReceiver<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (url, (stalled, stalls)) =
        (format!("http://{}", listener.local_addr().unwrap()), tokio::sync::mpsc::unbounded_channel());
    tokio::spawn(async move {
        let call = json!({ "choices": [{ "delta": fragment(Some(0), "a", "memo_add", r#"{"text":"once"}"#) }] });
        let mut body = Some(format!("data: {call}\n\ndata: [DONE]\n\n"));
        while let Ok((mut socket, _)) = listener.accept().await {
            socket.readable().await.unwrap();
            let body = body.take().unwrap_or_else(|| stalled.send(()).map(|()| String::new()).unwrap_or_default());
            socket
                .write_all(format!("HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n{body}").as_bytes())
                .await
                .unwrap();
            tokio::spawn(async move { tokio::io::copy(&mut socket, &mut tokio::io::sink()).await });
        }
    });
    (url, stalls)
}

#[tokio::test]
async fn a_silent_stream_times_out_can_be_stopped_and_never_reruns_the_tool() {
    let (base_url, mut stalls) = stalling_server().await;
    let world =
        World::open(|parts| parts.server = Some(atlan_runtime::Server { base_url, model: "m".into() })).await.unwrap();
    world.atlan.configuration().set_setting("remote.idle_timeout", Some("1")).await.unwrap();
    let run = world.ask("Note it").await.unwrap();
    assert_eq!(run.phase(), Phase::Interrupted);
    assert!(run.error.unwrap().contains("sent nothing for 1 seconds"));
    assert_eq!(stalls.recv_many(&mut Vec::new(), 9).await, 2, "one retry");

    world.atlan.configuration().set_setting("remote.idle_timeout", Some("600")).await.unwrap();
    tokio::spawn(world.atlan.runs().resume(&run.id).await.unwrap().drive());
    stalls.recv().await;
    assert!(world.atlan.store().run(&run.id).await.unwrap().unwrap().thinking, "the wait is visible");
    assert_eq!(world.atlan.runs().stop(&run.id).await.unwrap().phase(), Phase::Cancelled);
    assert_eq!(memos(&world).await, ["once"]);
}

#[tokio::test]
async fn a_server_that_sends_no_first_byte_is_tried_twice() {
    let server = chat::serve(vec![chat::say("Late").set_delay(Duration::from_secs(60)); 2]).await;
    let world = world_on(&server).await;
    world.atlan.configuration().set_setting("remote.lan_timeout", Some("1")).await.unwrap();
    assert_eq!(world.ask("Hello").await.unwrap().phase(), Phase::Interrupted);
    assert_eq!(chat::bodies(&server).await.len(), 2);
}

#[tokio::test]
async fn a_wrong_key_is_not_retried_and_a_long_retry_after_is_not_waited_for() {
    for (response, words) in [
        (refusal(401, "Bad key test-key"), "refused the key"),
        (refusal(429, "Slow down").insert_header("retry-after", "3600"), "is busy"),
    ] {
        let server = chat::serve([response]).await;
        let error = world_on(&server).await.ask("Hello").await.unwrap().error.unwrap();
        assert!(error.contains(words) && !error.contains("test-key"), "{error}");
        assert_eq!(chat::bodies(&server).await.len(), 1);
    }
}

#[tokio::test]
async fn a_refused_temperature_is_left_out() {
    let server = chat::serve([refusal(400, "Unsupported value: 'temperature'")]).await;
    assert_eq!(world_on(&server).await.ask("Hello").await.unwrap().phase(), Phase::Completed);
    let bodies = chat::bodies(&server).await;
    assert_eq!((&bodies[0]["temperature"], &bodies[1]["temperature"]), (&json!(0.2), &Value::Null));
}

#[tokio::test]
async fn a_providers_overflow_error_leads_to_a_smaller_prompt() {
    let long = || chat::say(&"many words ".repeat(300));
    let server = chat::serve([long(), long(), refusal(400, "This model's maximum context length is 900 tokens")]).await;
    let world = world_on(&server).await;
    for request in ["One", "Two", "Three"] {
        assert_eq!(world.ask(request).await.unwrap().phase(), Phase::Completed);
    }
    let sizes: Vec<usize> = chat::bodies(&server).await.iter().map(|body| body["messages"].to_string().len()).collect();
    assert!(sizes[3] < sizes[2] * 2 / 3, "{sizes:?}");
}

#[tokio::test]
async fn anthropic_gets_its_own_protocol_with_caching_and_signed_thinking() {
    let block = |block: Value| json!({ "type": "content_block_start", "content_block": block });
    let delta = |delta: Value| json!({ "type": "content_block_delta", "delta": delta });
    let stop = json!({ "type": "message_stop" });
    let calling = chat::stream(&[
        json!({ "type": "message_start", "message": { "usage": { "input_tokens": 5, "cache_read_input_tokens": 900 } } }),
        block(json!({ "type": "thinking", "thinking": "" })),
        delta(json!({ "type": "signature_delta", "signature": "signed" })),
        block(json!({ "type": "tool_use", "id": "toolu_1", "name": "calculate", "input": {} })),
        delta(json!({ "type": "input_json_delta", "partial_json": "{\"expression\":" })),
        delta(json!({ "type": "input_json_delta", "partial_json": "\"6*7\"}" })),
        stop.clone(),
    ]);
    let server =
        chat::serve([calling, chat::stream(&[delta(json!({ "type": "text_delta", "text": "42" })), stop])]).await;
    let run = world_using("anthropic", &server).await.ask("Six sevens?").await.unwrap();
    assert_eq!((run.reply.as_deref(), run.rounds[0].decision.usage.cached_tokens), (Some("42"), 900));
    let request = server.received_requests().await.unwrap().pop().unwrap();
    let body: Value = request.body_json().unwrap();
    assert_eq!((request.url.path(), request.headers["x-api-key"].to_str().unwrap()), ("/v1/messages", "test-key"));
    assert_eq!(body["system"][0]["cache_control"]["type"], "ephemeral");
    assert_eq!(
        (&body["messages"][1]["content"][0]["signature"], &body["messages"][2]["content"][0]["tool_use_id"]),
        (&json!("signed"), &json!("toolu_1"))
    );
}

#[tokio::test]
async fn gemini_gets_its_thought_signature_back() {
    let mut call = fragment(None, "", "calculate", r#"{"expression":"6*7"}"#);
    call["tool_calls"][0]["extra_content"] = json!({ "google": { "thought_signature": "signed" } });
    let server = chat::serve([chat::deltas(&[call])]).await;
    world_using("gemini", &server).await.ask("Six sevens?").await.unwrap();
    assert_eq!(
        chat::bodies(&server).await[1]["messages"][2]["tool_calls"][0]["extra_content"]["google"]["thought_signature"],
        "signed"
    );
}

#[tokio::test]
async fn a_picture_goes_only_with_consent_and_counts_as_outside_text() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(4, 4).write_to(&mut png, image::ImageFormat::Png).unwrap();
    for (consent, is_sent) in [("images", true), ("", false)] {
        let server = chat::serve([]).await;
        let mut world = world_using("custom", &server).await;
        world.restart(|parts| drop(parts.overrides.insert("consent.127.0.0.1".into(), consent.into()))).await.unwrap();
        let upload = atlan_runtime::Upload { name: "a.png".into(), bytes: png.get_ref().clone() };
        let run =
            world.atlan.runs().send("photos", "What is this?", vec![upload]).await.unwrap().drive().await.unwrap();
        assert_eq!(
            (chat::bodies(&server).await[0].to_string().contains("data:image/jpeg;base64,"), run.marks().untrusted),
            (is_sent, is_sent)
        );
    }
}

#[tokio::test]
async fn the_reasoning_behind_a_reply_to_calls_goes_back_too() {
    let reply = chat::deltas(&[json!({ "reasoning_content": "So 42." }), json!({ "content": "42" })]);
    let server = chat::serve([chat::call("calculate", &json!({ "expression": "6*7" })), reply]).await;
    let world = world_using("deepseek", &server).await;
    world.ask("Six sevens?").await.unwrap();
    world.ask("Thanks").await.unwrap();
    assert_eq!(
        chat::bodies(&server).await[2]["messages"][4],
        json!({ "role": "assistant", "content": "42", "reasoning_content": "So 42." })
    );
}

#[tokio::test]
async fn thinking_that_anthropic_no_longer_accepts_is_left_out() {
    let block = |block: Value| json!({ "type": "content_block_start", "content_block": block });
    let stop = json!({ "type": "message_stop" });
    let server = chat::serve([
        chat::stream(&[
            block(json!({ "type": "redacted_thinking", "data": "sealed" })),
            block(json!({ "type": "tool_use", "id": "toolu_1", "name": "device_status" })),
            stop.clone(),
        ]),
        refusal(400, "Invalid signature in thinking block"),
        chat::stream(&[
            json!({ "type": "content_block_delta", "delta": { "type": "text_delta", "text": "Fine" } }),
            stop,
        ]),
    ])
    .await;
    let run = world_using("anthropic", &server).await.ask("How is it?").await.unwrap();
    let sealed: Vec<bool> =
        chat::bodies(&server).await.iter().map(|body| body.to_string().contains("sealed")).collect();
    assert_eq!((run.reply.as_deref(), sealed), (Some("Fine"), vec![false, true, false]));
}

#[tokio::test]
async fn a_stream_may_start_with_a_byte_order_mark() {
    let event = json!({ "choices": [{ "delta": { "content": "你好" }, "finish_reason": "stop" }] });
    let stream = ResponseTemplate::new(200).set_body_raw(format!("\u{feff}data: {event}\n\n"), "text/event-stream");
    let server = chat::serve([stream]).await;
    assert_eq!(world_on(&server).await.ask("Hello").await.unwrap().reply.unwrap(), "你好");
}
