//! Lists the people, places and things of a scope, and lets the user say which are one and which are two.

use crate::entity::Entity;
use crate::vault::Db;
use crate::{Error, ErrorCode, Id, Memory, Related, Result, Rosemary, Scope, recall};

impl Rosemary {
    /// The most mentioned first.
    pub fn entities(&self, scope: &Scope) -> Result<Vec<Entity>> {
        let mut entities = self.engine.vault.read(|db| db.entities(scope))?;
        entities.sort_by_key(|entity| std::cmp::Reverse(entity.memories.len()));
        Ok(entities)
    }

    /// Walks from an entity, given by name or id, along the believed memories. One step for each distance.
    pub fn related(&self, scope: &Scope, entity: &str, hops: u8) -> Result<Vec<Related>> {
        recall::related(&self.engine, scope, entity, hops)
    }

    /// The names of `other` become aliases of `kept`.
    pub fn merge_entities(&self, scope: &Scope, kept: Id<Entity>, other: Id<Entity>) -> Result<Entity> {
        if kept == other {
            return Err(Error::invalid("Those two ids are the same. Give the ids of two entities."));
        }
        self.engine.vault.write(|db| {
            entity(db, scope, kept)?;
            move_mentions(db, &entity(db, scope, other)?.memories, other, kept)?;
            entity(db, scope, kept)
        })
    }

    /// Makes these memories name a new entity, which is returned.
    pub fn split_entity(&self, scope: &Scope, id: Id<Entity>, memories: &[Id<Memory>]) -> Result<Entity> {
        self.engine.vault.write(|db| {
            let whole = entity(db, scope, id)?;
            if let Some(stranger) = memories.iter().find(|memory| !whole.memories.contains(memory)) {
                return Err(Error::invalid(format!("The memory {stranger} does not name that entity.")));
            }
            if memories.is_empty() || whole.memories.iter().all(|memory| memories.contains(memory)) {
                return Err(Error::invalid("Choose some of the entity's memories, and leave it at least one."));
            }
            let part = Id::new();
            move_mentions(db, memories, id, part)?;
            entity(db, scope, part)
        })
    }
}

fn entity(db: &Db, scope: &Scope, id: Id<Entity>) -> Result<Entity> {
    db.entities(scope)?.into_iter().find(|entity| entity.id == id).ok_or_else(|| {
        Error::new(ErrorCode::NotFound, format!("No entity here has the id {id}. List the entities to see their ids."))
    })
}

fn move_mentions(db: &Db, memories: &[Id<Memory>], from: Id<Entity>, to: Id<Entity>) -> Result<()> {
    for &memory in memories {
        let mut links = db.links(memory)?;
        links.iter_mut().filter(|link| link.entity_id == from).for_each(|link| link.entity_id = to);
        db.link(&db.memory(memory)?, &links)?;
    }
    Ok(())
}
