//! Which memories a client may be given, and how much of each.

use std::collections::HashSet;

use serde::Serialize;

use super::{Client, Rights};
use crate::vault::Db;
use crate::{Category, Error, ErrorCode, Id, Memory, Metadata, Period, Result, Scope, State, Time};

/// A memory as a client gets it: without its quotes, and without a word on any other memory.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shared {
    pub id: Id<Memory>,
    #[serde(rename = "memory")]
    pub text: String,
    #[serde(flatten)]
    pub scope: Scope,
    pub metadata: Metadata,
    pub categories: Vec<Category>,
    pub valid_from: Option<Period>,
    pub expiration_date: Option<Period>,
    pub created_at: Time,
    pub updated_at: Time,
}

#[derive(Clone, Debug)]
pub struct Sight {
    rights: Rights,
    /// Their categories are those of a text that they had before.
    relabelling: HashSet<Id<Memory>>,
}

impl Sight {
    pub fn new(db: &Db, client: &Client) -> Result<Self> {
        Ok(Self { rights: client.rights.clone(), relabelling: db.urgent_labels()?.into_iter().collect() })
    }

    pub fn admits(&self, memory: &Memory) -> bool {
        memory.state.is_believed() && self.covers(memory)
    }

    /// Whatever its state.
    pub fn covers(&self, memory: &Memory) -> bool {
        // Only an imported procedure is ever given a category.
        let needs_none = || memory.is_procedure() && (memory.state == State::Confirmed || memory.client.is_some());
        self.rights.user_id.as_ref().is_none_or(|user| *user == memory.scope.user_id)
            && (!memory.categories.is_empty() || needs_none())
            && !self.relabelling.contains(&memory.id)
            && memory.categories.iter().all(|it| !it.is_sensitive() || self.rights.shared.contains(it))
    }

    pub fn memory(&self, db: &Db, id: Id<Memory>) -> Result<Memory> {
        db.find_memory(id)?.filter(|memory| self.admits(memory)).ok_or_else(|| not_found(id))
    }
}

/// The same for a memory that is hidden as for one that never was.
pub fn not_found(id: Id<Memory>) -> Error {
    Error::new(ErrorCode::NotFound, format!("No memory has the id {id}. Search or list to see the ids."))
}

impl Shared {
    pub(super) fn of(memory: Memory) -> Self {
        let Memory {
            id, text, scope, metadata, categories, valid_from, expiration_date, created_at, updated_at, ..
        } = memory;
        Self { id, text, scope, metadata, categories, valid_from, expiration_date, created_at, updated_at }
    }
}
