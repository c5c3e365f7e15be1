//! What a transcript says of a turn beside its words: that it was cut short, or that it told of a deleted memory.

use rosemary_core::{Id, Memory, Message, Result};

use crate::db::Db;

impl Db<'_> {
    pub fn note_stopped(&self, reply: Id<Message>) -> Result<()> {
        self.run("INSERT OR IGNORE INTO stopped_replies VALUES (?1)", [reply]).map(drop)
    }

    pub fn was_stopped(&self, reply: Id<Message>) -> Result<bool> {
        self.exists("SELECT 1 FROM stopped_replies WHERE message_id = ?1", [reply])
    }

    /// Does nothing if either has been erased meanwhile.
    pub fn note_retold(&self, message: Id<Message>, memory: Id<Memory>) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO retellings SELECT messages.id, memories.id FROM messages, memories
            WHERE messages.id = ?1 AND memories.id = ?2";
        self.run(sql, (message, memory)).map(drop)
    }

    /// The memories whose deleted or corrected words the message gave again.
    pub fn memories_retold_in(&self, message: Id<Message>) -> Result<Vec<Memory>> {
        self.memories_where("id IN (SELECT memory_id FROM retellings WHERE message_id = ?1)", [message])
    }
}
