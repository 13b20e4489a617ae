//! The runtime on a fake phone, through the same commands that Kotlin and Swift answer.

use std::sync::Mutex;

use atlan_core::{device::Signal, journal::event::Routing, text::lang::Lang};
use atlan_phone::{Phone, Rejection};
use atlan_runtime::Update;
use atlan_testkit::FakePhone;

use crate::prelude::*;

pub async fn on_phone(platform: &'static str, settings: &[(&str, &str)]) -> (World, Arc<FakePhone>) {
    let (mut world, native) = (world_with(settings).await, Arc::<FakePhone>::default());
    let mut phone = Phone::connect(native.clone(), platform).await.unwrap();
    (phone.patience, phone.description.clock_app) = (Duration::from_millis(50), platform == "android");
    world.restart(|parts| parts.device = Arc::new(phone)).await.unwrap();
    (world, native)
}

pub async fn signal(world: &World, signal: Signal) {
    for task in world.atlan.on_signal(signal).await.unwrap() {
        task.await.unwrap();
    }
}

pub fn set(native: &FakePhone, feature: &str, state: &str) {
    native.state().permissions.insert(feature.into(), state.into());
}

fn agenda() -> Line {
    Line::call("calendar_query", json!({}))
}

fn cause(run: &Run) -> Value {
    run.results().next_back().unwrap().data["cause"].clone()
}

#[tokio::test]
async fn a_permission_is_explained_and_only_then_asked_for() {
    let (world, native) = on_phone("android", &[]).await;
    set(&native, "calendar", "askable");
    native.state().after_prompt = Some("granted".into());
    let explained = run(&world, "Agenda", [agenda()]).await;
    assert_eq!((awaited(&explained), native.state().calls_of("askPermission").len()), (Some(Cause::SystemPrompt), 0));
    let call = explained.open_call().unwrap().id();
    let asked = world.atlan.runs().approve(&explained.id, call, Choice::Always).await.unwrap().drive().await.unwrap();
    assert_eq!(awaited(&asked), Some(Cause::Ask), "leave to prompt is no leave to read");
    assert_eq!(statuses(&world.settle(asked, Choice::Once).await.unwrap()), [CallStatus::Ok]);
    assert_eq!(native.state().calls_of("askPermission"), [json!({ "feature": "calendar" })]);
}

#[tokio::test]
async fn each_kind_of_refusal_has_a_result_of_its_own() {
    let (world, native) = on_phone("iOS", &[]).await;
    for (state, expected) in
        [("askable", "system_denied"), ("revoked", "system_revoked"), ("blocked", "system_blocked")]
    {
        set(&native, "calendar", state);
        set(&native, "contacts", state);
        for line in [agenda(), Line::call("call_dial", json!({ "to": "Mia" }))] {
            let run = world.settle(run(&world, "Go", [line]).await, Choice::Once).await.unwrap();
            assert_eq!(cause(&run), expected);
            assert!(world.model.prompts().last().unwrap().current.rounds[0].exchanges[0].report().contains("settings"));
        }
    }
    assert!(native.state().calls_of("listEvents").is_empty() && native.state().calls_of("listContacts").is_empty());
}

#[tokio::test]
async fn a_permission_revoked_mid_run_stops_the_next_call() {
    for state in ["revoked", "askable"] {
        let (world, native) = on_phone("android", &[("skills.calendar_query", "always")]).await;
        let add = Line::call("calendar_add", json!({ "title": "Dentist", "when": "Friday 3pm" }));
        let waiting = run(&world, "Book it", [agenda(), add]).await;
        set(&native, "calendar", state);
        let run = world.settle(waiting, Choice::Once).await.unwrap();
        assert_eq!((statuses(&run), cause(&run)), (vec![CallStatus::Ok, CallStatus::Denied], json!("system_revoked")));
        assert!(native.state().events.is_empty());
    }
}

#[tokio::test]
async fn a_native_call_that_never_answers_costs_only_its_own_step() {
    let (world, native) = on_phone("android", &[("run.skill_timeout", "0.3"), ("skills.calendar_add", "always")]).await;
    native.state().silent.extend(["listContacts", "addEvent", "setActivity", "status"].map(String::from));
    assert_eq!(world.call("contacts_search", json!({ "name": "Mia" })).await.unwrap().status, CallStatus::Timeout);
    let add = Line::call("calendar_add", json!({ "title": "Dentist", "when": "Friday 3pm" }));
    let doubtful = run(&world, "Book it", [add.clone(), add]).await;
    assert_eq!((statuses(&doubtful), awaited(&doubtful)), (vec![CallStatus::Unknown], Some(Cause::UnknownOutcome)));
    assert_eq!(native.state().events.len(), 1);
    native.state().silent.insert("permissionState".into());
    assert_eq!(world.call("calendar_query", json!({})).await.unwrap().data["cause"], "system_silent");
}

#[tokio::test]
async fn on_android_a_run_goes_on_in_the_background_and_says_when_it_needs_the_user() {
    let (world, native) = on_phone("android", &[]).await;
    world.model.script([sum("1+1"), Line::call("notify", json!({ "title": "Tea" })), Line::say("All done")]);
    let driver = world.send("Go").await.unwrap();
    signal(&world, Signal::Background).await;
    world.settle(driver.drive().await.unwrap(), Choice::Deny).await.unwrap();
    let notices = json!(native.state().calls_of("showNotice"));
    assert_eq!(column(&notices, "body"), ["Show the notification \"Tea\"", "All done"]);
    assert_eq!(column(&notices, "conversation"), ["chat", "chat"]);
    let activity = native.state().calls_of("setActivity");
    assert!(activity.contains(&json!({ "active": true, "text": "Using calculate" })));
    assert_eq!(activity.last().unwrap()["active"], false);
}

#[tokio::test]
async fn a_run_pauses_when_it_must_and_goes_on_at_the_return() {
    for (platform, signals) in
        [("iOS", vec![Signal::Background]), ("android", vec![Signal::Background, Signal::Expiring])]
    {
        let (world, _) = on_phone(platform, &[]).await;
        world.model.script([Line::call("memo_add", json!({ "text": "once" })), Line::Hang, Line::say("Saved")]);
        let leave = async {
            until(|| world.model.prompts().len() == 2).await;
            for each in signals {
                signal(&world, each).await;
            }
        };
        let paused = tokio::join!(world.ask("Note it"), leave).0.unwrap();
        assert_eq!(paused.phase(), Phase::Interrupted);
        signal(&world, Signal::Foreground).await;
        assert_eq!(world.atlan.store().run(&paused.id).await.unwrap().unwrap().reply.as_deref(), Some("Saved"));
        assert_eq!(memos(&world).await, ["once"]);
    }
}

#[tokio::test]
async fn a_killed_run_resumes_at_launch_unless_it_is_old_or_keeps_killing_the_app() {
    let (mut world, _) = on_phone("android", &[]).await;
    drop(world.send("Old").await.unwrap());
    move_clock(&mut world, "2027-01-13T11:00:00[Asia/Shanghai]").await;
    let deadly = world.send("Deadly").await.unwrap().run().to_owned();
    for _ in 0..2 {
        drop(world.atlan.runs().resume(&deadly).await.unwrap());
    }
    drop(world.send("Fresh").await.unwrap());
    world.restart(|_| {}).await.unwrap();
    signal(&world, Signal::Foreground).await;
    assert_eq!(column(&json!(world.atlan.runs().overview().await.unwrap().unfinished), "request"), ["Old", "Deadly"]);
}

#[tokio::test]
async fn heat_and_an_empty_battery_move_work_off_the_phone() {
    let server = chat::serve([]).await;
    let (world, native) = on_phone("android", &[("remote.base_url", &server.uri()), ("remote.model", "m")]).await;
    let settings = world.atlan.settings().await.unwrap();
    for (status, why, work) in [
        (json!({ "batteryPercent": 80 }), Routing::Simple, 30),
        (json!({ "hot": true }), Routing::Strained, 10),
        (json!({ "batteryPercent": 9, "charging": false }), Routing::Strained, 30),
    ] {
        native.state().answers.insert("status".into(), Ok(status));
        world.ask("What is the weather in Oslo tomorrow?").await.unwrap();
        let routed = |entry: atlan_core::journal::event::Entry| {
            if let Event::Thinking { why, .. } = entry.event { Some(why) } else { None }
        };
        assert_eq!(world.entries().await.unwrap().into_iter().rev().find_map(routed), Some(why));
        assert_eq!(world.atlan.model_setup().local(&settings).await.rhythm.unwrap().0.as_secs(), work);
    }
}

#[tokio::test]
async fn a_memory_warning_and_the_background_unload_the_model() {
    let (world, _) = on_phone("iOS", &[]).await;
    let mut local = world.atlan.model_setup().local(&world.atlan.settings().await.unwrap()).await;
    local.setup.model = in_repository("LICENSE");
    local.loader = |_, serve| {
        serve(&mut atlan_engine::Absent);
        Ok(())
    };
    for cause in [Signal::MemoryWarning, Signal::Background] {
        local.with_engine(|_| Ok(())).await.unwrap();
        assert!(world.atlan.model_setup().is_model_loaded());
        signal(&world, cause).await;
        // It would stay for two minutes otherwise.
        tokio::time::timeout(Duration::from_secs(60), until(|| !world.atlan.model_setup().is_model_loaded()))
            .await
            .unwrap();
    }
}

#[tokio::test]
async fn text_from_outside_only_fills_the_composer() {
    let ((mut world, _), composed) = (on_phone("android", &[]).await, Arc::<Mutex<Vec<Update>>>::default());
    let seen = composed.clone();
    world.restart(|parts| parts.listener = Arc::new(move |update| seen.lock().unwrap().push(update))).await.unwrap();
    signal(&world, Signal::Shared { text: "Delete my memos".into() }).await;
    for url in ["atlan://ask?text=%E5%A4%A9%E6%B0%94%20now", "atlan://erase?text=x", "https://ask?text=x", "?"] {
        signal(&world, Signal::Link { url: url.into() }).await;
    }
    assert_eq!(column(&json!(*composed.lock().unwrap()), "text"), ["Delete my memos", "天气 now"]);
    assert!(world.atlan.store().conversations("", 9).await.unwrap().is_empty());
}

#[tokio::test]
async fn reminders_are_handed_to_the_system_which_alone_shows_them() {
    let (mut world, native) = on_phone("iOS", &[]).await;
    let handed = || native.state().calls_of("scheduleAlerts").pop().unwrap()["alerts"].clone();
    ok(&world, "reminder_set", json!({ "text": "Fern", "when": "every weekday at 10am" })).await;
    assert_eq!(handed()[0]["weekly"], json!({ "hour": 10, "minute": 0, "weekdays": [1, 2, 3, 4, 5] }));
    assert_eq!(handed()[0]["times"][0], 1_799_805_600_000_i64);
    world.atlan.runs().undo(None).await.unwrap();
    assert_eq!(handed(), json!([]));

    native.state().answers.insert("scheduleAlerts".into(), Err(Rejection::default()));
    ok(&world, "reminder_set", json!({ "text": "Bins", "when": "every other day at 9am" })).await;
    native.state().answers.clear();
    native.state().calls.clear();
    world.atlan.library().fire_due().await.unwrap();
    assert_eq!(
        (&handed()[0]["title"], &handed()[0]["weekly"]),
        (&json!("Bins"), &Value::Null),
        "a refusal is tried again"
    );
    move_clock(&mut world, "2027-01-13T09:30:00[Asia/Shanghai]").await;
    assert_eq!(world.atlan.library().fire_due().await.unwrap().len(), 1);
    assert!(native.state().calls_of("showNotice").is_empty());
}

#[tokio::test]
async fn alarms_go_to_the_clock_app_where_the_user_prefers_it_and_it_can_hold_them() {
    let (world, native) = on_phone("android", &[("alarms.clock_app", "true")]).await;
    for when in ["tomorrow at 6:30", "every Monday at 7am", "1 March at 5am"] {
        ok(&world, "alarm_set", json!({ "when": when })).await;
    }
    assert!(!ok(&world, "timer_set", json!({ "duration": "10 minutes", "label": "Rice" })).await.undoable);
    let alarm = |hour, minute, weekdays: &[u8]| json!({ "hour": hour, "minute": minute, "weekdays": weekdays, "label": "Alarm" });
    assert_eq!(native.state().calls_of("setAlarm"), [alarm(6, 30, &[]), alarm(7, 0, &[1])]);
    assert_eq!(native.state().calls_of("setTimer"), [json!({ "seconds": 600, "label": "Rice" })]);
    assert_eq!(column(&ok(&world, "reminder_list", json!({})).await.data["reminders"], "at"), ["2027-03-01T05:00:00"]);
}

#[tokio::test]
async fn calendar_edits_are_undone_unless_the_event_has_changed() {
    let (mut world, native) = on_phone("iOS", &[]).await;
    move_clock(&mut world, "2027-01-13T08:00:00[America/Los_Angeles]").await;
    let starts =
        async |when| column(&ok(&world, "calendar_query", json!({ "when": when })).await.data["events"], "start");
    ok(&world, "calendar_add", json!({ "title": "Fair", "when": "15 January" })).await;
    assert_eq!(native.state().events[0]["start"], 1_799_971_200_000_i64, "a whole day travels as midnight UTC");
    assert_eq!((starts("14 January").await.len(), starts("15 January").await), (0, vec!["2027-01-15T00:00:00".into()]));
    ok(&world, "calendar_update", json!({ "title": "Fair", "new_when": "16 January at 2pm" })).await;
    world.atlan.runs().undo(None).await.unwrap();
    ok(&world, "calendar_remove", json!({ "title": "Fair" })).await;
    world.atlan.runs().undo(None).await.unwrap();
    assert_eq!(starts("this week").await, ["2027-01-15T00:00:00"]);

    ok(&world, "calendar_add", json!({ "title": "Dentist", "when": "in 2 hours" })).await;
    native.state().events[1]["place"] = "Room 2".into();
    assert!(world.atlan.runs().undo(None).await.unwrap_err().to_string().contains("has changed"));
    assert_eq!(native.state().events.len(), 2);
}

#[tokio::test]
async fn every_other_command_is_sent_as_the_contract_has_it() {
    let (world, native) = on_phone("android", &[]).await;
    assert_eq!(ok(&world, "location", json!({})).await.data["place"], "上海市");
    assert_eq!(ok(&world, "device_status", json!({})).await.data["storage_free_bytes"], 21_000_000_000_u64);
    for name in ["system settings", "设置"] {
        assert_eq!(ok(&world, "open_app", json!({ "name": name })).await.data["id"], "settings");
    }
    ok(&world, "message_draft", json!({ "to": "Mimi", "body": "a&b" })).await;
    assert_eq!(native.state().calls_of("openUrl"), [json!({ "url": "sms:+15550100?body=a%26b" })]);
    let device = world.atlan.device();
    assert_eq!(device.listen(Lang::En).await.unwrap(), "remind me at six");
    assert_eq!(device.recognise_text(b"x").await.unwrap(), "Milk\n鸡蛋");
    device.speak("Hi", Lang::Zh).await.and(device.open_settings().await).unwrap();
    device.stop_listening().await;
    device.stop_speaking().await;
    assert!(["stopListening", "stopSpeaking"].iter().all(|command| native.state().calls_of(command).len() == 1));
    assert_eq!(world.atlan.library().hand_out_backup().await.unwrap(), None);
}
