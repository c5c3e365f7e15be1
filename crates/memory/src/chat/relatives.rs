//! Says who the people in a memory are, so that "Ida lives in Ghent" answers a question about a sister.

use std::collections::HashMap;

use jiff::civil::Date;
use rosemary_core::{Entity, Id, Memory, Result, Scope, text};
use rosemary_vault::Db;

/// Of an entity's memories, the newest so many are looked through.
const LOOKED_THROUGH: usize = 50;

pub struct Relatives<'a> {
    db: &'a Db<'a>,
    scope: &'a Scope,
    today: Date,
    known: HashMap<Id<Entity>, Option<String>>,
}

impl<'a> Relatives<'a> {
    pub fn new(db: &'a Db<'a>, scope: &'a Scope, today: Date) -> Self {
        Self { db, scope, today, known: HashMap::new() }
    }

    /// What to put after the memory's text. It is empty if the text says it all.
    pub fn gloss(&mut self, memory: &Memory) -> Result<String> {
        let (mut gloss, said) = (String::new(), text::fold(&memory.text));
        for link in self.db.links(memory.id)?.into_iter().filter(|link| link.relation.is_none()) {
            if !self.known.contains_key(&link.entity_id) {
                self.known.insert(link.entity_id, self.relation(link.entity_id)?);
            }
            if let Some(relation) = self.known[&link.entity_id].as_ref().filter(|it| !said.contains(&text::fold(it))) {
                gloss += &format!(" ({} is User's {relation}.)", link.name);
            }
        }
        Ok(gloss)
    }

    /// As a believed memory gives it, since a held or deleted one must not show through.
    fn relation(&self, id: Id<Entity>) -> Result<Option<String>> {
        let entity = self.db.entity(self.scope, id)?;
        for &memory in entity.memories.iter().rev().take(LOOKED_THROUGH).filter(|_| entity.relation.is_some()) {
            let relation =
                self.db.links(memory)?.into_iter().find(|link| link.entity_id == id).and_then(|it| it.relation);
            if relation.is_some() && self.db.memory(memory)?.validity().holds(self.today, None) {
                return Ok(relation);
            }
        }
        Ok(None)
    }
}
