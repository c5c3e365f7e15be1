//! Results go to standard output, as JSON or for reading; everything else goes to standard error.

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;

use super::escape::{printable, printable_json};

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

#[derive(Serialize)]
struct Results<'a, T> {
    results: &'a [T],
}

impl Output {
    /// Prints `value` as one line of JSON, or what `readable` makes of it.
    pub fn print<T: Serialize>(self, value: &T, readable: impl FnOnce(&T) -> String) -> Result<()> {
        let text = if self.json { printable_json(&serde_json::to_string(value)?) } else { readable(value) };
        write(&(text + "\n"))
    }

    pub fn print_all<T: Serialize>(self, results: &[T], readable: impl FnOnce(&[T]) -> String) -> Result<()> {
        self.print(&Results { results }, |_| readable(results))
    }
}

/// Writes to standard output at once.
pub fn write(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(printable(text).as_bytes()).and_then(|()| stdout.flush()).context("Cannot write the output")
}

/// Writes a line to standard error.
pub fn note(text: &str) {
    prompt(&format!("{text}\n"));
}

pub(super) fn prompt(text: &str) {
    // With standard error closed, there is nowhere left to report to.
    let _ = io::stderr().write_all(printable(text).as_bytes());
}
