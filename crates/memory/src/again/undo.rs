//! What reading again has changed, and taking that back.

use rosemary_core::{Action, Actor, HeldReason, Id, Memory, Result, Role, Scope, Time, Trust};
use rosemary_vault::{Db, RereadEvent};
use serde::Serialize;
use ts_rs::TS;

/// What reading again has done so far, or how much of that was undone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct RereadChanges {
    /// Messages that have been read again, and those that wait to be.
    pub read: usize,
    pub waiting: usize,
    /// Memories.
    pub added: usize,
    pub withdrawn: usize,
}

pub fn changes(db: &Db, scope: Option<&Scope>) -> Result<RereadChanges> {
    tally(db, scope, &db.reread_events(scope)?)
}

/// Takes each change back, newest first. A memory that the user or a client has touched since stays as it is.
pub fn undo(db: &Db, scope: Option<&Scope>, now: Time) -> Result<RereadChanges> {
    db.stop_noting_events()?;
    let mut undone = Vec::new();
    for event in db.reread_events(scope)? {
        if !db.is_touched_since(&event)? && take_back(db, &event, now)? {
            undone.push(event);
        }
    }
    // Only believed memories conflict, so these wait until every state is back.
    undone.iter().try_for_each(|event| put_back_conflicts(db, event))?;
    let undone = tally(db, scope, &undone)?;
    db.forget_rereading(scope).map(|()| undone)
}

fn tally(db: &Db, scope: Option<&Scope>, events: &[RereadEvent]) -> Result<RereadChanges> {
    let (read, waiting) = db.count_rereadings(scope)?;
    let count = |action| events.iter().filter(|event| event.action == action).count();
    Ok(RereadChanges { read, waiting, added: count(Action::Added), withdrawn: count(Action::Withdrawn) })
}

/// Whether it was taken back.
fn take_back(db: &Db, event: &RereadEvent, now: Time) -> Result<bool> {
    let memory = db.memory(event.memory_id)?;
    let undo = |edit: &dyn Fn(&mut Memory)| db.change(memory.id, (Action::Undone, Actor::Extractor, now), edit);
    match (event.action, &event.before) {
        (Action::Added, _) if !is_said_anew(db, &memory)? => {
            db.change(memory.id, (Action::Withdrawn, Actor::Extractor, now), |it| it.hold(HeldReason::Withdrawn))?;
            for replaced in db.memories_replaced_by(memory.id)? {
                db.change(replaced.id, (Action::Undone, Actor::Extractor, now), Memory::undo_replacement)?;
            }
        }
        (Action::Withdrawn, Some(before)) => drop(undo(&|it| hold_or_release(it, before.held_reason))?),
        (Action::Held, _) => drop(undo(&|it| hold_or_release(it, None))?),
        // One that a memory replaced comes back if that memory goes.
        (Action::Superseded, _) if memory.superseded_by.is_none() => drop(undo(&Memory::undo_replacement)?),
        (Action::Restored, Some(before)) if memory.standing.superseded_at.is_none() => {
            let Some(successor) = unless_gone(db, before.superseded_by)? else { return Ok(false) };
            undo(&|it| {
                (it.standing.superseded_at, it.valid_to) = (before.superseded_at, before.valid_to);
                it.superseded_by = Some(successor);
            })?;
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn hold_or_release(memory: &mut Memory, reason: Option<HeldReason>) {
    match reason {
        Some(reason) => memory.hold(reason),
        None => (memory.standing.trust, memory.held_reason) = (Trust::Unreviewed, None),
    }
}

/// Whether the user has also said it in a message that was read for the first time.
fn is_said_anew(db: &Db, memory: &Memory) -> Result<bool> {
    for source in &memory.sources {
        let is_users = db.message(source.message_id)?.is_some_and(|it| it.role == Role::User);
        if is_users && !db.is_reread(source.message_id)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A memory that has been erased or deleted since replaces nothing again.
fn unless_gone(db: &Db, id: Option<Id<Memory>>) -> Result<Option<Id<Memory>>> {
    let memory = id.map(|id| db.find_memory(id)).transpose()?.flatten();
    Ok(memory.filter(|memory| memory.standing.deleted_at.is_none()).map(|memory| memory.id))
}

fn put_back_conflicts(db: &Db, event: &RereadEvent) -> Result<()> {
    for &other in event.before.iter().flat_map(|before| &before.conflicts_with) {
        let mut memory = db.memory(event.memory_id)?;
        if memory.state.is_believed() && db.find_memory(other)?.is_some_and(|other| other.state.is_believed()) {
            memory.conflicts_with.push(other);
            db.save(&memory)?;
        }
    }
    Ok(())
}
