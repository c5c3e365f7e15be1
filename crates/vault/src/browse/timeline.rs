//! The dates of a profile's memories, and which replaced which.

use rosemary_core::{Category, ClaimKind, Period, Result, Time, Validity};

use super::{STATE, read_state};
use crate::browse::Words;
use crate::db::Db;
use crate::row::{Columns, Json, Name};

/// A memory's place in time.
pub struct Fact {
    pub key: i64,
    pub validity: Validity,
    pub learned_at: Time,
    /// The user had said it by then, which for an imported chat is long before it was learned.
    pub told_at: Time,
    pub updated_at: Time,
    pub categories: Vec<Category>,
    pub has_words: bool,
    pub kind: Option<ClaimKind>,
    /// When its claim says that it began, happened or is to happen.
    pub time: Option<Period>,
}

impl Db<'_> {
    /// In every state.
    pub fn facts(&self, user: &str, words: &Words) -> Result<Vec<Fact>> {
        // An imported list brings its own dates of creation, from before Rosemary knew any of it.
        let sql = format!(
            "SELECT {STATE}, valid_from, valid_to, expiration_date, key, max(created_at, coalesce(imported_at, created_at)),
                updated_at, categories, text, claim ->> 'kind', claim ->> 'time',
                min(created_at, coalesce(said_at, created_at))
             FROM memories LEFT JOIN imports ON imports.id = import_id AND imports.user_id IS NOT NULL
             WHERE memories.user_id = ?1"
        );
        let named = self.named(user, words)?;
        self.all(&sql, [user], |row| {
            let (valid_from, valid_to, expiration_date) = (row.column(3)?, row.column(4)?, row.column(5)?);
            Ok(Fact {
                validity: Validity { state: read_state(row)?, valid_from, valid_to, expiration_date },
                key: row.column(6)?,
                learned_at: row.column(7)?,
                updated_at: row.column(8)?,
                categories: row.column::<Json<_>>(9)?.0,
                has_words: words.is_empty() || named.finds(row.column(6)?, row.get_ref(10)?.as_str()?),
                kind: row.column::<Option<Name<_>>>(11)?.map(|Name(kind)| kind),
                time: row.column(12)?,
                told_at: row.column(13)?,
            })
        })
    }

    /// What a memory replaced, and what replaced it.
    pub fn before_and_after(&self, key: i64) -> Result<Vec<i64>> {
        let sql = "SELECT key FROM memories WHERE superseded_by = (SELECT id FROM memories WHERE key = ?1)
            UNION ALL SELECT key FROM memories WHERE id = (SELECT superseded_by FROM memories WHERE key = ?1)";
        self.all(sql, [key], |row| row.column(0))
    }
}
