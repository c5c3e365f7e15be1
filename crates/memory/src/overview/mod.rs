//! Who the user is, in a few lines. It is put together from claims, so each line has its source and goes with it.

mod choice;
#[cfg(test)]
mod tests;

use jiff::civil::Date;
use rosemary_core::{ClaimKind, Error, ErrorCode, Memory, Result, Scope, text};
use rosemary_vault::Db;
use serde::Serialize;

use crate::engine::Engine;
use choice::{day, kind};

/// Of each category, kind and slot, so many are read. The rest of a large vault could not be chosen.
const CANDIDATES: u32 = 40;

#[derive(Clone, Debug, Serialize)]
pub struct Overview<M = Memory> {
    /// None is empty.
    pub sections: Vec<Section<M>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Section<M = Memory> {
    pub title: &'static str,
    pub memories: Vec<M>,
}

pub fn of_user(engine: &Engine, scope: &Scope) -> Result<Overview> {
    engine.vault.read(|db| Overview::read(db, scope, engine.now().day))
}

/// `name` is a name, a relation such as "sister", or an entity's id. Namesakes get a section each.
pub fn of_entity(engine: &Engine, scope: &Scope, name: &str) -> Result<Overview> {
    let (sought, today, mut sections) = (text::fold_accents(name.trim()), engine.now().day, Vec::new());
    engine.vault.read(|db| {
        for entity in db.entities(scope)? {
            let mut names = entity.aliases.iter().chain([&entity.name]).chain(&entity.relation);
            if entity.id.to_string() == sought || names.any(|it| text::fold_accents(it) == sought) {
                let memories = entity.memories.iter().map(|&id| db.memory(id)).collect::<Result<Vec<_>>>()?;
                sections.extend(Overview::of_one(&memories, today).sections);
            }
        }
        Ok(())
    })?;
    if sections.is_empty() {
        let message = "No believed memory here names them. List the entities to see their names.";
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    Ok(Overview { sections })
}

impl Overview {
    pub fn read(db: &Db, scope: &Scope, today: Date) -> Result<Self> {
        Ok(Self::of(db.weightiest(scope, today, CANDIDATES)?, today))
    }

    /// Of these memories, in any state, those that are believed today and matter most.
    pub fn of(memories: Vec<Memory>, today: Date) -> Self {
        Self { sections: choice::sections(memories, today) }
    }

    /// All that is believed today of the memories that name one entity, each section by date.
    pub fn of_one(memories: &[Memory], today: Date) -> Self {
        let section = |title, kinds: &[ClaimKind]| {
            let belongs = |it: &&Memory| kinds.contains(&kind(it)) && is_current(it, today);
            let mut memories: Vec<Memory> = memories.iter().filter(belongs).cloned().collect();
            memories.sort_by_key(|it| (day(it), it.created_at));
            (!memories.is_empty()).then_some(Section { title, memories })
        };
        let sections = [
            section("True now", &[ClaimKind::State, ClaimKind::Instruction]),
            section("Coming up", &[ClaimKind::Plan]),
            section("What happened", &[ClaimKind::Event]),
        ];
        Self { sections: sections.into_iter().flatten().collect() }
    }
}

/// Believed today, and no plan whose date has passed.
pub fn is_current(memory: &Memory, today: Date) -> bool {
    memory.validity().holds(today, None) && !memory.has_lapsed(today)
}
