//! How long a text may be.

use crate::error::{Error, Result};
use crate::memory::Memory;

pub const MEMORY_CHARS: usize = 4_000;
const PROCEDURE_CHARS: usize = 100_000;
pub const MESSAGE_CHARS: usize = 1_000_000;
pub const QUERY_CHARS: usize = 6_000;
/// Each takes seconds to describe, and somebody is waiting.
pub const PHOTOS_AT_ONCE: usize = 8;

/// Trims a text, and refuses one that is empty or too long. `what` names it in the error.
pub fn bounded<'a>(text: &'a str, what: &str, limit: usize) -> Result<&'a str> {
    let text = text.trim();
    if text.is_empty() {
        return Err(Error::invalid(format!("The {what} is empty. Give it some text.")));
    }
    if text.len() > limit && text.chars().nth(limit).is_some() {
        return Err(Error::invalid(format!(
            "The {what} is longer than {limit} characters. Split it into smaller parts."
        )));
    }
    Ok(text)
}

/// As [`bounded`], for a text that `memory` is to have.
pub fn bounded_memory<'a>(text: &'a str, memory: &Memory) -> Result<&'a str> {
    match memory.is_procedure() {
        true => bounded(text, "procedure", PROCEDURE_CHARS),
        false => bounded(text, "memory", MEMORY_CHARS),
    }
}
