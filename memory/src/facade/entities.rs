//! Lists the people, places and things of a scope, and lets the user say which are one and which are two.

use crate::browse::{Rows, Words};
use crate::policy::Forbidden;
use crate::vault::Db;
use crate::{
    Entity, EntityDetail, EntityKind, EntityPage, Error, Id, Memory, Neighbour, Related, Result, Rosemary, Scope,
    recall,
};

const NEIGHBOURS: u32 = 12;

#[doc(hidden)]
impl Rosemary {
    /// The most mentioned first.
    pub fn entities(&self, scope: &Scope) -> Result<Vec<Entity>> {
        let mut entities = self.engine.vault.read(|db| db.entities(scope))?;
        entities.sort_by_key(|entity| std::cmp::Reverse(entity.memories.len()));
        Ok(entities)
    }

    /// Those of the scope's user that hold the words in a name or their relation. The most mentioned first.
    pub fn browse_entities(
        &self,
        scope: &Scope,
        words: &str,
        kind: Option<EntityKind>,
        offset: usize,
        limit: usize,
    ) -> Result<EntityPage> {
        let (words, rows) = (Words::new(words)?, Rows::new(offset, limit)?);
        let mut found = self.engine.vault.read(|db| db.entity_summaries(&scope.user_id))?;
        found.retain(|entity| kind.is_none_or(|kind| kind == entity.kind) && words.are_in(&entity.labels()));
        found.sort_by(|a, b| b.memories.cmp(&a.memories).then_with(|| a.name.cmp(&b.name)));
        Ok(EntityPage { total: found.len(), rows: rows.of(found).collect() })
    }

    /// One of the scope's user, with its 12 closest neighbours.
    pub fn entity_detail(&self, scope: &Scope, id: Id<Entity>) -> Result<EntityDetail> {
        self.engine.vault.read(|db| {
            let (user, entity) = (scope.user(), db.entity_summary(scope.user(), id)?);
            let neighbour =
                |(id, shared)| Ok(Neighbour { entity: db.entity_summary(user, id)?, shared: shared as usize });
            let neighbours = db.neighbours(user, id, NEIGHBOURS)?.into_iter().map(neighbour).collect::<Result<_>>()?;
            Ok(EntityDetail { forbidden: Forbidden::read(db, user)?.is_named_in(&entity.name), entity, neighbours })
        })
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
            db.entity(scope, kept)?;
            move_mentions(db, &db.entity(scope, other)?.memories, other, kept)?;
            db.entity(scope, kept)
        })
    }

    /// Makes these memories name a new entity, which is returned.
    pub fn split_entity(&self, scope: &Scope, id: Id<Entity>, memories: &[Id<Memory>]) -> Result<Entity> {
        self.engine.vault.write(|db| {
            let whole = db.entity(scope, id)?;
            if let Some(stranger) = memories.iter().find(|memory| !whole.memories.contains(memory)) {
                return Err(Error::invalid(format!("The memory {stranger} does not name that entity.")));
            }
            if memories.is_empty() || whole.memories.iter().all(|memory| memories.contains(memory)) {
                return Err(Error::invalid("Choose some of the entity's memories, and leave it at least one."));
            }
            let part = Id::new();
            move_mentions(db, memories, id, part)?;
            db.entity(scope, part)
        })
    }
}

fn move_mentions(db: &Db, memories: &[Id<Memory>], from: Id<Entity>, to: Id<Entity>) -> Result<()> {
    for &memory in memories {
        let mut links = db.links(memory)?;
        links.iter_mut().filter(|link| link.entity_id == from).for_each(|link| link.entity_id = to);
        db.link(&db.memory(memory)?, &links)?;
    }
    Ok(())
}
