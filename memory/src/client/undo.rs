//! Takes back what a client did: an update of one memory, or all that one request updated or deleted.

use super::visit::stored;
use super::{Deed, Visit};
use crate::category::Attribute;
use crate::vault::{Cause, Db, Job, StoredVisit, Subject};
use crate::{Action, Actor, Category, Decision, Error, Event, Id, Memory, Metadata, Result, Rosemary, State, Time};

/// What an update replaced, beside what its event holds. An export does not carry it.
pub struct Overwritten {
    pub categories: Vec<Category>,
    pub attribute: Option<Attribute>,
    pub said_at: Option<Time>,
    pub client: Option<String>,
    pub pinned: bool,
    pub metadata: Option<Metadata>,
}

#[doc(hidden)]
impl Rosemary {
    /// Undoes the latest update by a client that still stands. Its words are not learned again.
    pub fn undo_update(&self, id: Id<Memory>) -> Result<Memory> {
        self.engine.vault.write(|db| {
            let memory = db.memory(id)?;
            let Some(update) = standing_update(db, &memory)? else {
                return Err(Error::invalid(match memory.state {
                    State::Deleted => "That memory is deleted. Restore it first.",
                    _ => "No client has updated that memory since its text was last set, so there is nothing to undo.",
                }));
            };
            revert(db, &memory, update, self.engine.now().time)
        })
    }

    /// Restores what it deleted, or undoes what it updated, as far as nothing has changed those since. Gives the
    /// number of memories.
    pub fn undo_visit(&self, id: Id<Visit>) -> Result<usize> {
        self.engine.vault.write(|db| {
            let (visit, now, mut undone) = (stored(db, id)?, self.engine.now().time, 0);
            for id in db.visited(&visit)? {
                let memory = db.memory(id)?;
                if is_deleted_by(&visit, &memory) {
                    Decision::Restore.apply(db, &memory, now)?;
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
}

pub(super) fn is_possible(db: &Db, visit: &StoredVisit, ids: &[Id<Memory>]) -> Result<bool> {
    match visit.deed {
        Deed::Deleted => db.has_standing_deletion(visit),
        Deed::Updated => {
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
    visit.deed == Deed::Deleted && memory.standing.deleted_at == Some(visit.at)
}

fn update_by(db: &Db, visit: &StoredVisit, memory: &Memory) -> Result<Option<(usize, Event)>> {
    Ok(standing_update(db, memory)?.filter(|(_, event)| visit.deed == Deed::Updated && event.at == visit.at))
}

/// With its place in the memory's history.
fn standing_update(db: &Db, memory: &Memory) -> Result<Option<(usize, Event)>> {
    let mut updates = Vec::new();
    for (place, event) in db.history(memory.id)?.into_iter().enumerate() {
        match event.action {
            Action::Updated => updates.push((place, event)),
            Action::Reverted => drop(updates.pop()),
            _ => {}
        }
    }
    Ok(updates.pop().filter(|(_, event)| event.after.text == memory.text && memory.state != State::Deleted))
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
        memory.find_entities();
    }
    match overwritten {
        Some(Overwritten { categories, attribute, said_at, client, pinned, metadata }) => {
            memory.pinned |= pinned && is_rewritten;
            memory.standing.said_at = said_at;
            (memory.categories, memory.standing.attribute, memory.client) = (categories, attribute, client);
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
    }
    // The event is due even if nothing is left to change, or the update before this one could never be reached.
    memory.updated_at = now;
    db.change(memory.id, (Action::Reverted, Actor::User, now), |stored| *stored = memory)
}
