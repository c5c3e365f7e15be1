//! How long each user's messages and deleted memories are kept, and the rows that have outlived that.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Db;
use crate::{Id, Lifetimes, Memory, Period, Result, Time};

#[derive(Deserialize, Serialize)]
pub struct UserLifetimes {
    pub user_id: String,
    #[serde(flatten)]
    pub lifetimes: Lifetimes,
}

impl Db<'_> {
    pub fn lifetimes(&self, user: &str) -> Result<Lifetimes> {
        Ok(self.user_lifetimes(Some(user))?.pop().map(|row| row.lifetimes).unwrap_or_default())
    }

    /// With no user, everyone's.
    pub fn user_lifetimes(&self, user: Option<&str>) -> Result<Vec<UserLifetimes>> {
        self.all("SELECT * FROM lifetimes WHERE ?1 IS NULL OR user_id = ?1 ORDER BY user_id", [user], |row| {
            let lifetimes =
                Lifetimes { message_days: row.get("message_days")?, deleted_days: row.get("deleted_days")? };
            Ok(UserLifetimes { user_id: row.get("user_id")?, lifetimes })
        })
    }

    pub fn put_lifetimes(&self, user: &str, lifetimes: Lifetimes) -> Result<()> {
        self.run("DELETE FROM lifetimes WHERE user_id = ?1", [user])?;
        if lifetimes != Lifetimes::default() {
            self.run(
                "INSERT INTO lifetimes VALUES (?1, ?2, ?3)",
                (user, lifetimes.message_days, lifetimes.deleted_days),
            )?;
        }
        Ok(())
    }

    /// Those of a conversation that extraction has yet to read are not among them.
    pub fn count_messages_before(&self, user: &str, day: Date) -> Result<usize> {
        self.count(&format!("SELECT count(*) FROM messages WHERE {}", said_before()), (user, Period::day(day)))
    }

    /// Removes those that [`Self::count_messages_before`] counts, and returns how each started.
    pub fn remove_messages_before(&self, user: &str, day: Date) -> Result<Vec<String>> {
        let sql = format!("DELETE FROM messages WHERE {} RETURNING substr(content, 1, 200)", said_before());
        self.all(&sql, (user, Period::day(day)), |row| row.get(0))
    }

    /// Returns how many went.
    pub fn remove_empty_conversations(&self) -> Result<usize> {
        self.run("DELETE FROM conversations WHERE NOT EXISTS (SELECT 1 FROM messages WHERE conversation_id = conversations.id)", [])
    }

    pub fn deletions(&self, user: &str) -> Result<Vec<(Id<Memory>, Time)>> {
        self.all("SELECT id, deleted_at FROM memories WHERE user_id = ?1 AND deleted_at IS NOT NULL", [user], |row| {
            row.try_into()
        })
    }
}

fn said_before() -> String {
    format!(
        "user_id = ?1 AND said_on < ?2 AND conversation_id NOT IN
            (SELECT conversation_id FROM jobs JOIN messages queued ON queued.id = message_id WHERE attempts < {})",
        super::jobs::ATTEMPTS
    )
}
