//! Fits a new fact among the memories near it: a repeat, a replacement, a conflict, or something new.
//!
//! The models run outside any transaction. So a plan is committed only if the user's memories are as they
//! were when it was made, and is made again otherwise.

mod claim;
mod ending;
mod plan;
mod relation;
mod retraction;
#[cfg(test)]
mod tests;

use rosemary_models::{Cancel, Embedding};

use crate::engine::Engine;
use crate::extract::Correction;
use crate::vault::Db;
use crate::{Action, Actor, Id, Memory, Result, State, Time};
use plan::Plan;
pub use retraction::retract;

/// How many of the nearest memories are compared, among the kept and among the deleted.
const NEAREST: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// With a word on how it bears on other memories, if it does.
    New(Option<&'static str>),
    Repeats(Id<Memory>),
    /// Its words are not to be learned again.
    Buried,
    /// An erasure came after the message was read, so it must be read again.
    Void,
}

/// `erasures` is the vault's count when the fact's message was read.
pub fn learn(
    engine: &Engine,
    fact: Memory,
    correction: &Correction,
    erasures: i64,
    cancel: &Cancel,
) -> Result<Outcome> {
    let user = fact.scope.user_id.as_str();
    loop {
        let revision = engine.vault.read(|db| db.last_change(user))?;
        let plan = Plan::make(&*engine.models, &fact, correction, &nearby(engine, &fact, cancel)?, cancel)?;
        let outcome = engine.vault.write(|db| match () {
            () if db.erasures != erasures => Ok(Some(Outcome::Void)),
            () if db.last_change(user)? != revision => Ok(None),
            () => plan.commit(db, fact.clone(), engine.now().time).map(Some),
        })?;
        match outcome {
            // Embeds it now, so that the next search does not have to.
            Some(new @ Outcome::New(_)) => return engine.memories.with(engine.parts(), user, cancel, |_| Ok(new)),
            Some(outcome) => return Ok(outcome),
            None => {}
        }
    }
}

pub fn confirm(db: &Db, memory: &Memory, now: Time) -> Result<Memory> {
    release(db, memory, db.change(memory.id, (Action::Confirmed, Actor::User, now), Memory::confirm)?, now)
}

/// A held memory replaces nothing, so it is fitted in once the user has confirmed it. This needs no model.
pub fn release(db: &Db, before: &Memory, memory: Memory, now: Time) -> Result<Memory> {
    if before.state != State::Held {
        return Ok(memory);
    }
    Plan::among(&memory, &db.believed_alike(&memory)?).settle(db, &memory, now)?;
    db.memory(memory.id)
}

/// Memories of the fact's exact scope, and the user's deleted ones in any scope. Nearest first.
fn nearby(engine: &Engine, fact: &Memory, cancel: &Cancel) -> Result<Vec<Memory>> {
    let user = fact.scope.user_id.as_str();
    let ids = engine.memories.with(engine.parts(), user, cancel, |corpus| {
        let vector = &engine.models.embed(corpus.embedder, Embedding::Passage, &[&fact.text], cancel)?.concat();
        let is_deleted = |key| corpus.items[&key].state == State::Deleted;
        let kept = corpus
            .meaning
            .nearest(vector, NEAREST, |key| !is_deleted(key) && corpus.items[&key].scope == fact.scope)?;
        let any_deleted = corpus.items.values().any(|item| item.state == State::Deleted);
        let deleted = if any_deleted { corpus.meaning.nearest(vector, NEAREST, is_deleted)? } else { Vec::new() };
        Ok(kept.iter().chain(&deleted).map(|key| corpus.items[key].id).collect::<Vec<_>>())
    })?;
    engine.vault.read(|db| {
        let mut memories =
            ids.into_iter().filter_map(|id| db.find_memory(id).transpose()).collect::<Result<Vec<_>>>()?;
        let rivals = fact.standing.attribute.map(|attribute| db.memories_giving(user, attribute)).transpose()?;
        for other in db.memories_saying(user, &fact.text)?.into_iter().chain(rivals.into_iter().flatten()) {
            if other.scope == fact.scope && memories.iter().all(|known| known.id != other.id) {
                memories.push(other);
            }
        }
        memories.retain(|memory| !memory.is_procedure());
        Ok(memories)
    })
}
