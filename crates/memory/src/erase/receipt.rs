//! The end of every erasure: the scrub, the check of the bytes, and the receipt.

use rosemary_core::{Receipt, Result};

use crate::engine::Engine;

/// Follows the transaction that erased `texts`.
pub(super) fn complete(mut receipt: Receipt, engine: &Engine, texts: &[String]) -> Result<Receipt> {
    engine.forget();
    receipt.checked = engine.vault.scrub_and_check(texts)?;
    engine.vault.write(|db| db.complete_receipt(&receipt)).map(|()| receipt)
}
