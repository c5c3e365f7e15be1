//! Sentences that may end or take back a fact, kept for facts that arrive after them. Their words stay in the message.

use rosemary_core::text::Span;
use rosemary_core::{Conversation, Id, Memory, Message, Result, Scope};
use rusqlite::Row;
use serde::{Deserialize, Serialize};

use crate::db::Db;
use crate::following::{read_vector, vector_bytes};
use crate::row::Columns;

/// How many of a user's endings are looked through for one fact, so that this takes no longer in a large vault.
const LOOKED_AT: u32 = 400;

/// Where it stands in its message, in bytes, and what it may do.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Ending {
    pub start: u32,
    pub end: u32,
    pub may_end: bool,
    pub may_retract: bool,
}

pub struct StoredEnding {
    pub message: Id<Message>,
    pub conversation: Id<Conversation>,
    pub ending: Ending,
    /// `None` until it has been embedded by the model that was asked for.
    pub vector: Option<Vec<f32>>,
}

impl Ending {
    pub fn span(self) -> Span {
        self.start as usize..self.end as usize
    }
}

impl Db<'_> {
    pub fn add_ending(&self, message: Id<Message>, ending: Ending) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO endings
            SELECT id, ?2, ?3, ?4, ?5, user_id, created_at, NULL, NULL FROM messages WHERE id = ?1";
        self.run(sql, (message, ending.start, ending.end, ending.may_end, ending.may_retract)).map(drop)
    }

    pub fn endings(&self, message: Id<Message>) -> Result<Vec<Ending>> {
        self.all("SELECT * FROM endings WHERE message_id = ?1 ORDER BY starts_at", [message], read_ending)
    }

    /// Those that the memory's speaker said next, in its exact scope. Earliest first.
    pub fn endings_after(&self, memory: &Memory, model: &str) -> Result<Vec<StoredEnding>> {
        let Scope { user_id, agent_id, run_id, app_id } = &memory.scope;
        let sql = "SELECT message_id, conversation_id, starts_at, ends_at, may_end, may_retract,
                iif(model = ?7, vector, NULL) AS vector
            FROM (SELECT * FROM endings WHERE user_id = ?1 AND said_at > ?6 ORDER BY said_at LIMIT ?8)
            CROSS JOIN messages ON messages.id = message_id
            CROSS JOIN conversations ON conversations.id = conversation_id
            WHERE agent_id IS ?2 AND run_id IS ?3 AND app_id IS ?4 AND coalesce(name, 'user') = ?5
            ORDER BY said_at, starts_at";
        let params = (user_id, agent_id, run_id, app_id, &memory.attributed_to, memory.said_at(), model, LOOKED_AT);
        self.all(sql, params, |row| {
            Ok(StoredEnding {
                message: row.column("message_id")?,
                conversation: row.column("conversation_id")?,
                ending: read_ending(row)?,
                vector: read_vector(row)?,
            })
        })
    }

    /// An ending that has gone gets none.
    pub fn keep_ending_vector(&self, message: Id<Message>, ending: Ending, model: &str, vector: &[f32]) -> Result<()> {
        let sql = "UPDATE endings SET model = ?3, vector = ?4 WHERE message_id = ?1 AND starts_at = ?2";
        self.run(sql, (message, ending.start, model, vector_bytes(vector))).map(drop)
    }

    /// Notes that a sentence of this message, and no other memory, ended it.
    pub fn note_ended(&self, memory: Id<Memory>, message: Id<Message>) -> Result<()> {
        self.run("INSERT OR REPLACE INTO ended SELECT ?1, id FROM messages WHERE id = ?2", (memory, message)).map(drop)
    }

    /// The message that was last noted to have ended it.
    pub fn ended_by(&self, memory: Id<Memory>) -> Result<Option<Id<Message>>> {
        self.one("SELECT message_id FROM ended WHERE memory_id = ?1", [memory], |row| row.column(0))
    }

    /// Those that a sentence of this message ended with no new fact, as far as they are still superseded.
    pub fn memories_ended_by(&self, message: Id<Message>) -> Result<Vec<Memory>> {
        self.memories_where(
            "id IN (SELECT memory_id FROM ended WHERE message_id = ?1) AND superseded_at NOT NULL AND superseded_by IS NULL",
            [message],
        )
    }
}

fn read_ending(row: &Row) -> rusqlite::Result<Ending> {
    Ok(Ending {
        start: row.column("starts_at")?,
        end: row.column("ends_at")?,
        may_end: row.column("may_end")?,
        may_retract: row.column("may_retract")?,
    })
}
