//! A download's progress: one line on a terminal, and elsewhere one for each stage.

use std::sync::{Mutex, PoisonError};

use atlan_core::journal::event::name_of;
use atlan_downloads::{Progress, Stage};
use indicatif::{ProgressBar, ProgressStyle};

/// The line, and the stages that have been shown on it.
static SHOWN: Mutex<Option<(ProgressBar, Vec<Stage>)>> = Mutex::new(None);

pub fn show(model: &str, Progress { stage, done, total }: Progress) {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let (bar, stages) = shown.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
        (ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())), Vec::new())
    });
    let message = format!("{model}: {}", name_of(stage));
    if !stages.contains(&stage) {
        stages.push(stage);
        if bar.is_hidden() {
            crate::output::note(&message);
        }
    }
    if bar.message() != message {
        bar.reset();
        bar.set_message(message);
    }
    bar.set_length(total.max(1));
    bar.set_position(done);
}

/// Frees the line for what is printed next.
pub fn clear() {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner).take().inspect(|(bar, _)| bar.finish_and_clear());
}
