//! What holds for the whole vault: its embedder, how its queue is worked, and the profile that the window is in.

use rosemary_core::{Result, Scope};

use crate::db::Db;
use crate::row::Columns;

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
        self.one("SELECT CAST(value AS REAL) FROM settings WHERE name = ?1", [PACE], |row| row.column(0))
    }

    pub fn set_pace(&self, seconds: f64) -> Result<()> {
        self.set(PACE, &seconds.to_string())
    }

    pub fn profile(&self) -> Result<Scope> {
        Ok(self.setting(PROFILE)?.map_or_else(Scope::default, |user| Scope::of_user(&user)))
    }

    /// Every user of whom the vault holds anything: memories, conversations, a policy, digests or a client's rights.
    pub fn profiles(&self) -> Result<Vec<String>> {
        let sql = "SELECT user_id FROM memories UNION SELECT user_id FROM conversations UNION SELECT user_id FROM rules
            UNION SELECT user_id FROM lifetimes UNION SELECT user_id FROM tombstones
            UNION SELECT user_id FROM watches WHERE path IS NOT NULL
            UNION SELECT user_id FROM clients WHERE user_id IS NOT NULL AND revoked_at IS NULL";
        self.all(sql, [], |row| row.column(0))
    }

    pub fn set_profile(&self, profile: &Scope) -> Result<()> {
        if *profile == Scope::default() { self.unset(PROFILE) } else { self.set(PROFILE, &profile.user_id) }
    }

    /// That of the one that searches use, if one was ever chosen.
    pub fn embedder_name(&self) -> Result<Option<String>> {
        self.setting(IN_USE)
    }

    /// That of the one that takes over once every text has its vector.
    pub fn next_embedder_name(&self) -> Result<Option<String>> {
        self.setting(NEXT)
    }

    pub fn set_next_embedder(&self, embedder: &str) -> Result<()> {
        self.set(NEXT, embedder)
    }

    /// Also drops the vectors of every other.
    pub fn use_embedder(&self, embedder: &str) -> Result<()> {
        self.set(IN_USE, embedder)?;
        self.unset(NEXT)?;
        self.run("DELETE FROM vectors WHERE model <> ?1", [embedder]).map(drop)
    }

    /// The texts, of every user, that have no vector from it.
    pub fn count_unembedded(&self, embedder: &str) -> Result<usize> {
        let sql = "SELECT (SELECT count(*) FROM memories) + (SELECT count(*) FROM messages)
            - (SELECT count(*) FROM vectors WHERE model = ?1)";
        self.count(sql, [embedder])
    }

    fn setting(&self, name: &str) -> Result<Option<String>> {
        self.one("SELECT value FROM settings WHERE name = ?1", [name], |row| row.column(0))
    }

    fn unset(&self, name: &str) -> Result<()> {
        self.run("DELETE FROM settings WHERE name = ?1", [name]).map(drop)
    }

    fn set(&self, name: &str, value: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO settings VALUES (?1, ?2)", [name, value]).map(drop)
    }
}
