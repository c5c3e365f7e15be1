//! The policy rules that users have set. A category without a row has its default.

use rosemary_core::{About, Result, Rule};
use serde::{Deserialize, Serialize};

use crate::columns::{json, name};
use crate::db::Db;
use crate::row::{Columns, Json, Name};

#[derive(Clone, Deserialize, Serialize)]
pub struct UserRule {
    pub user_id: String,
    #[serde(flatten)]
    pub rule: Rule,
}

impl Db<'_> {
    pub fn rules(&self, user: &str) -> Result<Vec<Rule>> {
        Ok(self.user_rules(Some(user))?.into_iter().map(|row| row.rule).collect())
    }

    /// With no user, everyone's.
    pub fn user_rules(&self, user: Option<&str>) -> Result<Vec<UserRule>> {
        self.all("SELECT * FROM rules WHERE ?1 IS NULL OR user_id = ?1 ORDER BY rowid", [user], |row| {
            let (about, handling, lifetime_days) =
                (json(row, "about")?, name(row, "handling")?, row.column("lifetime")?);
            Ok(UserRule { user_id: row.column("user_id")?, rule: Rule { about, handling, lifetime_days } })
        })
    }

    pub fn put_rule(&self, user: &str, rule: &Rule) -> Result<()> {
        let sql = "INSERT INTO rules VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET handling = ?3, lifetime = ?4";
        self.run(sql, (user, Json(&rule.about), Name(rule.handling), rule.lifetime_days)).map(drop)
    }

    /// Whether there was one.
    pub fn remove_rule(&self, user: &str, about: &About) -> Result<bool> {
        Ok(self.run("DELETE FROM rules WHERE user_id = ?1 AND about = ?2", (user, Json(about)))? > 0)
    }
}
