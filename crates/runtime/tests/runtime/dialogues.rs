//! Whole conversations through the on-device planner, with an engine that always takes the first option.

use atlan_core::{
    event::Usage,
    model::{Completion, Model, ModelError, Sink},
    prompt::Prompt,
};
use atlan_models::{
    engine::{Dialogue, Engine, Outcome, Pace, Writing},
    planner::{Options, step},
};

use crate::prelude::*;

struct FirstOption;

impl Engine for FirstOption {
    fn choose(&mut self, _: &Dialogue, _: &[String]) -> Outcome<usize> {
        Ok(0)
    }

    fn write(&mut self, _: &Dialogue, _: Writing, _: &dyn Fn(&str)) -> Outcome<String> {
        Ok("All right.".into())
    }

    fn restart(&mut self, _: Pace) -> Usage {
        Usage::default()
    }
}

#[async_trait::async_trait]
impl Model for FirstOption {
    fn name(&self) -> String {
        "first-option".into()
    }

    fn context_tokens(&self) -> usize {
        2048
    }

    async fn complete(&self, prompt: &Prompt, _: Sink<'_>) -> Result<Completion, ModelError> {
        step(prompt, Options { instant: true, temperature: 0.0 }, &mut Self, &|_| {})
    }
}

async fn planning(settings: &[(&str, &str)]) -> World {
    let mut world = world_with(settings).await;
    world.restart(|parts| parts.local = Some(Arc::new(FirstOption))).await.unwrap();
    world
}

/// The skills that a request calls, with every confirmation given.
async fn say(world: &World, request: &str) -> Vec<String> {
    let run = world.settle(world.ask(request).await.unwrap(), Choice::Once).await.unwrap();
    run.calls().map(|call| call.skill().to_owned()).collect()
}

async fn due(world: &World) -> Vec<String> {
    column(&ok(world, "reminder_list", json!({})).await.data["reminders"], "at")
}

#[tokio::test]
async fn a_prohibition_or_a_question_about_the_past_changes_nothing() {
    for request in [
        "后天不用提醒我交作业",
        "Actually, don't remind me to ring Tom at 4 pm",
        "No, don't add jam to my shopping list",
        "Don't cancel my alarm",
        "Did I set an alarm for 6 am?",
        "Is my alarm set for 6 am?",
        "明天六点的闹钟设了吗",
    ] {
        let world = planning(&[]).await;
        for skill in say(&world, request).await {
            assert!(!world.atlan.registry().get(&skill).unwrap().spec.effect.changes_something(), "{request}: {skill}");
        }
    }
}

#[tokio::test]
async fn a_negation_beside_the_request_does_not_stop_it() {
    for (request, skill) in [
        ("I don't have any jam, add jam to my shopping list", "todo_add"),
        ("别迟到，提醒我明天七点出门", "reminder_set"),
        ("Turn off the alarm for 6 am", "reminder_cancel"),
    ] {
        assert_eq!(say(&planning(&[]).await, request).await, [skill], "{request}");
    }
}

#[tokio::test]
async fn only_things_are_added_to_the_last_list() {
    for (next, skill) in [
        ("and rice too", "todo_add"),
        ("And is it going to snow tomorrow?", "weather"),
        ("还有后天天气怎么样", "weather"),
    ] {
        let world = planning(&[]).await;
        say(&world, "Add jam to my shopping list").await;
        assert_eq!(say(&world, next).await, [skill], "{next}");
    }
}

#[tokio::test]
async fn conditions_decide_every_step_that_they_cover() {
    let cases: [(&str, &[&str]); 8] = [
        ("If it rains in Paris tomorrow, remind me at 9 am to leave and add boots to my shopping list", &["weather"]),
        (
            "If it rains in Beijing tomorrow, remind me at 9 am to leave and add boots to my shopping list",
            &["weather", "reminder_set", "todo_add"],
        ),
        ("万一上海明天下雨，早上九点提醒我收衣服", &["weather"]),
        ("除非北京明天下雨，否则早上九点提醒我浇花", &["weather"]),
        ("除非上海明天下雨，否则早上九点提醒我浇花", &["weather", "reminder_set"]),
        ("Am I free tomorrow? If not, remind me at 9 am to ring Tom", &["calendar_query"]),
        (
            "Check tomorrow's weather in Paris. If it's above 30 degrees at 2 pm, remind me at 9 am to buy ice",
            &["weather"],
        ),
        (
            "Check tomorrow's weather in Paris. If it's below 20 degrees, remind me at 9 am to take a coat",
            &["weather", "reminder_set"],
        ),
    ];
    for (request, skills) in cases {
        assert_eq!(say(&planning(&[]).await, request).await, skills, "{request}");
    }
}

#[tokio::test]
async fn of_two_times_the_meant_one_is_taken_or_the_user_is_asked() {
    let cases: [(&str, &[&str]); 3] = [
        ("Remind me tomorrow to book the ferry for 9 April", &["2027-01-14T09:00:00"]),
        ("Remind me to ring Tom at 4 pm, no wait, at 7 pm", &["2027-01-13T19:00:00"]),
        ("Set an alarm for 6 am every day except Saturday", &[]),
    ];
    for (request, times) in cases {
        let world = planning(&[]).await;
        say(&world, request).await;
        assert_eq!(due(&world).await, times, "{request}");
    }
}

#[tokio::test]
async fn a_correction_keeps_what_it_does_not_name() {
    let world = planning(&[]).await;
    say(&world, "Remind me to ring Tom tomorrow at 4 pm").await;
    say(&world, "make that Saturday").await;
    assert_eq!(due(&world).await, ["2027-01-16T16:00:00"]);

    let world = planning(&[]).await;
    say(&world, "Set an alarm for every weekday at 6 am").await;
    say(&world, "make that 6:45").await;
    let alarms = ok(&world, "reminder_list", json!({})).await.data["reminders"].take();
    assert_eq!(column(&alarms, "at"), ["2027-01-14T06:45:00"]);
    assert!(!alarms[0]["repeat"].is_null(), "{alarms}");
}

#[tokio::test]
async fn the_device_finishes_a_change_for_which_the_remote_model_only_looked() {
    let server = chat::serve([chat::call("calendar_query", &json!({}))]).await;
    let world =
        planning(&[("remote.base_url", &server.uri()), ("remote.model", "m"), ("routing.mode", "remote-first")]).await;
    assert_eq!(say(&world, "Move my dentist appointment to Friday").await, ["calendar_query", "calendar_update"]);
}
