//! What undoing an import does beside erasing it: the file may come again, and what it replaced is believed again.

use std::collections::HashMap;

use crate::vault::{Cause, Db};
use crate::{Action, Actor, Id, Memory, PastImport, Result, State, Time};

/// Comes before the import's memories are removed.
pub fn unwind(db: &Db, import: Id<PastImport>, going: &[Id<Memory>], now: Time) -> Result<()> {
    db.unmark_import(import)?;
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
