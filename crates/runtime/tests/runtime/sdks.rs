//! Atlan against the official SDKs: their types for requests and replies, and MCP servers built on them.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

use atlan_runtime::{Transport, Upload};

use crate::{
    prelude::*,
    provider_keys::KeyStore,
    stand_ins::{Act, PROTOCOLS, answer, events, world_using},
};

fn python(script: &str) -> Vec<String> {
    vec![std::env::var("ATLAN_SDK_PYTHON").unwrap(), in_repository(script).display().to_string()]
}

fn servers() -> [Vec<String>; 2] {
    [
        vec!["node".into(), in_repository("tests/mcp/sdk-server.mjs").display().to_string()],
        python("tests/sdks/mcp_server.py"),
    ]
}

fn start(command: &[String]) -> Command {
    let mut started = Command::new(&command[0]);
    started.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    started
}

fn over_stdio(command: &[String]) -> Transport {
    Transport::Stdio { command: [command, &["stdio".into()]].concat(), folder: ".".into() }
}

struct Server(Child);

impl Server {
    fn serve(command: &[String], args: &[&str]) -> (Self, Transport) {
        let mut server = Self(start(command).args(args).stderr(Stdio::null()).spawn().unwrap());
        let url = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        (server, Transport::Http(url))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[tokio::test]
#[ignore = "needs the SDKs; scripts/test unit installs them"]
async fn every_request_and_every_stand_in_fits_the_sdks_types() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(4, 4).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let others = ["gemini", "kimi", "qwen", "openrouter", "custom"].map(|provider| (provider, "", "chat"));
    let (acts, mut cases) =
        ([Act::Call("calculate", r#"{"expression":"6*7"}"#), Act::Say("42"), Act::Cut("A")], String::new());
    for (provider, _, kind) in PROTOCOLS.into_iter().chain(others) {
        let server = chat::serve(acts.map(|act| answer(provider, act))).await;
        let world = world_using(provider, &server.uri()).await;
        // With no finder, every skill's schema is sent.
        world.atlan.configuration().set_setting("skills.find_skills", Some("never")).await.unwrap();
        for (name, command) in
            ["ts", "py"].into_iter().zip(servers()).filter(|_| others.iter().all(|other| other.0 != provider))
        {
            world.atlan.extensions().add_server(name, over_stdio(&command), None).await.unwrap();
        }
        world.ask("Six sevens?").await.unwrap();
        let picture = Upload { name: "a.png".into(), bytes: png.get_ref().clone() };
        world.send_with("And this?", vec![picture]).await.unwrap().drive().await.unwrap();
        world.atlan.close().await;
        let bodies = chat::bodies(&server).await;
        assert!(bodies.len() == 3 && bodies.iter().all(|body| !body.to_string().contains("$ref")), "{provider}");
        // What these providers' own documents add to the protocol.
        let allow = ["reasoning_content", "extra_content", "truncate"];
        let replies =
            acts.into_iter().flat_map(|act| events(provider, act)).map(|event| (format!("{kind}-event"), event));
        for (kind, body) in bodies.into_iter().map(|body| (kind.to_owned(), body)).chain(replies) {
            cases += &format!("{}\n", json!({ "kind": kind, "name": provider, "body": body, "allow": allow }));
        }
    }
    let mut validator = start(&python("tests/sdks/validate.py")).stdout(Stdio::inherit()).spawn().unwrap();
    validator.stdin.take().unwrap().write_all(cases.as_bytes()).unwrap();
    assert!(validator.wait().unwrap().success());
}

async fn assert_usable(world: &World) {
    assert_eq!(ok(world, "mcp_sdk_add", json!({ "a": 37, "b": "5" })).await.text.parse::<f64>(), Ok(42.0));
    assert!(ok(world, "mcp_sdk_find_item", json!({ "query": "hinge" })).await.text.contains("brass hinge"));
    let place = json!({ "street": "1 High St", "city": "Leeds" });
    let shipped = ok(world, "mcp_sdk_ship", json!({ "sender": place, "recipient": place, "weight": 3 })).await.text;
    assert_eq!(shipped.parse::<Value>().unwrap()["recipient"], place);
    let first = ok(world, "mcp_sdk_long_report", json!({})).await;
    let last = ok(world, "read_result", json!({ "page": first.data["pages"] })).await.text;
    assert!(first.text.starts_with("Line 1 ") && last.contains("Line 400 of the report."), "{last}");
}

#[tokio::test]
#[ignore = "needs the SDKs; scripts/test unit installs them"]
async fn both_sdks_servers_work_over_both_transports() {
    for command in servers() {
        let (_server, http) = Server::serve(&command, &["http"]);
        for transport in [over_stdio(&command), http] {
            let world = world().await;
            world.atlan.extensions().add_server("sdk", transport, None).await.unwrap();
            assert_usable(&world).await;
            world.atlan.close().await;
        }
    }
}

/// Follows the page that Atlan opens, after a stray request to the port that waits for it.
async fn browse(world: &World) -> String {
    until(|| !world.device.state().opened.is_empty()).await;
    let page: url::Url = world.device.state().opened.remove(0).parse().unwrap();
    let field = |name: &str| page.query_pairs().find(|(key, _)| key == name).unwrap().1.into_owned();
    assert_eq!(field("code_challenge_method"), "S256");
    let browser = atlan_runtime::client_builder().build().unwrap();
    assert_eq!(browser.get(field("redirect_uri") + "?code=x&state=wrong").send().await.unwrap().status(), 404);
    browser.get(page.clone()).send().await.unwrap().text().await.unwrap()
}

#[tokio::test]
#[ignore = "needs the SDKs; scripts/test unit installs them"]
async fn a_sign_in_outlasts_its_first_token_and_a_restart() {
    for command in servers() {
        let ((_server, http), keys) = (Server::serve(&command, &["oauth", "3"]), Arc::<KeyStore>::default());
        let mut world = World::open(|parts| parts.keys = keys.clone()).await.unwrap();
        let (added, page) = tokio::join!(world.atlan.extensions().add_server("sdk", http, None), browse(&world));
        assert!(added.unwrap().skills.len() == 4 && page.starts_with("Signed in"), "{page}");
        let stored = || atlan_core::device::keys::Keys::get(keys.as_ref(), "mcp:sdk");
        let first = stored().unwrap();
        tokio::time::sleep(Duration::from_secs(4)).await;
        world.restart(|_| {}).await.unwrap();
        assert_usable(&world).await;
        assert!(stored().unwrap() != first && !is_on_disk(&world, "refresh_token"));

        world.atlan.configuration().set_key("mcp:sdk", Some("revoked")).await.unwrap();
        assert!(fails(&world, "mcp_sdk_add", json!({ "a": 1, "b": 1 })).await.contains("atlan mcp sign-in sdk"));
        tokio::join!(world.atlan.extensions().sign_in("sdk", None), browse(&world)).0.unwrap();
        ok(&world, "mcp_sdk_add", json!({ "a": 1, "b": 1 })).await;
        world.atlan.extensions().remove_server("sdk").await.unwrap();
        assert_eq!(stored(), None);
    }
}
