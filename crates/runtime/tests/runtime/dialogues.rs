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
    let cases: [(&str, &[&str]); 9] = [
        ("北京明天下雨不？下的话早上九点提醒我关窗", &["weather", "reminder_set"]),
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

#[tokio::test]
async fn an_explanation_is_no_step_of_its_own() {
    let cases: [(&str, &[&str]); 5] = [
        ("Ana's recital is on Sunday at 6 pm, could you put that in my calendar?", &["calendar_add"]),
        ("The sign says 60 miles, what's that in kilometres?", &["convert_units"]),
        ("后天要赶飞机，定个早上四点的闹钟", &["alarm_set"]),
        ("About the party: add ice to my shopping list, and set a timer for 5 minutes", &["todo_add", "timer_set"]),
        ("Work out 6 times 70, save that in a note", &["calculate", "memo_add"]),
    ];
    for (request, skills) in cases {
        assert_eq!(say(&planning(&[]).await, request).await, skills, "{request}");
    }
}

#[tokio::test]
async fn a_step_takes_its_frame_and_its_day_from_the_one_before() {
    let cases: [(&str, &[&str]); 7] = [
        ("Remind me at 3 pm to pay and at 5 pm to leave", &["2027-01-13T15:00:00", "2027-01-13T17:00:00"]),
        ("Remind me at 3 pm to ring Tom and say that we meet at 5 pm", &["2027-01-13T15:00:00"]),
        ("Evening! Remind me at 10 am to ring Tom", &["2027-01-13T10:00:00"]),
        ("把雨衣加到行李清单，下午两点再提醒我打包", &["2027-01-13T14:00:00"]),
        ("把周日下午两点的彩排加到日程，再定个当天早上七点的闹钟", &["2027-01-17T07:00:00"]),
        ("把周日下午两点的彩排加到日程，提前四十分钟提醒我出发", &["2027-01-17T13:20:00"]),
        (
            "Put squash in my calendar on Sunday at 2 pm and set an alarm for two hours before it",
            &["2027-01-17T12:00:00"],
        ),
    ];
    for (request, times) in cases {
        let world = planning(&[]).await;
        say(&world, request).await;
        assert_eq!(due(&world).await, times, "{request}");
    }
}

#[tokio::test]
async fn the_next_turn_can_move_or_withdraw_what_was_set() {
    let cases: [(&str, &[&str]); 6] = [
        ("The shop shuts early, can you make it 2 pm", &["2027-01-14T14:00:00"]),
        ("oops, Sunday", &["2027-01-17T16:00:00"]),
        ("记错了，是周六", &["2027-01-16T16:00:00"]),
        ("He rang already. Delete that", &[]),
        ("算了，取消吧", &[]),
        ("Sorry, what is on my calendar on Sunday?", &["2027-01-14T16:00:00"]),
    ];
    for (next, times) in cases {
        let world = planning(&[]).await;
        say(&world, "Remind me to ring Tom tomorrow at 4 pm").await;
        say(&world, next).await;
        assert_eq!(due(&world).await, times, "{next}");
    }
}

#[tokio::test]
async fn a_list_item_is_replaced_only_when_the_user_says_so() {
    for (next, items) in [("sorry, I meant honey", ["honey"]), ("no problem", ["jam"])] {
        let world = planning(&[]).await;
        say(&world, "Add jam to my shopping list").await;
        say(&world, next).await;
        assert_eq!(column(&ok(&world, "todo_list", json!({})).await.data["items"], "text"), items, "{next}");
    }
}

#[tokio::test]
async fn a_corrected_amount_is_looked_up_again() {
    let world = planning(&[]).await;
    say(&world, "How much is 20 euros in yen?").await;
    let run = world.ask("oh, make that 30").await.unwrap();
    assert!(run.reply.as_deref().unwrap().starts_with("30 EUR = 210 JPY"), "{:?}", run.reply);
}

#[tokio::test]
async fn a_shift_counts_from_the_event() {
    for (request, start) in [
        ("Push squash back by two hours", "2027-01-17T16:00:00"),
        ("Move squash 30 minutes earlier", "2027-01-17T13:30:00"),
        ("把周日的squash推迟半小时", "2027-01-17T14:30:00"),
    ] {
        let world = planning(&[]).await;
        ok(&world, "calendar_add", json!({ "title": "squash", "when": "Sunday at 2 pm" })).await;
        say(&world, request).await;
        assert_eq!(
            column(&ok(&world, "calendar_query", json!({})).await.data["events"], "start"),
            [start],
            "{request}"
        );
    }
}

#[tokio::test]
async fn one_clause_can_stand_for_two_steps() {
    let cases: [(&str, &[&str]); 5] = [
        ("Set alarms for 5:20 am and 5:40 am on Saturday", &["2027-01-16T05:20:00", "2027-01-16T05:40:00"]),
        ("周六上午十点和下午四点提醒我浇花", &["2027-01-16T10:00:00", "2027-01-16T16:00:00"]),
        ("Remind me 45 minutes before my squash on Sunday", &["2027-01-17T13:15:00"]),
        ("周日squash前半小时提醒我换衣服", &["2027-01-17T13:30:00"]),
        ("周六北京不下雨的话，早上七点提醒我跑步；下雨就九点提醒我做操", &["2027-01-16T09:00:00"]),
    ];
    for (request, times) in cases {
        let world = planning(&[]).await;
        ok(&world, "calendar_add", json!({ "title": "squash", "when": "Sunday at 2 pm" })).await;
        say(&world, request).await;
        assert_eq!(due(&world).await, times, "{request}");
    }
}

#[tokio::test]
async fn a_moved_alarm_leaves_no_copy_and_keeps_its_days() {
    for (when, request, time, repeats) in [
        ("Saturday at 6 am", "Move my swim alarm to 6:20 am", "2027-01-16T06:20:00", false),
        ("every Monday at 6 am", "把早上六点的闹钟调到早上七点", "2027-01-18T07:00:00", true),
    ] {
        let world = planning(&[]).await;
        ok(&world, "alarm_set", json!({ "label": "swim", "when": when })).await;
        say(&world, request).await;
        let alarms = ok(&world, "reminder_list", json!({})).await.data["reminders"].take();
        assert_eq!(column(&alarms, "at"), [time], "{request}");
        assert_eq!(alarms[0]["repeat"].is_string(), repeats, "{request}");
    }
}

#[tokio::test]
async fn a_failed_step_does_not_stop_one_that_stands_alone() {
    let skills =
        say(&planning(&[]).await, "Delete my memo about the canoe, then remind me at 3 this afternoon to eat").await;
    assert_eq!(skills, ["memo_remove", "reminder_set"]);
}
