//! The log of the clients' requests, and of the memories that each read or wrote.

use rusqlite::Row;

use super::Db;
use super::columns::{Name, name};
use crate::client::{Deed, Visit};
use crate::{Conversation, Error, Id, Memory, Result, Time};

/// A read that is not among this many of its client's latest visits goes. A write stays, so that it can be undone.
const VISITS_KEPT: u32 = 10_000;

pub struct StoredVisit {
    key: i64,
    pub id: Id<Visit>,
    pub client: String,
    pub deed: Deed,
    pub at: Time,
    pub conversation: Option<Id<Conversation>>,
}

impl Db<'_> {
    pub fn add_visit(&self, client: &str, deed: Deed, at: Time, told: Option<Id<Conversation>>) -> Result<StoredVisit> {
        let latest = "(SELECT coalesce(max(number), 0) FROM visits WHERE client = ?1)";
        let oldest = format!("SELECT * FROM visits WHERE client = ?1 AND number = {latest} + 1 - ?2");
        if let Some(read) = self.one(&oldest, (client, VISITS_KEPT), read_visit)?.filter(|it| !it.deed.is_write()) {
            self.run("DELETE FROM visits WHERE key = ?1", [read.key])?;
        }
        let sql = format!("INSERT INTO visits VALUES (NULL, ?2, ?1, {latest} + 1, ?3, ?4, ?5) RETURNING *");
        let visit = self.one(&sql, (client, Id::<Visit>::new(), Name(deed), at, told), read_visit)?;
        visit.ok_or_else(|| Error::internal("a visit was not stored"))
    }

    pub fn add_visited(&self, visit: &StoredVisit, ids: impl IntoIterator<Item = Id<Memory>>) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO visited SELECT ?1, key FROM memories WHERE id = ?2";
        ids.into_iter().try_for_each(|id| self.run(sql, (visit.key, id)).map(drop))
    }

    pub fn visit(&self, id: Id<Visit>) -> Result<Option<StoredVisit>> {
        self.one("SELECT * FROM visits WHERE id = ?1", [id], read_visit)
    }

    /// Newest first.
    pub fn visits(&self, client: &str, before: Option<Id<Visit>>, count: usize) -> Result<Vec<StoredVisit>> {
        let sql = "SELECT * FROM visits WHERE client = ?1
            AND (?2 IS NULL OR number < (SELECT number FROM visits WHERE id = ?2)) ORDER BY number DESC LIMIT ?3";
        self.all(sql, (client, before, count as i64), read_visit)
    }

    /// With what has been learned from the messages that it gave. Oldest first.
    pub fn visited(&self, visit: &StoredVisit) -> Result<Vec<Id<Memory>>> {
        let sql = "SELECT id, key FROM visited JOIN memories ON key = memory_key WHERE visit_key = ?1
            UNION SELECT memories.id, memories.key FROM messages JOIN sources ON message_id = messages.id
                JOIN memories ON memories.id = memory_id WHERE conversation_id = ?2
            ORDER BY 2";
        self.all(sql, (visit.key, visit.conversation), |row| row.get(0))
    }

    pub fn has_standing_deletion(&self, visit: &StoredVisit) -> Result<bool> {
        let sql = "SELECT 1 FROM visited JOIN memories ON key = memory_key WHERE visit_key = ?1 AND deleted_at = ?2";
        self.exists(sql, (visit.key, visit.at))
    }
}

fn read_visit(row: &Row) -> rusqlite::Result<StoredVisit> {
    Ok(StoredVisit {
        key: row.get("key")?,
        id: row.get("id")?,
        client: row.get("client")?,
        deed: name(row, "deed")?,
        at: row.get("at")?,
        conversation: row.get("conversation_id")?,
    })
}
