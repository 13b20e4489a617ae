//! Prompt tokens over 30 turns, against sending every skill, the whole history and raw results with each request.

use anyhow::Result;
use atlan_core::journal::{event::Choice, run::Run};
use atlan_runtime::Server;
use atlan_testkit::{World, chat};
use serde_json::json;

const NUMBER: &str = "48213";

fn turns() -> Vec<String> {
    let errands = [
        ("Oslo", "boots"),
        ("Lisbon", "sun cream"),
        ("Beijing", "an umbrella"),
        ("Lima", "a guidebook"),
        ("Cairo", "a hat"),
        ("Hanoi", "sandals"),
        ("Quito", "gloves"),
    ];
    let middle = (1..).zip(errands).flat_map(|(n, (city, item))| {
        [
            format!("What is the weather in {city} this week?"),
            format!("Add {item} to my shopping list"),
            format!("What is {} times 17?", 230 + n),
            "What is on my shopping list?".into(),
        ]
    });
    let start = ["What time is it in Tokyo?".into(), format!("The ferry booking number is {NUMBER}")];
    start.into_iter().chain(middle).take(29).chain(["What did I say the ferry booking number was?".into()]).collect()
}

pub async fn run() -> Result<()> {
    let (world, local) = crate::on_device().await?;
    let mut runs: Vec<Run> = Vec::new();
    for turn in turns() {
        runs.push(world.settle(world.send(&turn).await?.drive().await?, Choice::Once).await?);
    }
    let on_device: u64 = runs.iter().flat_map(|run| &run.rounds).map(|round| round.decision.usage.prompt_tokens).sum();

    // A server then makes the same decisions, to show what a remote model is sent.
    let script = |run: &Run| {
        run.calls()
            .map(|call| chat::call(call.skill(), &call.args.clone().unwrap_or_default()))
            .chain(run.reply.as_deref().map(chat::say))
            .collect::<Vec<_>>()
    };
    let server = chat::serve(runs.iter().flat_map(script)).await;
    let remote = crate::with_provider(&server.uri()).await?;
    for turn in turns() {
        remote.settle(remote.send(&turn).await?.drive().await?, Choice::Once).await?;
    }
    let model = atlan_llama::weights(&local.setup, false)?;
    let count = |text: &str| model.vocab().tokenize(text.as_bytes(), false, false).len();
    let bodies = chat::bodies(&server).await;
    let sent: usize =
        bodies.iter().map(|body| count(&body["tools"].to_string()) + count(&body["messages"].to_string())).sum();

    // A server that is named on the command line gets every skill.
    let named = chat::serve([]).await;
    World::open(|parts| parts.server = Some(Server { base_url: named.uri(), model: "m".into() }))
        .await?
        .ask("Hello")
        .await?;
    let mut size = chat::bodies(&named)
        .await
        .first()
        .map_or(0, |body| count(&body["tools"].to_string()) + count(&body["messages"][0].to_string()));
    let mut naive = 0;
    for run in &runs {
        size += count(&json!({ "role": "user", "content": run.request }).to_string());
        for call in run.calls() {
            naive += size;
            size += count(&json!([{ "name": call.skill(), "arguments": call.args }, call.result.as_ref().map(|result| &result.data)]).to_string());
        }
        naive += size;
        size += count(&json!({ "role": "assistant", "content": run.reply }).to_string());
    }
    let saving = |tokens: f64| 100.0 * (1.0 - tokens / naive as f64);
    println!(
        "everything {naive} tokens; on the device {on_device} ({:.1}% less); to a provider {sent} ({:.1}% less)",
        saving(on_device as f64),
        saving(sent as f64)
    );
    println!("{NUMBER} is in the last prompt: {}", bodies.last().is_some_and(|body| body.to_string().contains(NUMBER)));
    println!("the last reply on the device: {:?}", runs.last().and_then(|run| run.reply.as_ref()));
    Ok(())
}
