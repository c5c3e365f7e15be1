//! Finds out which memories a change reaches, by making it and taking it back.

use crate::vault::Db;
use crate::{Id, Memory, Result};

impl Db<'_> {
    /// Only in a write that has yet to change any of the user's memories.
    pub fn rehearse(&self, user: &str, change: impl FnOnce() -> Result<()>) -> Result<Vec<Id<Memory>>> {
        self.connection.execute_batch("SAVEPOINT rehearsal")?;
        change()?;
        let sql = "SELECT id FROM memories WHERE user_id = ?1 AND changed = ?2";
        let reached = self.all(sql, (user, self.revision), |row| row.get(0))?;
        self.connection.execute_batch("ROLLBACK TO rehearsal; RELEASE rehearsal")?;
        Ok(reached)
    }
}
