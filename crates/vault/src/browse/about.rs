//! What the pages about the user and about one entity are made from.

use jiff::civil::Date;
use rosemary_core::{Entity, EntityKind, EntitySummary, Id, Memory, Message, Namesake, Period, Result, Scope, text};

use crate::columns::covered_by;
use crate::db::Db;
use crate::memories::{BARE_MEMORIES, read_memory};
use crate::messages::read_message;
use crate::row::{Columns, Name, pair};

const BELIEVED: &str = "trust <> 'held' AND superseded_at IS NULL AND deleted_at IS NULL";
/// Of the user `?1` and the entity `?2`. The `+` makes SQLite start from the entity.
const NAMING: &str = "+user_id = ?1
    AND id IN (SELECT memory_id FROM names JOIN mentions ON name_key = names.key WHERE entity_id = ?2)";

impl Db<'_> {
    /// Believed memories: of each category, kind, subject and slot, the `each` weightiest and then newest. Plans that
    /// are still to come go before those that are not.
    pub fn weightiest(&self, scope: &Scope, today: Date, each: u32) -> Result<Vec<Memory>> {
        let (covered, [user, agent, run, app]) = covered_by(Some(scope));
        let condition = format!(
            "key IN (SELECT key FROM (SELECT key, row_number() OVER (
                PARTITION BY categories ->> 0, claim ->> 'kind', claim ->> 'subject', claim ->> 'slot'
                ORDER BY pinned DESC, coalesce(claim ->> 'kind' = 'plan' AND claim ->> 'time' || '~' > ?5, 0) DESC,
                    CASE WHEN claim ->> 'kind' = 'event' THEN 0 WHEN claim ->> 'weight' = 'defining' THEN 0
                        WHEN claim ->> 'weight' = 'detail' THEN 2 ELSE 1 END,
                    valid_from DESC, key DESC) AS place
                FROM memories WHERE {covered} AND {BELIEVED} AND coalesce(expiration_date || '~' > ?5, 1))
             WHERE place <= ?6)"
        );
        // A `~` sorts after any day of the month or the year that it ends.
        self.memories_where(&condition, (user, agent, run, app, Period::day(today), each))
    }

    /// In every state, without their sources, entities and conflicts.
    pub fn bare_memories_of(&self, user: &str, entity: Id<Entity>) -> Result<Vec<Memory>> {
        self.all(&format!("SELECT {BARE_MEMORIES} WHERE {NAMING}"), (user, entity), read_memory)
    }

    pub fn has_believed_memory(&self, user: &str, entity: Id<Entity>) -> Result<bool> {
        self.exists(&format!("SELECT 1 FROM memories WHERE {NAMING} AND {BELIEVED}"), (user, entity))
    }

    /// The newest of the messages that its memories quote, each with one such quote.
    pub fn messages_quoted_of(&self, user: &str, entity: Id<Entity>, limit: u32) -> Result<Vec<(Message, String)>> {
        let sql = format!(
            "SELECT messages.*, quote FROM sources JOIN messages ON messages.id = message_id
             WHERE memory_id IN (SELECT id FROM memories WHERE {NAMING})
             GROUP BY messages.key ORDER BY messages.created_at DESC LIMIT ?3"
        );
        self.all(&sql, (user, entity, limit), |row| Ok((read_message(row)?, row.column("quote")?)))
    }

    /// Gives it what tells it from the others with its name, if there are any.
    pub fn told_apart(&self, user: &str, entity: EntitySummary) -> Result<EntitySummary> {
        let sql = "SELECT kind, relation FROM names WHERE entity_id <> ?3
            AND entity_id IN (SELECT entity_id FROM names WHERE user_id = ?1 AND folded = ?2)";
        let others: Vec<(Name<EntityKind>, String)> =
            self.all(sql, (user, text::fold(&entity.name), entity.id), pair)?;
        if others.is_empty() {
            return Ok(entity);
        }
        let is_alike = |(Name(kind), relation): &(Name<EntityKind>, String)| match &entity.relation {
            Some(own) => text::fold(own) == text::fold(relation),
            None => *kind == entity.kind || entity.kind == EntityKind::Other,
        };
        let first = format!("SELECT text FROM memories WHERE {NAMING} ORDER BY NOT ({BELIEVED}), key LIMIT 1");
        let memory = match others.iter().any(is_alike) {
            true => self.one(&first, (user, entity.id), |row| row.column(0))?,
            false => None,
        };
        Ok(EntitySummary { namesake: Some(Namesake { memory }), ..entity })
    }
}
