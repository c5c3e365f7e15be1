//! The memories that a list is narrowed to, and the rows of its page.

use std::collections::HashSet;

use jiff::civil::Date;
use rosemary_core::{Error, Id, Memory, Period, Result, State, Time};
use rusqlite::Row;

use super::{MENTIONED_AT, STATE, read_state};
use crate::browse::{Listed, Narrowing, Words};
use crate::columns::name;
use crate::db::Db;
use crate::memories::{read_memory, whole_memories};
use crate::row::{Columns, Json, Name, pair};

/// The name of an [`crate::Origin`]. An extracted memory has that of the message in which it was first said. A restored
/// export is an import without a user, and changes no origin.
const ORIGIN: &str = "CASE (SELECT iif(client IS NULL, actor, 'client') FROM history
        WHERE memory_id = memories.id ORDER BY key LIMIT 1)
    WHEN 'user' THEN 'written' WHEN 'import' THEN 'import' WHEN 'client' THEN 'client'
    ELSE coalesce((
        SELECT origin FROM sources LEFT JOIN provenances USING (message_id) WHERE memory_id = memories.id ORDER BY key LIMIT 1
    ), iif(memories.import_id IN (SELECT id FROM imports WHERE user_id IS NOT NULL) OR (
        SELECT import_id IS NOT NULL AND EXISTS (SELECT 1 FROM import_marks WHERE conversation_id = messages.conversation_id)
        FROM sources JOIN messages ON messages.id = message_id WHERE memory_id = memories.id ORDER BY sources.key LIMIT 1
    ), 'import', 'chat')) END";

/// What a list counts and sorts a memory by.
pub struct Entry {
    pub key: i64,
    pub state: State,
    /// It would be believed, but for its expiry. [`Narrowing::in_any_state`] fills this in.
    pub expired: bool,
    pub pinned: bool,
    pub created_at: Time,
    pub mentioned_at: Time,
}

impl Db<'_> {
    /// Those that hold the words, and have the narrowing's category, entity and origin.
    pub fn entries(&self, user: &str, narrowing: &Narrowing, words: &Words) -> Result<Vec<Entry>> {
        // A condition that is not asked for is left out, since its columns would have to be read.
        let only_if = |is_asked: bool, condition: &str| if is_asked { condition.to_owned() } else { "1".into() };
        let naming = "id IN (SELECT memory_id FROM names JOIN mentions ON name_key = names.key WHERE entity_id = ?3)";
        let sql = format!(
            "SELECT {STATE}, key, pinned, created_at, {MENTIONED_AT}, {} FROM memories
             WHERE {}user_id = ?1 AND (?2 IS NULL OR instr(categories, ?2)) AND {} AND (?4 IS NULL OR {})",
            only_if(!words.is_empty(), "text"),
            // The `+` makes SQLite start from the entity.
            if narrowing.entity.is_some() { "+" } else { "" },
            only_if(narrowing.entity.is_some(), naming),
            only_if(narrowing.origin.is_some(), &format!("{ORIGIN} = ?4")),
        );
        let named = self.named(user, words)?;
        let read = |row: &Row| {
            if !words.is_empty() && !named.finds(row.column(3)?, row.get_ref(7)?.as_str()?) {
                return Ok(None);
            }
            let (key, pinned, created_at, mentioned_at) =
                (row.column(3)?, row.column(4)?, row.column(5)?, row.column(6)?);
            Ok(Some(Entry { key, state: read_state(row)?, expired: false, pinned, created_at, mentioned_at }))
        };
        let params = (user, narrowing.category.map(Json), narrowing.entity, narrowing.origin.map(Name));
        Ok(self.all(&sql, params, read)?.into_iter().flatten().collect())
    }

    /// Apart from [`Self::entries`], whose index holds no expiry.
    pub(super) fn keys_past_expiry(&self, user: &str, today: Date) -> Result<HashSet<i64>> {
        let sql = "SELECT key, expiration_date FROM memories WHERE user_id = ?1 AND expiration_date IS NOT NULL";
        let expiring = self.all(sql, [user], pair::<i64, Period>)?;
        Ok(expiring.into_iter().filter(|(_, expiry)| expiry.last() < today).map(|(key, _)| key).collect())
    }

    pub fn key_of(&self, id: Id<Memory>) -> Result<Option<i64>> {
        self.one("SELECT key FROM memories WHERE id = ?1", [id], |row| row.column(0))
    }

    /// The key must have been read in this transaction.
    pub fn listed(&self, key: i64, today: Date) -> Result<Listed> {
        let sql =
            format!("SELECT {MENTIONED_AT} AS mentioned_at, {ORIGIN} AS origin, {} WHERE key = ?1", whole_memories());
        let read = |row: &Row| {
            let memory = read_memory(row)?;
            Ok(Listed {
                expired: memory.validity().has_expired(today),
                lapsed: memory.has_lapsed(today),
                memory,
                mentioned_at: row.column("mentioned_at")?,
                origin: name(row, "origin")?,
                provenance: None,
            })
        };
        let listed = self.one(&sql, [key], read)?.ok_or_else(|| Error::internal("a listed memory is missing"))?;
        Ok(Listed { provenance: self.provenance_of(&listed.memory)?, ..listed })
    }

    pub fn listed_memory(&self, id: Id<Memory>, today: Date) -> Result<Listed> {
        self.memory(id)?;
        self.listed(self.key_of(id)?.unwrap_or_default(), today)
    }

    pub fn memory_at(&self, key: i64) -> Result<Memory> {
        let sql = format!("SELECT {} WHERE key = ?1", whole_memories());
        self.one(&sql, [key], read_memory)?.ok_or_else(|| Error::internal("a listed memory is missing"))
    }

    pub fn count_memories(&self, user: &str) -> Result<usize> {
        self.count("SELECT count(*) FROM memories WHERE user_id = ?1 AND deleted_at IS NULL", [user])
    }
}
