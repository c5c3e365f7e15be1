//! Walks from an entity to the memories that name it, to the entities that those name, and on.

use std::collections::{HashMap, HashSet};

use rosemary_core::{Entity, Error, ErrorCode, Id, Memory, Result, Scope, text};
use serde::Serialize;

use crate::engine::Engine;

const MOST_HOPS: u8 = 5;

/// What was reached at one distance from the start.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Related {
    /// Nought for the start.
    pub hops: u8,
    /// Each lists only its believed memories.
    pub entities: Vec<Entity>,
    /// Those that led to the entities.
    pub memories: Vec<Memory>,
}

/// `start` is an entity's id or one of its names. Only believed, unexpired memories of the scope are followed.
pub fn related(engine: &Engine, scope: &Scope, start: &str, hops: u8) -> Result<Vec<Related>> {
    if !(1..=MOST_HOPS).contains(&hops) {
        return Err(Error::invalid(format!("Cannot walk {hops} hops. Ask for 1 to {MOST_HOPS}.")));
    }
    let (mut entities, mut memories) = engine.vault.read(|db| Ok((db.entities(scope)?, db.memories(Some(scope))?)))?;
    let today = engine.now().day;
    memories.retain(|memory| memory.validity().holds(today, None));
    let believed: HashSet<Id<Memory>> = memories.iter().map(|memory| memory.id).collect();
    entities.iter_mut().for_each(|entity| entity.memories.retain(|id| believed.contains(id)));
    entities.retain(|entity| !entity.memories.is_empty());

    let sought = text::fold(start.trim());
    let is_start = |entity: &mut Entity| {
        entity.id.to_string() == sought
            || entity.aliases.iter().chain([&entity.name]).any(|it| text::fold(it) == sought)
    };
    let first: Vec<Entity> = entities.extract_if(.., is_start).collect();
    if first.is_empty() {
        let message = "No believed memory here names that entity. List the entities to see their names.";
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    let mut unvisited: HashMap<Id<Memory>, Memory> = memories.into_iter().map(|memory| (memory.id, memory)).collect();
    let mut steps = vec![Related { hops: 0, entities: first, memories: Vec::new() }];
    for hops in 1..=hops {
        let links = steps.last().into_iter().flat_map(|step| &step.entities).flat_map(|entity| &entity.memories);
        let memories: Vec<Memory> = links.filter_map(|id| unvisited.remove(id)).collect();
        if memories.is_empty() {
            break;
        }
        let is_reached = |entity: &mut Entity| entity.memories.iter().any(|id| !unvisited.contains_key(id));
        steps.push(Related { hops, entities: entities.extract_if(.., is_reached).collect(), memories });
    }
    Ok(steps)
}
