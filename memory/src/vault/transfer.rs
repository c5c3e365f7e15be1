//! What an export reads that nothing else does, and the files that a transfer must leave alone.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::columns::{self, covered_by};
use super::{Db, FILE, Vault};
use crate::{Conversation, Id, Memory, Message, Result, Scope};

#[derive(Deserialize, Serialize)]
pub struct ScopedConversation {
    pub id: Id<Conversation>,
    #[serde(flatten)]
    pub scope: Scope,
}

/// What a reply was given: a memory, or an excerpt of a message.
#[derive(Deserialize, Serialize)]
pub struct Use {
    pub message_id: Id<Message>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_id: Option<Id<Memory>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpted_id: Option<Id<Message>>,
}

impl Db<'_> {
    pub fn scoped_conversations(&self, scope: Option<&Scope>) -> Result<Vec<ScopedConversation>> {
        let (covered, params) = covered_by(scope);
        self.all(&format!("SELECT * FROM conversations WHERE {covered} ORDER BY id"), params, |row| {
            Ok(ScopedConversation { id: row.get("id")?, scope: columns::scope(row)? })
        })
    }

    pub fn uses(&self, scope: Option<&Scope>) -> Result<Vec<Use>> {
        let (covered, params) = covered_by(scope);
        let sql = format!(
            "SELECT * FROM uses WHERE memory_id IN (SELECT id FROM memories WHERE {covered}) OR excerpted_id IN
                (SELECT id FROM messages WHERE conversation_id IN (SELECT id FROM conversations WHERE {covered}))
             ORDER BY 1, 2, 3"
        );
        self.all(&sql, params, |row| {
            Ok(Use { message_id: row.get(0)?, memory_id: row.get(1)?, excerpted_id: row.get(2)? })
        })
    }

    /// Whether an import ever made this conversation. That is still known once it has been erased.
    pub fn was_imported(&self, id: Id<Conversation>) -> Result<bool> {
        self.exists("SELECT 1 FROM imports WHERE conversation_id = ?1", [id])
    }
}

impl Vault {
    /// Whether a path leads to the vault, its journals or a lock. Even reading one would drop this process's locks.
    pub fn owns(&self, path: &Path) -> bool {
        let (Ok(path), Ok(folder)) = (path.canonicalize(), self.folder.canonicalize()) else {
            return false;
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path.parent() == Some(&folder) && (name.starts_with(FILE) || name.ends_with(".lock"))
    }
}
