//! Previews an erasure, carries it out, and lists the receipts.

use rosemary_core::{Receipt, Result, Scope};

use crate::erase::{self, ErasureChoices, ErasurePreview, ErasureTarget};
use crate::facade::{App, Rosemary};

impl Rosemary {
    /// What [`Rosemary::erase`] would remove, and the related text that would stay.
    pub fn preview_erasure(&self, target: &ErasureTarget, scope: Option<&Scope>) -> Result<ErasurePreview> {
        erase::preview(&self.engine, target, &ErasureChoices::default(), scope)
    }

    /// Cannot be undone. The receipt comes once the vault's files have been scrubbed.
    pub fn erase(&self, target: &ErasureTarget, scope: Option<&Scope>) -> Result<Receipt> {
        erase::erase(&self.engine, target, &ErasureChoices::default(), scope)
    }

    /// As [`Rosemary::erase`], but fails with `PreviewOutdated` if that would take anything else than was previewed.
    pub fn erase_as_previewed(
        &self,
        target: &ErasureTarget,
        scope: Option<&Scope>,
        preview: &ErasurePreview,
    ) -> Result<Receipt> {
        let choices = ErasureChoices { plan: Some(preview.plan.clone()), ..ErasureChoices::default() };
        erase::erase(&self.engine, target, &choices, scope)
    }
}

impl App {
    pub fn preview_erasure_with(
        &self,
        target: &ErasureTarget,
        choices: &ErasureChoices,
        scope: Option<&Scope>,
    ) -> Result<ErasurePreview> {
        erase::preview(&self.engine, target, choices, scope)
    }

    /// Whatever was chosen goes in the same erasure, which has one receipt.
    pub fn erase_with(
        &self,
        target: &ErasureTarget,
        choices: &ErasureChoices,
        scope: Option<&Scope>,
    ) -> Result<Receipt> {
        erase::erase(&self.engine, target, choices, scope)
    }

    /// Those of the whole vault, newest first.
    pub fn receipts(&self) -> Result<Vec<Receipt>> {
        Ok(self.engine.vault.read(|db| db.receipts())?.into_iter().rev().collect())
    }
}
