//! Keyed digests of words that are not to be learned again.

use hmac::{Hmac, KeyInit, Mac};
use rosemary_core::{Error, Id, Memory, Result, Scope, text};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use crate::columns::{self, covered_by, name};
use crate::db::Db;
use crate::fingerprint::Fingerprints;
use crate::row::{Columns, Name};

/// Also the form of a key.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Hash, Serialize)]
pub struct Digest(#[serde(with = "hex")] pub(super) [u8; 32]);

/// The vault's own key, then those of the exports that were restored into it.
pub struct Keys {
    own: Digest,
    restored: Vec<Digest>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Tombstone {
    #[serde(flatten)]
    pub scope: Scope,
    pub digest: Digest,
    /// How many words were digested, so that a search for them knows which spans to try.
    pub words: u32,
    /// Present if the words were folded by [`text::fold_accents`]. The first release kept their accents.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<u32>,
    pub cause: Cause,
    /// Erased words belong to no memory.
    pub memory_id: Option<Id<Memory>>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Corrected,
    Deleted,
    Erased,
    /// A name that no new memory may hold.
    Forbidden,
    /// The first name of someone who is forbidden.
    ForbiddenFirstName,
    /// The id of a conversation or a message that was erased whole.
    Removed,
}

impl Keys {
    pub fn all(&self) -> impl Iterator<Item = Digest> {
        std::iter::once(self.own).chain(self.restored.iter().copied())
    }

    pub fn of_text(&self, user: &str, text: &str) -> Digest {
        self.of_bytes(user, text::normalise(&text::words(text)).as_bytes())
    }

    pub fn of_bytes(&self, user: &str, content: &[u8]) -> Digest {
        digest(self.own, user, content)
    }

    /// Every digest that the content may be stored under.
    pub fn candidates(&self, user: &str, content: &[u8]) -> impl Iterator<Item = Digest> {
        self.all().map(move |key| digest(key, user, content))
    }

    /// The candidates other than that of [`Self::of_bytes`].
    pub fn under_restored(&self, user: &str, content: &[u8]) -> impl Iterator<Item = Digest> {
        self.restored.iter().map(move |&key| digest(key, user, content))
    }
}

impl Digest {
    /// Of a key. The user is digested too, so the same words in two scopes have nothing in common.
    pub(super) fn start(self, user: &str) -> Hmac<Sha256> {
        let mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        mac.chain_update((user.len() as u64).to_le_bytes()).chain_update(user)
    }

    pub(super) fn finish(mac: Hmac<Sha256>) -> Self {
        Self(mac.finalize().into_bytes().into())
    }

    /// Of a key: what makes the user's fingerprints their own.
    pub(super) fn salt(self, user: &str) -> u64 {
        digest(self, user, b"\0fingerprint").0[..8].iter().fold(0, |salt, &byte| (salt << 8) | u64::from(byte))
    }
}

fn digest(key: Digest, user: &str, content: &[u8]) -> Digest {
    Digest::finish(key.start(user).chain_update(content))
}

/// The words as they are digested.
pub(super) fn folded(words: &[text::Word]) -> Vec<String> {
    words.iter().map(|word| text::fold_accents(&word.folded)).collect()
}

impl Db<'_> {
    pub(super) fn ensure_key(&self) -> Result<()> {
        if self.exists("SELECT 1 FROM digest_keys", [])? {
            return Ok(());
        }
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(Error::internal)?;
        self.add_key(Digest(secret))
    }

    pub fn add_key(&self, key: Digest) -> Result<()> {
        self.run("INSERT OR IGNORE INTO digest_keys VALUES (NULL, ?1)", [key.0]).map(drop)
    }

    pub fn keys(&self) -> Result<Keys> {
        let keys = self.all("SELECT secret FROM digest_keys ORDER BY position", [], |row| row.column(0).map(Digest))?;
        let (own, restored) = keys.split_first().ok_or_else(|| Error::internal("the vault has no digest key"))?;
        Ok(Keys { own: *own, restored: restored.to_vec() })
    }

    pub fn bury(&self, scope: &Scope, text: &str, cause: Cause, memory_id: Option<Id<Memory>>) -> Result<()> {
        memory_id.map_or(Ok(()), |id| self.note_before(id))?;
        let (keys, user, words) = (self.keys()?, scope.user(), folded(&text::words(text)));
        let tombstone = Tombstone {
            scope: scope.clone(),
            digest: keys.of_bytes(user, words.join(" ").as_bytes()),
            words: words.len() as u32,
            fingerprint: Some(Fingerprints::new(&words).of(0..words.len(), keys.own.salt(user))),
            cause,
            memory_id,
        };
        self.add_tombstone(&tombstone).map(drop)
    }

    /// Keeps an older export from bringing back a conversation or a message that was erased whole.
    pub fn bury_id<Of>(&self, scope: &Scope, id: Id<Of>) -> Result<()> {
        self.bury(scope, &id.to_string(), Cause::Removed, None)
    }

    pub fn is_id_buried<Of>(&self, user: &str, id: Id<Of>) -> Result<bool> {
        Ok(self.tombstone(user, &id.to_string())?.is_some())
    }

    /// Lets the tombstones of a memory outlive it.
    pub fn detach_tombstones(&self, memory: Id<Memory>) -> Result<()> {
        self.run("UPDATE tombstones SET memory_id = NULL WHERE memory_id = ?1", [memory]).map(drop)
    }

    /// Whether it is new.
    pub fn add_tombstone(&self, tombstone: &Tombstone) -> Result<bool> {
        let Tombstone { scope, digest, words, fingerprint, cause, memory_id } = tombstone;
        self.run(
            "INSERT INTO tombstones SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9
             WHERE NOT EXISTS (SELECT 1 FROM tombstones WHERE digest = ?5 AND cause = ?7 AND memory_id IS ?8)
                AND (?8 IS NULL OR EXISTS (SELECT 1 FROM memories WHERE id = ?8))",
            (
                &scope.user_id,
                &scope.agent_id,
                &scope.run_id,
                &scope.app_id,
                digest.0,
                words,
                Name(cause),
                memory_id,
                fingerprint,
            ),
        )
        .map(|added| added > 0)
    }

    /// Lets a memory's words be learned again.
    pub fn unbury(&self, memory: &Memory) -> Result<()> {
        self.note_before(memory.id)?;
        for digest in self.digests_of(&memory.scope.user_id, &memory.text)? {
            self.run("DELETE FROM tombstones WHERE digest = ?1 AND memory_id = ?2", (digest.0, memory.id))?;
        }
        Ok(())
    }

    /// Those of the words that a memory has or once had.
    pub(super) fn tombstones_of(&self, memory: Id<Memory>) -> Result<Vec<Tombstone>> {
        self.all("SELECT * FROM tombstones WHERE memory_id = ?1 ORDER BY digest, cause", [memory], read_tombstone)
    }

    pub fn set_tombstones(&self, memory: Id<Memory>, tombstones: &[Tombstone]) -> Result<()> {
        self.run("DELETE FROM tombstones WHERE memory_id = ?1", [memory])?;
        tombstones.iter().try_for_each(|tombstone| self.add_tombstone(tombstone).map(drop))
    }

    /// Why these words are not to be learned, if they are not.
    pub fn tombstone(&self, user: &str, text: &str) -> Result<Option<Tombstone>> {
        for digest in self.digests_of(user, text)? {
            if let Some(found) = self.one("SELECT * FROM tombstones WHERE digest = ?1", [digest.0], read_tombstone)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Returns how many digests went.
    pub fn unforbid(&self, user: &str, name: &str, cause: Cause) -> Result<usize> {
        let sql = "DELETE FROM tombstones WHERE digest = ?1 AND cause = ?2";
        self.digests_of(user, name)?.iter().map(|digest| self.run(sql, (digest.0, Name(cause)))).sum()
    }

    pub fn tombstones(&self, scope: Option<&Scope>) -> Result<Vec<Tombstone>> {
        let (covered, params) = covered_by(scope);
        self.all(&format!("SELECT * FROM tombstones WHERE {covered} ORDER BY rowid"), params, read_tombstone)
    }

    fn digests_of(&self, user: &str, text: &str) -> Result<Vec<Digest>> {
        let (keys, words) = (self.keys()?, text::words(text));
        let mut forms = vec![folded(&words).join(" "), text::normalise(&words)];
        forms.dedup();
        Ok(forms.iter().flat_map(|form| keys.candidates(user, form.as_bytes())).collect())
    }
}

fn read_tombstone(row: &rusqlite::Row) -> rusqlite::Result<Tombstone> {
    Ok(Tombstone {
        scope: columns::scope(row)?,
        digest: Digest(row.column("digest")?),
        words: row.column("words")?,
        fingerprint: row.column("fingerprint")?,
        cause: name(row, "cause")?,
        memory_id: row.column("memory_id")?,
    })
}
