//! Getting data in and out: imports, exports and backups.

use std::path::Path;

use crate::vault::Switch;
use crate::{
    Cancel, Error, ErrorCode, Import, ImportReport, PastImport, Progress, Result, Rosemary, Scope, queue, transfer,
};

/// More texts than this take hours to embed, so nobody is kept waiting for them.
const MOST_EMBEDDED: usize = 200_000;

impl Rosemary {
    /// Stores what the files hold, which makes it searchable by keyword. Its embedding and extraction are queued for
    /// [`Rosemary::extract`].
    pub fn import(
        &self,
        import: &Import,
        on_progress: &mut dyn FnMut(Progress),
        cancel: &Cancel,
    ) -> Result<ImportReport> {
        transfer::import(&self.engine, import, on_progress, cancel)
    }

    /// Makes imported texts searchable by meaning too. Past 200,000 of them, it leaves that queued.
    pub fn embed_imported(&self, on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<()> {
        let count = self.engine.vault.read(|db| db.count_unembedded(db.embedder()?))?;
        if count > MOST_EMBEDDED { Ok(()) } else { queue::embed_imported(&self.engine, on_progress, cancel) }
    }

    /// Newest first. [`crate::ErasureTarget::Import`] undoes one.
    pub fn imports(&self) -> Result<Vec<PastImport>> {
        self.engine.vault.read(|db| db.imports())
    }

    /// With a scope, that of its user.
    #[doc(hidden)]
    pub fn latest_import(&self, scope: Option<&Scope>) -> Result<PastImport> {
        let is_within = |import: &PastImport| scope.is_none_or(|scope| import.user_id.as_deref() == Some(scope.user()));
        let latest = self.imports()?.into_iter().find(is_within);
        latest.ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no import to undo."))
    }

    /// Pauses or resumes the work on imports, in every process. What is said in a chat is still learned.
    #[doc(hidden)]
    pub fn pause(&self, paused: bool) -> Result<()> {
        self.engine.vault.write(|db| db.turn(Switch::Paused, paused))
    }

    /// The file's extension chooses JSON, Markdown or CSV. With no scope, exports everything.
    pub fn export(&self, file: &Path, scope: Option<&Scope>) -> Result<()> {
        transfer::export(&self.engine, file, scope)
    }

    /// A copy of the vault, encrypted if the vault is. [`crate::ClosedVault::restore_backup`] puts it back.
    #[doc(hidden)]
    pub fn backup(&self, file: &Path) -> Result<()> {
        transfer::backup(&self.engine.vault, file)
    }
}
