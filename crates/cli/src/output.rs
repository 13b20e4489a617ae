//! Printing. A closed pipe is no error, and text from outside cannot steer the terminal.

use std::io::{Write, stderr, stdout};

use serde::Serialize;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

fn printable(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| (c.is_control() && c != '\n' && c != '\t') || reorders(c), "")
}

fn write(mut to: impl Write, text: &str) {
    to.write_all(text.as_bytes()).and_then(|()| to.flush()).ok();
}

pub fn text(text: &str) {
    write(stdout(), &printable(text));
}

/// For the user's eyes, on standard error, with no line end.
pub fn prompt(text: &str) {
    write(stderr(), &printable(text));
}

pub fn note(text: &str) {
    prompt(&format!("{text}\n"));
}

impl Output {
    /// One line: the value with `--json`, or else the words.
    pub fn row(self, value: &impl Serialize, words: &str) {
        match serde_json::to_string(value) {
            Ok(line) if self.json => write(stdout(), &(line + "\n")),
            _ => text(&format!("{words}\n")),
        }
    }
}
