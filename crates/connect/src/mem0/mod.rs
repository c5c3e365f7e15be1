//! Mem0's parameters and replies, which the MCP tools and both spellings of the HTTP API share.

pub mod adding;
mod images;
mod messages;
mod params;
pub mod reply;
pub mod request;

pub use params::{Params, invalid};
