//! Holds the memories that their speaker has taken back, and brings back what those had replaced.

use crate::extract::{Retraction, Utterance};
use crate::vault::{Db, Subject};
use crate::{Action, Actor, HeldReason, Memory, Result, Scope, State, Time, text};

/// What the user has confirmed stays as it is.
pub fn retract(db: &Db, retraction: &Retraction, utterance: &Utterance, scope: &Scope, now: Time) -> Result<()> {
    let mut taken = match (retraction, utterance.speakers_last()) {
        (Retraction::Last, None) => Vec::new(),
        (Retraction::Last, Some(last)) => {
            let mut memories = db.memories_from(last.id)?;
            memories.retain(|memory| memory.sources.iter().all(|source| source.message_id == last.id));
            memories
        }
        (Retraction::About(sought), _) => {
            let newest = db.memories(Some(scope))?.into_iter().rfind(|memory| {
                memory.scope == *scope
                    && memory.state == State::Unreviewed
                    && memory.attributed_to == utterance.message.name.as_deref().unwrap_or("user")
                    && memory.standing.said_at <= Some(utterance.message.created_at)
                    && sought.iter().all(|term| text::terms(&memory.text).contains(term))
            });
            newest.into_iter().collect()
        }
    };
    taken.retain(|memory| memory.state == State::Unreviewed);
    let client = db.job(Subject::Message(utterance.message.id))?.and_then(|job| job.client);
    let change =
        |id, action, edit: fn(&mut Memory)| db.change_for(client.as_deref(), id, (action, Actor::Extractor, now), edit);
    for memory in taken {
        change(memory.id, Action::Held, |memory| memory.hold(HeldReason::Retracted))?;
        for replaced in db.memories_replaced_by(memory.id)? {
            change(replaced.id, Action::Restored, Memory::undo_replacement)?;
        }
    }
    Ok(())
}
