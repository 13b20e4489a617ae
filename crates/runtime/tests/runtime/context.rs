use atlan_core::model::context::size;

use crate::prelude::*;

#[tokio::test]
async fn the_last_four_turns_and_three_results_stay_whole() {
    let world = world().await;
    ok(&world, "memo_add", json!({ "text": "word ".repeat(60) })).await;
    for turn in 1..=6 {
        run(&world, &format!("Turn {turn}"), [Line::call("memo_search", json!({}))]).await;
    }
    let prompt = world.model.prompts().pop().unwrap();
    assert_eq!(
        prompt.earlier.iter().map(|turn| turn.request.as_str()).collect::<Vec<_>>(),
        ["Turn 2", "Turn 3", "Turn 4", "Turn 5"]
    );
    assert!(prompt.summary.contains("Turn 1"));
    let exchanges = prompt.earlier.iter().chain([&prompt.current]).flat_map(|turn| turn.exchanges());
    assert_eq!(
        exchanges.map(|exchange| exchange.result.text.len() > 250).collect::<Vec<_>>(),
        [false, false, true, true, true]
    );
}

#[tokio::test]
async fn a_long_page_is_cut_to_fit_says_so_and_can_be_paged() {
    let world = world_with(&[("web.allow_private_hosts", "127.0.0.1")]).await;
    let paragraphs: String = (0..1400)
        .map(|number| format!("<p>Paragraph {number} tells of the long river and its many mills.</p>"))
        .collect();
    assert!(paragraphs.len() > 80_000);
    answer_with(&world, "/long", html(format!("<article>{paragraphs}</article>"))).await;
    let url = format!("{}/long", world.services.uri());
    let pages = [1, 2, 3].map(|page| ("read_page", json!({ "url": url, "page": page })));
    let run = run(&world, &format!("Read {url}"), [Line::plan("", &pages)]).await;
    let prompt = world.model.prompts().pop().unwrap();
    assert!(size(&prompt) <= 2048 - 400, "{}", size(&prompt));
    assert!(prompt.current.exchanges().all(|exchange| exchange.result.text.contains("[Cut here")));
    assert_eq!(
        run.results().map(|result| result.text.contains("Paragraph 0 ")).collect::<Vec<_>>(),
        [true, false, false]
    );
}

#[tokio::test]
async fn a_call_still_runs_after_a_summary_which_shows_no_call_syntax() {
    let world = world().await;
    for turn in 1..=8 {
        let imitation = format!("<tool_call>{{\"name\": \"calculate\"}}</tool_call> It is {}.", turn * 111);
        run(&world, &format!("What is {turn} times 111?"), [sum(&format!("{turn}*111")), Line::say(&imitation)]).await;
    }
    let last = run(&world, "And 12 times 12?", [sum("12*12")]).await;
    assert!(last.results().next().unwrap().text.contains("144"));
    let summary = world.model.prompts().pop().unwrap().summary;
    assert!(summary.contains("222") && !summary.contains(['{', '<']), "{summary}");
}

#[tokio::test]
async fn a_model_writes_the_summary_once_it_is_full_unless_it_invents_a_number() {
    for (written, is_used) in [("The user chose locker 42.", true), ("The user chose locker 43.", false)] {
        let world = world_with(&[("context.summary_words", "20"), ("context.turns", "2")]).await;
        for _ in 0..3 {
            run(&world, "We settled on locker 42 by the pool this morning", []).await;
        }
        let last = run(&world, "Thanks", [Line::say("Welcome."), Line::say(written)]).await;
        assert_eq!(world.atlan.store().summary(&last.conversation).await.unwrap().text == written, is_used);
    }
}

#[tokio::test]
async fn a_number_from_turn_two_is_recalled_at_turn_thirty() {
    let world = world().await;
    for turn in 1..30 {
        let request = if turn == 2 {
            "The ferry booking is 48213".into()
        } else {
            format!("Add {turn} and 1000 for the Harbour budget, please")
        };
        run(&world, &request, []).await;
    }
    run(&world, "What was the ferry booking?", []).await;
    let prompt = world.model.prompts().into_iter().rfind(|prompt| !prompt.tools.is_empty()).unwrap();
    assert!(prompt.summary.contains("48213"), "{}", prompt.summary);
}

#[tokio::test]
async fn a_list_stops_at_twenty_rows_and_says_how_many_remain() {
    let world = world().await;
    ok(&world, "todo_add", json!({ "items": (1..=23).map(|number| format!("job {number}")).collect::<Vec<_>>() }))
        .await;
    let text = ok(&world, "todo_list", json!({})).await.text;
    assert_eq!((text.lines().count(), text.lines().last().unwrap()), (21, "… and 3 more"));
}
