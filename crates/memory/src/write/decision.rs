//! What the user can decide about a memory without giving it new words.

use rosemary_core::{Action, Actor, Error, Id, Memory, Period, Result, State};
use rosemary_vault::{Bearing, Judgement};
use serde::Deserialize;
use ts_rs::TS;

use super::Writer;
use crate::reconcile;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Decision {
    /// Also releases a held memory.
    Confirm,
    /// What it replaced stays replaced.
    Delete,
    /// Deletes it, and restores what it replaced.
    Unlearn,
    /// Undoes its deletion or, if it is not deleted, its replacement. It is then in conflict with what replaced it.
    Restore,
    /// Undoes its replacement, since both are true. The two are never judged again.
    BothTrue,
    Pin,
    Unpin,
}

impl Writer<'_> {
    pub fn decide(&self, id: Id<Memory>, decision: Decision) -> Result<Memory> {
        let memory = self.memory(id)?;
        match decision {
            Decision::Confirm => {
                refuse_if_deleted(&memory)?;
                let confirmed = self.commit(id, Action::Confirmed, Memory::confirm)?;
                // While it was held, it replaced nothing.
                if memory.state == State::Held { reconcile::settle(self.db, id, self.now) } else { Ok(confirmed) }
            }
            Decision::Delete => self.delete(id),
            Decision::Unlearn => {
                let deleted = self.delete(id)?;
                for replaced in self.db.memories_replaced_by(id)? {
                    reconcile::bring_back(self.db, replaced.id, Actor::User, self.now)?;
                }
                Ok(deleted)
            }
            Decision::Restore if memory.state == State::Deleted => self.undelete(&memory),
            Decision::Restore => self.reinstate(&memory, Bearing::Unsure),
            Decision::BothTrue => {
                refuse_if_deleted(&memory)?;
                self.reinstate(&memory, Bearing::Settled)
            }
            Decision::Pin | Decision::Unpin => {
                refuse_if_deleted(&memory)?;
                let pinned = decision == Decision::Pin;
                self.commit(id, if pinned { Action::Pinned } else { Action::Unpinned }, |memory| memory.pinned = pinned)
            }
        }
    }

    pub fn expire(&self, id: Id<Memory>, date: Option<Period>) -> Result<Memory> {
        refuse_if_deleted(&self.memory(id)?)?;
        let action = if date.is_some() { Action::ExpirySet } else { Action::ExpiryCleared };
        self.commit(id, action, |memory| memory.expiration_date = date)
    }

    fn undelete(&self, memory: &Memory) -> Result<Memory> {
        self.db.unbury(memory)?;
        self.commit(memory.id, Action::Restored, |memory| memory.standing.deleted_at = None)?;
        // Not all that was said meanwhile was set against it.
        self.db.queue_reconciling(memory.id)?;
        reconcile::settle(self.db, memory.id, self.now)
    }

    /// `bearing` is how its successor is to bear on it from now on. All else that ended it becomes a question.
    pub(super) fn reinstate(&self, memory: &Memory, bearing: Bearing) -> Result<Memory> {
        if memory.standing.superseded_at.is_none() {
            return Ok(memory.clone());
        }
        let question = |later| Judgement { earlier: memory.id, later, bearing: Bearing::Unsure };
        for judgement in self.db.judgements(memory.id)? {
            let ends_it = judgement.earlier == memory.id && judgement.bearing >= Bearing::Ends;
            if ends_it && self.db.memory(judgement.later)?.state != State::Deleted {
                self.db.put_judgement(question(judgement.later))?;
            }
        }
        if let Some(current) = self.current_successor(memory)? {
            self.db.put_judgement(question(current))?;
        }
        if let Some(later) = memory.superseded_by
            && (bearing == Bearing::Settled || self.db.memory(later)?.state != State::Deleted)
        {
            self.db.put_judgement(Judgement { bearing, ..question(later) })?;
        }
        self.commit(memory.id, Action::Restored, Memory::undo_replacement)?;
        reconcile::settle(self.db, memory.id, self.now)
    }

    /// The believed memory that stands in its place today, however many came between.
    fn current_successor(&self, memory: &Memory) -> Result<Option<Id<Memory>>> {
        let (mut seen, mut next) = (vec![memory.id], memory.superseded_by);
        while let Some(id) = next.filter(|id| !seen.contains(id)) {
            let successor = self.db.memory(id)?;
            if successor.state.is_believed() {
                return Ok(Some(id));
            }
            seen.push(id);
            next = successor.superseded_by;
        }
        Ok(None)
    }
}

pub fn refuse_if_deleted(memory: &Memory) -> Result<()> {
    match memory.state {
        State::Deleted => Err(Error::invalid("That memory is deleted. Restore it first.")),
        _ => Ok(()),
    }
}
