//! The search indexes: derived from the vault, one pair for each user, and only ever in RAM.
//!
//! Neither usearch nor tantivy truly removes an entry. So neither writes a file, and an erasure drops them all.

mod embedding;
mod keywords;
mod meaning;

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use rosemary_models::{Cancel, Embedder, Models};

use crate::Result;
use crate::vault::{Changed, Indexed, Vault};
pub use embedding::{Unembedded, embed_missing, reembed};
use keywords::Keywords;
pub use keywords::Overlap;
use meaning::Meaning;

/// Users whose indexes stay in RAM; the least recently used goes first.
const USERS_KEPT: usize = 8;

/// The indexes over one table.
pub struct Indexes<T>(Mutex<Vec<Corpus<T>>>);

/// One user's rows of that table.
pub struct Corpus<T> {
    user: String,
    revision: i64,
    erasures: i64,
    pub embedder: Embedder,
    pub items: HashMap<u32, T>,
    pub meaning: Meaning,
    pub keywords: Keywords,
}

impl<T> Default for Indexes<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Indexed> Indexes<T> {
    /// Brings the user's indexes up to the vault, embedding whatever has no vector yet, and lends them to `work`.
    pub fn with<R>(
        &self,
        (vault, models): (&Vault, &dyn Models),
        user: &str,
        cancel: &Cancel,
        work: impl FnOnce(&mut Corpus<T>) -> Result<R>,
    ) -> Result<R> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut corpus, revision, mut rows) = vault.read(|db| {
            let embedder = db.embedder()?;
            kept.retain(|corpus| corpus.erasures == db.erasures && corpus.embedder == embedder);
            let known = kept.iter().position(|corpus| corpus.user == user).map(|at| kept.remove(at));
            let corpus = known.unwrap_or_else(|| Corpus::new(user, embedder, db.erasures));
            let rows = db.changed_since::<T>(user, corpus.revision, embedder)?;
            Ok((corpus, db.revision, rows))
        })?;
        let embedded = embed_missing((vault, models), corpus.embedder, &mut rows, &mut |_| {}, cancel);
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
        let (meaning, keywords) = (Meaning::default(), Keywords::default());
        Self { user: user.to_owned(), revision: 0, erasures, embedder, items: HashMap::new(), meaning, keywords }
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
            }
            self.keywords.put(key, format!("{text} {}", item.extra_keywords()), self.items.contains_key(&key));
            self.items.insert(key, item);
        }
        self.revision = revision;
        Ok(())
    }
}
