//! Lists the people, places and things of a scope, and lets the user say which are one and which are two.

use rosemary_core::{Entity, EntityDetail, EntityKind, EntityPage, Id, Memory, Neighbour, Result, Scope};
use rosemary_vault::browse::{Rows, Words};

use crate::facade::App;
use crate::overview::{self, Overview};
use crate::policy::Forbidden;
use crate::recall::{self, Related};
use crate::write::Undo;

const NEIGHBOURS: u32 = 12;

impl App {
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
        let total = found.len();
        let rows = self.engine.vault.read(|db| rows.of(found).map(|it| db.told_apart(scope.user(), it)).collect())?;
        Ok(EntityPage { total, rows })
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

    /// Who the scope's user is or, given a name, a relation or an id, what is believed of that entity.
    pub fn about(&self, scope: &Scope, name: Option<&str>) -> Result<Overview> {
        match name {
            Some(name) => overview::of_entity(&self.engine, scope, name),
            None => overview::of_user(&self.engine, scope),
        }
    }

    /// Walks from an entity, given by name or id, along the believed memories. One step for each distance.
    pub fn related(&self, scope: &Scope, entity: &str, hops: u8) -> Result<Vec<Related>> {
        recall::related(&self.engine, scope, entity, hops)
    }

    /// The names of `other` become aliases of `kept`.
    pub fn merge_entities(&self, scope: &Scope, kept: Id<Entity>, other: Id<Entity>) -> Result<(Entity, Undo)> {
        let undo = self.undoably(scope, |writer| writer.merge(scope, kept, other))?;
        Ok((self.engine.vault.read(|db| db.entity(scope, kept))?, undo))
    }

    /// Makes these memories name a new entity, which is returned.
    pub fn split_entity(&self, scope: &Scope, id: Id<Entity>, memories: &[Id<Memory>]) -> Result<(Entity, Undo)> {
        let (part, undo) =
            self.as_owner(Some(scope), |writer| Undo::record(writer, |it| it.split(scope, id, memories)))?;
        Ok((self.engine.vault.read(|db| db.entity(scope, part))?, undo))
    }

    /// The names that its memories use stay, as aliases.
    pub fn rename_entity(&self, scope: &Scope, id: Id<Entity>, name: &str) -> Result<Undo> {
        self.undoably(scope, |writer| writer.rename(scope, id, name))
    }
}
