//! Each stated limit, and a full disk, with the binary's memory and processor time capped.
#![cfg(target_os = "linux")]

use std::{fs, process::Command};

use atlan_testkit::chat;
use serde_json::{Value, json};
use wiremock::{
    Mock, MockServer, Request, ResponseTemplate,
    matchers::{method, path},
};

use crate::{Outcome, User};

/// 500 MB of data and 10 seconds. A process that needs more is killed, and so has no exit status.
const CAPS: &str = "ulimit -d 500000; ulimit -t 10";

fn capped(user: &User, caps: &str, args: &[&str]) -> Outcome {
    let inner = user.command(&[&["--approve", "all"], args].concat());
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{caps}; exec \"$@\""), "sh"]).arg(inner.get_program()).args(inner.get_args());
    Outcome::of(
        shell
            .envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .stdin(std::process::Stdio::null()),
    )
}

#[track_caller]
fn assert_refused(user: &User, args: &[&str], cause: &str) {
    let Outcome { code, out, err } = capped(user, CAPS, args);
    let said = format!("{}{err}", out.lines().filter(|line| !line.starts_with('→')).collect::<String>());
    assert!(code == Some(1) && said.contains(cause), "{code:?}, not \"{cause}\": {said:.400}");
}

/// It takes no room on disk.
fn huge(user: &User, name: &str, start: &str, bytes: u64) -> String {
    let file = user.file(name, start);
    fs::File::options().write(true).open(&file).unwrap().set_len(bytes).unwrap();
    file
}

#[test]
fn requests_attachments_and_pictures() {
    let user = User::new();
    assert_refused(&user, &["run", &"a".repeat(100_001)], "100,000 characters");
    assert_refused(&user, &["run", "Read it", "--attach", &huge(&user, "a.txt", "", 5 << 30)], "limit of 20 MB");
    let small = user.file("b.txt", "b");
    assert_refused(
        &user,
        &[&["run", "Read them"][..], &["--attach", &small].repeat(21)].concat(),
        "at most 20 attachments",
    );
    let mut jpeg = Vec::new();
    image::RgbImage::new(8, 8).write_with_encoder(image::codecs::jpeg::JpegEncoder::new(&mut jpeg)).unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x3e, 0x80, 0x3e, 0x80]);
    let picture = user.file("c.jpg", "");
    fs::write(&picture, jpeg).unwrap();
    assert_refused(
        &user,
        &["call", "read_image", r#"{"attachment": "c.jpg"}"#, "--attach", &picture],
        "110 megapixels",
    );
}

#[test]
fn a_picture_of_few_enough_pixels_that_decodes_to_too_much() {
    let (user, mut png) = (User::new(), Vec::new());
    image::RgbaImage::new(8, 8).write_with_encoder(image::codecs::png::PngEncoder::new(&mut png)).unwrap();
    // The header's width, height and checksum: 100 megapixels of four bytes.
    for (at, value) in [(16, 10_000_u32), (20, 10_000), (29, 0xba4e_6227)] {
        png[at..at + 4].copy_from_slice(&value.to_be_bytes());
    }
    let picture = user.file("a.png", "");
    fs::write(&picture, png).unwrap();
    assert_refused(&user, &["call", "read_image", r#"{"attachment": "a.png"}"#, "--attach", &picture], "330 MB");
    let seed = |name| format!("{}/../../tests/fuzz/pictures/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut jpeg = fs::read(seed("progressive.jpg")).unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc2]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[10_000_u16.to_be_bytes(); 2].concat());
    fs::write(&picture, jpeg).unwrap();
    for (file, cause) in [
        (picture, "330 MB"),
        (seed("claims-110-megapixels.webp"), "330 MB"),
        (seed("exif-of-2-gb.webp"), "not a whole"),
        (seed("frame-of-another-size.webp"), "not a whole"),
    ] {
        let args = json!({ "attachment": file.rsplit('/').next() }).to_string();
        assert_refused(&user, &["call", "read_image", &args, "--attach", &file], cause);
    }
}

/// One page, which can draw the form `/F`.
fn pdf(page: Vec<u8>, form: &[u8]) -> Vec<u8> {
    use lopdf::{Stream, dictionary};
    let (mut document, mut page, mut bytes) =
        (lopdf::Document::with_version("1.5"), Stream::new(dictionary! {}, page), Vec::new());
    page.compress().unwrap();
    let frame = || [0, 0, 99, 99].map(lopdf::Object::from).to_vec();
    let (pages, contents) = (document.new_object_id(), document.add_object(page));
    let form = document.add_object(Stream::new(dictionary! { "Subtype" => "Form", "BBox" => frame() }, form.to_vec()));
    let font = dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" };
    let resources = dictionary! { "XObject" => dictionary! { "F" => form }, "Font" => dictionary! { "H" => font } };
    let page = dictionary! { "Type" => "Page", "Parent" => pages, "Contents" => contents, "Resources" => resources, "MediaBox" => frame() };
    let page = document.add_object(page);
    document.set_object(pages, dictionary! { "Type" => "Pages", "Kids" => vec![page.into()], "Count" => 1 });
    let catalogue = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => pages });
    document.trailer.set("Root", catalogue);
    document.save_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_pdf_that_draws_itself_or_unpacks_to_too_much() {
    let user = User::new();
    let file = user.file("a.pdf", "");
    let read = ["call", "read_file", r#"{"attachment": "a.pdf"}"#, "--attach", &file];
    fs::write(&file, pdf(b"/F Do".into(), b"BT /H 9 Tf (Hello) Tj ET")).unwrap();
    assert!(capped(&user, CAPS, &read).succeeded().out.contains("Hello"));
    for (bytes, limit) in [
        (pdf(b"/F Do".into(), b"/F Do"), "16 levels"),
        (pdf(vec![b' '; 70 << 20], b""), "64 MB"),
        (pdf(b"/F Do ".repeat(100_000), b""), "64 MB"),
        (pdf(b"q ".repeat(1_000_000), b""), "past the limit"),
        (pdf([b"BT /H 9 Tf (", &[b'a'; 4_000_000][..], b") Tj"].concat(), b""), "past the limit"),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_refused(&user, &read, limit);
    }
}

#[test]
fn the_files_of_a_pack() {
    let (user, pack) = (User::new(), tempfile::tempdir().unwrap());
    fs::write(pack.path().join("SKILL.md"), "---\nname: many\ndescription: Has many files\n---\nRead them.").unwrap();
    let add_file = |number: usize| fs::write(pack.path().join(format!("{number}.md")), "a").unwrap();
    let import = ["import", pack.path().to_str().unwrap()];
    (1..500).for_each(add_file);
    capped(&user, CAPS, &import).succeeded();
    add_file(500);
    assert_refused(&user, &import, "limit of 500 files");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_tools_of_a_server() {
    let (user, server) = (User::new(), MockServer::builder().start().await);
    // The path gives the tools on a page, the length of each description, and whether the pages never end.
    let answer = |request: &Request| {
        let message: Value = request.body_json().unwrap();
        let path: Vec<&str> = request.url.path_segments().unwrap().collect();
        let (count, description) = (path[0].parse::<usize>().unwrap(), "a".repeat(path[1].parse().unwrap()));
        let tool = |number| json!({ "name": format!("tool{number}-{}", message["id"]), "description": description, "inputSchema": { "type": "object" } });
        let result = match message["method"].as_str().unwrap() {
            _ if message["id"].is_null() => return ResponseTemplate::new(202),
            "initialize" => {
                json!({ "protocolVersion": "2025-11-25", "capabilities": { "tools": {} }, "serverInfo": { "name": "t", "version": "1" } })
            }
            "tools/list" => json!({ "tools": Vec::from_iter((0..count).map(tool)), "nextCursor": path.get(2) }),
            _ => return ResponseTemplate::new(400),
        };
        ResponseTemplate::new(200).set_body_json(json!({ "jsonrpc": "2.0", "id": message["id"], "result": result }))
    };
    Mock::given(method("POST")).respond_with(answer).mount(&server).await;
    for (shape, limit) in [
        ("1001/10", "limit of 1000 tools"),
        ("900/4000/endless", "limit of 1000 tools"),
        ("1/6000000", "limit of 5 MB"),
        ("1/4000000/endless", "limit of 5 MB"),
    ] {
        assert_refused(&user, &["mcp", "add", "many", &format!("{}/{shape}", server.uri())], limit);
    }
    capped(&user, CAPS, &["mcp", "add", "many", &format!("{}/1000/10", server.uri())]).succeeded();
}

#[test]
fn expressions_and_arguments() {
    let user = User::new();
    let sum = |expression: &str| json!({ "expression": expression }).to_string();
    assert_refused(&user, &["call", "calculate", &sum(&"1+".repeat(9000))], "500 characters");
    assert_refused(&user, &["call", "calculate", &sum("9^9^9^9")], "too large");
    assert_refused(
        &user,
        &["call", "memo_add", &format!("{}1{}", "{\"text\":".repeat(9000), "}".repeat(9000))],
        "nested",
    );
    assert_refused(&user, &["call", "todo_add", &json!({ "items": vec!["a"; 201] }).to_string()], "At most 200");
}

#[test]
fn imports_and_recurrences() {
    let user = User::new();
    assert_refused(&user, &["import", &huge(&user, "a.ics", "BEGIN:VCALENDAR", 1 << 30)], "100 MB");
    assert_refused(
        &user,
        &["import", &huge(&user, "b.jsonl", r#"{"format":"atlan-backup""#, 3 << 30)],
        "limit of 2 GB",
    );
    assert_refused(&user, &["import", &huge(&user, "SKILL.md", "---", 1 << 30)], "limit of 5 MB");
    let deep = format!("{{\"format\":\"atlan-backup\",\"version\":1}}\n{{\"item\":{}", "[".repeat(1_000_000));
    assert_refused(&user, &["import", &user.file("c.jsonl", &deep)], "nothing was imported");
    let flood = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nSUMMARY:Tick\nDTSTART:19900101T000000\nRRULE:FREQ=SECONDLY\nEND:VEVENT\nEND:VCALENDAR";
    assert_refused(&user, &["import", &user.file("d.ics", flood)], "100,000 times");
    let all = |count: u8| Vec::from_iter((0..count).map(|number| number.to_string())).join(",");
    let dense = format!(
        "YEARLY;BYDAY=MO,TU,WE,TH,FR,SA,SU;BYHOUR={};BYMINUTE={sixty};BYSECOND={sixty}",
        all(24),
        sixty = all(60)
    );
    assert_refused(&user, &["import", &user.file("e.ics", &flood.replace("SECONDLY", &dense))], "100,000 times");
}

#[tokio::test(flavor = "multi_thread")]
async fn pages_feeds_and_a_models_output() {
    let (user, site) = (User::new(), MockServer::builder().start().await);
    let serve = async |at: &str, body: String| {
        Mock::given(path(at))
            .respond_with(ResponseTemplate::new(200).set_body_raw(body, "text/html"))
            .mount(&site)
            .await;
        json!({ "url": format!("{}{at}", site.uri()) }).to_string()
    };
    user.set("web.allow_private_hosts", "127.0.0.1");
    user.set("news.feeds_en", &format!("{}/long", site.uri()));
    assert_refused(&user, &["call", "read_page", &serve("/long", "<p>a</p>".repeat(5_000_000)).await], "limit of 5 MB");
    assert_refused(&user, &["call", "news", "{}"], "limit of 5 MB");
    serve("/feed", format!("<feed>{}", r#"<entry xml:base="2027/">"#.repeat(12_000))).await;
    user.set("news.feeds_en", &format!("{}/feed", site.uri()));
    assert_refused(&user, &["call", "news", "{}"], "512 levels");
    assert_refused(
        &user,
        &["call", "read_page", &serve("/dense", "<b>a</b>".repeat(600_000)).await],
        "60,000 elements",
    );
    for tag in ["<b>", "<div>", "<table><tr><td>"] {
        let deep = serve(&format!("/deep{}", tag.len()), tag.repeat(50_000)).await;
        assert_refused(&user, &["call", "read_page", &deep], "512 levels");
    }
    capped(&user, CAPS, &["call", "read_page", &serve("/fair", "<div>a".repeat(500)).await]).succeeded();
    let call = |number: usize| json!({ "tool_calls": [{ "index": number, "id": number.to_string(), "function": { "name": "memo_search" } }] });
    let server = chat::serve([chat::deltas(&Vec::from_iter((0..1500).map(call)))]).await;
    assert_refused(&user, &["--base-url", &server.uri(), "--model", "m", "run", "Go"], "50 calls");
    let server = chat::serve([chat::call("memo_add", &json!({ "text": "a".repeat(300_000) }))]).await;
    let run = capped(&user, CAPS, &["--json", "--base-url", &server.uri(), "--model", "m", "run", "Go"]).succeeded();
    assert!(run.events("tool_result")[0]["text"].as_str().unwrap().contains("256 KB"));
}

#[test]
fn a_full_disk_is_named_and_what_was_stored_stays() {
    let user = User::new();
    user.atlan(&["call", "memo_add", r#"{"text": "kept"}"#]).succeeded();
    // Past this size, a write to any file fails.
    let (full, long) = ("trap '' XFSZ; ulimit -f 100", json!({ "text": "word ".repeat(20_000) }).to_string());
    let backup = user.file("backup.jsonl", "the last backup");
    let outcome = capped(&user, full, &["call", "memo_add", &long]);
    assert!(outcome.code == Some(1) && outcome.err.contains("disk"), "{}", outcome.err);
    user.atlan(&["run", "What is 2+2?", "--attach", &user.file("a.txt", &long)]);
    assert_eq!(capped(&user, full, &["export", &backup]).code, Some(1));
    assert_eq!(
        (user.memos(), fs::read_to_string(backup).unwrap().as_str()),
        (vec!["kept".to_owned()], "the last backup")
    );
}
