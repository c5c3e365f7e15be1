//! Watched folders: adding, listing, syncing and removing them. [`App::background`] syncs them by itself.

use std::path::Path;

use rosemary_core::{Id, PastImport, Result, Scope};
use rosemary_models::Cancel;

use crate::facade::App;
use crate::queue::Progress;
use crate::watching::{self, Occasion, SyncReport, WatchedFolder};

impl App {
    /// Stores what the folder holds, and queues the learning. Without `me`, one that is watched already keeps its names.
    pub fn watch_folder(
        &self,
        folder: &Path,
        scope: &Scope,
        me: Option<&[String]>,
        on_progress: &mut dyn FnMut(Progress),
        cancel: &Cancel,
    ) -> Result<SyncReport> {
        watching::add(&self.engine, (folder, scope), me, on_progress, cancel)
    }

    /// Oldest first. With no scope, everyone's.
    pub fn watched_folders(&self, scope: Option<&Scope>) -> Result<Vec<WatchedFolder>> {
        self.engine.vault.read(|db| watching::list(db, scope))
    }

    pub fn watched_folder(&self, scope: Option<&Scope>, id: Id<PastImport>) -> Result<WatchedFolder> {
        self.engine.vault.read(|db| watching::find(db, scope, id))
    }

    /// Several scopes may watch one folder. It is an error if none does.
    pub fn watched_at(&self, scope: Option<&Scope>, folder: &Path) -> Result<Vec<WatchedFolder>> {
        self.engine.vault.read(|db| watching::find_at(db, scope, folder))
    }

    /// Runs no model. A folder that is missing is reported, and is no error.
    pub fn sync_folder(
        &self,
        folder: &WatchedFolder,
        on_progress: &mut dyn FnMut(Progress),
        cancel: &Cancel,
    ) -> Result<SyncReport> {
        watching::sync(&self.engine, folder.id, Occasion::CatchUp, on_progress, cancel)
    }

    /// What it brought stays, until [`crate::ErasureTarget::Import`] undoes it.
    pub fn stop_watching(&self, folder: &WatchedFolder) -> Result<()> {
        self.engine.vault.write(|db| db.stop_watch(folder.id))
    }
}
