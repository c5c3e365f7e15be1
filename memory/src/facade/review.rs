//! The user's decisions on a memory: correct, confirm, pin, delete and restore.

use crate::decision::refuse_if_deleted;
use crate::intake::{Intake, bounded_memory};
use crate::vault::{Cause, Db, Job, Subject};
use crate::{Action, Actor, Decision, Error, Id, Memory, Result, Rosemary, Time, reconcile, text};

impl Rosemary {
    /// The new text is confirmed and keeps the sources. The old stays in history, and is not learned again.
    pub fn correct(&self, id: Id<Memory>, text: &str) -> Result<Memory> {
        self.decide(id, |db, old, now| {
            refuse_if_deleted(&old)?;
            let text = Intake::new(db, &old.scope.user_id)?.clean(bounded_memory(text, &old)?);
            if !text::says_something(&text) {
                return Err(Error::invalid(
                    "Nothing is left of that text once credentials and erased words are taken out. Use other words.",
                ));
            }
            let action = if text == old.text { Action::Confirmed } else { Action::Corrected };
            let corrected = db.change(id, (action, Actor::User, now), |memory| {
                memory.confirm();
                if action == Action::Corrected {
                    (memory.text, memory.client) = (text, None);
                    memory.find_entities();
                }
            })?;
            // New words may be of another category, and a sensitive one at that.
            if action == Action::Corrected {
                db.put_job(&Job::new(Subject::Memory(id), true))?;
            }
            db.bury(&old.scope, &old.text, Cause::Corrected, Some(id))?;
            db.unbury(&corrected)?;
            reconcile::release(db, &old, corrected, now)
        })
    }

    /// Also releases a held memory.
    pub fn confirm(&self, id: Id<Memory>) -> Result<Memory> {
        self.apply(id, Decision::Confirm)
    }

    /// Takes it out of recall, and keeps it from being learned again. What it replaced stays replaced.
    pub fn delete(&self, id: Id<Memory>) -> Result<Memory> {
        self.apply(id, Decision::Delete)
    }

    /// Undoes its deletion or, if it is not deleted, its replacement.
    pub fn restore(&self, id: Id<Memory>) -> Result<Memory> {
        self.apply(id, Decision::Restore)
    }

    /// A pinned memory is given to every reply, for as long as it is believed.
    #[doc(hidden)]
    pub fn pin(&self, id: Id<Memory>, pinned: bool) -> Result<Memory> {
        self.apply(id, if pinned { Decision::Pin } else { Decision::Unpin })
    }

    fn apply(&self, id: Id<Memory>, decision: Decision) -> Result<Memory> {
        self.decide(id, |db, memory, now| decision.apply(db, &memory, now))
    }

    fn decide(&self, id: Id<Memory>, change: impl FnOnce(&Db, Memory, Time) -> Result<Memory>) -> Result<Memory> {
        self.engine.vault.write(|db| change(db, db.memory(id)?, self.engine.now().time))
    }
}
