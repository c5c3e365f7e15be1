//! Import and export: how text from other programs gets into the vault, and how all of it gets out again.
//!
//! `rosemary_formats` reads a file as records, and `store` keeps them. Our own export is cut into `sections`, and
//! `restore` keeps those.

mod edits;
mod export;
mod following;
mod import;
mod marks;
mod photos;
mod preview;
mod report;
mod restore;
mod sections;
mod speakers;
mod store;
#[cfg(test)]
mod tests;
mod unsaid;

pub use edits::note_digest;
pub use export::{backup, export, write_whole};
pub use following::Following;
pub use import::{Import, import};
pub use report::{ImportReport, Skip};
