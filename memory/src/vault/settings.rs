//! What holds for the whole vault: its embedder, how its queue is worked, and the profile that the window is in.

use rosemary_models::Embedder;

use super::Db;
use crate::{Error, Result, Scope};

const IN_USE: &str = "embedder";
const NEXT: &str = "next embedder";
const PROFILE: &str = "profile";
const PACE: &str = "seconds a message";

#[derive(Clone, Copy)]
pub enum Switch {
    /// The user has paused the work on imports.
    Paused,
    /// An import has left texts for the queue to embed.
    Unembedded,
}

impl Switch {
    fn name(self) -> &'static str {
        match self {
            Self::Paused => "paused",
            Self::Unembedded => "unembedded",
        }
    }
}

impl Db<'_> {
    pub fn is_on(&self, switch: Switch) -> Result<bool> {
        self.exists("SELECT 1 FROM settings WHERE name = ?1", [switch.name()])
    }

    pub fn turn(&self, switch: Switch, on: bool) -> Result<()> {
        if on { self.set(switch.name(), "") } else { self.unset(switch.name()) }
    }

    /// The seconds that extraction lately took for a message.
    pub fn pace(&self) -> Result<Option<f64>> {
        self.one("SELECT CAST(value AS REAL) FROM settings WHERE name = ?1", [PACE], |row| row.get(0))
    }

    pub fn set_pace(&self, seconds: f64) -> Result<()> {
        self.set(PACE, &seconds.to_string())
    }

    pub fn profile(&self) -> Result<Scope> {
        Ok(self.setting(PROFILE)?.map_or_else(Scope::default, |user| Scope::of_user(&user)))
    }

    pub fn set_profile(&self, profile: &Scope) -> Result<()> {
        if *profile == Scope::default() { self.unset(PROFILE) } else { self.set(PROFILE, &profile.user_id) }
    }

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
        self.unset(NEXT)?;
        self.run("DELETE FROM vectors WHERE model <> ?1", [embedder.name()]).map(drop)
    }

    /// The texts, of every user, that have no vector from it.
    pub fn count_unembedded(&self, embedder: Embedder) -> Result<usize> {
        let sql = "SELECT (SELECT count(*) FROM memories) + (SELECT count(*) FROM messages)
            - (SELECT count(*) FROM vectors WHERE model = ?1)";
        self.count(sql, [embedder.name()])
    }

    fn embedder_setting(&self, name: &str) -> Result<Option<Embedder>> {
        let value = self.setting(name)?;
        let unknown = |value: &str| Error::internal(format!("the vault names an unknown embedder, {value}"));
        value.map(|value| Embedder::named(&value).ok_or_else(|| unknown(&value))).transpose()
    }

    fn setting(&self, name: &str) -> Result<Option<String>> {
        self.one("SELECT value FROM settings WHERE name = ?1", [name], |row| row.get(0))
    }

    fn unset(&self, name: &str) -> Result<()> {
        self.run("DELETE FROM settings WHERE name = ?1", [name]).map(drop)
    }

    fn set(&self, name: &str, value: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO settings VALUES (?1, ?2)", [name, value]).map(drop)
    }
}
