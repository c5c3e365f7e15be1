//! Of several entities with one name, picks the one whose memories are nearest in meaning to the new one.
//!
//! That needs vectors, so it follows the write. Until then the name has an entity of its own, and joins nobody wrongly.

use rosemary_core::{Entity, Id, Memory, Result};
use rosemary_models::Cancel;
use rosemary_vault::Changed;

use crate::embedder::EmbedderChoice;
use crate::engine::Engine;
use crate::index::embed_missing;

/// How many memories one choice reads, shared among the entities. The newest of each are taken.
const MEMORIES_READ: usize = 128;

pub fn pick_among_namesakes(engine: &Engine, cancel: &Cancel) -> Result<()> {
    while let Some((memory, link)) = engine.vault.read(|db| db.next_undecided())? {
        let rivals = engine.vault.read(|db| db.rivals(memory.scope.user(), &link))?;
        let picked = nearest(engine, &memory, &rivals, cancel)?;
        engine.vault.write(|db| db.pick_entity(&memory, &link, picked))?;
    }
    Ok(())
}

fn nearest(engine: &Engine, memory: &Memory, rivals: &[Id<Entity>], cancel: &Cancel) -> Result<Option<Id<Entity>>> {
    let (embedder, mut own, mut theirs) = engine.vault.read(|db| {
        let (embedder, mut theirs) = (db.embedder()?, Vec::new());
        for &rival in rivals {
            let share = MEMORIES_READ.div_ceil(rivals.len()) as u32;
            for id in db.memories_naming(memory.scope.user(), rival, share)?.into_iter().filter(|&id| id != memory.id) {
                theirs.extend(db.indexed_memory(id, embedder.name())?.into_iter().map(|row| (rival, row)));
            }
        }
        Ok((embedder, db.indexed_memory(memory.id, embedder.name())?, theirs))
    })?;
    embed_missing(engine.parts(), embedder, own.iter_mut().chain(theirs.iter_mut().map(|(_, row)| row)), cancel)?;
    // It may have been erased meanwhile.
    let Some(own) = own.first() else { return Ok(None) };
    let scored = theirs.iter().map(|(rival, row)| (*rival, cosine(own, row)));
    Ok(scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(rival, _)| rival))
}

/// An embedder's vectors have the length 1.
fn cosine(a: &Changed<Memory>, b: &Changed<Memory>) -> f32 {
    a.vector.iter().flatten().zip(b.vector.iter().flatten()).map(|(a, b)| a * b).sum()
}
