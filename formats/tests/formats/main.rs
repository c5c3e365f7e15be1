//! Every format, read through the crate's public functions. One program, since each takes long to link.

mod table;
mod text;
mod time;
