//! Conversations a page at a time, and the messages that hold some words or were given a memory.

use std::collections::HashSet;

use rosemary_core::{Conversation, Id, Memory, Message, Result, Scope};

use crate::browse::{Rows, Words};
use crate::columns::covered_by;
use crate::db::Db;
use crate::messages::{missing_conversation, read_message};
use crate::row::Columns;

const TITLE_CHARS: usize = 60;
const UPDATED_AT: &str = "(SELECT max(created_at) FROM messages WHERE conversation_id = conversations.id)";
const UNLISTED: &str = "SELECT conversation_id FROM unlisted
    WHERE (SELECT count(*) FROM messages WHERE conversation_id = unlisted.conversation_id) < 2";

impl Db<'_> {
    /// Those that have a message, newest first.
    pub fn conversation_ids(&self, scope: Option<&Scope>) -> Result<Vec<Id<Conversation>>> {
        let (covered, params) = covered_by(scope);
        let sql = format!("SELECT id, {UPDATED_AT} FROM conversations WHERE {covered} ORDER BY 2 DESC, 1 DESC");
        let ids = self.all(&sql, params, |row| row.column::<Option<i64>>(1)?.map(|_| row.column(0)).transpose())?;
        Ok(ids.into_iter().flatten().collect())
    }

    pub fn conversation_page(&self, scope: &Scope, rows: Rows) -> Result<Vec<Conversation>> {
        let unlisted: HashSet<Id<Conversation>> = self.all(UNLISTED, [], |row| row.column(0))?.into_iter().collect();
        let listed = self.conversation_ids(Some(scope))?.into_iter().filter(|id| !unlisted.contains(id));
        rows.of(listed).map(|id| self.titled(id)).collect()
    }

    /// Keeps it out of [`Self::conversation_page`] while it has one message.
    pub fn unlist(&self, id: Id<Conversation>) -> Result<()> {
        self.run("INSERT OR IGNORE INTO unlisted VALUES (?1)", [id]).map(drop)
    }

    pub fn is_unlisted(&self, id: Id<Conversation>) -> Result<bool> {
        self.exists("SELECT 1 FROM unlisted WHERE conversation_id = ?1", [id])
    }

    pub fn titled(&self, id: Id<Conversation>) -> Result<Conversation> {
        let sql = format!(
            "SELECT coalesce((SELECT client || ': ' FROM visits WHERE conversation_id = ?1), '')
                || substr(content, 1, 400), {UPDATED_AT} FROM conversations JOIN messages first
                ON first.key = (SELECT min(key) FROM messages WHERE conversation_id = ?1) WHERE conversations.id = ?1"
        );
        let found =
            self.one(&sql, [id], |row| Ok(Conversation::new(id, title(row.get_ref(0)?.as_str()?), row.column(1)?)));
        found?.ok_or_else(|| missing_conversation(id))
    }

    pub fn count_conversations(&self, user: &str) -> Result<usize> {
        self.count(&format!("SELECT count(*) FROM conversations WHERE user_id = ?1 AND id NOT IN ({UNLISTED})"), [user])
    }

    pub fn count_messages_of(&self, conversation: Id<Conversation>) -> Result<usize> {
        self.count("SELECT count(*) FROM messages WHERE conversation_id = ?1", [conversation])
    }

    /// The newest first.
    pub fn messages_holding(&self, user: &str, words: &Words, limit: usize) -> Result<Vec<Message>> {
        let sql = "SELECT content, * FROM messages WHERE user_id = ?1 AND conversation_id NOT IN
            (SELECT id FROM conversations WHERE user_id = ?1 AND audience = 'draft') ORDER BY said_on DESC, key DESC";
        self.prepared(sql, |statement| {
            let found = statement.query_map([user], |row| {
                words.are_in(row.get_ref(0)?.as_str()?).then(|| read_message(row)).transpose()
            })?;
            found.filter_map(rusqlite::Result::transpose).take(limit).collect()
        })
    }

    /// The newest first.
    pub fn replies_using(&self, memory: Id<Memory>, limit: u32) -> Result<Vec<Message>> {
        let sql = "SELECT * FROM messages WHERE id IN (SELECT message_id FROM uses WHERE memory_id = ?1)
            ORDER BY created_at DESC LIMIT ?2";
        self.all(sql, (memory, limit), read_message)
    }

    pub fn count_uses(&self, memory: Id<Memory>) -> Result<usize> {
        self.count("SELECT count(*) FROM uses WHERE memory_id = ?1", [memory])
    }
}

fn title(start: &str) -> String {
    let line = start.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(TITLE_CHARS) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}
