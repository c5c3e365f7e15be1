//! Reads and writes conversations, their messages, and what each reply was given.

use rosemary_core::{
    Conversation, Error, ErrorCode, Id, Memory, Message, PastImport, Period, Result, Scope, Used, text,
};
use rusqlite::Row;

use crate::columns::{self, covered_by, json, name};
use crate::db::{Db, Take};
use crate::params::Params;
use crate::row::{Columns, Name};

pub(super) const DELETED_QUOTES: &str = "(SELECT json_group_array(quote) FROM sources
    JOIN memories ON memories.id = memory_id WHERE message_id = messages.id AND deleted_at IS NOT NULL)";

impl Db<'_> {
    pub fn add_conversation(&self, id: Id<Conversation>, scope: &Scope) -> Result<()> {
        let row = (id, &scope.user_id, &scope.agent_id, &scope.run_id, &scope.app_id);
        self.run("INSERT INTO conversations VALUES (?1, ?2, ?3, ?4, ?5, NULL)", row).map(drop)
    }

    pub fn find_conversation(&self, id: Id<Conversation>) -> Result<Option<Scope>> {
        self.one("SELECT * FROM conversations WHERE id = ?1", [id], columns::scope)
    }

    /// The conversation's own scope. One outside `within` is not found.
    pub fn conversation(&self, id: Id<Conversation>, within: Option<&Scope>) -> Result<Scope> {
        self.find_conversation(id)?
            .filter(|scope| within.is_none_or(|within| within.covers(scope)))
            .ok_or_else(|| missing_conversation(id))
    }

    /// Newest first.
    pub fn conversations(&self, scope: Option<&Scope>) -> Result<Vec<Conversation>> {
        self.conversation_ids(scope)?.into_iter().map(|id| self.titled(id)).collect()
    }

    pub fn add_message(&self, message: &Message) -> Result<()> {
        self.add_message_of(None, message)
    }

    pub fn add_message_of(&self, import: Option<Id<PastImport>>, message: &Message) -> Result<()> {
        let Message { id, conversation_id, external_id, role, name, content, created_at, said_on } = message;
        let day = Period::day(*said_on);
        self.run(
            "INSERT INTO messages VALUES
                (NULL, ?1, ?2, (SELECT user_id FROM conversations WHERE id = ?2), ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
            (id, conversation_id, external_id, Name(role), name, created_at, day, self.revision, import, content),
        )
        .map(drop)
    }

    pub fn message(&self, id: Id<Message>) -> Result<Option<Message>> {
        Ok(self.messages_where("id = ?1", [id])?.pop())
    }

    /// The message as recall may show it: without the quotes of deleted memories.
    pub fn recallable_message(&self, id: Id<Message>) -> Result<Option<Message>> {
        self.one(&format!("SELECT *, {DELETED_QUOTES} AS deleted FROM messages WHERE id = ?1"), [id], read_recallable)
    }

    pub fn messages_of(&self, conversation: Id<Conversation>) -> Result<Vec<Message>> {
        self.messages_where("conversation_id = ?1", [conversation])
    }

    pub fn messages(&self, scope: Option<&Scope>) -> Result<Vec<Message>> {
        let (covered, params) = covered_by(scope);
        self.messages_where(&format!("conversation_id IN (SELECT id FROM conversations WHERE {covered})"), params)
    }

    pub fn each_message(&self, scope: Option<&Scope>, take: Take<Message>) -> Result<()> {
        let (covered, params) = covered_by(scope);
        // The `+` keeps SQLite from going by conversation, and then sorting every text in memory.
        let within = format!("+conversation_id IN (SELECT id FROM conversations WHERE {covered})");
        self.each(&format!("SELECT * FROM messages WHERE {within} ORDER BY key"), params, read_message, take)
    }

    pub fn imported_messages(&self, import: Id<PastImport>, user: Option<&str>) -> Result<Vec<Id<Message>>> {
        let sql = "SELECT id FROM messages WHERE import_id = ?1 AND (?2 IS NULL OR user_id = ?2)";
        self.all(sql, (import, user), |row| row.column(0))
    }

    /// Whether an import or a client brought it.
    pub fn was_said_elsewhere(&self, message: &Message) -> Result<bool> {
        let sql = "SELECT 1 FROM import_marks WHERE conversation_id = ?1 AND message_id = ?2
            UNION ALL SELECT 1 FROM visits WHERE conversation_id = ?1 AND at >= ?3";
        self.exists(sql, (message.conversation_id, message.id, message.created_at))
    }

    pub fn last_message_id(&self, conversation: Id<Conversation>) -> Result<Option<Id<Message>>> {
        self.one(
            "SELECT id FROM messages WHERE conversation_id = ?1 ORDER BY key DESC LIMIT 1",
            [conversation],
            |row| row.column(0),
        )
    }

    pub fn last_message(&self, conversation: Id<Conversation>) -> Result<Option<Message>> {
        let last = "key = (SELECT max(key) FROM messages WHERE conversation_id = ?1)";
        Ok(self.messages_where(last, [conversation])?.pop())
    }

    /// The messages just before one in its conversation, oldest first.
    pub fn messages_before(&self, message: &Message, count: u32) -> Result<Vec<Message>> {
        self.messages_where(
            "key IN (SELECT key FROM messages WHERE conversation_id = ?1
                AND key < (SELECT key FROM messages WHERE id = ?2) ORDER BY key DESC LIMIT ?3)",
            (message.conversation_id, message.id, count),
        )
    }

    /// The next in its conversation.
    pub fn message_after(&self, message: &Message) -> Result<Option<Message>> {
        let next = "key = (SELECT min(key) FROM messages WHERE conversation_id = ?1
            AND key > (SELECT key FROM messages WHERE id = ?2))";
        Ok(self.messages_where(next, (message.conversation_id, message.id))?.pop())
    }

    /// The first that its speaker said in its conversation, if that is another.
    pub fn opening_before(&self, message: &Message) -> Result<Option<Message>> {
        let first = "key = (SELECT key FROM messages WHERE conversation_id = ?1 AND role = ?2 AND name IS ?3
            ORDER BY key LIMIT 1) AND id <> ?4";
        Ok(self.messages_where(first, (message.conversation_id, Name(message.role), &message.name, message.id))?.pop())
    }

    /// The messages that hold a source of the memory, and the replies that were given it or any of these.
    pub fn messages_touching(&self, memory: Id<Memory>) -> Result<Vec<Message>> {
        self.messages_where(
            "id IN (WITH RECURSIVE touched (message) AS (SELECT message_id FROM sources WHERE memory_id = ?1
                UNION SELECT message_id FROM uses WHERE memory_id = ?1
                UNION SELECT message_id FROM uses JOIN touched ON excerpted_id = message) SELECT message FROM touched)",
            [memory],
        )
    }

    pub fn messages_given_to(&self, reply: Id<Message>) -> Result<Vec<Message>> {
        self.messages_where("id IN (SELECT excerpted_id FROM uses WHERE message_id = ?1)", [reply])
    }

    /// The replies that were given an excerpt of it, or of one of these.
    pub fn replies_given(&self, excerpted: Id<Message>) -> Result<Vec<Message>> {
        self.messages_where(
            "id IN (WITH RECURSIVE replies (message) AS (SELECT message_id FROM uses WHERE excerpted_id = ?1
                UNION SELECT message_id FROM uses JOIN replies ON excerpted_id = message) SELECT message FROM replies)",
            [excerpted],
        )
    }

    pub fn add_use(&self, reply: Id<Message>, used: Used) -> Result<()> {
        match used {
            Used::Memory { id } => {
                self.run("INSERT OR IGNORE INTO uses SELECT ?1, id, NULL FROM memories WHERE id = ?2", (reply, id))
            }
            Used::Message { id } => {
                self.run("INSERT OR IGNORE INTO uses SELECT ?1, NULL, id FROM messages WHERE id = ?2", (reply, id))
            }
            _ => Err(Error::internal("a reply was given something that has no column")),
        }
        .map(drop)
    }

    fn messages_where(&self, condition: &str, params: impl Params) -> Result<Vec<Message>> {
        self.all(&format!("SELECT * FROM messages WHERE {condition} ORDER BY key"), params, read_message)
    }
}

pub(super) fn read_message(row: &Row) -> rusqlite::Result<Message> {
    Ok(Message {
        id: row.column("id")?,
        conversation_id: row.column("conversation_id")?,
        external_id: row.column("external_id")?,
        role: name(row, "role")?,
        name: row.column("name")?,
        content: row.column("content")?,
        created_at: row.column("created_at")?,
        said_on: row.column::<Period>("said_on")?.first(),
    })
}

pub(super) fn read_recallable(row: &Row) -> rusqlite::Result<Message> {
    let (message, deleted) = (read_message(row)?, json::<Vec<String>>(row, "deleted")?);
    let spans = deleted.iter().flat_map(|quote| text::occurrences(&message.content, quote)).collect();
    Ok(Message { content: text::replace(&message.content, spans, text::DELETED), ..message })
}

pub(super) fn missing_conversation(id: Id<Conversation>) -> Error {
    Error::new(
        ErrorCode::NotFound,
        format!("No conversation has the id {id}. It may have been erased; start a new one."),
    )
}
