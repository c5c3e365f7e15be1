//! How long each user's messages and deleted memories are kept, and the rows that have outlived that.

use jiff::civil::Date;
use rosemary_core::{Conversation, Id, Lifetimes, Memory, Message, PastImport, Period, Result, Time};
use serde::{Deserialize, Serialize};

use crate::db::Db;
use crate::row::{Columns, pair};

#[derive(Deserialize, Serialize)]
pub struct UserLifetimes {
    pub user_id: String,
    #[serde(flatten)]
    pub lifetimes: Lifetimes,
}

/// How far a user's lifetimes have run. It falls behind the clock when that jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DayCount {
    /// What the clock said when it was last looked at.
    pub seen: Date,
    /// The day that lifetimes took it for.
    pub counted: Date,
}

impl Db<'_> {
    pub fn lifetimes(&self, user: &str) -> Result<Lifetimes> {
        Ok(self.user_lifetimes(Some(user))?.pop().map(|row| row.lifetimes).unwrap_or_default())
    }

    /// With no user, everyone's.
    pub fn user_lifetimes(&self, user: Option<&str>) -> Result<Vec<UserLifetimes>> {
        self.all("SELECT * FROM lifetimes WHERE ?1 IS NULL OR user_id = ?1 ORDER BY user_id", [user], |row| {
            let lifetimes =
                Lifetimes { message_days: row.column("message_days")?, deleted_days: row.column("deleted_days")? };
            Ok(UserLifetimes { user_id: row.column("user_id")?, lifetimes })
        })
    }

    /// `import` is that which restores them, if one does.
    pub fn put_lifetimes(&self, user: &str, lifetimes: Lifetimes, import: Option<Id<PastImport>>) -> Result<()> {
        self.run("DELETE FROM lifetimes WHERE user_id = ?1", [user])?;
        if lifetimes != Lifetimes::default() {
            let row = (user, lifetimes.message_days, lifetimes.deleted_days, import);
            self.run("INSERT INTO lifetimes VALUES (?1, ?2, ?3, ?4, NULL, NULL)", row)?;
        }
        Ok(())
    }

    /// `None` for lifetimes that came from an earlier release or from an export, until it is set.
    pub fn day_count(&self, user: &str) -> Result<Option<DayCount>> {
        let sql = "SELECT seen_on, counted_to FROM lifetimes WHERE user_id = ?1 AND seen_on IS NOT NULL";
        let days: Option<(Period, Period)> = self.one(sql, [user], pair)?;
        Ok(days.map(|(seen, counted)| DayCount { seen: seen.first(), counted: counted.first() }))
    }

    pub fn set_day_count(&self, user: &str, DayCount { seen, counted }: DayCount) -> Result<()> {
        let sql = "UPDATE lifetimes SET seen_on = ?2, counted_to = ?3 WHERE user_id = ?1";
        self.run(sql, (user, Period::day(seen), Period::day(counted))).map(drop)
    }

    /// The last day, up to `today`, on which the user said something or a memory of theirs changed.
    pub fn last_active_day(&self, user: &str, today: Date) -> Result<Option<Date>> {
        let sql = "SELECT (SELECT max(said_on) FROM messages WHERE user_id = ?1 AND said_on <= ?2),
            (SELECT max(at) FROM history JOIN memories ON memories.id = memory_id WHERE user_id = ?1)";
        let last: Option<(Option<Period>, Option<Time>)> = self.one(sql, (user, Period::day(today)), pair)?;
        let (said, changed) = last.unwrap_or_default();
        Ok(said.map(Period::first).max(changed.map(Time::day).filter(|day| *day <= today)))
    }

    pub fn count_messages_before(&self, user: &str, day: Date) -> Result<usize> {
        self.count("SELECT count(*) FROM messages WHERE user_id = ?1 AND said_on < ?2", (user, Period::day(day)))
    }

    /// Those of a conversation that extraction has yet to read do not count.
    pub fn has_read_messages_before(&self, user: &str, day: Date) -> Result<bool> {
        self.exists(&format!("SELECT 1 FROM messages WHERE {}", read_before()), (user, Period::day(day)))
    }

    /// Removes those that [`Self::has_read_messages_before`] finds, and returns the id and the start of each.
    pub fn remove_messages_before(&self, user: &str, day: Date) -> Result<Vec<(Id<Message>, String)>> {
        self.credit_sources(user)?;
        let sql = format!("DELETE FROM messages WHERE {} RETURNING id, substr(content, 1, 200)", read_before());
        self.all(&sql, (user, Period::day(day)), pair)
    }

    pub fn remove_empty_conversations(&self, user: &str) -> Result<Vec<Id<Conversation>>> {
        let sql = "DELETE FROM conversations WHERE user_id = ?1
            AND NOT EXISTS (SELECT 1 FROM messages WHERE conversation_id = conversations.id) RETURNING id";
        self.all(sql, [user], |row| row.column(0))
    }

    pub fn deletions(&self, user: &str) -> Result<Vec<(Id<Memory>, Time)>> {
        self.all("SELECT id, deleted_at FROM memories WHERE user_id = ?1 AND deleted_at IS NOT NULL", [user], pair)
    }
}

fn read_before() -> String {
    format!(
        "user_id = ?1 AND said_on < ?2 AND conversation_id NOT IN
            (SELECT conversation_id FROM jobs JOIN messages queued ON queued.id = message_id WHERE attempts < {})",
        super::jobs::ATTEMPTS
    )
}
