//! Which skills a configured provider is sent.

use crate::{prelude::*, stand_ins::world_using};

fn offered(body: &Value) -> Vec<String> {
    body["tools"].as_array().unwrap().iter().map(|tool| tool["function"]["name"].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn a_provider_gets_the_same_core_and_what_fits_and_a_named_server_gets_all() {
    let server = chat::serve([]).await;
    let world = world_using("custom", &server.uri()).await;
    let asked = [("Will it rain in Oslo on Friday?", "weather"), ("把周五的牙医改到三点", "calendar_update")];
    for (request, _) in asked {
        world.ask(request).await.unwrap();
    }
    world_on(&server).await.ask(asked[0].0).await.unwrap();
    let lists: Vec<Vec<String>> = chat::bodies(&server).await.iter().map(offered).collect();
    for (list, (_, needed)) in lists.iter().zip(asked) {
        assert!(list.len() < 18 && list.contains(&needed.to_owned()), "{list:?}");
    }
    assert_eq!((&lists[0][0], &lists[0][..5]), (&"find_skills".to_owned(), &lists[1][..5]));
    assert!(lists[1].contains(&"calendar_query".to_owned()) && lists[2].len() > 50);
}

#[tokio::test]
async fn a_found_skill_joins_the_end_so_that_the_prompts_start_stays() {
    let find = |query: &str| chat::call("find_skills", &json!({ "query": query }));
    let server = chat::serve([find("put text on the clipboard"), find("logs_query")]).await;
    let world = world_using("custom", &server.uri()).await;
    world.atlan.configuration().set_setting("skills.notify", Some("never")).await.unwrap();
    let run = world.ask("Will it rain in Oslo on Friday?").await.unwrap();
    let bodies = chat::bodies(&server).await;
    let lists: Vec<Vec<String>> = bodies.iter().map(offered).collect();
    for (round, skill) in ["clipboard_write", "logs_query"].map(String::from).iter().enumerate() {
        assert!(!lists[round].contains(skill) && lists[round + 1].contains(skill), "{skill}: {lists:?}");
        assert!(lists[round + 1].starts_with(&lists[round]));
    }
    assert_eq!(bodies[0]["messages"][0], bodies[2]["messages"][0]);
    assert!(run.results().all(|result| result.is_ok() && !result.text.contains("notify")));
}

#[tokio::test]
async fn without_the_finder_every_built_in_skill_is_offered() {
    let server = chat::serve([]).await;
    let world = world_using("custom", &server.uri()).await;
    world.atlan.configuration().set_setting("skills.find_skills", Some("never")).await.unwrap();
    world.ask("Hello").await.unwrap();
    assert!(offered(&chat::bodies(&server).await[0]).len() > 50);
}
