//! The log of what each client read and wrote. It points to memories, so it shows their texts as they are now.

use rosemary_core::{Error, ErrorCode, Id, Memory, Result, Scope, Visit};
use rosemary_vault::{Db, StoredVisit};

use super::register::known;
use crate::facade::App;

const MOST_VISITS: usize = 1_000;

impl App {
    /// Newest first: up to `count` of those that came `before` another. With a scope, each has only that user's memories.
    pub fn visits(
        &self,
        scope: Option<&Scope>,
        client: &str,
        before: Option<Id<Visit>>,
        count: usize,
    ) -> Result<Vec<Visit>> {
        const SHOWN: usize = 3;
        if !(1..=MOST_VISITS).contains(&count) {
            return Err(Error::invalid(format!("Cannot give {count} visits. Ask for 1 to {MOST_VISITS}.")));
        }
        let user = scope.map(Scope::user);
        self.engine.vault.read(|db| {
            let visit = |stored: StoredVisit| {
                let ids = db.visited(&stored, user)?;
                Ok(Visit {
                    id: stored.id,
                    kind: stored.kind,
                    at: stored.at,
                    count: ids.len(),
                    elsewhere: db.visited(&stored, None)?.len() - ids.len(),
                    memories: ids.iter().take(SHOWN).map(|id| db.memory(*id)).collect::<Result<_>>()?,
                    can_undo: super::undo::is_possible(db, &stored, user, &ids)?,
                })
            };
            db.visits(&known(db, client)?.name, before, count)?.into_iter().map(visit).collect()
        })
    }

    /// The first `count` of a visit's memories. With a scope, of that user's.
    pub fn visited(&self, scope: Option<&Scope>, id: Id<Visit>, count: usize) -> Result<Vec<Memory>> {
        self.engine.vault.read(|db| {
            let ids = db.visited(&stored(db, id)?, scope.map(Scope::user))?;
            ids.into_iter().take(count).map(|id| db.memory(id)).collect()
        })
    }
}

pub(super) fn stored(db: &Db, id: Id<Visit>) -> Result<StoredVisit> {
    db.visit(id)?.ok_or_else(|| unknown(id))
}

pub(super) fn unknown(id: Id<Visit>) -> Error {
    Error::new(ErrorCode::NotFound, format!("No request has the id {id}."))
}
