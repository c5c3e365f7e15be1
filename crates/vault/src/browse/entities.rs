//! A profile's entities with their counts, read from their names alone, and those that share a memory.

use std::collections::HashMap;

use rosemary_core::{Entity, EntitySummary, Id, Result};

use crate::db::Db;
use crate::entities::read_name;
use crate::params::Params;
use crate::row::{Columns, pair};

const DISTINCT_MEMORIES: &str =
    "SELECT count(DISTINCT memory_id) FROM names JOIN mentions ON name_key = names.key WHERE entity_id = ?1";
/// Of names that are used equally often, the first is shown. A name's own key changes whenever it is linked anew.
const FIRST_MENTION: &str = "iif(
    EXISTS (SELECT 1 FROM names other WHERE other.entity_id = names.entity_id AND other.key <> names.key),
    (SELECT min(memory_id || format('%020d', mentions.key)) FROM mentions WHERE name_key = names.key), '')";
const DELETED_MEMORIES: &str = "SELECT entity_id, count(DISTINCT memories.key) FROM memories
    CROSS JOIN mentions ON memory_id = memories.id CROSS JOIN names ON names.key = name_key
    WHERE memories.user_id = ?1 AND deleted_at IS NOT NULL GROUP BY 1";

impl Db<'_> {
    pub fn entity_summaries(&self, user: &str) -> Result<Vec<EntitySummary>> {
        self.summaries_where(user, "user_id = ?1", [user])
    }

    pub fn entity_summary(&self, user: &str, id: Id<Entity>) -> Result<EntitySummary> {
        let found = self.summaries_where(user, "entity_id = ?2 AND user_id = ?1", (user, id))?.pop();
        self.told_apart(user, found.ok_or_else(|| Entity::missing(id))?)
    }

    /// With the number of believed memories that each shares with it, the most first.
    pub fn neighbours(&self, user: &str, id: Id<Entity>, limit: u32) -> Result<Vec<(Id<Entity>, u32)>> {
        let sql = "SELECT other.entity_id, count(DISTINCT memories.key) FROM names
            CROSS JOIN mentions ON mentions.name_key = names.key CROSS JOIN memories ON memories.id = mentions.memory_id
            CROSS JOIN mentions beside ON beside.memory_id = memories.id CROSS JOIN names other ON other.key = beside.name_key
            WHERE names.entity_id = ?2 AND names.user_id = ?1 AND other.entity_id <> ?2
                AND trust <> 'held' AND superseded_at IS NULL AND deleted_at IS NULL
            GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?3";
        self.all(sql, (user, id, limit), pair)
    }

    fn summaries_where(&self, user: &str, condition: &str, params: impl Params) -> Result<Vec<EntitySummary>> {
        let sql = format!(
            "SELECT (SELECT count(*) FROM mentions WHERE name_key = names.key), entity_id, name, kind, relation
             FROM names WHERE {condition} ORDER BY entity_id, {FIRST_MENTION}"
        );
        let names = self.all(&sql, params, |row| Ok((read_name(row)?, row.column::<u32>(0)? as usize)))?;
        let (chosen, mut summaries) = (self.chosen_names()?, Vec::new());
        for names in names.chunk_by(|a, b| a.0.0 == b.0.0) {
            let ((id, first), _) = &names[0];
            let memories = match names.iter().all(|((_, other), _)| other.name == first.name) {
                true => names.iter().map(|(_, count)| count).sum(),
                // One memory may use two of its names.
                false => self.count(DISTINCT_MEMORIES, [id])?,
            };
            let mentions = names.iter().map(|((_, mention), count)| (mention, *count));
            summaries.extend(EntitySummary::gather(*id, mentions, memories).map(|it| it.called(chosen.get(id))));
        }
        let deleted: HashMap<Id<Entity>, u32> = self.all(DELETED_MEMORIES, [user], pair)?.into_iter().collect();
        for summary in &mut summaries {
            summary.deleted = deleted.get(&summary.id).map_or(0, |&count| count as usize);
            summary.memories -= summary.deleted;
        }
        Ok(summaries)
    }
}
