//! Takes a change back, with all that followed from it, such as what a confirmed memory went on to replace.

use rosemary_core::{Action, Actor, Error, Id, Memory, PastImport, Result, State, Time};
use rosemary_vault::{Db, Noted, Subject};

use super::{Decision, Writer};
use crate::reconcile;

/// What one of the user's changes did. It holds their words, so it must be dropped at an erasure, and is void after one.
#[derive(Clone, Debug)]
pub struct Undo {
    changes: Vec<Change>,
    /// These are deleted, since only an erasure removes a memory.
    added: Vec<Memory>,
    dismissed: Vec<Id<PastImport>>,
    at: Time,
    erasures: i64,
}

#[derive(Clone, Debug)]
struct Change {
    before: Noted,
    after: Noted,
    /// The event that taking it back leaves.
    action: Action,
}

impl Undo {
    /// Carries out a change.
    pub(crate) fn record<T>(writer: &Writer, work: impl FnOnce(&Writer) -> Result<T>) -> Result<(T, Self)> {
        let (outcome, reached) = writer.db.noting_changes(|| work(writer))?;
        Ok((outcome, Self::between(writer, reached)?))
    }

    /// For an add, which takes several transactions. `known` are the memories in its words, as they were before it.
    pub(crate) fn of_addition(
        writer: &Writer,
        (started, mut known): (Time, Vec<Noted>),
        results: &[Memory],
        replaced: &[Memory],
    ) -> Result<Self> {
        let added: Vec<Memory> = results.iter().filter(|memory| memory.created_at >= started).cloned().collect();
        known.retain(|noted| results.iter().any(|memory| memory.id == noted.memory.id));
        for memory in replaced.iter().filter(|memory| memory.created_at < started) {
            let mut before = writer.db.noted(writer.db.memory(memory.id)?)?;
            before.memory.undo_replacement();
            known.push(before);
        }
        Ok(Self { added, ..Self::between(writer, known)? })
    }

    /// There are no more suggestions for review until the next large import.
    pub(crate) fn dismiss_imports(writer: &Writer, user: &str) -> Result<Self> {
        Ok(Self { dismissed: writer.db.dismiss_imports(user)?, ..Self::between(writer, Vec::new())? })
    }

    /// The change left everything as it was, so there is nothing to take back.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.added.is_empty() && self.dismissed.is_empty()
    }

    /// Whether it was made before the erasure with this count.
    pub fn predates(&self, erasures: i64) -> bool {
        self.erasures < erasures
    }

    pub(crate) fn carry_out(&self, writer: &Writer) -> Result<()> {
        let db = writer.db;
        if self.predates(db.erasures) {
            return Err(Error::invalid("That cannot be undone, since something has been erased since."));
        }
        self.changes.iter().try_for_each(|change| change.put_back(writer))?;
        for Change { before, after, .. } in &self.changes {
            let mut made = after.judgements.iter().filter(|it| !before.judgements.contains(it));
            made.try_for_each(|it| db.remove_judgement(it.earlier, it.later))?;
        }
        self.changes.iter().try_for_each(|change| change.put_back_judgements(db))?;
        // Only believed memories conflict, so these wait until every state is back.
        self.changes.iter().try_for_each(|change| change.put_back_conflicts(db))?;
        for change in self.changes.iter().filter(|change| change.is_reworded()) {
            let id = change.after.memory.id;
            self.bring_back_replaced(writer, id)?;
            // What ended the corrected words says nothing of the earlier ones, which are judged anew.
            if change.before.memory.standing.superseded_at.is_none() && db.memory(id)?.standing.superseded_at.is_some()
            {
                reconcile::bring_back(db, id, Actor::User, writer.now)?;
                db.queue_reconciling(id)?;
            }
        }
        for added in &self.added {
            let memory = db.find_memory(added.id)?.filter(|it| it.text == added.text && it.state != State::Deleted);
            writer.decide(memory.ok_or_else(changed_since)?.id, Decision::Unlearn)?;
        }
        self.dismissed.iter().try_for_each(|&import| db.undismiss_import(import))
    }

    fn between(Writer { db, now, .. }: &Writer, reached: Vec<Noted>) -> Result<Self> {
        let mut changes = Vec::new();
        for before in reached {
            let after = db.noted(db.memory(before.memory.id)?)?;
            let is_same = before.memory == after.memory
                && before.links == after.links
                && before.judgements == after.judgements
                && before.tombstones == after.tombstones;
            if !is_same {
                let is_revert = db
                    .history(before.memory.id)?
                    .last()
                    .is_some_and(|it| (it.action, it.at) == (Action::Reverted, *now));
                changes.push(Change {
                    before,
                    after,
                    action: if is_revert { Action::Reapplied } else { Action::Undone },
                });
            }
        }
        Ok(Self { changes, added: Vec::new(), dismissed: Vec::new(), at: *now, erasures: db.erasures })
    }

    /// What the judge has retired meanwhile on the strength of words that have now gone.
    fn bring_back_replaced(&self, Writer { db, now, .. }: &Writer, id: Id<Memory>) -> Result<()> {
        for replaced in db.memories_replaced_by(id)? {
            if replaced.standing.superseded_at >= Some(self.at) {
                reconcile::bring_back(db, replaced.id, Actor::User, *now)?;
            }
        }
        Ok(())
    }
}

impl Change {
    /// Only what the change touched goes back, and only if nothing has changed that again.
    fn put_back(&self, writer: &Writer) -> Result<()> {
        let (db, before, after) = (writer.db, &self.before.memory, &self.after.memory);
        let stored = db.find_memory(after.id)?.ok_or_else(changed_since)?;
        if stored.text != after.text || stored.standing.deleted_at != after.standing.deleted_at {
            return Err(changed_since());
        }
        self.put_back_links(db)?;
        let mut memory = db.memory(after.id)?;
        let mut is_as_left = true;
        macro_rules! put_back {
            ($($($field:ident).+),+) => {$(
                if before.$($field).+ != after.$($field).+ {
                    is_as_left &= memory.$($field).+ == after.$($field).+;
                    memory.$($field).+.clone_from(&before.$($field).+);
                }
            )+};
        }
        put_back!(text, client, metadata, pinned, expiration_date, held_reason, superseded_by, valid_to);
        put_back!(standing.trust, standing.superseded_at, standing.deleted_at, standing.said_at);
        if self.is_read_anew() {
            (memory.claim, memory.valid_from) = (before.claim, before.valid_from);
            (memory.categories, memory.standing.repairs) = (before.categories.clone(), before.standing.repairs);
            self.put_back_job(db)?;
        } else {
            put_back!(claim, valid_from, categories, standing.repairs);
        }
        if !is_as_left {
            return Err(changed_since());
        }
        if self.before.tombstones != self.after.tombstones {
            db.set_tombstones(after.id, &self.before.tombstones)?;
        }
        // Not all that was said while it was deleted was set against it.
        if after.standing.deleted_at.is_some() && before.standing.deleted_at.is_none() && !memory.is_procedure() {
            db.queue_reconciling(after.id)?;
        }
        if before.updated_at != after.updated_at {
            memory.updated_at = writer.now;
        }
        writer.commit(after.id, self.action, |stored| *stored = memory).map(drop)
    }

    fn put_back_links(&self, db: &Db) -> Result<()> {
        let memory = &self.after.memory;
        if !self.is_read_anew() {
            if self.before.links == self.after.links {
                return Ok(());
            }
            if db.links(memory.id)? != self.after.links {
                return Err(changed_since());
            }
        }
        db.set_links(memory.scope.user(), memory.id, &self.before.links)
    }

    /// The queue does again what it had still to do, and drops what it had to do for words that have gone.
    fn put_back_job(&self, db: &Db) -> Result<()> {
        let memory = &self.before.memory;
        match &self.before.job {
            Some(job) => db.put_job(job),
            None if memory.is_unread() && !memory.is_procedure() => db.queue_reconciling(memory.id),
            None if self.is_reworded() => db.finish_job(Subject::Memory(memory.id)),
            None => Ok(()),
        }
    }

    fn put_back_judgements(&self, db: &Db) -> Result<()> {
        // A memory loses them all when its words change, as they just have again.
        let is_lost = |judgement: &&_| self.is_reworded() || !self.after.judgements.contains(judgement);
        self.before.judgements.iter().filter(is_lost).try_for_each(|&judgement| db.put_judgement(judgement))
    }

    fn put_back_conflicts(&self, db: &Db) -> Result<()> {
        let (before, after) = (&self.before.memory.conflicts_with, &self.after.memory.conflicts_with);
        let mut memory = db.memory(self.after.memory.id)?;
        if before == after && !self.is_reworded() || !memory.state.is_believed() {
            return Ok(());
        }
        memory.conflicts_with.retain(|id| before.contains(id) || !after.contains(id));
        for &id in before.iter().filter(|id| self.is_reworded() || !after.contains(id)) {
            memory.conflicts_with.extend(db.find_memory(id)?.filter(|other| other.state.is_believed()).map(|_| id));
        }
        db.save(&memory)
    }

    fn is_reworded(&self) -> bool {
        self.before.memory.text != self.after.memory.text
    }

    /// It touched what reading fills in, while reading was still to come. All of that goes back, whatever has been read.
    fn is_read_anew(&self) -> bool {
        let read = |it: &Memory| (it.claim, it.valid_from, it.categories.clone(), it.standing.repairs);
        let is_touched = read(&self.before.memory) != read(&self.after.memory) || self.before.links != self.after.links;
        self.is_reworded() || is_touched && self.after.memory.is_unread()
    }
}

fn changed_since() -> Error {
    Error::invalid("That cannot be undone, since one of its memories has changed or gone.")
}
