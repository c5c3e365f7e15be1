//! Which note each imported message is part of, so that an edit of the note can replace it.

use rosemary_core::{Id, Message, PastImport, Result, Role, text};
use serde::{Deserialize, Serialize};

use crate::db::Db;
use crate::jobs::{Job, Subject};
use crate::row::Columns;
use crate::tombstones::Digest;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct NotePart {
    /// Of the note's path, or of its id in another program.
    pub note: Digest,
    /// The import that found it gone from the note.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outdated_by: Option<Id<PastImport>>,
}

impl Db<'_> {
    pub fn note_part(&self, message: Id<Message>) -> Result<Option<NotePart>> {
        self.one("SELECT * FROM note_parts WHERE message_id = ?1", [message], |row| {
            Ok(NotePart { note: Digest(row.column("note")?), outdated_by: row.column("outdated_by")? })
        })
    }

    /// A message that has been erased gets none.
    pub fn put_note_part(&self, message: Id<Message>, NotePart { note, outdated_by }: NotePart) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO note_parts SELECT id, ?2, ?3 FROM messages WHERE id = ?1";
        self.run(sql, (message, note.0, outdated_by)).map(drop)
    }

    /// Whether its note has been edited, and no longer says this.
    pub fn is_outdated(&self, message: Id<Message>) -> Result<bool> {
        self.exists("SELECT 1 FROM note_parts WHERE message_id = ?1 AND outdated_by NOT NULL", [message])
    }

    pub fn parts_of_note(&self, note: Digest) -> Result<Vec<Id<Message>>> {
        self.all("SELECT message_id FROM note_parts WHERE note = ?1", [note.0], |row| row.column(0))
    }

    /// It is not read any further, and ends nothing that arrives later.
    pub fn outdate(&self, message: Id<Message>, import: Id<PastImport>) -> Result<()> {
        self.run("UPDATE note_parts SET outdated_by = ?2 WHERE message_id = ?1", (message, import))?;
        self.run("DELETE FROM endings WHERE message_id = ?1", [message])?;
        self.finish_job(Subject::Message(message))
    }

    /// Takes back [`Self::outdate`], and has the message read anew.
    pub fn reinstate(&self, id: Id<Message>) -> Result<()> {
        self.run("UPDATE note_parts SET outdated_by = NULL WHERE message_id = ?1", [id])?;
        let is_read = self.message(id)?.is_some_and(|it| it.role == Role::User && text::says_something(&it.content));
        if is_read { self.put_job(&Job::new(Subject::Message(id), false)) } else { Ok(()) }
    }

    pub(super) fn reinstate_outdated_by(&self, import: Id<PastImport>) -> Result<()> {
        let outdated =
            self.all("SELECT message_id FROM note_parts WHERE outdated_by = ?1", [import], |row| row.column(0))?;
        outdated.into_iter().try_for_each(|message| self.reinstate(message))
    }
}
