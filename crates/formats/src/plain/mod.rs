//! What the formats that are plain text share: lines, front matter, Markdown, dates in a line, and what prose is.

mod dated;
mod front_matter;
mod lines;
mod markdown;
mod prose;

use regex::Regex;

pub use dated::Dated;
pub use front_matter::take_front_matter;
pub use lines::{LINE_BYTES, Line, Lines, intact};
pub use markdown::{Speech, without_bold};
pub use prose::{
    Fence, bullet_end, ends_sentence, is_inline_field, is_own_voice, is_prose, is_transcript, is_worded, wraps,
};

use crate::importer::{Head, Out};
use crate::{Error, Found, Result};

/// Compiles a pattern that is written in this crate.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("every built-in pattern is compiled by a test")
}

pub const MARKDOWN: &[&str] = &["md", "markdown"];

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}

impl Head<'_> {
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        has_extension(self.name, extensions)
    }
}

impl Out<'_, '_> {
    /// Gives the record that starts on a line, or why it cannot be read.
    pub fn give_line(&mut self, number: usize, record: Result<Found>) -> Result<()> {
        let found = record.unwrap_or_else(|fault: Error| Found::Skipped(fault.to_string()));
        self.give(&format!("line {number}"), found)
    }
}
