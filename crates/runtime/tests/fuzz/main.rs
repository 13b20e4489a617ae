//! Fuzzes each reader of outside bytes, starting from the valid files in `tests/fuzz`. As a test it is short and
//! seeded; `scripts/fuzz` runs it for longer.
#![cfg(test)]

mod mutation;
mod targets;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, Once},
    time::Duration,
};

use cpu_time::ProcessTime;
use futures_util::FutureExt;

use crate::targets::{Subject, Target};

const SHORT_RUN: usize = 120;
const CASES_TO_A_FOLDER: usize = 300;
/// Accepted inputs are edited further, and so many are kept.
const MAX_DERIVED: usize = 200;
const MAX_DERIVED_BYTES: usize = 40_000;
const SLOW: Duration = Duration::from_secs(10);

/// Where each panic happened, and on which target's threads. Atlan survives one in a skill, so only the hook sees it.
static PANICS: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());

fn variable(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap())
}

fn seeds(target: Target, folder: &str) -> Vec<(String, Vec<u8>)> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    let folder = if target == Target::Backups { tests.join("fixtures") } else { tests.join("fuzz").join(folder) };
    let mut files: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    files.retain(|file| target != Target::Backups || file.extension().is_some_and(|end| end == "jsonl"));
    files.sort();
    let read = |file: &PathBuf| {
        let (name, bytes) = (file.file_name().unwrap().to_string_lossy().into_owned(), fs::read(file).unwrap());
        let parts =
            if target == Target::Times { bytes.split(|byte| *byte == b'\n').collect() } else { vec![&bytes[..]] };
        parts.into_iter().map(|part| (name.clone(), part.to_vec())).collect::<Vec<_>>()
    };
    files.iter().flat_map(read).collect()
}

async fn try_inputs(target: Target, name: &str) {
    let (seconds, seed) = (variable("ATLAN_FUZZ_SECONDS"), variable("ATLAN_FUZZ_SEED").unwrap_or(0));
    let (mut rng, mut pool) = (fastrand::Rng::with_seed(seed), seeds(target, name));
    fastrand::seed(seed);
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz").join(name);
    fs::create_dir_all(&kept).unwrap();
    let (mut subject, began, seed_count) = (Subject::new(target).await, ProcessTime::now(), pool.len());
    let (mut cases, mut accepted, mut findings) = (0, 0, Vec::<String>::new());
    while seconds.map_or(cases < SHORT_RUN, |seconds| began.elapsed().as_secs() < seconds) {
        let from = if rng.bool() { seed_count } else { pool.len() };
        let (file, bytes) = &pool[rng.usize(..from)];
        let input = (file.clone(), mutation::mutated(bytes, &pool[rng.usize(..seed_count)].1, &mut rng));
        // What ends the process leaves this file behind.
        fs::write(kept.join("latest"), &input.1).unwrap();
        let start = ProcessTime::now();
        let outcome = std::panic::AssertUnwindSafe(subject.take(target, &input.0, &input.1)).catch_unwind().await;
        let mut faults: Vec<String> =
            PANICS.lock().unwrap().extract_if(.., |(thread, _)| thread == name).map(|(_, place)| place).collect();
        faults.extend((seconds.is_some() && start.elapsed() > SLOW).then(|| format!("took {:?}", start.elapsed())));
        if let Some(fault) = faults.first().filter(|fault| !findings.iter().any(|known| known.starts_with(*fault))) {
            let copy = kept.join(format!("{seed}-{cases}-{}", input.0));
            fs::write(&copy, &input.1).unwrap();
            findings.push(format!("{fault}: {}", copy.display()));
        }
        cases += 1;
        if outcome.as_ref().is_ok_and(|is_accepted| *is_accepted) && faults.is_empty() {
            accepted += 1;
            pool.extend(Some(input).filter(|(_, bytes)| bytes.len() <= MAX_DERIVED_BYTES));
            if pool.len() > seed_count + MAX_DERIVED {
                pool.swap_remove(rng.usize(seed_count..pool.len()));
            }
        }
        if cases % CASES_TO_A_FOLDER == 0 || outcome.is_err() {
            subject = Subject::new(target).await;
        }
    }
    println!("{name}: {cases} inputs, {accepted} accepted, {} findings", findings.len());
    assert!(findings.is_empty(), "{findings:#?}");
    assert!(accepted > 0, "no input got past the first checks");
}

fn fuzz(target: Target, name: &'static str) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let thread = std::thread::current().name().unwrap_or_default().to_owned();
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            if !PANICS.lock().unwrap().contains(&(thread.clone(), place.clone())) {
                PANICS.lock().unwrap().push((thread, place));
            }
            usual(panic);
        }));
    });
    let runtime = tokio::runtime::Builder::new_current_thread().thread_name(name).enable_all().build().unwrap();
    let thread = std::thread::Builder::new().name(name.into());
    thread.spawn(move || runtime.block_on(try_inputs(target, name))).unwrap().join().unwrap();
}

macro_rules! tests {
    ($($name:ident: $target:ident),+) => {$(
        #[test]
        fn $name() {
            fuzz(Target::$target, stringify!($name));
        }
    )+};
}

tests!(
    html: Html, pdf: Pdf, pictures: Pictures, feeds: Feeds, services: Services, calendars: Calendars, contacts: Contacts,
    packs: Packs, backups: Backups, streams: Streams, times: Times
);
