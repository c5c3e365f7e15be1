//! How each message came to the vault, and the names of files that this leaves there.

use rosemary_core::{Id, Memory, Message, Result, Scope, text};
use rusqlite::Row;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::columns::{covered_by, name};
use crate::db::Db;
use crate::row::{Columns, Name};

/// How a memory first came.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Chat,
    Import,
    Written,
    Journal,
    Client,
}

/// Where a message came from. One that was said in a chat, or that a client gave, has none.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Provenance {
    pub origin: Origin,
    /// Of an import, such as "WhatsApp".
    pub format: Option<String>,
    /// The name of its note or document, without the folders.
    pub file: Option<String>,
}

impl From<Origin> for Provenance {
    fn from(origin: Origin) -> Self {
        Self { origin, format: None, file: None }
    }
}

impl Db<'_> {
    /// A message that has been erased gets none.
    pub fn put_provenance(&self, message: Id<Message>, Provenance { origin, format, file }: &Provenance) -> Result<()> {
        let sql = "INSERT INTO provenances SELECT id, ?2, ?3, ?4 FROM messages WHERE id = ?1
            ON CONFLICT DO UPDATE SET format = ?3, file = ?4 WHERE format IS NOT ?3 OR file IS NOT ?4";
        self.run(sql, (message, Name(origin), format, file)).map(drop)
    }

    pub fn provenance(&self, message: Id<Message>) -> Result<Option<Provenance>> {
        self.one("SELECT * FROM provenances WHERE message_id = ?1", [message], read_provenance)
    }

    /// That of its first source which still says it. A memory from a list has the format of its import.
    pub fn provenance_of(&self, memory: &Memory) -> Result<Option<Provenance>> {
        for source in &memory.sources {
            if !self.is_outdated(source.message_id)? {
                return self.provenance(source.message_id);
            }
        }
        if let Some(source) = memory.sources.last() {
            return self.provenance(source.message_id);
        }
        let sql = "SELECT 'import' AS origin, formats ->> 0 AS format, NULL AS file FROM imports
            WHERE id = (SELECT import_id FROM memories WHERE id = ?1) AND user_id NOT NULL AND json_array_length(formats) = 1";
        self.one(sql, [memory.id], read_provenance)
    }

    /// The names of the scope's notes, and the names and faults of its watched files that could not be read.
    pub fn file_labels(&self, scope: &Scope) -> Result<Vec<String>> {
        let (covered, params) = covered_by(Some(scope));
        let faulty = format!("watched_files WHERE fault NOT NULL AND {}", of_watches(covered));
        let sql = format!(
            "SELECT file FROM provenances WHERE file NOT NULL AND {}
             UNION SELECT name FROM {faulty} UNION SELECT fault FROM {faulty}",
            of_messages(covered)
        );
        self.all(&sql, params, |row| row.column(0))
    }

    /// Takes out one of [`Self::file_labels`].
    pub fn clear_file_label(&self, scope: &Scope, label: &str) -> Result<()> {
        let (covered, [user, agent, run, app]) = covered_by(Some(scope));
        let sql = format!("UPDATE provenances SET file = NULL WHERE file = ?5 AND {}", of_messages(covered));
        self.run(&sql, (user, agent, run, app, label))?;
        for column in ["name", "fault"] {
            let sql = format!("UPDATE watched_files SET {column} = ?6 WHERE {column} = ?5 AND {}", of_watches(covered));
            self.run(&sql, (user, agent, run, app, label, text::ERASED))?;
        }
        Ok(())
    }
}

fn of_messages(covered: &str) -> String {
    format!(
        "EXISTS (SELECT 1 FROM conversations WHERE {covered}
            AND conversations.id = (SELECT conversation_id FROM messages WHERE messages.id = provenances.message_id))"
    )
}

fn of_watches(covered: &str) -> String {
    format!("watch_id IN (SELECT id FROM watches WHERE {covered})")
}

fn read_provenance(row: &Row) -> rusqlite::Result<Provenance> {
    Ok(Provenance { origin: name(row, "origin")?, format: row.column("format")?, file: row.column("file")? })
}
