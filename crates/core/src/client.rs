//! Another program that may use the vault: its rights, and the record of what it did.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::category::Category;
use crate::error::{Error, ErrorCode, Result};
use crate::id::Id;
use crate::memory::{Memory, Metadata};
use crate::scope::Scope;
use crate::time::Time;

/// Another program that may use the vault, or that once could.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Client {
    pub name: String,
    #[serde(flatten)]
    pub rights: Rights,
    pub created_at: Time,
    pub revoked_at: Option<Time>,
    pub last_visit_at: Option<Time>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Rights {
    /// Its one profile, or none if it may use any user's memories.
    pub user_id: Option<String>,
    pub read_only: bool,
    /// The sensitive categories that it may read. The others are local only.
    pub shared: Vec<Category>,
}

impl Rights {
    /// To read and write the memories of the scope's user.
    pub fn of_profile(scope: &Scope) -> Self {
        Self { user_id: Some(scope.user_id.clone()), ..Self::of_any_user() }
    }

    /// For a developer's own app, which names a user in each request.
    pub fn of_any_user() -> Self {
        Self { user_id: None, read_only: false, shared: Vec::new() }
    }
}

/// One request of a client.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Visit {
    pub id: Id<Visit>,
    #[serde(rename = "deed")]
    pub kind: VisitKind,
    pub at: Time,
    /// Of the memories that it read or wrote, less any that have been erased.
    pub count: usize,
    /// How many more there are in other profiles than the one that asks. Those are neither shown nor undone.
    pub elsewhere: usize,
    /// The first few of them.
    pub memories: Vec<Memory>,
    /// Whether undoing it would change anything.
    pub can_undo: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum VisitKind {
    Searched,
    Listed,
    /// One memory, or its history.
    Read,
    /// It asked which users, agents, runs and apps have memories.
    Counted,
    /// It gave texts to keep as written.
    Added,
    /// It gave messages to learn from.
    Told,
    Updated,
    Deleted,
}

impl VisitKind {
    pub fn is_write(self) -> bool {
        matches!(self, Self::Added | Self::Told | Self::Updated | Self::Deleted)
    }
}

/// What an update replaced, beside what its event holds. An export does not carry it.
pub struct Overwritten {
    pub categories: Vec<Category>,
    pub said_at: Option<Time>,
    pub client: Option<String>,
    pub pinned: bool,
    pub metadata: Option<Metadata>,
}

impl Client {
    pub fn refuse_if_read_only(&self) -> Result<()> {
        match self.rights.read_only {
            true => Err(Error::new(ErrorCode::NotAllowed, "This client may only read. Nothing was changed.")),
            false => Ok(()),
        }
    }
}
