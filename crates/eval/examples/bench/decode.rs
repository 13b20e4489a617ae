//! Decoding speed, against a bare llama-cpp-2 loop in the same binary.

use std::{sync::Mutex, time::Instant};

use anyhow::Result;
use atlan_engine::{Dialogue, Setup, Writing};
use llama_cpp_2::{context::params::LlamaContextParams, llama_batch::LlamaBatch, sampling::LlamaSampler};

const REQUEST: &str = "Write a long story about a lighthouse keeper.";
const TOKENS: usize = 96;

fn per_second(times: &[Instant]) -> f64 {
    times
        .first()
        .zip(times.last())
        .map_or(0.0, |(first, last)| (times.len() - 1) as f64 / (*last - *first).as_secs_f64())
}

fn bare(setup: &Setup) -> Result<f64> {
    let (backend, threads) = (atlan_llama::backend()?, i32::try_from(setup.threads)?);
    let model = atlan_llama::weights(setup, true)?;
    let mut context = model
        .new_context(backend, LlamaContextParams::default().with_n_threads(threads).with_n_threads_batch(threads))?;
    let prompt = format!(
        "<|im_start|>system\nBe helpful.<|im_end|>\n<|im_start|>user\n{REQUEST}<|im_end|>\n<|im_start|>assistant\n"
    );
    let (mut next, mut position) = (model.vocab().tokenize(prompt.as_bytes(), true, true), 0);
    let (mut batch, mut sampler, mut times) = (LlamaBatch::new(512, 1), LlamaSampler::greedy(), Vec::new());
    for _ in 0..TOKENS {
        batch.clear();
        for (index, token) in next.iter().enumerate() {
            batch.add(*token, position, &[0], index + 1 == next.len())?;
            position += 1;
        }
        context.decode(&mut batch)?;
        next = vec![sampler.sample(&context, batch.n_tokens() - 1)];
        times.push(Instant::now());
    }
    Ok(per_second(&times))
}

pub async fn run() -> Result<()> {
    let (_world, local) = crate::on_device().await?;
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        theirs.push(bare(&local.setup)?);
        let timed = local.with_engine(|engine| {
            let (times, writing) =
                (Mutex::new(Vec::new()), Writing { max_tokens: TOKENS, one_line: false, temperature: 0.2 });
            engine.write(&Dialogue::new("Be helpful.").with("user", REQUEST), writing, &|_| {
                drop(times.lock().map(|mut times| times.push(Instant::now())))
            })?;
            Ok(per_second(&times.into_inner().unwrap_or_default()))
        });
        ours.push(timed.await?);
    }
    let (ours, theirs) = (crate::median(ours), crate::median(theirs));
    println!("Atlan {ours:.1} tokens/s, bare loop {theirs:.1} tokens/s: {:.0}%", 100.0 * ours / theirs);
    Ok(())
}
