//! The whole runtime, with a scripted model, a fake device and servers on loopback.
#![cfg(test)]

mod alert_changes;
mod anchors;
mod app_conditions;
#[cfg(target_os = "linux")]
mod atspi;
mod backup;
mod calendar;
mod calendar_changes;
mod clock_changes;
mod connecting;
mod contacts;
mod context;
mod errands;
mod forgetting;
mod gate;
mod guesses;
mod handles;
mod instant;
mod items;
mod lists;
mod manual;
mod mcp;
mod memory;
mod messages;
mod moved_items;
mod network;
mod offer;
mod operator;
mod outside_text;
mod packs;
mod pdfs;
mod phone;
mod phone_contract;
mod phone_powers;
mod phone_system;
mod photos;
mod places;
mod planner;
mod planted_fields;
mod programs;
mod properties;
mod protocols;
mod provider_keys;
mod providers;
mod pull;
mod recall;
mod recovery;
mod recurrence;
mod relatives;
mod restarts;
mod routines;
mod routing;
mod run_loop;
mod screen_control;
mod screens;
mod sdks;
mod simulation;
mod stand_ins;
mod storage;
mod subscriptions;
mod timers;
mod unattended;
mod undo;
mod what_is_saved;
mod workers;

mod prelude {
    pub use std::{sync::Arc, time::Duration};

    use atlan_core::model::{Completion, Model, ModelError, Sink, prompt::Prompt};
    pub use atlan_core::{
        gate::Cause,
        journal::{
            event::{CallStatus, Choice, Event, RunStatus, Tier, ToolResult},
            run::{Phase, Run},
        },
    };
    use atlan_engine::Absent;
    use atlan_planner::Options;
    pub use atlan_testkit::{Line, World, chat};
    pub use serde_json::{Value, json};
    pub use wiremock::{Mock, MockServer, ResponseTemplate, matchers::path};

    pub async fn world() -> World {
        world_with(&[]).await
    }

    pub async fn world_with(settings: &[(&str, &str)]) -> World {
        World::open(|parts| {
            parts.overrides.extend(settings.iter().map(|(key, value)| (key.to_string(), value.to_string())))
        })
        .await
        .unwrap()
    }

    /// A world whose model is the server, as with `--base-url`.
    pub async fn world_on(server: &MockServer) -> World {
        World::open(|parts| parts.server = Some(atlan_runtime::Server { base_url: server.uri(), model: "m".into() }))
            .await
            .unwrap()
    }

    /// The on-device planner where it needs no model.
    struct CodeAlone;

    #[async_trait::async_trait]
    impl Model for CodeAlone {
        fn name(&self) -> String {
            "planner".into()
        }

        fn context_tokens(&self) -> usize {
            2048
        }

        async fn complete(&self, prompt: &Prompt, _: Sink<'_>) -> Result<Completion, ModelError> {
            atlan_planner::step(prompt, Options { instant: true, temperature: 0.0 }, &mut Absent, &|_| {})
        }
    }

    pub async fn world_on_planner() -> World {
        World::open(|parts| parts.local = Some(Arc::new(CodeAlone))).await.unwrap()
    }

    pub fn in_repository(file: &str) -> std::path::PathBuf {
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file)
    }

    /// In any file of the data folder, a snapshot included.
    pub fn is_on_disk(world: &World, text: &str) -> bool {
        fn holds(path: &std::path::Path, text: &str) -> bool {
            match std::fs::read_dir(path) {
                Ok(mut entries) => entries.any(|entry| holds(&entry.unwrap().path(), text)),
                Err(_) => String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).contains(text),
            }
        }
        holds(&world.parts.data_dir, text)
    }

    pub fn skills_of(run: &Run) -> Vec<&str> {
        run.all_calls().map(|call| call.skill()).collect()
    }

    pub async fn run(world: &World, request: &str, script: impl IntoIterator<Item = Line>) -> Run {
        world.model.script(script);
        world.ask(request).await.unwrap()
    }

    /// A direct call that has to succeed.
    pub async fn ok(world: &World, skill: &str, args: Value) -> ToolResult {
        let result = world.call(skill, args).await.unwrap();
        assert!(result.is_ok(), "{skill}: {}", result.text);
        result
    }

    /// The text of a direct call that has to fail.
    pub async fn fails(world: &World, skill: &str, args: Value) -> String {
        let result = world.call(skill, args).await.unwrap();
        assert_eq!(result.status, CallStatus::Error, "{skill}: {}", result.text);
        result.text
    }

    /// The outcome has to be an error whose text holds `cause`.
    #[track_caller]
    pub fn assert_error<T, E: std::fmt::Display>(outcome: Result<T, E>, cause: &str) {
        let Err(error) = outcome else { panic!("no error, though one was expected: {cause}") };
        assert!(error.to_string().contains(cause), "{error}");
    }

    /// One field of each row of a list.
    pub fn column(rows: &Value, field: &str) -> Vec<String> {
        rows.as_array().unwrap().iter().map(|row| row[field].as_str().unwrap().to_owned()).collect()
    }

    pub async fn memos(world: &World) -> Vec<String> {
        column(&ok(world, "memo_search", json!({})).await.data["memos"], "text")
    }

    pub fn statuses(run: &Run) -> Vec<CallStatus> {
        run.results().map(|result| result.status).collect()
    }

    pub fn awaited(run: &Run) -> Option<Cause> {
        run.open_call().filter(|call| call.awaits_approval())?.approval.as_ref().map(|approval| approval.cause)
    }

    pub fn sum(expression: &str) -> Line {
        Line::call("calculate", json!({ "expression": expression }))
    }

    pub async fn answer_with(world: &World, at: &str, response: ResponseTemplate) {
        Mock::given(path(at)).respond_with(response).mount(&world.services).await;
    }

    pub fn html(body: impl Into<Vec<u8>>) -> ResponseTemplate {
        ResponseTemplate::new(200).set_body_raw(body, "text/html")
    }

    pub async fn until(mut holds: impl FnMut() -> bool) {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }

    /// Makes a change, and checks that `look` still shows it after a restart, and no longer after an undo. Returns what
    /// it showed in between.
    pub async fn changed_and_undone(world: &mut World, change: (&str, Value), look: (&str, Value)) -> Value {
        let before = ok(world, look.0, look.1.clone()).await.data;
        assert!(ok(world, change.0, change.1.clone()).await.undoable, "{change:?}");
        world.restart(|_| {}).await.unwrap();
        let after = ok(world, look.0, look.1.clone()).await.data;
        assert_ne!(after, before, "{change:?}");
        ok(world, "undo", json!({})).await;
        assert_eq!(ok(world, look.0, look.1).await.data, before, "undoing {change:?}");
        after
    }

    pub fn import(world: &World, name: &str, bytes: impl AsRef<[u8]>) {
        let file = world.parts.data_dir.join(name);
        std::fs::write(&file, bytes).unwrap();
        world.device.files.import(&file).unwrap();
    }

    pub fn calendar(events: &[&str]) -> String {
        let events: String = events.iter().map(|event| format!("BEGIN:VEVENT\n{event}\nEND:VEVENT\n")).collect();
        format!("BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR\n").replace('\n', "\r\n")
    }

    /// A Wednesday. The clocks go forward on the Sunday after, 14 March.
    pub const BEFORE_CLOCK_CHANGE: &str = "2027-03-10T06:00:00[America/New_York]";

    pub async fn move_clock(world: &mut World, now: &str) {
        let now: jiff::ZonedDateTime = now.parse().unwrap();
        world.restart(|parts| parts.clock = Arc::new(now)).await.unwrap();
    }
}
