//! Held memories, conflicts, and what the imports that the user has not dismissed have brought.

use jiff::civil::Date;
use rosemary_core::{Category, Id, PastImport, Period, Result, State, Time, Weight};

use super::{MENTIONED_AT, STATE, read_state};
use crate::db::Db;
use crate::params::Params;
use crate::row::{Columns, Json, Name, pair};

const HELD: &str = "memories INDEXED BY memories_held WHERE user_id = ?1 AND trust = 'held' AND deleted_at IS NULL
    AND held_reason IS NOT 'withdrawn'";
/// Each pair once, unless a side has expired by the day `?2`. Conflicts are few, so the join starts from them.
const CONFLICTS: &str = "conflicts CROSS JOIN memories earlier ON earlier.id = memory_id
    CROSS JOIN memories later ON later.id = other_id WHERE earlier.user_id = ?1
    AND coalesce(earlier.expiration_date >= substr(?2, 1, length(earlier.expiration_date)), 1)
    AND coalesce(later.expiration_date >= substr(?2, 1, length(later.expiration_date)), 1)
    AND (coalesce(earlier.said_at, earlier.created_at), earlier.key) < (coalesce(later.said_at, later.created_at), later.key)";

/// What tells how much an imported memory matters.
pub struct Imported {
    pub key: i64,
    pub state: State,
    pub mentioned_at: Time,
    pub categories: Vec<Category>,
    pub fills_slot: bool,
    pub sources: u32,
    /// None until it has been read.
    pub weight: Option<Weight>,
}

impl Db<'_> {
    pub fn held(&self, user: &str, limit: u32) -> Result<Vec<i64>> {
        self.all(&format!("SELECT key FROM {HELD} ORDER BY key DESC LIMIT ?2"), (user, limit), |row| row.column(0))
    }

    pub fn count_held(&self, user: &str) -> Result<usize> {
        self.count(&format!("SELECT count(*) FROM {HELD}"), [user])
    }

    pub fn conflict_pairs(&self, user: &str, today: Date, limit: u32) -> Result<Vec<(i64, i64)>> {
        let sql = format!("SELECT earlier.key, later.key FROM {CONFLICTS} ORDER BY 2 DESC, 1 DESC LIMIT ?3");
        self.all(&sql, (user, Period::day(today), limit), pair)
    }

    pub fn count_conflicts(&self, user: &str, today: Date) -> Result<usize> {
        self.count(&format!("SELECT count(*) FROM {CONFLICTS}"), (user, Period::day(today)))
    }

    /// Those that such an import listed, or that quote one of its messages. None is held or replaced.
    pub fn undismissed(&self, user: &str) -> Result<Vec<Imported>> {
        self.brought_by("SELECT id FROM imports WHERE user_id = ?1 AND id NOT IN dismissed_imports", [user])
    }

    /// The same of one import, dismissed or not.
    pub fn imported(&self, user: &str, import: Id<PastImport>) -> Result<Vec<Imported>> {
        self.brought_by("?2", (user, import))
    }

    /// The first parameter is the user.
    fn brought_by(&self, imports: &str, params: impl Params) -> Result<Vec<Imported>> {
        let columns = format!(
            "{STATE}, memories.key, {MENTIONED_AT}, categories, json_extract(claim, '$.slot') NOT NULL, claim ->> 'weight'"
        );
        let is_open = "+memories.user_id = ?1 AND trust <> 'held' AND superseded_at IS NULL";
        let sql = format!(
            "SELECT {columns}, 1 FROM memories WHERE import_id IN ({imports}) AND {is_open}
             UNION ALL SELECT {columns}, quotes FROM (
                SELECT memory_id, count(*) AS quotes FROM messages CROSS JOIN sources ON message_id = messages.id
                WHERE import_id IN ({imports}) GROUP BY memory_id)
             CROSS JOIN memories ON id = memory_id WHERE import_id IS NULL AND {is_open}"
        );
        self.all(&sql, params, |row| {
            Ok(Imported {
                state: read_state(row)?,
                key: row.column(3)?,
                mentioned_at: row.column(4)?,
                categories: row.column::<Json<_>>(5)?.0,
                fills_slot: row.column(6)?,
                weight: row.column::<Option<Name<_>>>(7)?.map(|Name(weight)| weight),
                sources: row.column(8)?,
            })
        })
    }

    /// Gives those that were not dismissed already.
    pub fn dismiss_imports(&self, user: &str) -> Result<Vec<Id<PastImport>>> {
        let sql =
            "INSERT OR IGNORE INTO dismissed_imports SELECT id FROM imports WHERE user_id = ?1 RETURNING import_id";
        self.all(sql, [user], |row| row.column(0))
    }

    pub fn undismiss_import(&self, id: Id<PastImport>) -> Result<()> {
        self.run("DELETE FROM dismissed_imports WHERE import_id = ?1", [id]).map(drop)
    }
}
