//! Everything that touches the standard streams, so that no command can print a user's text raw.

pub mod ask;
mod escape;
mod input;
mod interrupt;
mod meter;
mod output;
mod table;
mod words;

pub use escape::one_line;
pub use input::Input;
pub use interrupt::{INTERRUPTED, cancel_on_interrupt, stop_if_cancelled, told_to_stop};
pub use meter::Meter;
pub use output::{Output, note, write};
pub use table::{fields, table};
pub use words::{count, duration, excerpt, explain, name};
