//! Reads other programs' exports: bytes in, conversations and memories out. It knows nothing of the vault.
//!
//! Everything is streamed, and no user's text is ever written to a file.
//!
//! This crate is internal to Rosemary, and no promised API: it may change in any release.

mod archive;
mod branch;
mod formats;
mod found;
mod importer;
mod json;
mod owners;
mod plain;
mod read;
mod reading;
mod thread;
mod time;
mod watch;

pub use formats::table::as_cell;
pub use found::{Conversation, Error, Found, Listed, Result, Role, Said, Sink};
pub use read::{read, read_file};
pub use time::Stated;

/// The first line of Rosemary's Markdown export, by which that is told from notes.
pub const MARKDOWN_EXPORT_TITLE: &str = "# Rosemary export";
