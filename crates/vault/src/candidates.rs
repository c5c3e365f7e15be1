//! Finds the memories that a fact may bear on, as keys of the index. Each query reads a bounded stretch of an index.

use rosemary_core::{Id, Memory, Mention, Message, Result, Scope, text};

use crate::db::Db;
use crate::entities::read_name;
use crate::params::Params;
use crate::row::{Columns, Json};

/// What the memories have in common with the fact, beside its exact scope and its speaker.
#[derive(Clone, Copy)]
pub enum Alike {
    /// And its subject.
    Slot,
    /// Its first.
    Category,
}

/// When they were said, beside the fact.
#[derive(Clone, Copy)]
pub enum Said {
    UpToIt,
    AfterIt,
}

impl Db<'_> {
    /// Nearest in time first.
    pub fn keys_alike(&self, fact: &Memory, alike: Alike, said: Said, limit: u32) -> Result<Vec<u32>> {
        let Scope { user_id, agent_id, run_id, app_id } = &fact.scope;
        let shared = match alike {
            Alike::Slot => {
                "json_extract(claim, '$.slot') = json_extract(?8, '$.slot')
                 AND json_extract(claim, '$.subject') = json_extract(?8, '$.subject')"
            }
            Alike::Category => "json_extract(categories, '$[0]') = json_extract(?9, '$[0]')",
        };
        let when = match said {
            Said::UpToIt => "said_at <= ?6 ORDER BY said_at DESC, key DESC",
            Said::AfterIt => "said_at > ?6 ORDER BY said_at, key",
        };
        let sql = format!(
            "SELECT key FROM memories WHERE user_id = ?1 AND agent_id IS ?2 AND run_id IS ?3 AND app_id IS ?4
                AND attributed_to = ?5 AND ?9 NOT NULL AND {shared} AND {when} LIMIT ?7"
        );
        let (speaker, claim, categories) = (&fact.attributed_to, Json(fact.claim), Json(&fact.categories));
        self.keys_from(&sql, (user_id, agent_id, run_id, app_id, speaker, fact.said_at(), limit, claim, categories))
    }

    /// The newest that mention whoever has this name, up to `limit` for each of a few of their names.
    pub fn keys_naming(&self, user: &str, name: &str, limit: u32) -> Result<Vec<u32>> {
        const NAMES: u32 = 8;
        let names = "SELECT key FROM names
            WHERE entity_id IN (SELECT entity_id FROM names WHERE user_id = ?1 AND folded = ?2) LIMIT ?3";
        let mentioning = "SELECT memories.key FROM mentions CROSS JOIN memories ON memories.id = memory_id
            WHERE name_key = ?1 ORDER BY mentions.key DESC LIMIT ?2";
        let mut keys = Vec::new();
        for name in self.keys_from(names, (user, text::fold(name), NAMES))? {
            keys.extend(self.keys_from(mentioning, [name, limit])?);
        }
        Ok(keys)
    }

    /// Those that quote the message, the last learned first.
    pub fn keys_quoting(&self, message: Id<Message>, limit: u32) -> Result<Vec<u32>> {
        let sql = "SELECT key FROM memories WHERE id IN (SELECT memory_id FROM sources WHERE message_id = ?1)
            ORDER BY key DESC LIMIT ?2";
        self.keys_from(sql, (message, limit))
    }

    /// In any scope, the last deleted first.
    pub fn deleted_keys(&self, user: &str, limit: u32) -> Result<Vec<u32>> {
        let sql =
            "SELECT key FROM memories WHERE user_id = ?1 AND deleted_at NOT NULL ORDER BY deleted_at DESC LIMIT ?2";
        self.keys_from(sql, (user, limit))
    }

    /// The people and animals that a memory names, in its order.
    pub fn living_mentions(&self, id: Id<Memory>) -> Result<Vec<Mention>> {
        let sql = "SELECT names.* FROM mentions JOIN names ON names.key = name_key
            WHERE memory_id = ?1 AND kind IN ('person', 'animal') ORDER BY mentions.key";
        self.all(sql, [id], |row| Ok(read_name(row)?.1))
    }

    fn keys_from(&self, sql: &str, params: impl Params) -> Result<Vec<u32>> {
        self.all(sql, params, |row| row.column(0))
    }
}
