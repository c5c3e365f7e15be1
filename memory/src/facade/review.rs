//! The user's decisions on a memory: correct, confirm, pin, delete and restore.

use crate::intake::{Intake, bounded_memory};
use crate::vault::{Cause, Db};
use crate::{Action, Actor, Error, Id, Memory, Result, Rosemary, State, Time, reconcile, text};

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
                    memory.text = text;
                    memory.find_entities();
                }
            })?;
            db.bury(&old.scope, &old.text, Cause::Corrected, Some(id))?;
            db.unbury(&corrected)?;
            reconcile::release(db, &old, corrected, now)
        })
    }

    /// Also releases a held memory.
    pub fn confirm(&self, id: Id<Memory>) -> Result<Memory> {
        self.decide(id, |db, memory, now| {
            refuse_if_deleted(&memory)?;
            reconcile::confirm(db, &memory, now)
        })
    }

    /// Takes it out of recall, and keeps it from being learned again. What it replaced stays replaced.
    pub fn delete(&self, id: Id<Memory>) -> Result<Memory> {
        self.decide(id, |db, memory, now| {
            db.bury(&memory.scope, &memory.text, Cause::Deleted, Some(id))?;
            db.change(id, (Action::Deleted, Actor::User, now), |memory| {
                memory.standing.deleted_at.get_or_insert(now);
            })
        })
    }

    /// Undoes its deletion or, if it is not deleted, its replacement.
    pub fn restore(&self, id: Id<Memory>) -> Result<Memory> {
        self.decide(id, |db, memory, now| {
            db.unbury(&memory)?;
            db.change(id, (Action::Restored, Actor::User, now), |memory| {
                if memory.standing.deleted_at.take().is_none() {
                    memory.undo_replacement();
                }
            })
        })
    }

    /// A pinned memory is given to every reply, for as long as it is believed.
    pub fn pin(&self, id: Id<Memory>, pinned: bool) -> Result<Memory> {
        let action = if pinned { Action::Pinned } else { Action::Unpinned };
        self.decide(id, |db, memory, now| {
            refuse_if_deleted(&memory)?;
            db.change(id, (action, Actor::User, now), |memory| memory.pinned = pinned)
        })
    }

    fn decide(&self, id: Id<Memory>, change: impl FnOnce(&Db, Memory, Time) -> Result<Memory>) -> Result<Memory> {
        self.engine.vault.write(|db| change(db, db.memory(id)?, self.engine.now().time))
    }
}

fn refuse_if_deleted(memory: &Memory) -> Result<()> {
    match memory.state {
        State::Deleted => Err(Error::invalid("That memory is deleted. Restore it first.")),
        _ => Ok(()),
    }
}
