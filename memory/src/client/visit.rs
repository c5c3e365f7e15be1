//! The log of what each client read and wrote. It points to memories, so it shows their texts as they are now.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::register::known;
use crate::vault::{Db, StoredVisit};
use crate::{Error, ErrorCode, Id, Memory, Result, Rosemary, Time};

const MOST_VISITS: usize = 1_000;

/// One request of a client.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Visit {
    pub id: Id<Visit>,
    pub deed: Deed,
    pub at: Time,
    /// Of the memories that it read or wrote, less any that have been erased.
    pub count: usize,
    /// The first few of them. [`Rosemary::visited`] gives more.
    pub memories: Vec<Memory>,
    /// Whether [`Rosemary::undo_visit`] would change anything.
    pub can_undo: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Deed {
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

impl Deed {
    pub(crate) fn is_write(self) -> bool {
        matches!(self, Self::Added | Self::Told | Self::Updated | Self::Deleted)
    }
}

#[doc(hidden)]
impl Rosemary {
    /// Newest first: up to `count` of those that came `before` another.
    pub fn visits(&self, client: &str, before: Option<Id<Visit>>, count: usize) -> Result<Vec<Visit>> {
        const SHOWN: usize = 3;
        if !(1..=MOST_VISITS).contains(&count) {
            return Err(Error::invalid(format!("Cannot give {count} visits. Ask for 1 to {MOST_VISITS}.")));
        }
        self.engine.vault.read(|db| {
            let visit = |stored: StoredVisit| {
                let ids = db.visited(&stored)?;
                let memories = ids.iter().take(SHOWN).map(|id| db.memory(*id)).collect::<Result<_>>()?;
                let can_undo = super::undo::is_possible(db, &stored, &ids)?;
                Ok(Visit { id: stored.id, deed: stored.deed, at: stored.at, count: ids.len(), memories, can_undo })
            };
            db.visits(&known(db, client)?.name, before, count)?.into_iter().map(visit).collect()
        })
    }

    /// The first `count` of a visit's memories.
    pub fn visited(&self, id: Id<Visit>, count: usize) -> Result<Vec<Memory>> {
        self.engine
            .vault
            .read(|db| db.visited(&stored(db, id)?)?.into_iter().take(count).map(|id| db.memory(id)).collect())
    }
}

pub(super) fn stored(db: &Db, id: Id<Visit>) -> Result<StoredVisit> {
    db.visit(id)?.ok_or_else(|| unknown(id))
}

pub(super) fn unknown(id: Id<Visit>) -> Error {
    Error::new(ErrorCode::NotFound, format!("No request has the id {id}."))
}
