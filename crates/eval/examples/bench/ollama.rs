//! The time to a finished first call: on the device, and through Ollama with the same file and every skill as a tool.

use std::time::Instant;

use anyhow::Result;
use atlan_runtime::Server;
use atlan_testkit::{Ollama, World};

/// Each needs another skill. The first is the cold one.
const REQUESTS: [&str; 8] = [
    "Note down that the spare key is in the shed",
    "Will it rain in Ulverston tomorrow?",
    "Remind me to call the plumber at 5pm",
    "Put lunch with Ada on my calendar for Friday at noon",
    "Text Ben that I am running late",
    "Add oat milk to my shopping list",
    "How many feet are 12 metres?",
    "帮我搜索一下水獭吃什么",
];

/// The cold time, and the median of the warm ones.
async fn times(name: &str, world: &World) -> Result<(f64, f64)> {
    let mut seconds = Vec::new();
    for request in REQUESTS {
        let start = Instant::now();
        let calls = world.atlan.runs().first_move(request).await?.decision.calls;
        let (time, call) =
            (start.elapsed().as_secs_f64(), calls.first().map(|call| format!("{} {}", call.skill, call.arguments)));
        println!("{name} {time:.2} s: {}", call.as_deref().unwrap_or("no call"));
        seconds.push(time);
    }
    Ok((seconds.remove(0), crate::median(seconds)))
}

pub async fn run() -> Result<()> {
    let (world, local) = crate::on_device().await?;
    let (cold, first_use) = times("Atlan, first use of each skill", &world).await?;
    crate::unload(&world).await;
    let (reloaded, warm) = times("Atlan, prefixes on disk", &world).await?;
    crate::unload(&world).await;

    let server = Ollama::serve(&local.setup.model)?;
    let remote =
        World::open(|parts| parts.server = Some(Server { base_url: server.url.clone(), model: Ollama::MODEL.into() }))
            .await?;
    for key in ["remote.lan_timeout", "remote.idle_timeout"] {
        remote.atlan.configuration().set_setting(key, Some("900")).await?;
    }
    let (their_cold, their_warm) = times("Ollama", &remote).await?;
    println!(
        "cold: Ollama {their_cold:.1} s, Atlan {cold:.2} s ({:.1}x), with prefixes on disk {reloaded:.2} s",
        their_cold / cold
    );
    println!(
        "warm: Ollama {their_warm:.2} s, Atlan {warm:.2} s ({:.1}x), at a skill's first use {first_use:.2} s",
        their_warm / warm
    );
    Ok(())
}
