//! Every format, read through the crate's public functions. One program, since each takes long to link.

mod archives;
mod conversations;
mod lists;
mod streaming;
mod table;
mod text;
mod time;
mod vendors;
