//! What an assistant asks of the vault, in a form that can be answered here or sent on to the window.

use rosemary_memory::Result;
use rosemary_memory::internal::client::{Credential, Gate, Session};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::catalog::Tool;
use super::tools;
use crate::mem0::{Params, invalid, reply};
use crate::work::blocking;

#[derive(Deserialize, Serialize)]
pub enum Request {
    Tool { name: String, arguments: Map<String, Value> },
    Pinned,
}

impl Request {
    pub async fn answer(self, session: Session) -> Result<Value> {
        match self {
            Self::Tool { name, arguments } => tools::call(tool_named(&name)?, session, Params::new(arguments)).await,
            Self::Pinned => Ok(json!({"results": reply::records(&blocking(move || session.pinned()).await?)})),
        }
    }
}

/// The named client, or the vault's only one.
pub fn admit(gate: &Gate, client: Option<String>) -> Result<Session> {
    gate.admit(client.map_or_else(|| gate.sole_client(), |name| Ok(Credential::Name(name)))?)
}

pub fn tool_named(name: &str) -> Result<Tool> {
    let unknown = || invalid("Rosemary has no tool of that name. List the tools.");
    Tool::ALL.into_iter().find(|tool| tool.name() == name).ok_or_else(unknown)
}
