//! Gives texts their vectors, and moves the vault from one embedder to another.

use rosemary_models::{Cancel, Embedder, Embedding, Models};

use crate::vault::{Changed, Indexed, IndexedMessage, Vault};
use crate::{Memory, Progress, Result};

/// Texts embedded between two commits, which is the most that a crash makes us embed twice.
const TEXTS_A_COMMIT: usize = 128;

/// Gives a vector to each row that has none, and keeps it in the vault. `on_batch` gets each count of new ones.
pub fn embed_missing<T: Indexed>(
    (vault, models): (&Vault, &dyn Models),
    embedder: Embedder,
    rows: &mut [Changed<T>],
    on_batch: &mut dyn FnMut(usize),
    cancel: &Cancel,
) -> Result<()> {
    let mut missing: Vec<&mut Changed<T>> = rows.iter_mut().filter(|row| row.vector.is_none()).collect();
    missing.sort_by_key(|row| row.text.len());
    for batch in missing.chunks_mut(TEXTS_A_COMMIT) {
        embed(models, embedder, batch, cancel)?;
        vault.write(|db| batch.iter().try_for_each(|row| db.keep_vector(row, embedder)))?;
        on_batch(batch.len());
    }
    Ok(())
}

pub(super) fn embed<T>(
    models: &dyn Models,
    embedder: Embedder,
    rows: &mut [&mut Changed<T>],
    cancel: &Cancel,
) -> Result<()> {
    let texts: Vec<&str> = rows.iter().map(|row| row.text.as_str()).collect();
    let vectors = models.embed(embedder, Embedding::Passage, &texts, cancel)?;
    rows.iter_mut().zip(vectors).for_each(|(row, vector)| row.vector = Some(vector));
    Ok(())
}

/// The memories and messages of some users that have no vector from one embedder.
pub struct Unembedded {
    embedder: Embedder,
    memories: Vec<Changed<Memory>>,
    messages: Vec<Changed<IndexedMessage>>,
}

impl Unembedded {
    pub fn read<'a>(vault: &Vault, embedder: Embedder, users: impl IntoIterator<Item = &'a String>) -> Result<Self> {
        let (mut memories, mut messages) = (Vec::new(), Vec::new());
        for user in users {
            memories.extend(vault.read(|db| db.unembedded(user, embedder))?);
            messages.extend(vault.read(|db| db.unembedded(user, embedder))?);
        }
        Ok(Self { embedder, memories, messages })
    }

    pub fn count(&self) -> usize {
        self.memories.len() + self.messages.len()
    }

    pub fn embed(
        mut self,
        parts: (&Vault, &dyn Models),
        on_progress: &mut dyn FnMut(Progress),
        cancel: &Cancel,
    ) -> Result<()> {
        let (mut done, total) = (0, self.count());
        let mut on_batch = |count| {
            done += count;
            on_progress(Progress { done, total });
        };
        embed_missing(parts, self.embedder, &mut self.memories, &mut on_batch, cancel)?;
        embed_missing(parts, self.embedder, &mut self.messages, &mut on_batch, cancel)
    }
}

/// Finishes a change of embedder, if one is under way. Searches use the old vectors until the last new one is kept.
pub fn reembed(parts: (&Vault, &dyn Models), on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<()> {
    let vault = parts.0;
    while let Some(next) = vault.read(|db| db.next_embedder())? {
        Unembedded::read(vault, next, &vault.read(|db| db.users())?)?.embed(parts, on_progress, cancel)?;
        // The user may have chosen again meanwhile. A text that came meanwhile is embedded by its first search.
        vault.write(|db| if db.next_embedder()? == Some(next) { db.use_embedder(next) } else { Ok(()) })?;
    }
    Ok(())
}
