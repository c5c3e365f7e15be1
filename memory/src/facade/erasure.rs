//! Previews an erasure, carries it out, and lists the receipts.

use crate::{Conversation, ErasurePreview, ErasureTarget, Id, Receipt, Result, Rosemary, Scope, erase};

impl Rosemary {
    /// What [`Rosemary::erase`] would remove, and the related text that would stay.
    pub fn preview_erasure(&self, target: &ErasureTarget, scope: Option<&Scope>) -> Result<ErasurePreview> {
        self.preview_erasure_with(target, &[], scope)
    }

    /// Cannot be undone. The receipt comes once the vault's files have been scrubbed.
    pub fn erase(&self, target: &ErasureTarget, scope: Option<&Scope>) -> Result<Receipt> {
        self.erase_with(target, &[], scope)
    }
}

#[doc(hidden)]
impl Rosemary {
    pub fn preview_erasure_with(
        &self,
        target: &ErasureTarget,
        also: &[Id<Conversation>],
        scope: Option<&Scope>,
    ) -> Result<ErasurePreview> {
        erase::preview(&self.engine, target, also, scope)
    }

    /// Up to 200 conversations of the target's user go whole in the same erasure, which has one receipt.
    pub fn erase_with(
        &self,
        target: &ErasureTarget,
        also: &[Id<Conversation>],
        scope: Option<&Scope>,
    ) -> Result<Receipt> {
        erase::erase(&self.engine, target, also, scope)
    }

    /// Those of the whole vault, newest first.
    pub fn receipts(&self) -> Result<Vec<Receipt>> {
        Ok(self.engine.vault.read(|db| db.receipts())?.into_iter().rev().collect())
    }
}
