//! Lets other programs use the vault. It translates their requests, and the engine decides what they may do.
//!
//! The routes, their JSON and the MCP tools are promised. The crate itself is internal to Rosemary, and no promised
//! API: it may change in any release.

mod http;
mod mcp;
mod mem0;
mod setup;
mod work;

pub use http::{DEFAULT_PORT, Server};
pub use mcp::{relay_mcp, serve_mcp};
pub use setup::{Setup, setups};
