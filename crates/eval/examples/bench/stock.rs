//! The baseline for function calls: the prompt in the model's own card, with free greedy decoding.

use std::path::Path;

use anyhow::{Context, Result};
use atlan_core::model::ModelError;
use atlan_engine::{Dialogue, Writing};
use atlan_eval::{Report, functions::Row};
use serde_json::{Value, json};

pub async fn run(card: &str, rows: &str, limit: usize) -> Result<()> {
    let card = std::fs::read_to_string(card)?;
    let template = card
        .split("Template(\"\"\"")
        .nth(1)
        .and_then(|rest| rest.split("\"\"\"").next())
        .context("The card holds no prompt.")?;
    let ((_world, local), mut report) = (crate::on_device().await?, Report::default());
    for row in atlan_eval::rows(Path::new(rows))?.into_iter().take(limit) {
        let row: Row = serde_json::from_value(row)?;
        let tool = |function: &atlan_eval::functions::Function| json!({ "type": "function", "function": { "name": function.name, "description": function.description, "parameters": function.schema() } });
        let dialogue = Dialogue::new(
            &template.replace("{{ tools }}", &Value::from_iter(row.function.iter().map(tool)).to_string()),
        )
        .with("user", &row.request());
        let text = match local
            .with_engine(move |engine| {
                engine.write(&dialogue, Writing { max_tokens: 160, one_line: false, temperature: 0.0 }, &|_| {})
            })
            .await
        {
            Err(ModelError::Overflow) => String::new(),
            written => written?,
        };
        let inside = text.split_once("<tool_call>").and_then(|(_, rest)| rest.split("</tool_call>").next());
        let calls: Vec<Value> = inside.and_then(|calls| serde_json::from_str(calls).ok()).unwrap_or_default();
        let calls: Vec<(String, Value)> = calls
            .iter()
            .map(|call| (call["name"].as_str().unwrap_or_default().into(), call["arguments"].clone()))
            .collect();
        let scored = row.judge(&calls);
        println!("{scored}");
        report.add(&scored);
    }
    println!("{}", report.all);
    Ok(())
}
