//! Private memory on Linux, with the context full and after unloading.

use std::time::Duration;

use anyhow::{Context, Result};
use atlan_engine::{Dialogue, Writing};

pub fn private_megabytes() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.split_whitespace().next());
    Ok(kibibytes.context("The system reports no private memory.")?.parse::<f64>()? * 1024.0 / 1e6)
}

pub async fn run() -> Result<()> {
    let (world, local) = crate::on_device().await?;
    let work = async {
        world.ask("Work out 37 times 43 and save the result as a memo").await?;
        let long = Dialogue::new("Count the words.").with("user", &"word ".repeat(1900));
        anyhow::Ok(local.with_engine(move |engine| engine.write(&long, Writing::line(32), &|_| {})).await?)
    };
    tokio::pin!(work);
    let mut peak: f64 = 0.0;
    loop {
        peak = peak.max(private_megabytes()?);
        if let Ok(done) = tokio::time::timeout(Duration::from_millis(10), &mut work).await {
            done?;
            break;
        }
    }
    crate::unload(&world).await;
    println!("peak {peak:.0} MB, after unloading {:.0} MB", private_megabytes()?);
    Ok(())
}
