//! Repairs, and decisions on several memories at once and on conflicts. Each is all or nothing, and can be undone.

use rosemary_core::{Error, Id, Memory, Period, Result, Scope};
use rosemary_vault::browse::MOST_ROWS;

use crate::facade::App;
use crate::write::{Decision, Repair, Undo, Writer};

impl App {
    /// On 500 memories at most.
    pub fn decide_all(&self, scope: &Scope, ids: &[Id<Memory>], decision: Decision) -> Result<Undo> {
        self.on_each(scope, ids, |writer, id| writer.decide(id, decision))
    }

    /// They are recalled up to and including that date, or with none, for ever.
    pub fn expire(&self, scope: &Scope, ids: &[Id<Memory>], date: Option<Period>) -> Result<Undo> {
        self.on_each(scope, ids, |writer, id| writer.expire(id, date))
    }

    /// Ends a conflict: `kept` is confirmed, and replaces `other`.
    pub fn keep_one(&self, scope: &Scope, kept: Id<Memory>, other: Id<Memory>) -> Result<Undo> {
        self.undoably(scope, |writer| writer.keep_one(kept, other))
    }

    /// Ends a conflict: both are confirmed.
    pub fn keep_both(&self, scope: &Scope, one: Id<Memory>, other: Id<Memory>) -> Result<Undo> {
        self.undoably(scope, |writer| writer.keep_both(one, other))
    }

    /// Puts right what reading made of a memory. No later reading undoes it.
    pub fn repair(&self, scope: &Scope, id: Id<Memory>, repair: Repair) -> Result<Undo> {
        self.undoably(scope, |writer| writer.repair(id, repair))
    }

    /// Refused if what it changed has been changed again, or if anything has been erased since.
    pub fn undo(&self, undo: &Undo) -> Result<()> {
        self.as_owner(None, |writer| undo.carry_out(writer))
    }

    /// It rises with every erasure, whichever process made it.
    pub fn erasure_count(&self) -> Result<i64> {
        self.engine.vault.read(|db| Ok(db.erasures))
    }

    fn on_each(
        &self,
        scope: &Scope,
        ids: &[Id<Memory>],
        change: impl Fn(&Writer, Id<Memory>) -> Result<Memory>,
    ) -> Result<Undo> {
        if ids.len() > MOST_ROWS {
            let count = ids.len();
            return Err(Error::invalid(format!("Cannot change {count} memories at once. Choose {MOST_ROWS} at most.")));
        }
        let mut ids = ids.to_vec();
        ids.sort();
        ids.dedup();
        self.undoably(scope, |writer| ids.iter().try_for_each(|&id| change(writer, id).map(drop)))
    }

    pub(super) fn undoably(&self, scope: &Scope, decide: impl FnOnce(&Writer) -> Result<()>) -> Result<Undo> {
        self.as_owner(Some(scope), |writer| Undo::record(writer, decide)).map(|((), undo)| undo)
    }
}
