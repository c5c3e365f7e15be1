//! What an export reads that nothing else does.

use rosemary_core::{Audience, Conversation, Id, Memory, Message, Result, Scope};
use serde::{Deserialize, Serialize};

use crate::columns::{self, covered_by};
use crate::db::Db;
use crate::row::Columns;

#[derive(Deserialize, Serialize)]
pub struct ScopedConversation {
    pub id: Id<Conversation>,
    #[serde(flatten)]
    pub scope: Scope,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audience: Option<Audience>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unlisted: bool,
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
        let sql = format!("SELECT *, id IN unlisted AS is_unlisted FROM conversations WHERE {covered} ORDER BY id");
        self.all(&sql, params, |row| {
            let audience = columns::optional_name(row, "audience")?;
            Ok(ScopedConversation {
                id: row.column("id")?,
                scope: columns::scope(row)?,
                audience,
                unlisted: row.column("is_unlisted")?,
            })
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
            Ok(Use { message_id: row.column(0)?, memory_id: row.column(1)?, excerpted_id: row.column(2)? })
        })
    }
}
