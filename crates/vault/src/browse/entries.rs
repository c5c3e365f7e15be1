//! The journal. An entry, or the draft of one, is a conversation of one message, so all that reaches messages reaches it.

use rosemary_core::{Conversation, Id, Message, Result};

use crate::browse::Rows;
use crate::db::Db;
use crate::messages::read_message;
use crate::row::Columns;

impl Db<'_> {
    /// Newest first.
    pub fn journal_entries(&self, user: &str, rows: Rows) -> Result<Vec<Id<Conversation>>> {
        let sql = "SELECT conversation_id FROM conversations CROSS JOIN messages ON conversation_id = conversations.id
            WHERE conversations.user_id = ?1 AND audience = 'journal' GROUP BY 1 ORDER BY min(created_at) DESC, 1 DESC";
        Ok(rows.of(self.all(sql, [user], |row| row.column(0))?).collect())
    }

    /// There are several only after an export with a draft was restored beside one. Oldest first.
    pub fn journal_drafts(&self, user: &str) -> Result<Vec<Message>> {
        let sql = "SELECT messages.* FROM conversations CROSS JOIN messages ON conversation_id = conversations.id
            WHERE conversations.user_id = ?1 AND audience = 'draft'
            GROUP BY conversation_id HAVING count(*) = 1 ORDER BY created_at";
        self.all(sql, [user], read_message)
    }
}
