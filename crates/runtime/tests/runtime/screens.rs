//! What the app's screens ask of the runtime. The journeys in `ui/tests` follow the same through the UI.

use atlan_core::{items::Kind, text::lang::Lang};
use atlan_runtime::{Hit, ItemEdit, ItemView, Upload};

use crate::prelude::*;

async fn tap(world: &World, skill: &str, args: Value) -> Run {
    world.atlan.runs().tap(skill, &args, Lang::En, false).await.unwrap()
}

async fn only(world: &World, kind: Kind) -> ItemView {
    let mut items = world.atlan.library().open_items(kind, "", 9, Lang::En).await.unwrap().items;
    assert_eq!(items.len(), 1);
    items.remove(0)
}

async fn at(world: &mut World, time: &str) {
    let now: jiff::ZonedDateTime = format!("{time}[Asia/Shanghai]").parse().unwrap();
    world.restart(|parts| parts.clock = Arc::new(now)).await.unwrap();
    world.atlan.library().fire_due().await.unwrap();
}

#[tokio::test]
async fn an_edit_keeps_what_it_does_not_mention() {
    for (skill, first, when, due, repeat) in [
        ("alarm_set", "every weekday at 6:30", "every weekday at 6:45", "2027-01-14T06:45:00", true),
        ("reminder_set", "every Monday at 9am", "Thursday at 10am", "2027-01-14T10:00:00", true),
        ("reminder_set", "20 January at 9am", "10am", "2027-01-20T10:00:00", false),
    ] {
        let world = world().await;
        tap(&world, skill, json!({ "text": "x", "when": first })).await;
        let edit = ItemEdit { when: Some(when.into()), ..ItemEdit::default() };
        world.atlan.library().edit_item(&only(&world, Kind::Reminder).await.row.id, edit).await.unwrap();
        let item = only(&world, Kind::Reminder).await;
        assert_eq!((item.row.due.as_deref(), item.series.is_some()), (Some(due), repeat), "{when}");
    }
}

#[tokio::test]
async fn a_new_repetition_replaces_the_series_or_ends_it() {
    let world = world().await;
    tap(&world, "reminder_set", json!({ "text": "bins", "when": "every Monday at 7am" })).await;
    let text = only(&world, Kind::Reminder).await.handle;
    for (new_when, new_repeat, due, repeat) in [
        (None, "every 2 weeks on Tuesday and Friday", "2027-01-19T07:00:00", Some("every 2 weeks on Tue, Fri")),
        (Some("2027-01-31T09:15"), "every month", "2027-01-31T09:15:00", Some("every month")),
        (Some("2027-02-02T08:00"), "never", "2027-02-02T08:00:00", None),
    ] {
        tap(&world, "reminder_update", json!({ "text": text, "new_when": new_when, "new_repeat": new_repeat })).await;
        let row = only(&world, Kind::Reminder).await.row;
        assert_eq!((row.due.as_deref(), row.repeat.as_deref()), (Some(due), repeat));
    }
}

#[tokio::test]
async fn a_timer_rings_until_it_is_given_a_new_time_and_a_restored_one_does_not() {
    let (mut world, mut other) = (world().await, world().await);
    tap(&world, "timer_set", json!({ "duration": "25 seconds" })).await;
    let (timer, backup) = (only(&world, Kind::Reminder).await, world.parts.data_dir.join("backup.jsonl"));
    world.atlan.library().export(&backup).await.unwrap();
    assert_eq!(world.atlan.library().today(Lang::En).await.unwrap().timers[0].length_seconds, Some(25));
    at(&mut world, "2027-01-13T08:01").await;
    assert_eq!(world.atlan.library().ringing(Lang::En).await.unwrap()[0].item.row.id, timer.row.id);

    tap(&world, "reminder_update", json!({ "text": timer.handle, "new_when": "in 10 minutes" })).await;
    assert_eq!(only(&world, Kind::Reminder).await.row.due.as_deref(), Some("2027-01-13T08:11:00"));
    assert!(world.atlan.library().ringing(Lang::En).await.unwrap().is_empty());

    at(&mut other, "2027-01-13T08:01").await;
    other.atlan.library().import(&backup).await.unwrap();
    assert_eq!(other.atlan.library().fire_due().await.unwrap(), []);
    assert!(other.atlan.library().ringing(Lang::En).await.unwrap().is_empty());
    assert_eq!(other.atlan.library().done_items(Kind::Reminder, None, 9, Lang::En).await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_tap_confirms_a_delete_but_passes_no_never_and_opens_no_app() {
    let world = world_with(&[("skills.memo_add", "never")]).await;
    tap(&world, "todo_add", json!({ "items": ["rice"] })).await;
    tap(&world, "todo_remove", json!({ "item": only(&world, Kind::Todo).await.handle })).await;
    let refused = [
        ("memo_add", json!({ "text": "x" })),
        ("message_draft", json!({ "to": "+15555550100" })),
        ("open_url", json!({ "url": "https://example.org" })),
    ];
    for (skill, args) in refused {
        assert!(world.atlan.runs().tap(skill, &args, Lang::En, false).await.is_err(), "{skill}");
    }
    let audit = world.atlan.store().audit(9).await.unwrap();
    let verdicts = Vec::from_iter(audit.iter().map(|row| (row.skill.as_str(), row.cause)));
    assert_eq!(verdicts, [("memo_add", Cause::Never), ("todo_remove", Cause::Approved), ("todo_add", Cause::Default)]);
}

#[tokio::test]
async fn a_look_reads_only_what_needs_no_confirmation_and_keeps_none_of_it() {
    let world = world().await;
    tap(&world, "calendar_add", json!({ "title": "Dentist", "when": "today at 3pm" })).await;
    let look = async |skill, args| world.atlan.runs().look(skill, &args, Lang::En).await.unwrap();
    assert_eq!(look("calendar_query", json!({ "when": "today" })).await.data, json!({ "cause": "ask" }));
    assert_eq!(look("memo_add", json!({ "text": "x" })).await.status, CallStatus::Denied);
    world.atlan.configuration().set_setting("skills.calendar_query", Some("always")).await.unwrap();
    assert_eq!(look("calendar_query", json!({ "when": "today" })).await.data["events"][0]["title"], "Dentist");
    assert_eq!(look("weather", json!({ "city": "Zanzibar" })).await.status, CallStatus::Ok);
    let audit = world.atlan.store().audit(2).await.unwrap();
    assert_eq!(Vec::from_iter(audit.iter().map(|row| row.skill.as_str())), ["weather", "calendar_query"]);
    assert!(!is_on_disk(&world, "Zanzibar"));
}

#[tokio::test]
async fn a_lists_order_is_the_skills_too_and_outlasts_a_backup() {
    let (world, other) = (world().await, world().await);
    tap(&world, "todo_add", json!({ "items": ["a", "b", "c"], "list": "shopping" })).await;
    let ids = world.atlan.library().list("shopping", Lang::En).await.unwrap().into_iter().map(|item| item.row.id);
    world.atlan.library().reorder("Shopping list", &Vec::from_iter(ids.rev())).await.unwrap();
    tap(&world, "todo_add", json!({ "items": ["d"], "list": "shopping" })).await;
    let backup = world.parts.data_dir.join("backup.jsonl");
    world.atlan.library().export(&backup).await.unwrap();
    other.atlan.library().import(&backup).await.unwrap();
    assert_eq!(other.call("todo_list", json!({ "list": "shopping" })).await.unwrap().text, "- c\n- b\n- a\n- d");
    assert!(other.atlan.library().done_items(Kind::Todo, None, 9, Lang::En).await.unwrap().is_empty());
}

#[tokio::test]
async fn undoing_an_add_takes_back_the_items_that_are_as_they_were_and_says_so_later() {
    let world = world().await;
    world.model.script([Line::call("todo_add", json!({ "items": ["a", "b", "c"] })), Line::say("Added.")]);
    let run = world.ask("Add a, b and c").await.unwrap();
    tap(&world, "todo_done", json!({ "item": "b" })).await;
    let said = world.atlan.runs().undo(Some((&run.id, run.calls().next().unwrap().id()))).await.unwrap();
    assert_eq!(said, "Undone for a, c. Changed since, and left as it is: b.");
    assert!(world.atlan.library().list("", Lang::En).await.unwrap().is_empty());
    world.ask("Did you add them?").await.unwrap();
    let earlier = world.model.prompts().pop().unwrap().earlier.remove(0).reply.unwrap();
    assert_eq!(earlier, "Added.\n\n(The user has since undone this: Add to the to-do list: a, b, c)");
}

#[tokio::test]
async fn one_search_finds_lists_items_and_conversations_with_an_excerpt() {
    let world = world().await;
    tap(&world, "todo_add", json!({ "items": ["Éclairs"], "list": "party" })).await;
    tap(&world, "memo_add", json!({ "text": format!("{}ring the plumber today", "word ".repeat(40)) })).await;
    world.model.script([Line::say("Rain, as ever in this weather.")]);
    world.ask("How is Seattle?").await.unwrap();
    let found = async |query| -> Vec<String> {
        let shown = |hit| match hit {
            Hit::List { list } => format!("list {}", list.name),
            Hit::Item { excerpt, .. } | Hit::Conversation { excerpt, .. } => {
                format!("{}[{}]{}", excerpt.before, excerpt.found, excerpt.after)
            }
            _ => unreachable!(),
        };
        world.atlan.library().search(query, Lang::En).await.unwrap().into_iter().map(shown).collect()
    };
    assert_eq!(found("plumb").await, ["… word word word ring the [plumber] today"]);
    assert_eq!(found("eclairs").await, ["[Éclairs]"]);
    assert_eq!(found("party").await, ["list party", "[]Éclairs"]);
    assert_eq!(found("weather seattle").await, ["How is [Seattle]? Rain, as ever in this weather."]);
}

#[tokio::test]
async fn a_faulty_edit_leaves_the_call_waiting_and_an_hour_stays_on_its_day() {
    let world = world().await;
    world.model.script([Line::call("calendar_add", json!({ "title": "Swim", "when": "Saturday at 10am" }))]);
    let run = world.ask("Swim on Saturday at 10am").await.unwrap();
    let edit = async |when| {
        let args = json!({ "title": "Swim", "when": when }).to_string();
        world.atlan.runs().edit_call(&run.id, run.open_call().unwrap().id(), &args).await?.drive().await
    };
    assert!(edit("Friday 25:00").await.unwrap_err().to_string().starts_with("\"Friday 25:00\" is not a time"));
    for (when, shown) in [("11am", "Saturday 16 January at 11:00"), ("Sunday", "Sunday 17 January at 11:00")] {
        let edited = edit(when).await.unwrap();
        let summary = &edited.open_call().unwrap().action.as_ref().unwrap().0.summary;
        assert!(summary.contains(shown), "{summary}");
    }
}

async fn only_provider(server: &MockServer) -> World {
    let mut world = world_with(&[("remote.base_url", &server.uri()), ("remote.model", "m")]).await;
    world.restart(|parts| (parts.local, parts.shelf.0) = (None, parts.data_dir.join("models"))).await.unwrap();
    world
}

#[tokio::test]
async fn with_only_a_provider_a_private_result_and_its_follow_up_ask_for_consent() {
    let server = chat::serve([chat::call("memo_search", &json!({})), chat::say("None."), chat::say("Hm.")]).await;
    let world = only_provider(&server).await;
    let resumed = async |run: &Run| world.atlan.runs().resume(&run.id).await.unwrap().drive().await.unwrap();
    let consent = async |kinds| world.atlan.configuration().set_setting("consent.127.0.0.1", kinds).await.unwrap();
    let run = world.ask("Look at my memos, then add milk to my list").await.unwrap();
    assert!(run.error.as_ref().unwrap().starts_with("This task holds private data (memos)"));
    assert_eq!(resumed(&run).await.ended, Some(RunStatus::Interrupted));
    consent(Some("memos")).await;
    assert_eq!(resumed(&run).await.ended, Some(RunStatus::Completed));

    consent(None).await;
    let next = world.ask("Why is that?").await.unwrap();
    assert!(next.error.as_ref().unwrap().starts_with("The turn before holds private data (memos)"));
    assert_eq!(resumed(&next).await.reply.as_deref(), Some("Hm."));
    assert!(!chat::bodies(&server).await[2].to_string().contains("Look at my memos"));
}

#[tokio::test]
async fn a_document_goes_to_a_provider_only_with_consent_and_its_proposals_change_nothing() {
    let proposed = chat::call("reminder_set", &json!({ "text": "Pay", "when": "2027-02-01" }));
    let server = chat::serve([proposed]).await;
    let world = only_provider(&server).await;
    let file = Upload { name: "a.txt".into(), bytes: b"Please pay the fee by 1 February 2027.".into() };
    let read = world.atlan.runs().call("chat", "read_file", r#"{"attachment":"a.txt"}"#, vec![file]).await.unwrap();
    let run = world.settle(read.drive().await.unwrap(), Choice::Once).await.unwrap();
    let propose = async || world.atlan.runs().proposals(&run.id, "call_1").await.unwrap();
    let by_code = propose().await;
    assert_eq!(
        (by_code.model, &by_code.calls[0].args["text"]),
        (None, &json!("Please pay the fee by 1 February 2027"))
    );
    assert!(chat::bodies(&server).await.is_empty());
    world.atlan.configuration().set_setting("consent.127.0.0.1", Some("files")).await.unwrap();
    assert_eq!(propose().await.calls[0].summary.to_string(), "Remind you on Monday 1 February at 09:00: Pay");
    assert_eq!(world.atlan.library().open_items(Kind::Reminder, "", 9, Lang::En).await.unwrap().total, 0);
}

#[tokio::test]
async fn a_revised_draft_waits_for_approval_again() {
    let world = world().await;
    let draft = Line::call("message_draft", json!({ "to": "+15555550100", "body": "late" }));
    world.model.script([draft, Line::say("Sorry, I am running late.")]);
    let run = world.ask("Text +15555550100 that I am late").await.unwrap();
    let driver = world.atlan.runs().revise_draft(&run.id, run.open_call().unwrap().id(), "more polite").await.unwrap();
    let revised = driver.drive().await.unwrap();
    let call = revised.open_call().unwrap();
    assert!(call.awaits_approval());
    assert_eq!(call.args.as_ref().unwrap()["body"], "Sorry, I am running late.");
}

#[tokio::test]
async fn asking_for_a_skill_that_is_set_to_never_is_in_the_audit_log() {
    let world = world_on_planner().await;
    world.atlan.configuration().set_setting("skills.timer_set", Some("never")).await.unwrap();
    world.ask("Set a timer for 5 minutes").await.unwrap();
    let audit = world.atlan.store().audit(9).await.unwrap();
    assert_eq!(Vec::from_iter(audit.iter().map(|row| (row.skill.as_str(), row.cause))), [("timer_set", Cause::Never)]);
}

#[tokio::test]
async fn a_routine_names_its_reads_and_those_that_would_ask() {
    let world = world().await;
    for task in ["What is on my calendar today, and what is the weather?", "Give me my morning brief"] {
        let reads = world.atlan.runs().routine_reads(task).await.unwrap();
        let asks = |skill| reads.iter().find(|read| read.skill == skill).map(|read| read.asks);
        assert_eq!((asks("calendar_query"), asks("weather")), (Some(true), Some(false)), "{task}");
    }
}

#[tokio::test]
async fn a_dictated_memo_is_whole_and_a_reminder_can_be_marked_done_in_chat() {
    let world = world_on_planner().await;
    let ask = async |text| world.settle(world.ask(text).await.unwrap(), Choice::Once).await.unwrap();
    ask("Make a note: boiler man said to bleed the radiators, then top up to 1.5 bar").await;
    assert_eq!(
        only(&world, Kind::Memo).await.row.text,
        "boiler man said to bleed the radiators, then top up to 1.5 bar"
    );
    tap(&world, "reminder_set", json!({ "text": "post the parcel", "when": "tomorrow at 3pm" })).await;
    ask("Mark post the parcel as done").await;
    assert_eq!(world.atlan.library().done_items(Kind::Reminder, None, 9, Lang::En).await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_request_about_a_part_of_a_series_or_a_memo_leaves_the_rest() {
    let world = world_on_planner().await;
    let ask = async |text| world.settle(world.ask(text).await.unwrap(), Choice::Once).await.unwrap();
    ask("remind me to put the bins out every Monday and Thursday at 8pm").await;
    assert_eq!(only(&world, Kind::Reminder).await.row.due.as_deref(), Some("2027-01-14T20:00:00"));
    ok(&world, "reminder_cancel", json!({ "text": "tomorrow bins reminder" })).await;
    let row = only(&world, Kind::Reminder).await.row;
    assert_eq!(
        (row.due.unwrap(), row.repeat.unwrap()),
        ("2027-01-18T20:00:00".into(), "every week on Mon, Thu".into())
    );

    let memo = "locker code is 4471, ward 7B door is 0925";
    tap(&world, "memo_add", json!({ "text": memo })).await;
    ask("change the locker code to 5582 in my note").await;
    assert_eq!(only(&world, Kind::Memo).await.row.text, memo.replace("4471", "5582"));
    ask("change my note to 9").await;
    assert_eq!(only(&world, Kind::Memo).await.row.text, memo.replace("4471", "5582"));
}
