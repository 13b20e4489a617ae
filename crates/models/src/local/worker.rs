//! The thread that owns the loaded model: it loads on demand, and unloads when idle or told to.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, Sender, channel},
    },
    time::{Duration, Instant},
};

use super::memory;
use atlan_engine::{Engine, Loader, Outcome, Pace, Setup};

pub type Work = Box<dyn FnOnce(Outcome<&mut dyn Engine>) + Send>;

pub struct Job {
    pub loader: Loader,
    pub setup: Setup,
    pub unload_after: Duration,
    pub pace: Pace,
    pub work: Work,
}

/// `None` asks to unload.
type Message = Option<Job>;

#[derive(Clone)]
pub struct Worker {
    jobs: Sender<Message>,
    loaded: Arc<AtomicBool>,
}

impl Worker {
    pub fn start() -> Self {
        let (jobs, inbox) = channel();
        let loaded = Arc::<AtomicBool>::default();
        let flag = loaded.clone();
        std::thread::spawn(move || serve(&inbox, &flag));
        Self { jobs, loaded }
    }

    pub fn submit(&self, job: Job) {
        self.jobs.send(Some(job)).ok();
    }

    /// Frees the model's memory once the job in hand is done.
    pub fn unload(&self) {
        self.jobs.send(None).ok();
    }

    pub fn is_loaded(&self) -> bool {
        self.loaded.load(Ordering::Relaxed)
    }
}

fn serve(inbox: &Receiver<Message>, loaded: &AtomicBool) {
    let mut next: Option<Job> = None;
    while let Some(first) = next.take().or_else(|| inbox.iter().flatten().next()) {
        let (loader, setup) = (first.loader, first.setup.clone());
        next = Some(first);
        let mut work = |engine: &mut dyn Engine| {
            loaded.store(true, Ordering::Relaxed);
            let (mut working_since, mut idle_since) = (Instant::now(), Instant::now());
            while let Some(job) = next.take_if(|job| job.setup == setup && std::ptr::fn_addr_eq(job.loader, loader)) {
                // Jobs that follow closely count as one stretch of work.
                let (work, rest) = job.pace.rhythm.unwrap_or_default();
                if idle_since.elapsed() >= rest || working_since.elapsed() >= work + rest {
                    working_since = Instant::now();
                }
                engine.restart(Pace { working_since, ..job.pace });
                (job.work)(Ok(engine));
                if engine.is_broken() {
                    return;
                }
                idle_since = Instant::now();
                next = inbox.recv_timeout(job.unload_after).ok().flatten();
            }
        };
        let outcome = memory::fits(&setup, memory::room()).and_then(|()| loader(&setup, &mut work));
        loaded.store(false, Ordering::Relaxed);
        if let Err(error) = outcome
            && let Some(job) = next.take()
        {
            (job.work)(Err(error));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use atlan_core::journal::event::Usage;

    use super::*;
    use atlan_engine::{Absent, Dialogue, Writing};

    /// Fails for good at its first use.
    struct Fragile(bool);

    impl Engine for Fragile {
        fn choose(&mut self, dialogue: &Dialogue, options: &[String]) -> Outcome<usize> {
            self.0 = true;
            Absent.choose(dialogue, options)
        }

        fn write(&mut self, _: &Dialogue, _: Writing, _: &dyn Fn(&str)) -> Outcome<String> {
            Ok(String::new())
        }

        fn restart(&mut self, _: Pace) -> Usage {
            Usage::default()
        }

        fn is_broken(&self) -> bool {
            self.0
        }
    }

    #[test]
    fn a_broken_engine_is_loaded_anew_and_a_sound_one_is_kept() {
        static LOADS: AtomicUsize = AtomicUsize::new(0);
        let loader: Loader = |_, serve| {
            LOADS.fetch_add(1, Ordering::Relaxed);
            serve(&mut Fragile(false));
            Ok(())
        };
        let (worker, (sender, loads)) = (Worker::start(), channel());
        for breaks in [false, true, false, false] {
            let sender = sender.clone();
            let work: Work = Box::new(move |engine| {
                breaks.then(|| engine.unwrap().choose(&Dialogue::default(), &[]));
                sender.send(LOADS.load(Ordering::Relaxed)).unwrap();
            });
            let setup = Setup { model: "none".into(), context_tokens: 1, threads: 1, prefixes: "none".into() };
            worker.submit(Job { loader, setup, unload_after: Duration::from_secs(600), pace: Pace::default(), work });
        }
        assert_eq!(Vec::from_iter(loads.iter().take(4)), [1, 1, 2, 2]);
    }
}
