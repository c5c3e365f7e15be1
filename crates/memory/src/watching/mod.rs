//! Watched folders. A sync imports the files that have changed, and withdraws what the removed notes said.
//!
//! Nothing is ever written in such a folder, and one that cannot be seen whole has nothing withdrawn.

mod listing;
mod live;
mod sync;
#[cfg(test)]
mod tests;

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use rosemary_core::{Error, ErrorCode, Id, PastImport, Result, Scope};
use rosemary_models::Cancel;
use rosemary_reading::model_error;
use rosemary_vault::{Db, Watch, files};
use serde::Serialize;
use ts_rs::TS;

use crate::engine::Engine;
use crate::queue::Progress;
use crate::real_path::real_path;
use crate::transfer::{Skip, note_digest};
use sync::FolderChanges;

pub use live::Live;
pub use sync::Occasion;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct WatchedFolder {
    /// That of the import which undoes all that it has brought.
    pub id: Id<PastImport>,
    pub path: String,
    #[serde(flatten)]
    pub scope: Scope,
    /// The speakers and documents in it that are the user.
    pub me: Vec<String>,
    pub files: usize,
    /// Those that it has brought, and that are still there.
    pub messages: usize,
    /// Why it could not be synced, until it can.
    pub fault: Option<String>,
    /// The files that could not be read whole, until they can.
    pub skipped: Vec<Skip>,
}

/// What one sync did, and how the folder then stands.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct SyncReport {
    pub folder: WatchedFolder,
    #[serde(flatten)]
    pub changes: FolderChanges,
}

/// Starts to watch a folder, and syncs it. One that is watched already takes the new names for the user, if any.
pub fn add(
    engine: &Engine,
    (folder, scope): (&Path, &Scope),
    me: Option<&[String]>,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<SyncReport> {
    let path = usable_path(engine, folder)?;
    let _turn = take_turn(engine, cancel)?;
    let id = engine.vault.write(|db| {
        let known = db.watches(Some(scope))?.into_iter().find(|watch| watch.path == path && watch.scope == *scope);
        let me = me.or(known.as_ref().map(|watch| &watch.me[..])).unwrap_or_default();
        db.start_watch(scope, note_digest(&db.keys()?, scope, &path)?, &path, me)
    })?;
    sync_in_turn(engine, id, Occasion::Added, on_progress, cancel)
}

/// What is wrong with the folder or its files is recorded and reported, and is no error.
pub fn sync(
    engine: &Engine,
    id: Id<PastImport>,
    occasion: Occasion,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<SyncReport> {
    let _turn = take_turn(engine, cancel)?;
    sync_in_turn(engine, id, occasion, on_progress, cancel)
}

pub fn list(db: &Db, scope: Option<&Scope>) -> Result<Vec<WatchedFolder>> {
    db.watches(scope)?.into_iter().map(|watch| describe(db, watch)).collect()
}

/// One outside the scope is not found.
pub fn find(db: &Db, scope: Option<&Scope>, id: Id<PastImport>) -> Result<WatchedFolder> {
    let watch = db.watch(id)?.filter(|watch| scope.is_none_or(|scope| scope.covers(&watch.scope)));
    describe(db, watch.ok_or_else(not_watched)?)
}

/// Those at a path, which need not exist any more. There is at least one.
pub fn find_at(db: &Db, scope: Option<&Scope>, folder: &Path) -> Result<Vec<WatchedFolder>> {
    let given = std::path::absolute(folder).map_err(Error::file(folder))?;
    let real = given.ancestors().find_map(|there| Some(real_path(there).ok()?.join(given.strip_prefix(there).ok()?)));
    let mut found = list(db, scope)?;
    found
        .retain(|watched| [Some(&given), real.as_ref()].into_iter().flatten().any(|it| it == Path::new(&watched.path)));
    if found.is_empty() {
        let message = format!("{} is not watched here. List the watched folders to see their paths.", given.display());
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    Ok(found)
}

fn sync_in_turn(
    engine: &Engine,
    id: Id<PastImport>,
    occasion: Occasion,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<SyncReport> {
    let watch = engine.vault.read(|db| db.watch(id))?.ok_or_else(not_watched)?;
    let changes = sync::run(engine, &watch, occasion, on_progress, cancel)?;
    Ok(SyncReport { folder: engine.vault.read(|db| find(db, None, id))?, changes })
}

fn describe(db: &Db, Watch { id, scope, path, me, fault, .. }: Watch) -> Result<WatchedFolder> {
    let skipped = db.faulty_files(id)?.into_iter().map(|(place, reason)| Skip { place, reason }).collect();
    let (files, messages) = (db.count_watched_files(id)?, db.count_imported_messages(id)?);
    Ok(WatchedFolder { id, path, scope, me, files, messages, fault, skipped })
}

fn usable_path(engine: &Engine, folder: &Path) -> Result<String> {
    let refuse = |fault: &str| Error::invalid(format!("{} {fault}", folder.display()));
    let real = real_path(folder).map_err(Error::file(folder))?;
    if !real.is_dir() {
        return Err(refuse("is not a folder. Import it, or watch the folder that it is in."));
    }
    engine.vault.keep_clear_of(&real)?;
    real.read_dir().map_err(Error::file(folder))?;
    real.into_os_string().into_string().map_err(|_| refuse("is not UTF-8. Rename it, or choose another folder."))
}

/// Waits for a sync in another thread or process.
fn take_turn(engine: &Engine, cancel: &Cancel) -> Result<File> {
    let path = engine.vault.folder().join(files::SYNC_LOCK);
    let turn = files::lock_file(&path)?;
    loop {
        cancel.check().map_err(model_error)?;
        match turn.try_lock() {
            Ok(()) => return Ok(turn),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(100)),
            Err(TryLockError::Error(error)) => return Err(Error::file(&path)(error)),
        }
    }
}

fn not_watched() -> Error {
    Error::new(ErrorCode::NotFound, "That folder is not watched here, or is no longer watched.")
}
