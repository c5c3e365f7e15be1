//! Takes back what a client did: an update of one memory, or all that one request updated or deleted.

use rosemary_core::{
    Action, Actor, Error, Event, Id, Memory, Overwritten, Result, Scope, State, Time, Visit, VisitKind,
};
use rosemary_vault::{Cause, Db, Job, StoredVisit, Subject};

use super::visit::stored;
use crate::facade::App;
use crate::reconcile;
use crate::write::{Author, Decision, Undo, Writer, reword, standing_update};

impl App {
    /// Undoes the latest update by a client that still stands. Its words are not learned again.
    pub fn undo_update(&self, scope: Option<&Scope>, id: Id<Memory>) -> Result<(Memory, Undo)> {
        self.taking_back(|db, now| {
            let memory = db.memory_within(scope, id)?;
            let Some(update) = standing_update(db, &memory)? else {
                return Err(Error::invalid(match memory.state {
                    State::Deleted => "That memory is deleted. Restore it first.",
                    _ => "No client has updated that memory since its text was last set, so there is nothing to undo.",
                }));
            };
            revert(db, &memory, update, now)
        })
    }

    /// Restores what it deleted, or undoes what it updated, as far as nothing has changed those since. Gives the
    /// number of memories. With a scope, other users' stay as they are.
    pub fn undo_visit(&self, scope: Option<&Scope>, id: Id<Visit>) -> Result<(usize, Undo)> {
        self.taking_back(|db, now| {
            let (visit, mut undone) = (stored(db, id)?, 0);
            for id in db.visited(&visit, scope.map(Scope::user))? {
                let memory = db.memory(id)?;
                if is_deleted_by(&visit, &memory) {
                    Writer::new(db, Author::Owner, None, now)?.decide(id, Decision::Restore)?;
                } else if let Some(update) = update_by(db, &visit, &memory)? {
                    revert(db, &memory, update, now)?;
                } else {
                    continue;
                }
                undone += 1;
            }
            match undone {
                0 => Err(Error::invalid("None of that request's updates or deletions still stands.")),
                _ => Ok(undone),
            }
        })
    }

    fn taking_back<T>(&self, work: impl FnOnce(&Db, Time) -> Result<T>) -> Result<(T, Undo)> {
        self.engine.vault.write(|db| {
            let now = self.engine.now().time;
            Undo::record(&Writer::new(db, Author::Owner, None, now)?, |_| work(db, now))
        })
    }
}

pub(super) fn is_possible(db: &Db, visit: &StoredVisit, user: Option<&str>, ids: &[Id<Memory>]) -> Result<bool> {
    match visit.kind {
        VisitKind::Deleted => db.has_standing_deletion(visit, user),
        VisitKind::Updated => {
            for id in ids {
                if update_by(db, visit, &db.memory(*id)?)?.is_some() {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        _ => Ok(false),
    }
}

fn is_deleted_by(visit: &StoredVisit, memory: &Memory) -> bool {
    visit.kind == VisitKind::Deleted && memory.standing.deleted_at == Some(visit.at)
}

fn update_by(db: &Db, visit: &StoredVisit, memory: &Memory) -> Result<Option<(usize, Event)>> {
    Ok(standing_update(db, memory)?.filter(|(_, event)| visit.kind == VisitKind::Updated && event.at == visit.at))
}

fn revert(db: &Db, updated: &Memory, (place, event): (usize, Event), now: Time) -> Result<Memory> {
    let before = event.before.ok_or_else(|| Error::internal("an update has no earlier state"))?;
    let (overwritten, is_rewritten) = (db.overwritten(updated.id, place)?, before.text != updated.text);
    let mut memory = updated.clone();
    // A date that the user has set since then stays.
    if memory.valid_from == event.after.valid_from {
        memory.valid_from = before.valid_from;
    }
    if memory.expiration_date == event.after.expiration_date {
        memory.expiration_date = before.expiration_date;
    }
    if is_rewritten {
        (memory.text, memory.client, memory.held_reason) = (before.text, None, None);
        memory.standing.trust = Default::default();
        if before.state == State::Confirmed {
            memory.confirm();
        }
        reword(&mut memory, &updated.text);
    }
    match overwritten {
        Some(Overwritten { categories, said_at, client, pinned, metadata }) => {
            memory.pinned |= pinned && is_rewritten;
            memory.standing.said_at = said_at;
            (memory.categories, memory.client) = (categories, client);
            memory.metadata = metadata.unwrap_or(memory.metadata);
        }
        None if is_rewritten => {
            memory.categories.clear();
            db.put_job(&Job::new(Subject::Memory(memory.id), true))?;
        }
        None => {}
    }
    if is_rewritten {
        db.bury(&memory.scope, &updated.text, Cause::Corrected, Some(memory.id))?;
        db.unbury(&memory)?;
        db.queue_reconciling(memory.id)?;
    }
    // The event is due even if nothing is left to change, or the update before this one could never be reached.
    memory.updated_at = now;
    let reverted = db.change(memory.id, (Action::Reverted, Actor::User, now), |stored| *stored = memory)?;
    for replaced in db.memories_replaced_by(reverted.id)? {
        if is_rewritten && replaced.standing.superseded_at >= Some(event.at) {
            reconcile::bring_back(db, replaced.id, Actor::User, now)?;
        }
    }
    Ok(reverted)
}
