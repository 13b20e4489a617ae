//! The benchmarks of `docs/benchmarks.md`: `cargo run --release -p atlan-eval --example bench -- NAME`.

mod context;
mod decode;
mod memory;
mod memos;
mod offer;
mod ollama;
mod parser;
mod recall;
mod scale;
mod stock;

use anyhow::{Result, bail};
use atlan_models::local::Local;
use atlan_testkit::World;

#[tokio::main]
async fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["context"] => context::run().await,
        ["decode"] => decode::run().await,
        ["memory"] => memory::run().await,
        ["memos"] => memos::run().await,
        ["offer", rows] => offer::run(rows).await,
        ["ollama"] => ollama::run().await,
        ["parser", rows] => parser::run(rows).await,
        ["recall", set] => recall::run(set, false).await,
        ["recall", set, "large"] => recall::run(set, true).await,
        ["scale", sizes @ ..] => {
            scale::run(&sizes.iter().map(|size| size.parse()).collect::<Result<Vec<_>, _>>()?).await
        }
        ["stock", card, rows, limit] => stock::run(card, rows, limit.parse()?).await,
        _ => bail!(
            "Name one of: context, decode, memory, memos, offer ROWS, ollama, parser ROWS, recall SET [large], scale EVENTS…, stock MODEL_CARD ROWS LIMIT."
        ),
    }
}

/// A world on the real SmolLM2 1.7B, with the instant tier off and no prefix on disk yet.
async fn on_device() -> Result<(World, Local)> {
    let world = World::open(|parts| {
        parts.overrides.insert("local.model".into(), parts.shelf.locate("smollm2-1.7b").to_string_lossy().into());
        (parts.local, parts.shelf.0) = (None, parts.data_dir.join("models"));
    })
    .await?;
    let local = world.atlan.model_setup().local(&world.atlan.settings().await?).await;
    Ok((world, local))
}

/// A world whose every request goes to the server, as a provider that may have all private data.
async fn with_provider(url: &str) -> Result<World> {
    let settings = [
        ("remote.base_url", url),
        ("remote.model", "m"),
        ("routing.mode", "remote-first"),
        ("consent.127.0.0.1", "all"),
    ];
    Ok(World::open(|parts| parts.overrides.extend(settings.map(|(key, value)| (key.into(), value.into())))).await?)
}

async fn unload(world: &World) {
    world.atlan.model_setup().unload_model();
    while world.atlan.model_setup().is_model_loaded() {
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
}
