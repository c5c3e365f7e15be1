//! What the queue does around storing the facts of a message, where that is being read again.

use rosemary_core::{Action, Actor, HeldReason, Memory, Message, Result, Time};
use rosemary_reading::{Fact, VERSION};
use rosemary_vault::{Db, Subject};

use super::outdated::{is_found_again, is_outdated, is_ruled_on};

/// Comes once a part of a message has been read. What its outdated memories replaced is believed again first, so
/// that the new facts can replace it in their turn.
pub fn before_learning(db: &Db, message: &Message, facts: &[Fact], now: Time) -> Result<()> {
    if !db.is_reread(message.id)? {
        return Ok(());
    }
    db.start_noting_events(message.id)?;
    for memory in outdated_from(db, message)? {
        if facts.iter().any(|fact| is_found_again(&memory, &fact.text)) {
            // It stays, and has yet to be described and compared as a new fact would be.
            db.queue_reconciling(memory.id)?;
        } else {
            restore_replaced(db, &memory, now)?;
        }
    }
    Ok(())
}

/// Whether a fact comes of reading words again from which the user has confirmed, changed or deleted a memory.
pub fn is_overruled(db: &Db, message: &Message, fact: &Fact) -> Result<bool> {
    match fact.sources.first() {
        Some(source) if db.is_reread(message.id)? => is_ruled_on(db, message, &source.quote),
        _ => Ok(false),
    }
}

/// Comes in the transaction that ends the message's job, or advances it to the next part.
pub fn after_learning(db: &Db, message: &Message, now: Time) -> Result<()> {
    if db.job(Subject::Message(message.id))?.is_none() {
        db.note_read(message.id, VERSION)?;
        for memory in outdated_from(db, message)? {
            if !awaits_reading(db, &memory)? {
                restore_replaced(db, &memory, now)?;
                db.change(memory.id, (Action::Withdrawn, Actor::Extractor, now), |it| it.hold(HeldReason::Withdrawn))?;
                db.note_earlier_standing(&memory)?;
            }
        }
    }
    db.stop_noting_events()
}

fn outdated_from(db: &Db, message: &Message) -> Result<Vec<Memory>> {
    let mut outdated = Vec::new();
    for memory in db.memories_from(message.id)? {
        if is_outdated(db, &memory, &|id| db.is_reread(id))? {
            outdated.push(memory);
        }
    }
    Ok(outdated)
}

fn awaits_reading(db: &Db, memory: &Memory) -> Result<bool> {
    for source in &memory.sources {
        if db.job(Subject::Message(source.message_id))?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn restore_replaced(db: &Db, outdated: &Memory, now: Time) -> Result<()> {
    for replaced in db.memories_replaced_by(outdated.id)? {
        if replaced.standing.superseded_at.is_some() && !replaced.is_withdrawn() {
            db.change(replaced.id, (Action::Restored, Actor::Extractor, now), Memory::undo_replacement)?;
            db.note_earlier_standing(&replaced)?;
            // Something else may have ended it since.
            db.queue_reconciling(replaced.id)?;
        }
    }
    Ok(())
}
