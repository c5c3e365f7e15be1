//! Which reader has read each message, whom it was said to, and what reading it again has changed.

use rosemary_core::{Action, Audience, Conversation, HeldReason, Id, Memory, Message, Period, Result, Scope, Time};
use serde::{Deserialize, Serialize};

use crate::columns::{covered_by, json, name, optional_name};
use crate::db::Db;
use crate::row::{Columns, Json, Name};

/// One change that reading again made.
pub struct RereadEvent {
    pub key: i64,
    pub memory_id: Id<Memory>,
    pub action: Action,
    /// Kept for a change that its history event alone could not take back.
    pub before: Option<EarlierStanding>,
}

#[derive(Deserialize, Serialize)]
pub struct EarlierStanding {
    pub held_reason: Option<HeldReason>,
    pub superseded_at: Option<Time>,
    pub superseded_by: Option<Id<Memory>>,
    pub valid_to: Option<Period>,
    pub conflicts_with: Vec<Id<Memory>>,
}

impl Db<'_> {
    pub fn set_audience(&self, id: Id<Conversation>, audience: Audience) -> Result<()> {
        self.run("UPDATE conversations SET audience = ?2 WHERE id = ?1 AND audience IS NOT ?2", (id, Name(audience)))
            .map(drop)
    }

    pub fn audience(&self, id: Id<Conversation>) -> Result<Option<Audience>> {
        let sql = "SELECT audience FROM conversations WHERE id = ?1";
        Ok(self.one(sql, [id], |row| optional_name(row, "audience"))?.flatten())
    }

    /// The formats of the import that brought it, or `None` if it was not read from another program's file.
    pub fn formats_of(&self, message: &Message) -> Result<Option<Vec<String>>> {
        let sql =
            "SELECT coalesce(formats, '[]') AS formats FROM import_marks LEFT JOIN imports ON imports.id = import_id
            WHERE conversation_id = ?1 AND message_id = ?2";
        self.one(sql, (message.conversation_id, message.id), |row| json(row, "formats"))
    }

    /// Whether any memory quotes one of the conversation's imported messages.
    pub fn is_import_quoted(&self, id: Id<Conversation>) -> Result<bool> {
        self.exists("SELECT 1 FROM import_marks JOIN sources USING (message_id) WHERE conversation_id = ?1", [id])
    }

    /// The client that gave it to be learned from, as long as its visit is remembered.
    pub fn client_who_gave(&self, message: &Message) -> Result<Option<String>> {
        let sql = "SELECT client FROM visits WHERE conversation_id = ?1 AND at >= ?2";
        self.one(sql, (message.conversation_id, message.created_at), |row| row.column(0))
    }

    /// Users' messages that have no job, and that no reader as new as this one has read. In the order of their saying.
    pub fn messages_older_than_reader(&self, scope: Option<&Scope>, reader: u32) -> Result<Vec<Id<Message>>> {
        let (within, params) = within(scope);
        let sql = format!(
            "SELECT id FROM messages WHERE role = 'user' AND {within}
                AND NOT EXISTS (SELECT 1 FROM jobs WHERE message_id = messages.id)
                AND NOT EXISTS (SELECT 1 FROM note_parts WHERE message_id = messages.id AND outdated_by NOT NULL)
                AND NOT EXISTS (SELECT 1 FROM readings WHERE message_id = messages.id AND reader >= {reader})
             ORDER BY created_at, key"
        );
        self.all(&sql, params, |row| row.column(0))
    }

    /// The version of the reader that has read it, or is to read it again. `None` stands for version 1 too.
    pub fn reader_of(&self, id: Id<Message>) -> Result<Option<u32>> {
        self.one("SELECT reader FROM readings WHERE message_id = ?1", [id], |row| row.column(0))
    }

    pub fn note_read(&self, id: Id<Message>, reader: u32) -> Result<()> {
        let sql = "INSERT INTO readings SELECT id, ?2, 0, NULL FROM messages WHERE id = ?1
            ON CONFLICT DO UPDATE SET reader = ?2";
        self.run(sql, (id, reader)).map(drop)
    }

    pub fn note_rereading(&self, id: Id<Message>, reader: u32) -> Result<()> {
        self.run("INSERT OR REPLACE INTO readings VALUES (?1, ?2, 1, NULL)", (id, reader)).map(drop)
    }

    /// Whether it has been read again, or waits to be.
    pub fn is_reread(&self, id: Id<Message>) -> Result<bool> {
        self.exists("SELECT 1 FROM readings WHERE message_id = ?1 AND is_again", [id])
    }

    /// How many messages have been read again, and how many wait to be.
    pub fn count_rereadings(&self, scope: Option<&Scope>) -> Result<(usize, usize)> {
        let (within, params) = within(scope);
        let count = |condition: &str| {
            let sql = format!(
                "SELECT count(*) FROM readings JOIN messages ON id = message_id
                 WHERE is_again AND {within} AND {condition} (SELECT 1 FROM jobs WHERE jobs.message_id = messages.id)"
            );
            self.count(&sql, params)
        };
        Ok((count("NOT EXISTS")?, count("EXISTS")?))
    }

    /// From here until [`Self::stop_noting_events`], what the extractor changes is put down to reading this again.
    pub fn start_noting_events(&self, id: Id<Message>) -> Result<()> {
        let sql = "UPDATE readings SET since_event = (SELECT coalesce(max(key), 0) FROM history) WHERE message_id = ?1";
        self.run(sql, [id]).map(drop)
    }

    pub fn stop_noting_events(&self) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO reread_events SELECT key, NULL FROM history WHERE actor = 'extractor'
            AND key > (SELECT min(since_event) FROM readings WHERE since_event IS NOT NULL)";
        self.run(sql, [])?;
        self.run("UPDATE readings SET since_event = NULL WHERE since_event IS NOT NULL", []).map(drop)
    }

    /// Keeps how a memory stood before its latest event.
    pub fn note_earlier_standing(&self, before: &Memory) -> Result<()> {
        let Memory { id, held_reason, superseded_by, valid_to, .. } = *before;
        let (superseded_at, conflicts_with) = (before.standing.superseded_at, before.conflicts_with.clone());
        let standing = EarlierStanding { held_reason, superseded_at, superseded_by, valid_to, conflicts_with };
        let sql = "INSERT OR REPLACE INTO reread_events SELECT max(key), ?2 FROM history WHERE memory_id = ?1";
        self.run(sql, (id, Json(&standing))).map(drop)
    }

    /// Newest first.
    pub fn reread_events(&self, scope: Option<&Scope>) -> Result<Vec<RereadEvent>> {
        let (covered, params) = covered_by(scope);
        let sql = format!(
            "SELECT key, memory_id, action, reread_events.before FROM reread_events JOIN history ON key = event_key
             WHERE memory_id IN (SELECT id FROM memories WHERE {covered}) ORDER BY key DESC"
        );
        self.all(&sql, params, |row| {
            Ok(RereadEvent {
                key: row.column("key")?,
                memory_id: row.column("memory_id")?,
                action: name(row, "action")?,
                before: row.column::<Option<Json<_>>>("before")?.map(|Json(before)| before),
            })
        })
    }

    /// Whether the user or a client has changed its memory since.
    pub fn is_touched_since(&self, event: &RereadEvent) -> Result<bool> {
        let sql = "SELECT 1 FROM history WHERE memory_id = ?1 AND key > ?2 AND actor IN ('user', 'client')";
        self.exists(sql, (event.memory_id, event.key))
    }

    /// Drops its waiting jobs and the endings that it found. The messages count as read by an older reader again.
    pub fn forget_rereading(&self, scope: Option<&Scope>) -> Result<()> {
        let ((within, params), (covered, _)) = (within(scope), covered_by(scope));
        let reread = format!("SELECT id FROM readings JOIN messages ON id = message_id WHERE is_again AND {within}");
        for table in ["jobs", "endings", "ended", "readings"] {
            self.run(&format!("DELETE FROM {table} WHERE message_id IN ({reread})"), params)?;
        }
        let events = format!("SELECT key FROM history WHERE memory_id IN (SELECT id FROM memories WHERE {covered})");
        self.run(&format!("DELETE FROM reread_events WHERE event_key IN ({events})"), params).map(drop)
    }
}

/// A condition on `messages`.
fn within(scope: Option<&Scope>) -> (String, [Option<&str>; 4]) {
    let (covered, params) = covered_by(scope);
    (format!("conversation_id IN (SELECT id FROM conversations WHERE {covered})"), params)
}
