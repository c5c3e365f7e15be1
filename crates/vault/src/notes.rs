//! Which note each imported message is part of, so that an edit of the note can replace it.

use rosemary_core::{Id, Memory, Message, PastImport, Result, Role, text};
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

    /// Notes that a note still has a message which is passing to another. Only a watched one is known to.
    pub fn note_copy(&self, message: Id<Message>, note: Digest) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO note_copies SELECT ?1, note FROM watched_files WHERE note = ?2";
        self.run(sql, (message, note.0)).map(drop)
    }

    pub fn copies_in_note(&self, note: Digest) -> Result<Vec<Id<Message>>> {
        self.all("SELECT message_id FROM note_copies WHERE note = ?1", [note.0], |row| row.column(0))
    }

    pub fn remove_copy(&self, message: Id<Message>, note: Digest) -> Result<()> {
        self.run("DELETE FROM note_copies WHERE message_id = ?1 AND note = ?2", (message, note.0)).map(drop)
    }

    pub fn note_with_copy(&self, message: Id<Message>) -> Result<Option<Digest>> {
        self.one("SELECT note FROM note_copies WHERE message_id = ?1", [message], |row| row.column(0).map(Digest))
    }

    /// The message loses its file's name, and gets that of this note at the next sync.
    pub fn pass_to_copy(&self, message: Id<Message>, note: Digest) -> Result<()> {
        self.put_note_part(message, NotePart { note, outdated_by: None })?;
        self.run("UPDATE provenances SET file = NULL WHERE message_id = ?1", [message])?;
        self.run("UPDATE watched_files SET stamp = NULL WHERE note = ?1", [note.0]).map(drop)
    }

    /// The user's memories that are not withdrawn, though each of their sources is outdated.
    pub fn memories_of_old_text(&self, user: &str) -> Result<Vec<Memory>> {
        let condition =
            "id IN (SELECT memory_id FROM note_parts CROSS JOIN sources USING (message_id) WHERE outdated_by NOT NULL)
            AND +user_id = ?1 AND held_reason IS NOT 'withdrawn'
            AND NOT EXISTS (SELECT 1 FROM sources LEFT JOIN note_parts USING (message_id)
                WHERE memory_id = memories.id AND outdated_by IS NULL)";
        self.memories_where(condition, [user])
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
