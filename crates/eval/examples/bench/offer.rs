//! How often a provider's first prompt holds a skill that the request needs.

use std::collections::BTreeMap;

use anyhow::Result;
use atlan_testkit::chat;
use serde_json::Value;

pub async fn run(rows: &str) -> Result<()> {
    let server = chat::serve([]).await;
    let world = crate::with_provider(&server.uri()).await?;
    let mut rows: Vec<Value> = std::fs::read_to_string(rows)?.lines().map(str::parse).collect::<Result<_, _>>()?;
    rows.retain(|row| row["skills"][0].is_string());
    for row in &rows {
        world.atlan.runs().plan("", row["text"].as_str().unwrap_or_default()).await?;
    }
    let mut counts: BTreeMap<String, [usize; 3]> = BTreeMap::new();
    for (row, body) in rows.iter().zip(chat::bodies(&server).await) {
        let offered: Vec<&Value> =
            body["tools"].as_array().into_iter().flatten().map(|tool| &tool["function"]["name"]).collect();
        let [all, right, tools] = counts.entry(row["lang"].to_string()).or_default();
        *all += 1;
        *right += usize::from(row["skills"].as_array().into_iter().flatten().any(|skill| offered.contains(&skill)));
        *tools += offered.len();
    }
    for (lang, [all, right, tools]) in counts {
        println!("{lang}: offered for {right} of {all}, among {:.1} skills", tools as f64 / all as f64);
    }
    Ok(())
}
