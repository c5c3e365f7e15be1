//! Gives texts their vectors.

use rosemary_core::Result;
use rosemary_models::{Cancel, Embedder, Embedding, Models};
use rosemary_reading::model_error;
use rosemary_vault::{Changed, Indexed, Vault};

/// Texts embedded between two commits, which is the most that a crash makes us embed twice.
pub const TEXTS_A_COMMIT: usize = 128;

/// Gives a vector to each row that has none, and keeps it in the vault.
pub fn embed_missing<'a, T: Indexed + 'a>(
    (vault, models): (&Vault, &dyn Models),
    embedder: Embedder,
    rows: impl IntoIterator<Item = &'a mut Changed<T>>,
    cancel: &Cancel,
) -> Result<()> {
    let mut missing: Vec<&mut Changed<T>> = rows.into_iter().filter(|row| row.vector.is_none()).collect();
    missing.sort_by_key(|row| row.text.len());
    for batch in missing.chunks_mut(TEXTS_A_COMMIT) {
        embed(models, embedder, batch, cancel)?;
        vault.write(|db| batch.iter().try_for_each(|row| db.keep_vector(row, embedder.name())))?;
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
    let vectors = models.embed(embedder, Embedding::Passage, &texts, cancel).map_err(model_error)?;
    rows.iter_mut().zip(vectors).for_each(|(row, vector)| row.vector = Some(vector));
    Ok(())
}
