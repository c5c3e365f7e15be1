//! What each import brought, so that it can be undone, and marks, so that importing it again adds nothing.

use rosemary_core::{Conversation, Error, ErrorCode, Id, Memory, Message, PastImport, Result, Scope, text};
use serde::{Deserialize, Serialize};

use crate::columns::{self, covered_by, json};
use crate::db::{Db, Take};
use crate::row::{Columns, Json};
use crate::tombstones::Digest;

/// The digest by which an imported message is recognised, and where it went.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ImportMark {
    #[serde(flatten)]
    pub scope: Scope,
    pub digest: Digest,
    pub conversation_id: Id<Conversation>,
    pub message_id: Id<Message>,
}

const IS_WHOLE: &str = "NOT instr(concat(content, name, external_id), ?2)";
/// For user 1, or for everyone.
const BROUGHT: &str =
    "(SELECT count(*) FROM messages WHERE import_id = imports.id AND (?1 IS NULL OR messages.user_id = ?1)) AS messages,
    (SELECT count(*) FROM memories WHERE import_id = imports.id AND (?1 IS NULL OR memories.user_id = ?1)) AS memories";

impl Db<'_> {
    /// Its counts are not stored: they are those of what is still there.
    pub fn put_import(&self, import: &PastImport) -> Result<()> {
        let row = (import.id, &import.user_id, import.imported_at, Json(&import.formats));
        let sql = "INSERT INTO imports VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET user_id = ?2, formats = ?4";
        self.run(sql, row).map(drop)
    }

    pub fn formats_of_import(&self, id: Id<PastImport>) -> Result<Vec<String>> {
        Ok(self.one("SELECT formats FROM imports WHERE id = ?1", [id], |row| json(row, "formats"))?.unwrap_or_default())
    }

    pub fn count_imported_messages(&self, id: Id<PastImport>) -> Result<usize> {
        self.count("SELECT count(*) FROM messages WHERE import_id = ?1", [id])
    }

    /// Those of which anything is left, newest first. With a user, only what is theirs counts.
    pub fn imports(&self, user: Option<&str>) -> Result<Vec<PastImport>> {
        self.all(
            &format!("SELECT *, {BROUGHT} FROM imports WHERE messages + memories > 0 ORDER BY id DESC"),
            [user],
            |row| {
                let mut import = PastImport::new(row.column("id")?, row.column("imported_at")?, row.column("user_id")?);
                import.formats = json(row, "formats")?;
                import.messages = row.column::<u32>("messages")? as usize;
                import.memories = row.column::<u32>("memories")? as usize;
                Ok(import)
            },
        )
    }

    pub fn import(&self, id: Id<PastImport>, user: Option<&str>) -> Result<PastImport> {
        self.imports(user)?.into_iter().find(|import| import.id == id).ok_or_else(|| {
            let message =
                format!("No import here has the id {id}, or nothing is left of it. List the imports to see their ids.");
            Error::new(ErrorCode::NotFound, message)
        })
    }

    pub fn credit_import(&self, memory: Id<Memory>, import: Option<Id<PastImport>>) -> Result<()> {
        self.run("UPDATE memories SET import_id = ?2 WHERE id = ?1", (memory, import)).map(drop)
    }

    /// Those that are credited to it.
    pub fn imported_memories(&self, import: Id<PastImport>) -> Result<Vec<Id<Memory>>> {
        self.all("SELECT id FROM memories WHERE import_id = ?1", [import], |row| row.column(0))
    }

    /// Those that hold no message but the import's.
    pub fn imported_conversations(&self, import: Id<PastImport>, user: Option<&str>) -> Result<Vec<Id<Conversation>>> {
        let sql = "SELECT id FROM conversations WHERE id IN (SELECT conversation_id FROM messages WHERE import_id = ?1)
            AND NOT EXISTS (SELECT 1 FROM messages WHERE conversation_id = conversations.id AND import_id IS NOT ?1)
            AND (?2 IS NULL OR user_id = ?2)";
        self.all(sql, (import, user), |row| row.column(0))
    }

    /// Whether the user has any message or memory that this import did not bring.
    pub fn has_more_than(&self, user: &str, import: Id<PastImport>) -> Result<bool> {
        let sql = "SELECT 1 FROM messages WHERE user_id = ?1 AND import_id IS NOT ?2
            UNION ALL SELECT 1 FROM memories WHERE user_id = ?1 AND import_id IS NOT ?2";
        self.exists(sql, (user, import))
    }

    /// Lets its messages be imported again, but for those of which anything was erased, and lifts the lifetimes that it set.
    /// What it found gone from notes counts again, and a folder that it came from is no longer watched.
    pub fn unmark_import(&self, import: Id<PastImport>, user: Option<&str>) -> Result<()> {
        self.reinstate_outdated_by(import)?;
        self.run("DELETE FROM watches WHERE id = ?1", [import])?;
        let whole =
            format!("SELECT id FROM messages WHERE import_id = ?1 AND {IS_WHOLE} AND (?3 IS NULL OR user_id = ?3)");
        self.run(
            &format!("DELETE FROM import_marks WHERE import_id = ?1 AND message_id IN ({whole})"),
            (import, text::ERASED, user),
        )?;
        self.run("DELETE FROM lifetimes WHERE import_id = ?1 AND (?2 IS NULL OR user_id = ?2)", (import, user))
            .map(drop)
    }

    /// Credits each extracted memory to the import that all its sources are from, for when those messages have gone.
    pub(super) fn credit_sources(&self, user: &str) -> Result<()> {
        let sql = "UPDATE memories SET import_id = origin.import_id FROM (
                SELECT memory_id, max(messages.import_id) AS import_id FROM sources LEFT JOIN messages ON messages.id = message_id
                GROUP BY memory_id HAVING count(messages.import_id) = count(*) AND count(DISTINCT messages.import_id) = 1) AS origin
            WHERE origin.memory_id = memories.id AND user_id = ?1 AND memories.import_id IS NULL
                AND (SELECT actor FROM history WHERE memory_id = memories.id ORDER BY key LIMIT 1) = 'extractor'";
        self.run(sql, [user]).map(drop)
    }

    pub(super) fn remove_empty_imports(&self) -> Result<()> {
        let sql = format!(
            "DELETE FROM imports WHERE id IN (SELECT id FROM (SELECT id, {BROUGHT} FROM imports) WHERE messages + memories = 0)"
        );
        self.run(&sql, [None::<&str>]).map(drop)
    }

    pub fn add_import_mark(&self, mark: &ImportMark, import: Id<PastImport>) -> Result<()> {
        let ImportMark { scope, digest, conversation_id, message_id } = mark;
        let Scope { user_id, agent_id, run_id, app_id } = scope;
        let row = (user_id, agent_id, run_id, app_id, digest.0, conversation_id, message_id, import);
        self.run("INSERT OR IGNORE INTO import_marks VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)", row).map(drop)
    }

    /// Has the marked message known by another digest too, for as long as it is by its own.
    pub fn copy_import_mark(&self, mark: &ImportMark, digest: Digest) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO import_marks
            SELECT user_id, agent_id, run_id, app_id, ?2, conversation_id, message_id, import_id
            FROM import_marks WHERE digest = ?1";
        self.run(sql, [mark.digest.0, digest.0]).map(drop)
    }

    /// Makes a message that was stored under its speaker's name the user's own, and this import's.
    pub fn adopt_message(&self, message: Id<Message>, import: Id<PastImport>) -> Result<()> {
        let sql = "UPDATE messages SET role = 'user', name = NULL, import_id = ?2, changed = ?3 WHERE id = ?1";
        self.run(sql, (message, import, self.revision))?;
        self.run("UPDATE import_marks SET import_id = ?2 WHERE message_id = ?1", (message, import)).map(drop)
    }

    pub fn import_mark(&self, digest: Digest) -> Result<Option<ImportMark>> {
        self.one("SELECT * FROM import_marks WHERE digest = ?1", [digest.0], read_mark)
    }

    /// Whether the marked message is still there, with nothing of it erased.
    pub fn is_whole(&self, mark: &ImportMark) -> Result<bool> {
        self.exists(&format!("SELECT 1 FROM messages WHERE id = ?1 AND {IS_WHOLE}"), (mark.message_id, text::ERASED))
    }

    /// Whether an import ever made this conversation. That is still known once it has been erased.
    pub fn was_imported(&self, id: Id<Conversation>) -> Result<bool> {
        self.exists("SELECT 1 FROM import_marks WHERE conversation_id = ?1", [id])
    }

    pub fn each_import_mark(&self, scope: Option<&Scope>, take: Take<ImportMark>) -> Result<()> {
        let (covered, params) = covered_by(scope);
        self.each(&format!("SELECT * FROM import_marks WHERE {covered} ORDER BY rowid"), params, read_mark, take)
    }
}

fn read_mark(row: &rusqlite::Row) -> rusqlite::Result<ImportMark> {
    Ok(ImportMark {
        scope: columns::scope(row)?,
        digest: Digest(row.column("digest")?),
        conversation_id: row.column("conversation_id")?,
        message_id: row.column("message_id")?,
    })
}
