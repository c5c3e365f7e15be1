//! Lets other programs use the vault. It translates their requests, and the engine decides what they may do.

mod http;
mod mcp;
mod mem0;
mod setup;
mod work;

pub use http::{DEFAULT_PORT, Server};
pub use mcp::serve_mcp;
pub use setup::{Setup, setups};

/// Of one HTTP body, or one MCP message.
const LARGEST_REQUEST: usize = 1 << 20;
