//! Changes that rest on a guess. It is Wednesday 13 January, 08:00.

use crate::prelude::*;

async fn attended() -> World {
    let world = world_on_planner().await;
    world.atlan.runs().show_guesses();
    world
}

/// What the last turn waits to be asked about. The turns are parted by `|`.
async fn guessed(turns: &str) -> Option<String> {
    let (world, mut about) = (attended().await, None);
    for turn in turns.split(" | ") {
        let run = world.ask(turn).await.unwrap();
        let guess = run.rounds.last().and_then(|round| round.decision.echo["guess"]["about"].as_str());
        about = guess.filter(|_| run.phase() == Phase::AwaitingApproval).map(Into::into);
        world.settle(run, Choice::Once).await.unwrap();
    }
    about
}

#[tokio::test]
async fn each_kind_of_guess_waits() {
    for (turns, about) in [
        ("remind me on Friday at 8 to ring Al", "half_of_day"),
        ("周五八点提醒我给小林打电话", "half_of_day"),
        ("remind me at 8pm to ring Al | remind me at 10 to lock up", "day"),
        ("remind me every day at 3pm for a week to take the drops", "time"),
        ("put glue on the list", "list"),
        ("add soap rice tea to the shopping list", "entries"),
        ("remember that my coach is Ines | remember that I swim on Mondays", "fact"),
        ("remind me at 3pm to ring Al | rename it to ring Bea", "wording"),
    ] {
        assert_eq!(guessed(turns).await.as_deref(), Some(about), "{turns}");
    }
}

#[tokio::test]
async fn a_plain_change_does_not() {
    for turns in [
        "remind me on Friday at 8pm to ring Al",
        "remind me on Sunday night at 8 to ring Al",
        "remind me tomorrow at 11 to ring Al | make it 11:30",
        "remind me every Sunday night at 8 to ring Al",
        "wake me at 7 tomorrow",
        "timer for 10 minutes",
        "add soap, rice and tea to the shopping list",
        "we're out of soap",
        "明天晚上八点提醒我给小林打电话",
        "what's on my shopping list",
    ] {
        assert_eq!(guessed(turns).await, None, "{turns}");
    }
}

#[tokio::test]
async fn nothing_waits_where_nobody_can_answer() {
    let run = world_on_planner().await.ask("remind me on Friday at 8 to ring Al").await.unwrap();
    assert_eq!(run.ended, Some(RunStatus::Completed));
}

#[tokio::test]
async fn a_correction_keeps_what_it_leaves_out() {
    for (request, correction, at, repeats) in [
        ("remind me on Friday at 8 to ring Al", "make it 8:30 pm", "2027-01-15T20:30:00", false),
        ("remind me on Friday at 8 to ring Al", "no, on Saturday", "2027-01-16T08:00:00", false),
        ("remind me every Friday at 8 to ring Al", "make it 7 pm", "2027-01-15T19:00:00", true),
        ("周五八点提醒我给小林打电话", "改成晚上八点", "2027-01-15T20:00:00", false),
    ] {
        let world = attended().await;
        world.settle(world.ask(request).await.unwrap(), Choice::Deny).await.unwrap();
        world.settle(world.ask(correction).await.unwrap(), Choice::Once).await.unwrap();
        let set = ok(&world, "reminder_list", json!({})).await.data["reminders"].clone();
        let found = (set.as_array().unwrap().len(), set[0]["at"].as_str(), set[0]["repeat"].is_string());
        assert_eq!(found, (1, Some(at), repeats), "{request}, {correction}");
    }
}

#[tokio::test]
async fn a_change_to_another_kind_of_item_leaves_a_declined_call_alone() {
    let world = attended().await;
    for (turn, choice) in [
        ("set an alarm for 7am tomorrow", Choice::Once),
        ("remind me tomorrow at 9 to pay the rent", Choice::Deny),
        ("change my alarm to 6:30", Choice::Once),
    ] {
        world.settle(world.ask(turn).await.unwrap(), choice).await.unwrap();
    }
    let set = ok(&world, "reminder_list", json!({})).await.data["reminders"].clone();
    assert_eq!((set.as_array().unwrap().len(), &set[0]["at"]), (1, &json!("2027-01-14T06:30:00")));
    assert_eq!(set[0]["kind"], "alarm");
}
