//! The phone's path with a real model and the real Kotlin, in a sandbox that has as little as a phone gives an app.

use std::{
    env, fs,
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    sync::Mutex,
};

use atlan_core::{
    device::{Signal, keys::Keys},
    items::Kind,
    text::lang::Lang,
};
use atlan_downloads::catalogue::ModelFolder;
use atlan_phone::{Bridge, Phone, Plugin, Rejection};
use atlan_runtime::{Atlan, Parts};
use atlan_testkit::FakePhone;
use jiff::{Timestamp, ToSpan};

use crate::prelude::*;

const ZONE: &str = "Pacific/Chatham";
const MODEL: &str = "smollm2-360m";

/// Kotlin on the JVM, and the contract's fake for the commands that need Android itself.
struct Kotlin {
    host: Mutex<(Child, Lines<BufReader<ChildStdout>>)>,
    fake: FakePhone,
}

#[async_trait::async_trait]
impl Plugin for Kotlin {
    async fn call(&self, command: &str, args: Value) -> Result<Value, Rejection> {
        let answer: Value = {
            let (host, answers) = &mut *self.host.lock().unwrap();
            writeln!(host.stdin.as_mut().unwrap(), "{}", json!({ "command": command, "args": args })).unwrap();
            answers.next().unwrap().unwrap().parse().unwrap()
        };
        assert_eq!(answer["rejection"], Value::Null, "{command}");
        if answer["absent"] == true { self.fake.call(command, args).await } else { Ok(answer["result"].clone()) }
    }
}

impl Bridge for Kotlin {}

struct NoKeys;

impl Keys for NoKeys {
    fn get(&self, _: &str) -> Option<String> {
        None
    }
}

async fn as_an_app() {
    assert!(!Path::new("/etc/localtime").exists() && fs::write("x", "").is_err() && fs::write("/tmp/x", "").is_err());
    let mut host = Command::new("/mnt/host");
    let mut host = host.args([ZONE, "/mnt/app"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let answers = BufReader::new(host.stdout.take().unwrap()).lines();
    let kotlin = Arc::new(Kotlin { host: Mutex::new((host, answers)), fake: FakePhone::default() });
    let phone = Phone::connect(kotlin.clone(), "android").await.unwrap();
    let folders = phone.description.clone();
    let mut parts = Parts::new(folders.data_dir, Arc::new(phone), Arc::new(NoKeys));
    parts.shelf.0 = folders.models_dir;
    let atlan = Atlan::open(parts).await.unwrap();
    atlan.on_signal(Signal::Foreground).await.unwrap();
    atlan.library().import(Path::new("/mnt/model.gguf")).await.unwrap();

    let ask = async |request| atlan.runs().send("c", request, Vec::new()).await.unwrap().drive().await.unwrap();
    let noted = ask("Note down that the spare key is in the shed").await;
    assert!(noted.ended == Some(RunStatus::Completed) && noted.results().all(ToolResult::is_ok), "{noted:?}");
    let answered = ask("What is the French word for cat?").await;
    assert!(answered.rounds[0].decision.usage.output_tokens > 0, "{answered:?}");
    let memos = atlan.library().items(Kind::Memo, "", 9, Lang::En).await.unwrap().items;
    assert!(matches!(&memos[..], [memo] if memo.text.contains("spare key is in the shed")), "{memos:?}");

    let reminded = ask("Remind me tomorrow at 9am to water the fern").await;
    let zone = jiff::tz::TimeZone::get(ZONE).unwrap();
    let asked_on =
        reminded.results().next().and(Some(reminded.last_at)).unwrap().to_zoned_datetime(zone.clone()).date();
    let nine = (asked_on + 1.day()).at(9, 0, 0, 0).to_zoned_datetime(zone).unwrap().timestamp().as_millisecond();
    let next = kotlin.call("nextAlert", json!({ "now": Timestamp::now().as_millisecond() })).await.unwrap();
    assert_eq!(next, json!({ "title": "water the fern", "at": nine }));

    assert_eq!(atlan.library().hand_out_backup().await.unwrap(), None);
    atlan.library().erase_everything().await.unwrap();
    assert_eq!(kotlin.call("nextAlert", json!({ "now": 0 })).await.unwrap(), json!({}));
}

#[tokio::test]
#[ignore = "needs a model, bubblewrap, and the Kotlin host in ATLAN_KOTLIN_HOST"]
async fn a_memo_and_a_reminder_are_made_in_the_plugins_zone() {
    // The test starts itself again, inside the sandbox.
    if env::vars_os().next().is_none() {
        return as_an_app().await;
    }
    let (storage, mut sandbox) = (tempfile::tempdir().unwrap(), Command::new("bwrap"));
    sandbox.args(
        "--ro-bind / / --dev /dev --tmpfs /etc --tmpfs /mnt --chdir / --unshare-net --die-with-parent".split(' '),
    );
    if Path::new("/usr/share/zoneinfo").exists() {
        sandbox.args(["--tmpfs", "/usr/share/zoneinfo"]);
    }
    sandbox.arg("--bind").arg(storage.path()).arg("/mnt/app");
    sandbox.arg("--ro-bind").arg(ModelFolder::of_user().named(MODEL)).arg("/mnt/model.gguf");
    sandbox.arg("--ro-bind").arg(env::var_os("ATLAN_KOTLIN_HOST").unwrap()).arg("/mnt/host");
    let output =
        sandbox.args(["env", "-i"]).arg(env::current_exe().unwrap()).args(["--ignored", "app_conditions::"]).output();
    let output = output.unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
}
