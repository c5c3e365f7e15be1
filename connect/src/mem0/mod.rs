//! Mem0's parameters and replies, which the MCP tools and both spellings of the HTTP API share.

mod messages;
mod params;
pub mod reply;
pub mod request;
mod waiting;

pub use params::{Params, invalid};
pub use waiting::add_and_wait;
