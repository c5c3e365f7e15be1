//! How much of a memory a client is given.

use rosemary_core::{Category, Id, Memory, Metadata, Period, Result, Scope, Time, Visibility};
use rosemary_vault::Db;
use serde::Serialize;

use crate::write::not_found;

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

impl Shared {
    pub(super) fn of(memory: Memory) -> Self {
        let Memory {
            id, text, scope, metadata, categories, valid_from, expiration_date, created_at, updated_at, ..
        } = memory;
        Self { id, text, scope, metadata, categories, valid_from, expiration_date, created_at, updated_at }
    }
}

pub fn visible(db: &Db, visibility: &Visibility, id: Id<Memory>) -> Result<Memory> {
    db.find_memory(id)?.filter(|memory| visibility.admits(memory)).ok_or_else(|| not_found(id))
}
