//! What undoing an import does beside erasing it: the file may come again, and what it replaced is believed again.

use std::collections::HashMap;

use rosemary_core::{Action, Actor, Id, Memory, PastImport, Result, State, Time};
use rosemary_vault::{Cause, Db};

/// Comes before the import's memories are removed.
pub fn unwind(db: &Db, import: Id<PastImport>, user: Option<&str>, going: &[Id<Memory>], now: Time) -> Result<()> {
    db.unmark_import(import, user)?;
    for message in db.imported_messages(import, user)? {
        for ended in db.memories_ended_by(message)?.into_iter().filter(|ended| !going.contains(&ended.id)) {
            db.change(ended.id, (Action::Restored, Actor::Import, now), Memory::undo_replacement)?;
        }
    }
    let successors = going.iter().map(|&id| Ok((id, db.memory(id)?.superseded_by)));
    let successors: HashMap<_, _> = successors.collect::<Result<_>>()?;
    for &id in going {
        // What the user deleted or corrected must not be learned from the same file again, or found in it.
        db.detach_tombstones(id)?;
        let memory = db.memory(id)?;
        for source in memory.sources.iter().filter(|_| memory.state == State::Deleted) {
            db.bury(&memory.scope, &source.quote, Cause::Erased, None)?;
        }
        let chain = std::iter::successors(Some(id), |id| *successors.get(id)?).take(going.len() + 1);
        let staying = chain.last().filter(|id| !successors.contains_key(id));
        for replaced in db.memories_replaced_by(id)?.into_iter().filter(|it| !successors.contains_key(&it.id)) {
            match staying.filter(|&successor| successor != replaced.id) {
                Some(successor) => db.save(&Memory { superseded_by: Some(successor), ..replaced })?,
                None => {
                    drop(db.change(replaced.id, (Action::Restored, Actor::Import, now), Memory::undo_replacement)?)
                }
            }
        }
    }
    Ok(())
}
