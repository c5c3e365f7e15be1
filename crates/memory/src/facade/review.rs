//! The user's decisions on a memory: correct, confirm, pin, delete and restore.

use rosemary_core::{Actor, Id, Memory, Result, Scope};
use rosemary_models::Cancel;

use crate::facade::{App, Rosemary};
use crate::reconcile::Reconciler;
use crate::write::{Author, Decision, Screening, Undo, Update, Writer};

impl Rosemary {
    /// The new text is confirmed and keeps the sources. The old stays in history, and is not learned again.
    pub fn correct(&self, id: Id<Memory>, text: &str) -> Result<Memory> {
        self.correct_in(None, id, text).map(|(memory, _)| memory)
    }

    /// Also releases a held memory.
    pub fn confirm(&self, id: Id<Memory>) -> Result<Memory> {
        self.decide(id, Decision::Confirm)
    }

    /// Takes it out of recall, and keeps it from being learned again. What it replaced stays replaced.
    pub fn delete(&self, id: Id<Memory>) -> Result<Memory> {
        self.decide(id, Decision::Delete)
    }

    /// Undoes its deletion or, if it is not deleted, its replacement.
    pub fn restore(&self, id: Id<Memory>) -> Result<Memory> {
        self.decide(id, Decision::Restore)
    }
}

impl Rosemary {
    /// One transaction of the owner's. No scope reaches the whole vault.
    pub(crate) fn as_owner<T>(&self, scope: Option<&Scope>, work: impl FnOnce(&Writer) -> Result<T>) -> Result<T> {
        self.engine.vault.write(|db| work(&Writer::new(db, Author::Owner, scope, self.engine.now().time)?))
    }

    fn decide(&self, id: Id<Memory>, decision: Decision) -> Result<Memory> {
        self.as_owner(None, |writer| writer.decide(id, decision))
    }

    fn correct_in(&self, scope: Option<&Scope>, id: Id<Memory>, text: &str) -> Result<(Memory, Undo)> {
        let update = Update { text: Some(text.to_owned()), ..Update::new(id) };
        let draft = self
            .engine
            .vault
            .read(|db| Writer::new(db, Author::Owner, scope, self.engine.now().time)?.draft(&update))?;
        let screening = Screening::of_one(&self.engine, Actor::User, &draft, &Cancel::default())?;
        self.as_owner(scope, |writer| Undo::record(writer, |writer| writer.update(&update, &screening)))
    }
}

impl App {
    /// As [`Rosemary::correct`]. One outside the scope is not found.
    pub fn correct_within(&self, scope: &Scope, id: Id<Memory>, text: &str) -> Result<Undo> {
        self.correct_in(Some(scope), id, text).map(|(_, undo)| undo)
    }

    /// The memories that a fact from this sentence would be judged against, to measure that step by itself.
    pub fn rivals(&self, fact: &Memory, sentence: &str, cancel: &Cancel) -> Result<Vec<Memory>> {
        let erasures = self.engine.vault.read(|db| Ok(db.erasures))?;
        Reconciler { engine: &self.engine, erasures, cancel }.rivals(fact, sentence)
    }

    /// Undoes its replacement, and the two are never judged again.
    pub fn restore_as_also_true(&self, id: Id<Memory>) -> Result<Memory> {
        self.decide(id, Decision::BothTrue)
    }

    /// A pinned memory is given to every reply, for as long as it is believed.
    pub fn pin(&self, id: Id<Memory>, pinned: bool) -> Result<Memory> {
        self.decide(id, if pinned { Decision::Pin } else { Decision::Unpin })
    }
}
