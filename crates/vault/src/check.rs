//! Looks for damage in the vault, and for rows that break its rules.

use rosemary_core::Result;

use crate::db::Db;
use crate::row::Columns;

/// Each query counts rows that should not exist.
const RULES: &[(&str, &str)] = &[
    ("rows point to a row that is missing", "SELECT count(*) FROM pragma_foreign_key_check"),
    (
        "memories differ from their last history event",
        "SELECT count(*) FROM memories WHERE text IS NOT
            (SELECT after ->> 'memory' FROM history WHERE memory_id = memories.id ORDER BY key DESC LIMIT 1)",
    ),
    (
        "quotes are not in their message",
        "SELECT count(*) FROM sources JOIN messages ON messages.id = message_id WHERE instr(content, quote) = 0",
    ),
    (
        "sources cross from one user to another",
        "SELECT count(*) FROM sources JOIN messages ON messages.id = message_id JOIN memories ON memories.id = memory_id
         WHERE messages.user_id <> memories.user_id",
    ),
    (
        "vectors belong to nothing",
        "SELECT count(*) FROM vectors
         WHERE item_id NOT IN (SELECT id FROM memories) AND item_id NOT IN (SELECT id FROM messages)",
    ),
    (
        "clients are revoked and have a token, or have none and are not revoked",
        "SELECT count(*) FROM clients WHERE (token_hash IS NULL) <> (revoked_at IS NOT NULL)",
    ),
    (
        "changes by a client do not name it",
        "SELECT count(*) FROM history WHERE actor = 'client' AND client IS NULL",
    ),
    ("names have no memory", "SELECT count(*) FROM names WHERE key NOT IN (SELECT name_key FROM mentions)"),
];

impl Db<'_> {
    pub fn faults(&self) -> Result<Vec<String>> {
        let mut faults: Vec<String> = self.all("PRAGMA integrity_check", [], |row| row.column(0))?;
        faults.retain(|line| line != "ok");
        for (fault, sql) in RULES {
            match self.count(sql, [])? {
                0 => {}
                count => faults.push(format!("{count} {fault}")),
            }
        }
        Ok(faults)
    }

    pub fn users(&self) -> Result<Vec<String>> {
        self.all("SELECT user_id FROM memories UNION SELECT user_id FROM conversations", [], |row| row.column(0))
    }
}
