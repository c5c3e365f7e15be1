//! Marks of what was imported, so that importing it again adds nothing.

use serde::{Deserialize, Serialize};

use super::columns::{self, covered_by};
use super::{Db, Digest};
use crate::{Conversation, Id, Result, Scope};

/// The digest of an imported conversation up to the message at `position`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ImportMark {
    #[serde(flatten)]
    pub scope: Scope,
    pub digest: Digest,
    pub conversation_id: Id<Conversation>,
    pub position: u32,
}

impl Db<'_> {
    pub fn add_import_mark(&self, mark: &ImportMark) -> Result<()> {
        let ImportMark { scope, digest, conversation_id, position } = mark;
        let row = (&scope.user_id, &scope.agent_id, &scope.run_id, &scope.app_id, digest.0, conversation_id, position);
        self.run("INSERT OR IGNORE INTO imports VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)", row).map(drop)
    }

    pub fn import_mark(&self, digest: Digest) -> Result<Option<ImportMark>> {
        self.one("SELECT * FROM imports WHERE digest = ?1", [digest.0], read_mark)
    }

    pub fn is_last_import(&self, mark: &ImportMark) -> Result<bool> {
        let sql = "SELECT 1 FROM imports WHERE conversation_id = ?1 AND position > ?2";
        Ok(!self.exists(sql, (mark.conversation_id, mark.position))?)
    }

    pub fn import_marks(&self, scope: Option<&Scope>) -> Result<Vec<ImportMark>> {
        let (covered, params) = covered_by(scope);
        self.all(&format!("SELECT * FROM imports WHERE {covered} ORDER BY rowid"), params, read_mark)
    }
}

fn read_mark(row: &rusqlite::Row) -> rusqlite::Result<ImportMark> {
    Ok(ImportMark {
        scope: columns::scope(row)?,
        digest: Digest(row.get("digest")?),
        conversation_id: row.get("conversation_id")?,
        position: row.get("position")?,
    })
}
