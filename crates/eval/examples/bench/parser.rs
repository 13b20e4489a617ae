//! From a request's text to its plan with no language model, and the private memory that this takes.

use std::time::Instant;

use anyhow::Result;
use atlan_testkit::World;

pub async fn run(rows: &str) -> Result<()> {
    let world = World::open(|parts| {
        parts.overrides.remove("routing.instant");
        (parts.local, parts.shelf.0) = (None, parts.data_dir.join("models"));
    })
    .await?;
    let (mut times, mut peak) = (Vec::new(), 0f64);
    for row in atlan_eval::rows(rows.as_ref())? {
        let began = Instant::now();
        if world.atlan.runs().plan("new", row["text"].as_str().unwrap_or_default()).await.is_ok() {
            times.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        peak = peak.max(crate::memory::private_megabytes()?);
    }
    let (first, count) = (times.first().copied().unwrap_or(f64::NAN), times.len());
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("{count} plans: first {first:.1} ms, median {:.1} ms, slowest {slowest:.1} ms", crate::median(times));
    println!("peak {peak:.0} MB");
    Ok(())
}
