//! Reads entities, each gathered from the mentions that are linked to it.

use std::collections::BTreeMap;

use rosemary_core::entity::Role;
use rosemary_core::{Entity, Id, Memory, Mention, Result, Scope, text};
use rusqlite::Row;

use crate::columns::{covered_by, name};
use crate::db::Db;
use crate::row::{Columns, pair};

pub(super) const ENTITY_NAMES: &str = "(SELECT json_group_array(name ORDER BY mentions.key)
    FROM mentions JOIN names ON names.key = name_key WHERE memory_id = memories.id)";

impl Db<'_> {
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
        for (memory, (id, mention)) in self.all(&sql, params, |row| Ok((row.column("memory_id")?, read_name(row)?)))? {
            gathered.entry(id).or_default().push((memory, mention));
        }
        let chosen = self.chosen_names()?;
        Ok(gathered.iter().filter_map(|(&id, mentions)| Entity::gather(id, mentions, chosen.get(&id))).collect())
    }

    /// The names that users have given to entities.
    pub fn chosen_names(&self) -> Result<BTreeMap<Id<Entity>, String>> {
        let sql = "SELECT entity_id, name FROM names
            WHERE key IN (SELECT name_key FROM mentions WHERE certainty = 'chosen') ORDER BY key";
        Ok(self.all(sql, [], pair)?.into_iter().collect())
    }

    /// The other names of whoever has this one, but for those that someone else has too. A relation is no name.
    pub fn aliases(&self, user: &str, name: &str) -> Result<Vec<String>> {
        // The `+` keeps SQLite off the index of all the user's names.
        let sql = "WITH bearers AS (SELECT entity_id FROM names WHERE user_id = ?1 AND folded = ?2 AND name <> relation)
            SELECT min(name) FROM names alias WHERE entity_id IN bearers AND +user_id = ?1 AND folded <> ?2 AND name <> relation
                AND NOT EXISTS (SELECT 1 FROM names WHERE user_id = ?1 AND folded = alias.folded AND entity_id NOT IN bearers)
            GROUP BY folded";
        self.all(sql, (user, text::fold(name.trim())), |row| row.column(0))
    }

    /// Whoever has this name, each with a spelling of it. A relation is no name.
    pub fn entities_called(&self, user: &str, name: &str) -> Result<Vec<(Id<Entity>, String)>> {
        let sql = "SELECT entity_id, min(name) FROM names WHERE user_id = ?1 AND folded = ?2 AND name <> relation
            GROUP BY entity_id";
        self.all(sql, (user, text::fold(name)), pair)
    }

    /// Whoever has been called the user's sister, or the like.
    pub fn entities_in_role(&self, user: &str, role: &Role) -> Result<Vec<Id<Entity>>> {
        let sql = "SELECT DISTINCT entity_id FROM names WHERE user_id = ?1 AND role = ?2";
        self.all(sql, (user, role.as_str()), |row| row.column(0))
    }

    /// Those with a name too come first, and then the newest.
    pub fn mentions_with_relation(&self, id: Id<Entity>, limit: u32) -> Result<Vec<(Id<Memory>, Mention)>> {
        let sql = "SELECT names.*, memory_id FROM names JOIN mentions ON name_key = names.key
            WHERE entity_id = ?1 AND relation <> '' ORDER BY name = relation, mentions.key DESC LIMIT ?2";
        self.all(sql, (id, limit), |row| Ok((row.column("memory_id")?, read_name(row)?.1)))
    }

    /// Whether this stands in for a name, as "mum" does, and is nobody's own.
    pub fn is_only_relation(&self, user: &str, name: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM names WHERE user_id = ?1 AND folded = ?2 GROUP BY folded HAVING min(name = relation)";
        self.exists(sql, (user, text::fold(name.trim())))
    }

    /// Whether this is a name of the entity, and not a relation that stands in for one.
    pub fn is_named(&self, id: Id<Entity>, name: &str) -> Result<bool> {
        self.exists("SELECT 1 FROM names WHERE entity_id = ?1 AND name = ?2 AND name <> relation", (id, name))
    }
}

pub(super) fn read_name(row: &Row) -> rusqlite::Result<(Id<Entity>, Mention)> {
    let relation = Some(row.column::<String>("relation")?).filter(|relation| !relation.is_empty());
    Ok((
        row.column("entity_id")?,
        Mention { name: row.column("name")?, kind: name(row, "kind")?, relation, same_as: None },
    ))
}
