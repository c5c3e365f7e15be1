//! Every format, read through the crate's public functions. One program, since each takes long to link.

#![allow(clippy::unwrap_used, reason = "The functions that build fixtures are test code too.")]

mod archives;
mod conversations;
mod lists;
mod pdfs;
mod people;
mod photos;
mod sessions;
mod streaming;
mod table;
mod text;
mod time;
mod vendors;
mod writings;
