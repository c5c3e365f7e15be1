//! Links the names in memories to entities. An entity has no row of its own, so it ends with its last mention.

use std::collections::BTreeMap;

use rusqlite::Row;

use super::Db;
use super::columns::{Name, covered_by, name};
use crate::entity::{self, Entity, Link, Mention};
use crate::{Id, Memory, Result, Scope, text};

/// How many similar names a new one is compared with, so that linking takes no longer in a large vault.
const COMPARED: u32 = 40;

pub(super) const ENTITY_NAMES: &str = "(SELECT json_group_array(name ORDER BY mentions.key)
    FROM mentions JOIN names ON names.key = name_key WHERE memory_id = memories.id)";

impl Db<'_> {
    /// A name that is among `kept` stays with that entity. Any other goes to the one that it matches, or a new one.
    pub fn link(&self, memory: &Memory, kept: &[Link]) -> Result<()> {
        let user = memory.scope.user_id.as_str();
        let mentions = entity::mentions(&memory.text, &memory.entities);
        let mut ids = Vec::new();
        for (mention, _) in &mentions {
            ids.push(match kept.iter().find(|link| link.name == mention.name) {
                Some(link) => Some(link.entity_id),
                None => entity::best_match(mention, &self.names_like(user, &mention.name)?),
            });
        }
        self.run("DELETE FROM mentions WHERE memory_id = ?1", [memory.id])?;
        for (at, (Mention { name, kind, relation }, alias_of)) in mentions.iter().enumerate() {
            let next_is_alias = mentions.get(at + 1).is_some_and(|(_, alias_of)| alias_of.is_some());
            let other_name = alias_of.or(next_is_alias.then_some(at + 1)).and_then(|other| ids[other]);
            let id = *ids[at].get_or_insert(other_name.unwrap_or_else(Id::new));
            let row = (id, user, name, Name(kind), relation.as_deref().unwrap_or_default());
            self.run(
                "INSERT OR IGNORE INTO names VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                (row.0, row.1, row.2, &row.3, row.4, text::fold(name), entity::sketch(name)),
            )?;
            self.run(
                "INSERT OR IGNORE INTO mentions SELECT NULL, ?6, key FROM names
                 WHERE entity_id = ?1 AND user_id = ?2 AND name = ?3 AND kind = ?4 AND relation = ?5",
                (row.0, row.1, row.2, &row.3, row.4, memory.id),
            )?;
        }
        Ok(())
    }

    pub fn links(&self, memory: Id<Memory>) -> Result<Vec<Link>> {
        let sql = "SELECT name, entity_id FROM mentions JOIN names ON names.key = name_key
            WHERE memory_id = ?1 ORDER BY mentions.key";
        self.all(sql, [memory], |row| Ok(Link { name: row.get(0)?, entity_id: row.get(1)? }))
    }

    /// Those that a memory in the scope names, oldest first.
    pub fn entities(&self, scope: &Scope) -> Result<Vec<Entity>> {
        self.entities_where(scope, None)
    }

    pub fn entity(&self, scope: &Scope, id: Id<Entity>) -> Result<Entity> {
        self.entities_where(scope, Some(id))?.pop().ok_or_else(|| Entity::missing(id))
    }

    fn entities_where(&self, scope: &Scope, only: Option<Id<Entity>>) -> Result<Vec<Entity>> {
        let (covered, [user, agent, run, app]) = covered_by(Some(scope));
        // The `+` makes SQLite start from the entity, and not from all the user's memories.
        let (named, plus) = if only.is_some() { ("entity_id = ?5", "+") } else { ("?5 IS NULL", "") };
        let params = (user, agent, run, app, only);
        let sql = format!(
            "SELECT names.*, memory_id FROM mentions JOIN names ON names.key = name_key
             JOIN (SELECT id, key AS position FROM memories WHERE {plus}{covered}) ON id = memory_id WHERE {named}
             ORDER BY position, mentions.key"
        );
        let mut gathered = BTreeMap::<_, Vec<_>>::new();
        for (memory, (id, mention)) in self.all(&sql, params, |row| Ok((row.get("memory_id")?, read_name(row)?)))? {
            gathered.entry(id).or_default().push((memory, mention));
        }
        Ok(gathered.iter().filter_map(|(&id, mentions)| Entity::gather(id, mentions)).collect())
    }

    /// The other names of whoever has this one, but for those that someone else has too.
    pub fn aliases(&self, user: &str, name: &str) -> Result<Vec<String>> {
        // The `+` keeps SQLite off the index of all the user's names.
        let sql = "WITH bearers AS (SELECT entity_id FROM names WHERE user_id = ?1 AND folded = ?2)
            SELECT min(name) FROM names alias WHERE entity_id IN bearers AND +user_id = ?1 AND folded <> ?2
                AND NOT EXISTS (SELECT 1 FROM names WHERE user_id = ?1 AND folded = alias.folded AND entity_id NOT IN bearers)
            GROUP BY folded";
        self.all(sql, (user, text::fold(name.trim())), |row| row.get(0))
    }

    fn names_like(&self, user: &str, name: &str) -> Result<Vec<(Id<Entity>, Mention)>> {
        let sql = "SELECT * FROM (SELECT * FROM names WHERE user_id = ?1 AND sketch = ?2 ORDER BY key DESC LIMIT ?4)
            UNION SELECT * FROM names WHERE user_id = ?1 AND folded = ?3 ORDER BY key";
        self.all(sql, (user, entity::sketch(name), text::fold(name), COMPARED), read_name)
    }
}

pub(super) fn read_name(row: &Row) -> rusqlite::Result<(Id<Entity>, Mention)> {
    let relation = Some(row.get::<_, String>("relation")?).filter(|relation| !relation.is_empty());
    Ok((row.get("entity_id")?, Mention { name: row.get("name")?, kind: name(row, "kind")?, relation }))
}
