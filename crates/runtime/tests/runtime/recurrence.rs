//! Series as other calendar programs write them.

use crate::prelude::*;

/// The starts in March 2027 in Shanghai, as "DD HH:MM".
async fn march(file: impl AsRef<[u8]>) -> Vec<String> {
    let world = world().await;
    import(&world, "a.ics", file);
    let events = ok(&world, "calendar_query", json!({ "when": "March 2027" })).await.data["events"].take();
    column(&events, "start").iter().map(|start| start[8..16].replace('T', " ")).collect()
}

const WEEKLY: &str = "UID:1\nDTSTART:20270301T090000\nRRULE:FREQ=WEEKLY;COUNT=3";

#[tokio::test]
async fn revisions_rules_and_exceptions_are_put_together() {
    let with = |lines: &str| format!("{WEEKLY}\n{lines}");
    let moved = |lines: &str| format!("UID:1\nRECURRENCE-ID:20270308T090000\n{lines}");
    let rows: [(Vec<String>, &[&str]); 15] = [
        (vec!["UID:1\nSEQUENCE:2\nDTSTART:20270302T100000".into(), with("SEQUENCE:1")], &["02 10:00"]),
        (
            vec![with("RDATE:20270303T090000,20270304T090000,20270301T090000\nEXDATE:20270303T090000")],
            &["01 09:00", "04 09:00", "08 09:00", "15 09:00"],
        ),
        (vec![with("RRULE:FREQ=MONTHLY;BYMONTHDAY=8,20")], &["01 09:00", "08 09:00", "15 09:00", "20 09:00"]),
        (vec![WEEKLY.replace("COUNT", "BYDAY=1MO;COUNT")], &["01 09:00", "08 09:00", "15 09:00"]),
        (vec![with("EXDATE;VALUE=DATE:20270308")], &["01 09:00", "15 09:00"]),
        (
            vec![with("RDATE;VALUE=PERIOD:20270320T010000Z/PT2H\nEXDATE:20270301T010000Z")],
            &["08 09:00", "15 09:00", "20 09:00"],
        ),
        (
            vec![WEEKLY.into(), moved("DTSTART:20270309T110000\nRRULE:FREQ=WEEKLY")],
            &["01 09:00", "09 11:00", "15 09:00"],
        ),
        (
            vec![
                WEEKLY.into(),
                moved("SEQUENCE:3\nDTSTART:20270310T090000"),
                moved("SEQUENCE:1\nDTSTART:20270309T090000"),
            ],
            &["01 09:00", "10 09:00", "15 09:00"],
        ),
        (vec![with("EXDATE:20270308T090000"), moved("DTSTART:20270309T090000")], &["01 09:00", "15 09:00"]),
        (
            vec![WEEKLY.into(), moved("DTSTART:20270309T100000").replace("ID:2027", "ID;RANGE=THISANDFUTURE:2027")],
            &["01 09:00", "09 10:00", "16 10:00"],
        ),
        (
            vec!["UID:1\nDTSTART:20270302T090000\nRRULE:FREQ=WEEKLY;BYDAY=FR;UNTIL=20270312".into()],
            &["02 09:00", "05 09:00", "12 09:00"],
        ),
        (vec!["UID:1\nDTSTART:20270322T090000\nRRULE:FREQ=WEEKLY;COUNT=-1;".into()], &["22 09:00", "29 09:00"]),
        (
            vec![
                "UID:1\nDTSTART:19990104T090000\nRRULE:FREQ=MINUTELY;INTERVAL=5;BYMONTHDAY=2;BYHOUR=9;BYMINUTE=55"
                    .into(),
            ],
            &["02 09:55"],
        ),
        (
            vec![
                "UID:1\nDTSTART;VALUE=DATE:20270301\nRRULE:FREQ=WEEKLY;COUNT=2".into(),
                "UID:1\nRECURRENCE-ID;TZID=Europe/Paris:20270308T000000\nDTSTART;VALUE=DATE:20270309".into(),
            ],
            &["01 00:00", "09 00:00"],
        ),
        (
            vec!["DTSTART:20270301T090000\nDURATION:PT1H".into(), "DTSTART:20270301T090000\nDURATION:PT2H".into()],
            &["01 09:00", "01 09:00"],
        ),
    ];
    for (events, expected) in rows {
        assert_eq!(
            march(calendar(&events.iter().map(String::as_str).collect::<Vec<_>>())).await,
            expected,
            "{events:?}"
        );
    }
}

#[tokio::test]
async fn a_series_in_utc_keeps_the_clock_of_its_calendars_zone() {
    let file = calendar(&["UID:1\nDTSTART:20270308T140000Z\nRRULE:FREQ=WEEKLY;COUNT=2"]);
    assert_eq!(
        march(file.replace("VERSION", "X-WR-TIMEZONE:America/New_York\r\nVERSION")).await,
        ["08 22:00", "15 21:00"]
    );
}

#[tokio::test]
async fn letter_case_and_encoding_make_no_difference() {
    let file = calendar(&[
        "UID:1\nDTSTART;TZID=America/New_York:20270308T090000\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;BYDAY=MO;UNTIL=20270323T000000Z\nEXDATE:20270315T130000Z",
    ]);
    let unicode: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in
        [file.clone().into_bytes(), file.to_lowercase().into_bytes(), file.to_uppercase().into_bytes(), unicode]
    {
        assert_eq!(march(&variant).await, ["08 22:00", "22 21:00"], "{}", String::from_utf8_lossy(&variant));
    }
}

#[tokio::test]
async fn an_event_that_cannot_be_read_is_named_and_the_others_are_imported() {
    let (world, dense) = (world().await, "UID:2\nSUMMARY:Tick\nDTSTART:20200101T000000\nRRULE:FREQ=SECONDLY");
    let file = world.parts.data_dir.join("a.ics");
    std::fs::write(&file, calendar(&[WEEKLY, dense])).unwrap();
    let error = world.atlan.library().import(&file).await.unwrap_err().to_string();
    assert!(error.contains("\"Tick\" cannot be read") && error.ends_with("Other events imported: 1."), "{error}");
    assert_eq!(ok(&world, "calendar_query", json!({ "when": "March 2027" })).await.data["measure"], 3);
}

#[tokio::test]
async fn a_monthly_event_covers_short_months_or_says_that_it_does_not() {
    for (when, days, note) in [
        ("every month on the 31st at 9am", ["01-31", "02-28", "03-31"].as_slice(), false),
        ("the first Monday of every month at 9am", &["02-01", "03-01"], false),
        ("每月最后一个周五上午9点", &["01-29", "02-26", "03-26"], false),
        ("every month on the 30th at 9am", &["01-30", "03-30"], true),
    ] {
        let world = world().await;
        let text = ok(&world, "calendar_add", json!({ "title": "Rent", "when": when })).await.text;
        let events =
            ok(&world, "calendar_query", json!({ "when": "2027-01-13 to 2027-03-31" })).await.data["events"].take();
        assert_eq!(column(&events, "start"), days.iter().map(|day| format!("2027-{day}T09:00:00")).collect::<Vec<_>>());
        assert_eq!(text.contains("February without that day is skipped"), note, "{text}");
    }
}

#[tokio::test]
async fn a_reminder_for_the_last_day_keeps_to_it_when_set_in_a_short_month() {
    let mut world = world().await;
    move_clock(&mut world, "2027-02-10T08:00:00[Asia/Shanghai]").await;
    ok(&world, "reminder_set", json!({ "text": "read the meter", "when": "on the last day of every month" })).await;
    for (when, at) in [("February", "2027-02-28T09:00:00"), ("March", "2027-03-31T09:00:00")] {
        assert_eq!(ok(&world, "reminder_list", json!({ "when": when })).await.data["reminders"][0]["at"], at);
    }
}

#[tokio::test]
async fn a_reminder_and_an_event_stop_where_their_series_ends() {
    let world = world().await;
    let set = ok(&world, "reminder_set", json!({ "text": "pill", "when": "every day at 9pm for 3 days" })).await;
    assert!(set.text.contains("every day until Friday 15 January"), "{}", set.text);
    for (when, count) in [("Friday", 1), ("Saturday", 0)] {
        assert_eq!(
            column(&ok(&world, "reminder_list", json!({ "when": when })).await.data["reminders"], "text").len(),
            count
        );
    }
    ok(&world, "calendar_add", json!({ "title": "Class", "when": "Tuesdays and Thursdays 6-7pm for 3 weeks" })).await;
    assert_eq!(ok(&world, "calendar_query", json!({ "when": "2027" })).await.data["measure"], 6);
}

#[tokio::test]
async fn a_bad_event_or_file_put_straight_into_a_folder_is_named_and_hides_nothing() {
    let world = world().await;
    ok(&world, "calendar_add", json!({ "title": "Tea", "when": "tomorrow 3pm" })).await;
    import(&world, "a.vcf", "BEGIN:VCARD\nVERSION:3.0\nFN:Ann Lee\nTEL:5550100\nEND:VCARD\n");
    let flood = "UID:a\nSUMMARY:Tick\nDTSTART:19900101T000000\nRRULE:FREQ=SECONDLY";
    let mixed = calendar(&[flood, "UID:b\nSUMMARY:Walk\nDTSTART:20270115T090000"]);
    for (name, text) in
        [("calendar/mixed.ics", &*mixed), ("calendar/cut.ics", "BEGIN:VCALENDAR"), ("contacts/cut.vcf", "BEGIN:VCARD")]
    {
        std::fs::write(world.parts.data_dir.join(name), text).unwrap();
    }
    let events = ok(&world, "calendar_query", json!({})).await;
    assert_eq!(column(&events.data["events"], "title"), ["Tea", "Walk"]);
    assert!(events.text.contains("\"Tick\" cannot be read") && events.text.contains("cut.ics"), "{}", events.text);
    assert!(ok(&world, "calendar_free", json!({ "when": "tomorrow" })).await.text.contains("read whole: 2"));
    let contacts = ok(&world, "contacts_search", json!({ "name": "Ann" })).await.text;
    assert!(contacts.contains("5550100") && contacts.contains("cut.vcf"), "{contacts}");
}
