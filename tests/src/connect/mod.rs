//! Other programs against the real binary: Mem0's and MCP's own clients, and requests that must be refused.

mod assistant;
mod http;
mod integrations;
mod mcp;
mod official;
mod refusals;
mod relay;
mod served;

pub use assistant::Assistant;
pub use served::{Caller, Served, add_client};
