//! Changing events and series, clashes, and free time.

use crate::{phone::on_phone, prelude::*};

/// Mondays at nine in New York, from 1 March to 5 April, less 22 March.
const SERIES: &str = "UID:s\nSUMMARY:Stand-up\nDESCRIPTION:Bring figures\nLOCATION:Room 1\nDTSTART;TZID=America/New_York:20270301T090000\nDTEND;TZID=America/New_York:20270301T091500\nRRULE:FREQ=WEEKLY;BYDAY=MO;COUNT=6\nEXDATE:20270322T130000Z";

async fn with_series(parts: &[&str]) -> World {
    let mut world = world().await;
    move_clock(&mut world, "2027-03-03T06:00:00[America/New_York]").await;
    import(&world, "a.ics", calendar(parts));
    world
}

/// The month, day and time of each event's field after the change.
async fn outcome(world: &mut World, skill: &str, args: Value, field: &str) -> Vec<String> {
    let after = changed_and_undone(
        world,
        (skill, args),
        ("calendar_query", json!({ "when": "1 February 2027 to 30 April 2027" })),
    )
    .await;
    column(&after["events"], field)
        .iter()
        .map(|text| text.strip_prefix("2027-").map_or(text.as_str(), |time| &time[..11]).to_owned())
        .collect()
}

#[tokio::test]
async fn one_the_following_or_all_of_a_series_move_across_a_clock_change() {
    let mut world = with_series(&[SERIES]).await;
    for (when, new_when, scope, starts) in [
        (None, "at 10", None, "03-01T09:00 03-08T10:00 03-15T09:00 03-29T09:00 04-05T09:00"),
        (Some("15 March"), "2 April", Some("one"), "03-01T09:00 03-08T09:00 03-29T09:00 04-02T09:00 04-05T09:00"),
        (None, "at 10", Some("following"), "03-01T09:00 03-08T10:00 03-15T10:00 03-29T10:00 04-05T10:00"),
        (Some("29 March"), "at 8:30", Some("following"), "03-01T09:00 03-08T09:00 03-15T09:00 03-29T08:30 04-05T08:30"),
        (None, "at 10", Some("all"), "03-01T10:00 03-08T10:00 03-15T10:00 03-29T10:00 04-05T10:00"),
        (None, "the day before", Some("all"), "02-28T09:00 03-07T09:00 03-14T09:00 03-28T09:00 04-04T09:00"),
        (None, "9 March at 4 pm", Some("following"), "03-01T09:00 03-09T16:00 03-16T16:00 03-30T16:00 04-06T16:00"),
    ] {
        let args = json!({ "title": "stand-up", "when": when, "new_when": new_when, "scope": scope });
        assert_eq!(
            outcome(&mut world, "calendar_update", args, "start").await.join(" "),
            starts,
            "{new_when} {scope:?}"
        );
    }
}

#[tokio::test]
async fn one_the_following_or_all_of_a_series_are_removed() {
    let mut world = with_series(&[SERIES]).await;
    for (scope, starts) in [
        ("one", "03-01T09:00 03-08T09:00 03-29T09:00 04-05T09:00"),
        ("following", "03-01T09:00 03-08T09:00"),
        ("all", ""),
    ] {
        let args = json!({ "title": "stand-up", "when": "15 March", "scope": scope });
        assert_eq!(outcome(&mut world, "calendar_remove", args, "start").await.join(" "), starts, "{scope}");
    }
}

#[tokio::test]
async fn a_change_keeps_the_rest_of_the_event_and_a_moved_occurrence_stays_in_its_series() {
    let mut world = with_series(&[SERIES]).await;
    let args = json!({ "title": "stand-up", "new_duration": "45 minutes", "scope": "following" });
    assert_eq!(
        outcome(&mut world, "calendar_update", args, "end").await[..3],
        ["03-01T09:15", "03-08T09:45", "03-15T09:45"]
    );
    let args = json!({ "title": "stand-up", "new_duration": "5 minutes longer" });
    assert_eq!(
        outcome(&mut world, "calendar_update", args, "end").await[..3],
        ["03-01T09:15", "03-08T09:20", "03-15T09:15"]
    );
    ok(&world, "calendar_update", json!({ "title": "stand-up", "when": "15 March", "new_when": "16 March at 2 pm" }))
        .await;
    let file = std::fs::read_dir(world.parts.data_dir.join("calendar")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(std::fs::read_to_string(file).unwrap().matches("Bring figures").count(), 2);
    let args = json!({ "title": "stand-up", "new_place": "Room 9", "scope": "all" });
    assert_eq!(outcome(&mut world, "calendar_update", args, "place").await, ["Room 9"; 5]);
    let args = json!({ "title": "stand-up", "new_when": "at 8", "scope": "following" });
    assert_eq!(
        outcome(&mut world, "calendar_update", args, "start").await.join(" "),
        "03-01T09:00 03-08T08:00 03-16T14:00 03-29T08:00 04-05T08:00"
    );
    let args = json!({ "title": "stand-up", "when": "16 March", "new_when": "at 11 am", "scope": "all" });
    assert_eq!(
        outcome(&mut world, "calendar_update", args, "start").await.join(" "),
        "03-01T11:00 03-08T11:00 03-16T11:00 03-29T11:00 04-05T11:00"
    );
    assert!(
        outcome(&mut world, "calendar_remove", json!({ "title": "stand-up", "scope": "all" }), "start")
            .await
            .is_empty()
    );
}

#[tokio::test]
async fn series_of_whole_days_in_utc_and_in_outlooks_zones_are_divided_too() {
    for (times, starts) in [
        ("DTSTART;VALUE=DATE:20270301\nRRULE:FREQ=WEEKLY;UNTIL=20270315", "03-01T00:00 03-09T00:00 03-16T00:00"),
        ("DTSTART:20270301T140000Z\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;COUNT=3", "03-01T09:00 03-09T09:00 03-16T10:00"),
        ("DTSTART:20270301T090000\nRRULE:FREQ=WEEKLY;UNTIL=20270315T090000", "03-01T09:00 03-09T09:00 03-16T09:00"),
        (
            "DTSTART;TZID=\"W. Europe Standard Time\":20270301T150000\nRRULE:FREQ=WEEKLY;UNTIL=20270315T140000Z;BYDAY=MO",
            "03-01T09:00 03-09T09:00 03-16T10:00",
        ),
    ] {
        let mut world = with_series(&[&format!("UID:s\nSUMMARY:Bins\n{times}")]).await;
        let args = json!({ "title": "bins", "new_when": "a day later", "scope": "following" });
        assert_eq!(outcome(&mut world, "calendar_update", args, "start").await.join(" "), starts, "{times}");
    }
}

#[tokio::test]
async fn a_series_is_one_match_and_two_events_are_two() {
    let world = world().await;
    ok(&world, "calendar_add", json!({ "title": "Team stand-up", "when": "every weekday at 9:30" })).await;
    let found = ok(&world, "calendar_query", json!({ "text": "stand-up" })).await.data;
    assert_eq!((&found["measure"], &found["events"][0]["repeats"]), (&json!(1), &json!(true)));
    let fixed =
        fails(&world, "calendar_update", json!({ "title": "stand-up", "new_when": "Friday", "scope": "all" })).await;
    assert!(fixed.contains("cannot move"), "{fixed}");
    let week = fails(&world, "calendar_remove", json!({ "title": "stand-up", "when": "next week" })).await;
    assert!(week.starts_with("Several match"), "{week}");
    ok(&world, "calendar_add", json!({ "title": "Stand-up comedy", "when": "Saturday at 8 pm" })).await;
    for (skill, args) in [
        ("calendar_update", json!({ "title": "stand-up", "new_place": "Zoom" })),
        ("calendar_remove", json!({ "title": "stand-up" })),
    ] {
        assert_eq!(fails(&world, skill, args).await.lines().count(), 3);
    }
}

#[tokio::test]
async fn a_clash_is_named_on_the_approval_and_in_the_result() {
    let world = world().await;
    for (title, when) in [("Dentist", "Friday at 3 pm"), ("Birthday", "Friday"), ("Gym", "Friday at 4 pm")] {
        assert_eq!(
            ok(&world, "calendar_add", json!({ "title": title, "when": when })).await.data["clashes"],
            json!([])
        );
    }
    for line in [
        Line::call("calendar_add", json!({ "title": "Call", "when": "Friday at 2:30 pm" })),
        Line::call("calendar_update", json!({ "title": "Gym", "new_when": "3:45 pm" })),
    ] {
        let asked = run(&world, "Book it", [line, Line::say("Done.")]).await;
        assert!(
            asked
                .open_call()
                .unwrap()
                .action
                .as_ref()
                .unwrap()
                .0
                .summary
                .contains("clashes with Friday 15 January at 15:00–16:00: Dentist")
        );
        let done = world.settle(asked, Choice::Once).await.unwrap();
        let result = done.results().next().unwrap();
        assert_eq!(column(&result.data["clashes"], "title"), ["Dentist"]);
        assert!(result.text.contains("Dentist") && result.marks.untrusted && result.marks.private.contains("calendar"));
    }
    world.atlan.configuration().set_setting("skills.calendar_query", Some("never")).await.unwrap();
    assert!(
        !ok(&world, "calendar_add", json!({ "title": "Tea", "when": "Friday at 3 pm" })).await.text.contains("Dentist")
    );
}

async fn free(world: &World, when: &str, duration: Option<&str>) -> Vec<String> {
    let slots = ok(world, "calendar_free", json!({ "when": when, "duration": duration })).await.data["slots"].take();
    column(&slots, "start")
        .iter()
        .zip(column(&slots, "end"))
        .map(|(start, end)| format!("{}-{}", &start[8..16], &end[11..16]))
        .collect()
}

#[tokio::test]
async fn free_time_lies_between_events_in_the_waking_hours() {
    let mut world = world().await;
    move_clock(&mut world, BEFORE_CLOCK_CHANGE).await;
    for when in ["every day from 9 am to 12", "Friday from 10 to 11 am", "Friday from 12:30 to 5 pm", "Friday"] {
        ok(&world, "calendar_add", json!({ "title": "Busy", "when": when })).await;
    }
    assert_eq!(free(&world, "Friday", None).await, ["12T08:00-09:00", "12T12:00-12:30", "12T17:00-22:00"]);
    assert_eq!(free(&world, "Friday after 3 pm", None).await, ["12T17:00-22:00"]);
    assert_eq!(free(&world, "周五12点以前", None).await, ["12T08:00-09:00"]);
    assert_eq!(free(&world, "周五下午", Some("一小时")).await, ["12T17:00-18:00"]);
    assert_eq!(free(&world, "this weekend", Some("2 hours")).await, ["13T12:00-22:00", "14T12:00-22:00"]);
    assert_eq!(
        (free(&world, "Friday at 1 pm", None).await.len(), free(&world, "Friday at 6 pm", None).await.len()),
        (0, 1)
    );
    move_clock(&mut world, "2027-03-12T19:30:00[America/New_York]").await;
    assert_eq!(free(&world, "today", None).await, ["12T19:30-22:00"]);
    assert!(fails(&world, "calendar_free", json!({ "when": "yesterday" })).await.contains("in the past"));
}

#[tokio::test]
async fn a_phone_is_asked_to_change_and_restore_a_series() {
    let (world, native) = on_phone("iOS", &[]).await;
    ok(&world, "calendar_add", json!({ "title": "Choir", "when": "every Monday at 7 pm" })).await;
    ok(&world, "calendar_remove", json!({ "title": "choir", "scope": "following" })).await;
    ok(&world, "undo", json!({})).await;
    ok(&world, "calendar_update", json!({ "title": "choir", "new_place": "Hall", "scope": "all" })).await;
    let edits = native.state().calls_of("editSeries");
    assert_eq!((&edits[0]["following"], &edits[0]["event"]), (&json!(true), &Value::Null));
    assert_eq!((&edits[1]["following"], &edits[1]["event"]["place"]), (&json!(false), &json!("Hall")));
    // This calendar does not show the new place, as if the user had changed it since.
    assert!(fails(&world, "undo", json!({})).await.contains("has changed since"));
    assert_eq!(native.state().calls_of("restoreSeries").len(), 1);
}

#[tokio::test]
async fn a_new_time_or_length_is_read_as_people_mean_it() {
    let mut world = world().await;
    ok(&world, "calendar_add", json!({ "title": "Check-up", "when": "25 February at 10" })).await;
    ok(&world, "calendar_add", json!({ "title": "Trip", "when": "10 to 12 March" })).await;
    for (title, argument, words, ends) in [
        ("check-up", "new_duration", "30 more minutes", "02-25T11:30 03-13T00:00"),
        ("check-up", "new_duration", "缩短十分钟", "02-25T10:50 03-13T00:00"),
        ("check-up", "new_when", "后天", "03-13T00:00"),
        ("check-up", "new_when", "后一天", "02-26T11:00 03-13T00:00"),
        ("trip", "new_when", "10 March to 15 March", "02-25T11:00 03-16T00:00"),
        ("trip", "new_when", "11 March", "02-25T11:00 03-14T00:00"),
    ] {
        let args = json!({ "title": title, argument: words });
        assert_eq!(outcome(&mut world, "calendar_update", args, "end").await.join(" "), ends, "{words}");
    }
    fails(&world, "calendar_update", json!({ "title": "trip", "new_when": "12000 years earlier", "scope": "all" }))
        .await;
}

#[tokio::test]
async fn a_change_to_one_occurrence_can_then_be_made_to_all() {
    let mut world = with_series(&[SERIES]).await;
    ok(&world, "calendar_update", json!({ "title": "stand-up", "new_place": "Room 9" })).await;
    let args = json!({ "title": "stand-up", "new_place": "Room 9", "scope": "all" });
    assert_eq!(outcome(&mut world, "calendar_update", args, "place").await, ["Room 9"; 5]);
    let onto_next = ok(&world, "calendar_update", json!({ "title": "stand-up", "new_when": "15 March" })).await;
    assert_eq!(column(&onto_next.data["clashes"], "title"), ["Stand-up"]);
}
