//! Shortens the turns that have left the window, keeping numbers, names and conclusions.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::{
    journal::{marks::Marks, run::Run},
    text::{brief, head, is_cjk, one_line, tokens},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub text: String,
    /// It covers the runs that began at or before this sequence number.
    pub through: i64,
    pub marks: Marks,
}

/// One turn in prose. It shows no call syntax, which a model would imitate instead of calling.
pub fn line(run: &Run) -> String {
    let results: Vec<&str> =
        run.task_results().filter(|result| result.is_ok()).map(|result| result.text.as_str()).collect();
    let outcome = run.reply.clone().unwrap_or_else(|| results.join(" "));
    let mut line = format!("User: {} Atlan: {}", brief(&run.request, 50), brief(&prose(&outcome), 35));
    // A reply such as "Done" leaves the figure in the result.
    for result in
        results.iter().filter(|text| tokens(text) <= 35 && has_numbers_beyond(text, &line.clone())).collect::<Vec<_>>()
    {
        line += &format!(" ({})", one_line(result));
    }
    line
}

/// Adds the runs to a summary. When it is full, lines without numbers or names go first, then the oldest.
pub fn by_rule(earlier: &str, runs: &[Run], max_words: usize) -> String {
    let mut lines: Vec<String> = earlier.lines().map(Into::into).chain(runs.iter().map(line)).collect();
    while lines.len() > 1 && lines.iter().map(|line| length(line)).sum::<usize>() > max_words {
        let older = &lines[..lines.len() - 1];
        lines.remove(older.iter().position(|line| !has_specifics(line)).unwrap_or(0));
    }
    lines.join("\n")
}

/// What to ask a model, for a summary of its own.
pub fn request(earlier: &str, runs: &[Run], max_words: usize) -> String {
    let turns = by_rule(earlier, runs, usize::MAX);
    format!(
        "{turns}\n\nSummarise the conversation above in under {max_words} words. Keep every number, name and conclusion."
    )
}

/// The model's summary, if it can be used: it states no number that the turns do not. Lines whose numbers it
/// dropped are added while there is room.
pub fn from_model(written: &str, earlier: &str, runs: &[Run], max_words: usize) -> Option<String> {
    let turns = by_rule(earlier, runs, usize::MAX);
    let mut summary = head(&prose(written), max_words * 3 / 2).trim().to_owned();
    if summary.is_empty() || has_numbers_beyond(&summary, &turns) {
        return None;
    }
    for line in turns.lines() {
        if has_numbers_beyond(line, &summary) && length(&summary) + length(line) <= max_words {
            summary += &format!("\n{line}");
        }
    }
    Some(summary)
}

fn prose(text: &str) -> String {
    static CALL_SYNTAX: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(
            r#"(?s)<(tool|function)[^>]*>.*?(</(tool|function)[^>]*>|$)|\[?\{\s*".*\}\]?|\b[a-z]+_[a-z_]+\([^)]*\)"#,
        )
        .ok()
    });
    one_line(&CALL_SYNTAX.as_ref().map_or(text.into(), |syntax| syntax.replace_all(text, " ")))
}

/// In words; two Chinese characters count as one.
fn length(text: &str) -> usize {
    text.split_whitespace().count() + text.chars().filter(|c| is_cjk(*c)).count() / 2
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

fn has_numbers_beyond(text: &str, known: &str) -> bool {
    numbers(text).any(|number| !numbers(known).any(|other| other == number))
}

fn has_specifics(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_name = |pair: &[&str]| {
        pair[1].starts_with(char::is_uppercase) && pair[1].len() > 2 && !pair.iter().any(|word| word.ends_with(':'))
    };
    numbers(line).next().is_some() || words.windows(2).any(is_name)
}
