//! The memories that every prompt has: pinned ones, and standing instructions.

use rosemary_core::{Memory, Result, Scope};

use super::note::Note;
use crate::engine::Engine;

/// The characters that a prompt has room for.
const ROOM: usize = 3_000;

/// Pinned ones have room first, and then the newest. They keep their order, so that the prompt's start does.
pub fn memories(engine: &Engine, scope: &Scope) -> Result<Vec<Memory>> {
    let (mut memories, today) = (engine.vault.read(|db| db.memories_for_every_chat(scope))?, engine.now().day);
    memories.retain(|memory| memory.validity().holds(today, None));
    memories.sort_by_key(|memory| memory.pinned);
    let mut room = ROOM;
    let fits = |memory: &Memory| {
        room.checked_sub(Note::of_memory(memory.clone(), today).line().chars().count())
            .map(|left| room = left)
            .is_some()
    };
    let mut kept: Vec<Memory> = memories.into_iter().rev().filter(fits).collect();
    kept.reverse();
    Ok(kept)
}
