//! Import and export: how text from other programs gets into the vault, and how all of it gets out again.
//!
//! A file becomes a `document`; one of the `formats` reads it as records; `store` or `restore` keeps them.

mod document;
mod export;
mod fields;
mod formats;
mod import;
mod report;
mod restore;
mod store;
#[cfg(test)]
mod tests;

pub use export::export;
pub use import::import;
pub use report::{ImportReport, Skip};
