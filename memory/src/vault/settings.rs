//! Which embedder the vault's vectors are from, and which one is to follow it.

use rosemary_models::Embedder;

use super::Db;
use crate::{Error, Result};

const IN_USE: &str = "embedder";
const NEXT: &str = "next embedder";

impl Db<'_> {
    /// The one that searches use.
    pub fn embedder(&self) -> Result<Embedder> {
        Ok(self.embedder_setting(IN_USE)?.unwrap_or_default())
    }

    /// The one that takes over once every text has its vector.
    pub fn next_embedder(&self) -> Result<Option<Embedder>> {
        self.embedder_setting(NEXT)
    }

    /// Choosing the one in use calls a change off.
    pub fn choose_embedder(&self, chosen: Embedder) -> Result<()> {
        if chosen == self.embedder()? { self.use_embedder(chosen) } else { self.set(NEXT, chosen.name()) }
    }

    /// Also drops the vectors of every other.
    pub fn use_embedder(&self, embedder: Embedder) -> Result<()> {
        self.set(IN_USE, embedder.name())?;
        self.run("DELETE FROM settings WHERE name = ?1", [NEXT])?;
        self.run("DELETE FROM vectors WHERE model <> ?1", [embedder.name()]).map(drop)
    }

    /// The texts, of every user, that have no vector from it.
    pub fn count_unembedded(&self, embedder: Embedder) -> Result<usize> {
        let sql = "SELECT (SELECT count(*) FROM memories) + (SELECT count(*) FROM messages)
            - (SELECT count(*) FROM vectors WHERE model = ?1)";
        self.count(sql, [embedder.name()])
    }

    fn embedder_setting(&self, name: &str) -> Result<Option<Embedder>> {
        let value = self.one("SELECT value FROM settings WHERE name = ?1", [name], |row| row.get::<_, String>(0))?;
        let unknown = |value: &str| Error::internal(format!("the vault names an unknown embedder, {value}"));
        value.map(|value| Embedder::named(&value).ok_or_else(|| unknown(&value))).transpose()
    }

    fn set(&self, name: &str, value: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO settings VALUES (?1, ?2)", [name, value]).map(drop)
    }
}
