//! Start-up and the loop's own cost, with a long history in the conversation that goes on.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use atlan_core::journal::event::RunStatus;
use atlan_runtime::Atlan;
use atlan_store::Record;
use atlan_testkit::{Line, World};
use serde_json::json;

const ROUNDS: usize = 5;
const SAMPLES: usize = 41;

fn script(world: &World) {
    world
        .model
        .script((0..ROUNDS).map(|round| Line::call("date_time", json!({ "when": format!("in {} days", round + 1) }))));
}

pub async fn run(sizes: &[usize]) -> Result<()> {
    for &wanted in sizes {
        let world =
            World::open(|parts| drop(parts.overrides.insert("memory.automatic".into(), "false".into()))).await?;
        world.model.script([
            Line::call("calculate", json!({ "expression": "37 * 43" })),
            Line::say("That makes 1591 tickets."),
        ]);
        world.ask("How many tickets are in 37 boxes of 43?").await?;
        let events: Vec<_> = world.entries().await?.into_iter().map(|entry| (entry.at, entry.event)).collect();
        let mut merge = world.atlan.store().merge().await?;
        for _ in 0..wanted.div_ceil(events.len()) {
            merge.add(Record::Run { id: Atlan::new_id(), conversation: "chat".into(), events: events.clone() }).await?;
        }
        merge.commit().await?;
        world.atlan.runs().summarise("chat").await?;
        world.atlan.close().await;

        let (mut starts, mut steps, mut first_steps) = (Vec::new(), Vec::new(), Vec::new());
        for sample in 0..SAMPLES {
            let start = Instant::now();
            let atlan = Atlan::open(world.parts.clone()).await?;
            atlan.runs().overview().await?;
            atlan.store().entries_between("chat", 0, i64::MAX, 30).await?;
            starts.push(start.elapsed().as_secs_f64() * 1000.0);
            for rounds in [0, ROUNDS] {
                if rounds > 0 {
                    script(&world)
                } else {
                    world.model.script([])
                }
                let start = Instant::now();
                let run = atlan
                    .runs()
                    .send("chat", &format!("Which days have tickets, take {sample}?"), Vec::new())
                    .await?
                    .drive()
                    .await?;
                let each = start.elapsed().as_secs_f64() * 1000.0 / (rounds + 1) as f64;
                ensure!(
                    run.ended == Some(RunStatus::Completed)
                        && run.results().filter(|result| result.is_ok()).count() == rounds
                );
                if rounds > 0 {
                    steps.push(each)
                } else {
                    first_steps.push(each)
                }
                atlan.runs().summarise("chat").await?;
            }
            atlan.close().await;
        }
        let first = starts.first().copied().context("no sample")?;
        let [start, step, lone] = [starts, steps, first_steps].map(crate::median);
        println!(
            "{wanted} events: start-up {start:.1} ms (first {first:.1}); {step:.2} ms a step; a run of one step {lone:.2} ms"
        );
    }
    Ok(())
}
