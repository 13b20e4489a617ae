use std::{fs, io::Write, path::PathBuf};

use crate::prelude::*;

const TRIP: &str = "---\nname: trip-notes\ndescription: Notes for a trip 旅行\nallowed-tools: calculate memo_add\n---\n\nSee references/tips.md, zebra.\n";

fn zipped(world: &World, files: &[(&str, &[u8])]) -> PathBuf {
    let file = world.parts.data_dir.join("pack.zip");
    let mut zip = zip::ZipWriter::new(fs::File::create(&file).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    file
}

async fn with_trip() -> World {
    let world = world().await;
    let files: [(&str, &[u8]); 3] =
        [("SKILL.md", TRIP.as_bytes()), ("references/tips.md", b"Pack light"), ("scripts/go.sh", b"exit 1")];
    world.atlan.library().import(&zipped(&world, &files)).await.unwrap();
    world
}

#[tokio::test]
async fn a_pack_saved_on_windows_or_a_mac_is_the_same_pack() {
    let world = world().await;
    let windows = format!("\u{feff}{}", TRIP.replace('\n', "\r\n"));
    let unicode: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = world.parts.data_dir.join("trip-notes");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("SKILL.md"), &windows).unwrap();
    let check = async |path: PathBuf| {
        let pack = world.atlan.extensions().import_pack(&path).await.unwrap();
        assert_eq!(
            (pack.description.as_str(), pack.allowed_tools.unwrap().join(" ")),
            ("Notes for a trip 旅行", "calculate memo_add".into())
        );
        assert_eq!(ok(&world, "pack_trip_notes", json!({})).await.text, "See references/tips.md, zebra.");
        world.atlan.extensions().remove_pack("trip-notes").await.unwrap();
    };
    check(folder.join("SKILL.md")).await;
    check(folder).await;
    check(zipped(&world, &[("trip-notes\\SKILL.md", &unicode)])).await;
    check(zipped(&world, &[("__MACOSX/trip-notes/SKILL.md", b"\0"), ("trip-notes/SKILL.md", TRIP.as_bytes())])).await;
}

#[tokio::test]
async fn a_faulty_pack_is_refused_with_the_cause() {
    let world = world().await;
    let (big, many): (Vec<u8>, Vec<String>) =
        (vec![b'a'; 6 << 20], (0..501).map(|number| number.to_string()).collect());
    let (lacking, misnamed) = (TRIP.replace("description", "about"), TRIP.replace("trip-notes", "../Trip"));
    let good = ("SKILL.md", TRIP.as_bytes());
    for (files, cause) in [
        (vec![("SKILL.md", lacking.as_bytes())], "lacks the field \"description\""),
        (vec![("SKILL.md", misnamed.as_bytes())], "lower-case letters"),
        (vec![("SKILL.md", b"# Only prose")], "no front matter"),
        (vec![("SKILL.md", b"---\nname: [\n---")], "not valid YAML"),
        (vec![("README.md", b"")], "no SKILL.md"),
        (vec![good, ("../outside.md", b"")], "leaves its folder"),
        (vec![good, ("a\\..\\..\\outside.md", b"")], "leaves its folder"),
        (vec![good, ("/outside.md", b"")], "leaves its folder"),
        (vec![good, ("assets/big", &big)], "limit of 5 MB"),
        (many.iter().map(|name| (name.as_str(), &b""[..])).collect(), "limit of 500 files"),
    ] {
        let error = world.atlan.library().import(&zipped(&world, &files)).await.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(world.atlan.extensions().packs().await.unwrap().iter().all(|pack| pack.shipped));
}

#[cfg(unix)]
#[tokio::test]
async fn a_link_out_of_the_folder_is_refused() {
    let (world, folder) = (world().await, tempfile::tempdir().unwrap());
    fs::write(folder.path().join("SKILL.md"), TRIP).unwrap();
    std::os::unix::fs::symlink(world.parts.data_dir.join("atlan.db"), folder.path().join("notes.md")).unwrap();
    assert!(world.atlan.library().import(folder.path()).await.unwrap_err().to_string().contains("leaves its folder"));
}

#[tokio::test]
async fn its_text_enters_the_prompt_only_when_it_is_used_and_then_limits_the_run() {
    let world = with_trip().await;
    let read = |file: &str| Line::call("pack_trip_notes", json!({ "file": file }));
    let script = [
        read(""),
        read("references/tips.md"),
        read("scripts/go.sh"),
        Line::call("todo_list", json!({})),
        Line::call("memo_add", json!({ "text": "x" })),
    ];
    let waiting = run(&world, "Trip", script).await;
    let prompts = world.model.prompts();
    assert!(format!("{:?}", prompts[0]).contains("Notes for a trip") && !format!("{:?}", prompts[0]).contains("zebra"));
    assert!(format!("{:?}", prompts[1]).contains("zebra"));
    assert_eq!(
        prompts[1].tools.iter().map(|tool| tool.spec.name).collect::<Vec<_>>(),
        ["calculate", "memo_add", "pack_trip_notes"]
    );
    assert_eq!(statuses(&waiting), [CallStatus::Ok, CallStatus::Ok, CallStatus::Error, CallStatus::Denied]);
    assert_eq!(awaited(&waiting), Some(Cause::OutsideText));
}

#[tokio::test]
async fn packs_can_be_switched_off_one_by_one_or_all_at_once() {
    let mut world = with_trip().await;
    for name in ["trip-notes", "morning-brief"] {
        world.atlan.extensions().enable_pack(name, false).await.unwrap();
    }
    world
        .restart(|parts| {
            parts.capabilities.iter_mut().for_each(|file| *file = file.replace("\"skills:allow-packs\",", ""))
        })
        .await
        .unwrap();
    let rows = world.atlan.configuration().skills().await.unwrap();
    let packs: Vec<_> =
        rows.iter().filter(|row| row.name.starts_with("pack_")).map(|row| (row.name.as_str(), row.standing)).collect();
    assert_eq!(packs, [("pack_evening_review", Cause::NoCapability), ("pack_leaving_home", Cause::NoCapability)]);
}

#[tokio::test]
async fn the_on_device_planner_follows_each_shipped_pack() {
    for (request, expected) in [
        ("Give me my morning brief", "pack_morning_brief weather calendar_query todo_list news"),
        ("来个晚间回顾", "pack_evening_review calendar_query weather reminder_list todo_list"),
        ("I'm heading out", "pack_leaving_home device_status weather calendar_query todo_list"),
    ] {
        let world = world_on_planner().await;
        world.atlan.configuration().set_setting("location.place", Some("Oslo")).await.unwrap();
        answer_with(
            &world,
            "/feed",
            html("<rss version=\"2.0\"><channel><item><title>Otters</title></item></channel></rss>"),
        )
        .await;
        let run = world.settle(world.ask(request).await.unwrap(), Choice::Once).await.unwrap();
        assert_eq!((skills_of(&run).join(" ").as_str(), run.phase()), (expected, Phase::Completed), "{:?}", run.error);
        assert!(run.results().all(ToolResult::is_ok) && run.reply.unwrap().contains("Oslo"));
    }
}

#[tokio::test]
async fn a_pack_written_for_another_agent_is_imported_and_blocks_no_skill() {
    let world = world().await;
    let long = "word ".repeat(300);
    let manifest = format!(
        "---\nname: poster\ndescription: Use when: [a poster] is wanted {long}\nallowed-tools: Read Bash(git add:*) mcp__a__b\n---\nDraw."
    );
    let font = [0, 1, 0xff].repeat(2 << 20);
    world
        .atlan
        .library()
        .import(&zipped(&world, &[("SKILL.md", manifest.as_bytes()), ("fonts/a.ttf", &font)]))
        .await
        .unwrap();
    let row = world.atlan.extensions().packs().await.unwrap().remove(0);
    assert!(
        row.description.starts_with("Use when: [a poster]")
            && row.description.len() == 1024
            && row.allowed_tools.is_none()
    );
    let run = run(&world, "A poster", [Line::call("pack_poster", json!({})), sum("1+1")]).await;
    assert_eq!(statuses(&run), [CallStatus::Ok; 2]);
}
