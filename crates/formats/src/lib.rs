//! Reads other programs' exports: bytes in, conversations and memories out.
//!
//! Invariant: it knows nothing of the vault. Everything is streamed, and no user's text is ever written to a file.
//!
//! This crate is internal to Rosemary, and no promised API: it may change in any release.

mod archive;
mod branch;
mod contained;
mod days;
mod error;
mod formats;
mod found;
mod importer;
mod importing;
mod json;
mod owners;
mod photo;
mod plain;
mod read;
mod reading;
mod thread;

mod watch;

pub use archive::{Member, is_passed_over, list_members};
pub use error::{Error, Result};
pub use formats::most_careful_audience;
pub use formats::table::as_cell;
pub use found::{Conversation, Found, Listed, Said, Sink};
pub use importing::Importing;
pub use photo::Photo;
pub use read::{read, read_file, read_member};
pub use rosemary_core::{Audience, Role, Stated};

/// The first line of Rosemary's Markdown export, by which that is told from notes.
pub const MARKDOWN_EXPORT_TITLE: &str = "# Rosemary export";
/// What an import's report calls Rosemary's own JSON export.
pub const OWN_FORMAT: &str = "Rosemary";
