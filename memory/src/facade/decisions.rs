//! Decisions on several memories at once and on conflicts. Each is all or nothing, and can be undone.

use crate::browse::MOST_ROWS;
use crate::decision::{self, Decision, Undo};
use crate::vault::Db;
use crate::{Error, ErrorCode, Id, Memory, Period, Result, Rosemary, Scope, Time};

#[doc(hidden)]
impl Rosemary {
    /// One outside the scope is not found.
    pub fn memory_within(&self, scope: &Scope, id: Id<Memory>) -> Result<Memory> {
        self.engine.vault.read(|db| own(db, scope, id))
    }

    /// On 500 memories at most.
    pub fn decide_all(&self, scope: &Scope, ids: &[Id<Memory>], decision: Decision) -> Result<Undo> {
        self.on_each(scope, ids, |db, memory, now| decision.apply(db, memory, now))
    }

    /// They are recalled up to and including that date, or with none, for ever.
    pub fn expire(&self, scope: &Scope, ids: &[Id<Memory>], date: Option<Period>) -> Result<Undo> {
        self.on_each(scope, ids, |db, memory, now| decision::expire(db, memory, date, now))
    }

    /// Ends a conflict: `kept` is confirmed, and replaces `other`.
    pub fn keep_one(&self, scope: &Scope, kept: Id<Memory>, other: Id<Memory>) -> Result<Undo> {
        self.undoably(|db, now| decision::keep_one(db, &own(db, scope, kept)?, &own(db, scope, other)?, now))
    }

    /// Ends a conflict: both are confirmed.
    pub fn keep_both(&self, scope: &Scope, one: Id<Memory>, other: Id<Memory>) -> Result<Undo> {
        self.undoably(|db, now| decision::keep_both(db, &own(db, scope, one)?, &own(db, scope, other)?, now))
    }

    /// Refused if one of the memories has been corrected, erased or decided otherwise since.
    pub fn undo(&self, undo: &Undo) -> Result<()> {
        self.engine.vault.write(|db| undo.carry_out(db, self.engine.now().time))
    }

    fn on_each(
        &self,
        scope: &Scope,
        ids: &[Id<Memory>],
        change: impl Fn(&Db, &Memory, Time) -> Result<Memory>,
    ) -> Result<Undo> {
        if ids.len() > MOST_ROWS {
            let count = ids.len();
            return Err(Error::invalid(format!("Cannot change {count} memories at once. Choose {MOST_ROWS} at most.")));
        }
        let mut ids = ids.to_vec();
        ids.sort();
        ids.dedup();
        self.undoably(|db, now| ids.iter().try_for_each(|&id| change(db, &own(db, scope, id)?, now).map(drop)))
    }

    fn undoably(&self, decide: impl FnOnce(&Db, Time) -> Result<()>) -> Result<Undo> {
        self.engine.vault.write(|db| Undo::record(db, || decide(db, self.engine.now().time)))
    }
}

fn own(db: &Db, scope: &Scope, id: Id<Memory>) -> Result<Memory> {
    db.find_memory(id)?.filter(|memory| scope.covers(&memory.scope)).ok_or_else(|| {
        Error::new(
            ErrorCode::NotFound,
            format!("No memory here has the id {id}. It may have been erased, or be of another profile."),
        )
    })
}
