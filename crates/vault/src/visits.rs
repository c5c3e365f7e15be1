//! The log of the clients' requests, and of the memories that each read or wrote.

use rosemary_core::{Conversation, Error, Id, Memory, Message, Result, Time, Visit, VisitKind};
use rusqlite::Row;

use crate::columns::name;
use crate::db::Db;
use crate::row::{Columns, Name};

/// A read that is not among this many of its client's latest visits goes. A write stays, so that it can be undone.
const VISITS_KEPT: u32 = 10_000;

/// The messages of visit 1, which went to conversation 2. Other visits may have begun or continued that.
const TOLD: &str = "SELECT id FROM messages WHERE conversation_id = ?2
    AND NOT EXISTS (SELECT 1 FROM client_marks WHERE message_id = messages.id AND visit_id <> ?1)";

pub struct StoredVisit {
    key: i64,
    pub id: Id<Visit>,
    pub client: String,
    pub kind: VisitKind,
    pub at: Time,
    pub conversation: Option<Id<Conversation>>,
}

impl Db<'_> {
    pub fn add_visit(
        &self,
        client: &str,
        kind: VisitKind,
        at: Time,
        told: Option<Id<Conversation>>,
    ) -> Result<StoredVisit> {
        let latest = "(SELECT coalesce(max(number), 0) FROM visits WHERE client = ?1)";
        let oldest = format!("SELECT * FROM visits WHERE client = ?1 AND number = {latest} + 1 - ?2");
        if let Some(read) = self.one(&oldest, (client, VISITS_KEPT), read_visit)?.filter(|it| !it.kind.is_write()) {
            self.run("DELETE FROM visits WHERE key = ?1", [read.key])?;
        }
        let sql = format!("INSERT INTO visits VALUES (NULL, ?2, ?1, {latest} + 1, ?3, ?4, ?5) RETURNING *");
        let visit = self.one(&sql, (client, Id::<Visit>::new(), Name(kind), at, told), read_visit)?;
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

    /// With what has been learned from the messages that it gave. Oldest first. With no user, everyone's.
    pub fn visited(&self, visit: &StoredVisit, user: Option<&str>) -> Result<Vec<Id<Memory>>> {
        let sql = format!(
            "SELECT id FROM memories WHERE (?4 IS NULL OR user_id = ?4) AND key IN (
                SELECT memory_key FROM visited WHERE visit_key = ?3
                UNION SELECT memories.key FROM sources JOIN memories ON memories.id = memory_id
                    WHERE message_id IN ({TOLD}))
             ORDER BY key"
        );
        self.all(&sql, (visit.id, visit.conversation, visit.key, user), |row| row.column(0))
    }

    /// The messages that it gave to be learned from.
    pub fn told(&self, visit: &StoredVisit) -> Result<Vec<Id<Message>>> {
        self.all(TOLD, (visit.id, visit.conversation), |row| row.column(0))
    }

    pub fn has_standing_deletion(&self, visit: &StoredVisit, user: Option<&str>) -> Result<bool> {
        let sql = "SELECT 1 FROM visited JOIN memories ON key = memory_key
            WHERE visit_key = ?1 AND deleted_at = ?2 AND (?3 IS NULL OR user_id = ?3)";
        self.exists(sql, (visit.key, visit.at, user))
    }
}

fn read_visit(row: &Row) -> rusqlite::Result<StoredVisit> {
    Ok(StoredVisit {
        key: row.column("key")?,
        id: row.column("id")?,
        client: row.column("client")?,
        kind: name(row, "deed")?,
        at: row.column("at")?,
        conversation: row.column("conversation_id")?,
    })
}
