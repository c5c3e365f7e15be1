//! Getting data in and out: imports, exports and backups.

use std::path::Path;

use rosemary_core::{Error, ErrorCode, PastImport, Result, Scope};
use rosemary_models::Cancel;
use rosemary_vault::Switch;

use crate::embedder::EmbedderChoice;
use crate::facade::{App, Rosemary};
use crate::queue::{self, Progress};
use crate::transfer::{self, Import, ImportReport};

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
        let count = self.engine.vault.read(|db| db.count_unembedded(db.embedder()?.name()))?;
        if count > MOST_EMBEDDED { Ok(()) } else { queue::embed_imported(&self.engine, on_progress, cancel) }
    }

    /// Newest first. [`crate::ErasureTarget::Import`] undoes one.
    pub fn imports(&self) -> Result<Vec<PastImport>> {
        self.engine.vault.read(|db| db.imports(None))
    }

    /// The file's extension chooses JSON, Markdown or CSV. With no scope, exports everything.
    pub fn export(&self, file: &Path, scope: Option<&Scope>) -> Result<()> {
        transfer::export(&self.engine, file, scope)
    }
}

impl App {
    /// Those of which the scope's user has anything, counting only that. Newest first.
    pub fn imports_of(&self, scope: &Scope) -> Result<Vec<PastImport>> {
        self.engine.vault.read(|db| db.imports(Some(scope.user())))
    }

    /// With a scope, that of its user.
    pub fn latest_import(&self, scope: Option<&Scope>) -> Result<PastImport> {
        let latest = self.engine.vault.read(|db| db.imports(scope.map(Scope::user)))?.into_iter().next();
        latest.ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no import to undo."))
    }

    /// Pauses or resumes the work on imports, in every process. What is said in a chat is still learned.
    pub fn pause(&self, paused: bool) -> Result<()> {
        self.engine.vault.write(|db| db.turn(Switch::Paused, paused))
    }

    /// A copy of the vault, encrypted if the vault is. [`super::VaultFolder::restore_backup`] puts it back.
    pub fn backup(&self, file: &Path) -> Result<()> {
        transfer::backup(&self.engine.vault, file)
    }
}
