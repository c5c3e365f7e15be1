//! The search indexes: derived from the vault, one pair for each user, and only ever in RAM.
//!
//! Neither usearch nor tantivy truly removes an entry. So neither writes a file, and an erasure drops them all.

mod embedding;
mod keywords;
mod meaning;

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use rosemary_core::Result;
use rosemary_models::{Cancel, Embedder, Models};
use rosemary_vault::{Changed, Db, Indexed, Switch, Vault};

use crate::embedder::EmbedderChoice;
use keywords::Keywords;
use meaning::Meaning;

pub use embedding::{TEXTS_A_COMMIT, embed_missing};
pub use keywords::{Overlap, Overlaps};

/// Users whose indexes stay in RAM; the least recently used goes first.
const USERS_KEPT: usize = 8;
/// A search embeds up to this many imported texts itself. More are left to the queue, and found by keyword meanwhile.
const FEW_IMPORTED: usize = 64;

/// The indexes over one table.
pub struct Indexes<T>(Mutex<Vec<Corpus<T>>>);

/// One user's rows of that table.
pub struct Corpus<T> {
    user: String,
    revision: i64,
    erasures: i64,
    /// The rows whose vectors are still to come, and the serial after which they will.
    unembedded: HashSet<u32>,
    serial: i64,
    pub embedder: Embedder,
    pub items: HashMap<u32, T>,
    /// Those of `items`, in order.
    pub keys: Vec<u32>,
    /// The row that comes after each, in a conversation.
    pub next: HashMap<u32, u32>,
    pub meaning: Meaning,
    pub keywords: Keywords,
}

impl<T> Default for Indexes<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Indexed> Indexes<T> {
    /// Brings the user's indexes up to the vault, and lends them to `work`.
    pub fn with<R>(
        &self,
        (vault, models): (&Vault, &dyn Models),
        user: &str,
        cancel: &Cancel,
        work: impl FnOnce(&mut Corpus<T>) -> Result<R>,
    ) -> Result<R> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut corpus, revision, mut rows, is_queued) = vault.read(|db| {
            let embedder = db.embedder()?;
            kept.retain(|corpus| corpus.erasures == db.erasures && corpus.embedder == embedder);
            let known = kept.iter().position(|corpus| corpus.user == user).map(|at| kept.remove(at));
            let mut corpus = known.unwrap_or_else(|| Corpus::new(user, embedder, db.erasures));
            let rows = db.changed_since::<T>(user, corpus.revision, embedder.name())?;
            corpus.catch_up(db)?;
            Ok((corpus, db.revision, rows, db.is_on(Switch::Unembedded)?))
        })?;
        let imported = rows.iter().filter(|row| row.is_imported && row.vector.is_none()).count();
        let leaves_imported = is_queued && imported > FEW_IMPORTED;
        let due = rows.iter_mut().filter(|row| !(leaves_imported && row.is_imported));
        let embedded = embed_missing((vault, models), corpus.embedder, due, cancel);
        if embedded.is_ok() {
            corpus.apply(rows, revision)?;
        }
        let result = embedded.and_then(|()| work(&mut corpus));
        kept.insert(0, corpus);
        kept.truncate(USERS_KEPT);
        result
    }

    pub fn clear(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

impl<T: Indexed> Corpus<T> {
    pub fn new(user: &str, embedder: Embedder, erasures: i64) -> Self {
        let (unembedded, items, keys, next, meaning, keywords) = Default::default();
        Self {
            user: user.to_owned(),
            revision: 0,
            erasures,
            unembedded,
            serial: 0,
            embedder,
            items,
            keys,
            next,
            meaning,
            keywords,
        }
    }

    /// Takes in the vectors that the queue has made since their rows were indexed.
    fn catch_up(&mut self, db: &Db) -> Result<()> {
        if !self.unembedded.is_empty() {
            for (key, vector) in db.vectors_since::<T>(&self.user, self.serial, self.embedder.name())? {
                if self.unembedded.remove(&key) {
                    self.meaning.put(key, &vector, self.items.len())?;
                }
            }
        }
        db.last_serial().map(|serial| self.serial = serial)
    }

    /// Indexes over rows that are not the vault's as they stand. The vectors that they lack are made, and not kept.
    pub fn of(models: &dyn Models, embedder: Embedder, mut rows: Vec<Changed<T>>, cancel: &Cancel) -> Result<Self> {
        let mut missing: Vec<&mut Changed<T>> = rows.iter_mut().filter(|row| row.vector.is_none()).collect();
        embedding::embed(models, embedder, &mut missing, cancel)?;
        let mut corpus = Self::new("", embedder, 0);
        corpus.apply(rows, 0).map(|()| corpus)
    }

    pub fn apply(&mut self, rows: Vec<Changed<T>>, revision: i64) -> Result<()> {
        let expected = self.items.len() + rows.len();
        for Changed { key, item, text, vector, .. } in rows {
            if let Some(vector) = vector {
                self.meaning.put(key, &vector, expected)?;
                self.unembedded.remove(&key);
            } else {
                self.unembedded.insert(key);
            }
            self.keywords.put(key, format!("{text} {}", item.extra_keywords()), self.items.contains_key(&key));
            self.next.extend(item.previous().map(|previous| (previous, key)));
            if self.items.insert(key, item).is_none() {
                self.keys.push(key);
            }
        }
        self.revision = revision;
        Ok(())
    }
}
