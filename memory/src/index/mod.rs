//! The search indexes: derived from the vault, one pair for each user, and only ever in RAM.
//!
//! Neither usearch nor tantivy truly removes an entry. So neither writes a file, and an erasure drops them all.

mod keywords;
mod meaning;

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use rosemary_models::{Cancel, Embedding, Models};

use crate::vault::{Changed, Indexed, Vault};
use crate::{Progress, Result};
use keywords::Keywords;
pub use keywords::Overlap;
use meaning::Meaning;

/// Users whose indexes stay in RAM; the least recently used goes first.
const USERS_KEPT: usize = 8;
/// Texts embedded between two commits, which is the most that a crash makes us embed twice.
const TEXTS_A_COMMIT: usize = 128;

/// The indexes over one table.
pub struct Indexes<T>(Mutex<Vec<Corpus<T>>>);

/// One user's rows of that table.
pub struct Corpus<T> {
    user: String,
    revision: i64,
    erasures: i64,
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
            kept.retain(|corpus| corpus.erasures == db.erasures);
            let known = kept.iter().position(|corpus| corpus.user == user).map(|at| kept.remove(at));
            let corpus = known.unwrap_or_else(|| Corpus::new(user, db.erasures));
            let rows = db.changed_since::<T>(user, corpus.revision, models.embedder())?;
            Ok((corpus, db.revision, rows))
        })?;
        let embedded = embed_missing(vault, models, &mut rows, &mut |_| {}, cancel);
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
    pub fn new(user: &str, erasures: i64) -> Self {
        let (meaning, keywords) = (Meaning::default(), Keywords::default());
        Self { user: user.to_owned(), revision: 0, erasures, items: HashMap::new(), meaning, keywords }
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

/// Gives a vector to each row that has none, and keeps it in the vault.
pub fn embed_missing<T: Indexed>(
    vault: &Vault,
    models: &dyn Models,
    rows: &mut [Changed<T>],
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<()> {
    let mut missing: Vec<&mut Changed<T>> = rows.iter_mut().filter(|row| row.vector.is_none()).collect();
    missing.sort_by_key(|row| row.text.len());
    let (mut done, total) = (0, missing.len());
    for batch in missing.chunks_mut(TEXTS_A_COMMIT) {
        let texts: Vec<&str> = batch.iter().map(|row| row.text.as_str()).collect();
        let vectors = models.embed(Embedding::Passage, &texts, cancel)?;
        batch.iter_mut().zip(vectors).for_each(|(row, vector)| row.vector = Some(vector));
        vault.write(|db| batch.iter().try_for_each(|row| db.keep_vector(row, models.embedder())))?;
        done += batch.len();
        on_progress(Progress { done, total });
    }
    Ok(())
}
