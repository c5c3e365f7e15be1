//! The files in the vault's folder, and the locks by which processes share them.
//!
//! Only SQLite may open a vault that is in use: closing any other handle on it drops this process's POSIX locks.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rosemary_core::{Error, ErrorCode, Result};

use crate::fail_point;

pub const VAULT: &str = "vault.db";
/// A vault in the making, which takes the other's place once it is whole.
pub const NEXT: &str = "vault.db.next";
/// The same, once it is whole. From then on it is the vault, and whoever comes next puts it in its place.
const READY: &str = "vault.db.ready";
const JOURNALS: [&str; 3] = ["-wal", "-shm", "-journal"];
/// Each process that has the vault open shares this lock.
const PRESENCE: &str = "open.lock";
const OPENING: &str = "opening.lock";
/// Held by one who needs the vault alone. A server that sees this closes the vault.
const WANTED: &str = "wanted.lock";
/// While this empty file is there, no client is let in.
pub const LOCKED: &str = "locked";
/// The port on which the window serves clients. It is outside the vault, so that a locked one can say that it is.
pub const PORT: &str = "port";
pub const QUEUE_LOCKS: [&str; 2] = ["turnstile.lock", "queue.lock"];
pub const EMBEDDING_LOCKS: [&str; 2] = ["embedding-turnstile.lock", "embedding.lock"];
/// Each process shares this lock while someone is waiting for its models.
pub const FOREGROUND: &str = "foreground.lock";
/// Beside the vault, since it names a file of this machine and must be readable without a passphrase.
pub const CHAT_MODEL: &str = "chat-model.json";
/// The automatic backups. Beside the vault, so that a restore keeps them, and a copy elsewhere does not take them over.
pub const BACKUPS: &str = "backups.json";
pub const BACKUPS_LOCK: &str = "backups.lock";
/// One process at a time syncs a watched folder.
pub const SYNC_LOCK: &str = "sync.lock";
/// Where an unlocked window answers for the MCP servers that have no passphrase.
pub const RELAY: &str = "relay";
/// How long to wait for another process, which may be scrubbing a large vault.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// Long enough for a command that is just ending.
const LEAVING: Duration = Duration::from_secs(3);

/// Proof that no process has the vault open. None can open it while this lives.
pub struct Alone<'a> {
    pub folder: &'a Path,
    _locks: [File; 2],
}

impl<'a> Alone<'a> {
    pub fn take(folder: &'a Path) -> Result<Self> {
        let vault = folder.join(VAULT);
        if vault.is_symlink() {
            return Err(Error::invalid(format!(
                "{} is a link, and the file behind it would stay as it is. Set ROSEMARY_HOME to that file's folder.",
                vault.display()
            )));
        }
        let cause = "Another program has the vault open, so nothing was changed. \
            Close Rosemary's window and its other commands, and try again.";
        let take = |name| lock(folder, name, File::try_lock, (LEAVING, cause));
        let alone = Self { folder, _locks: [take(WANTED)?, take(PRESENCE)?] };
        settle(folder).map(|()| alone)
    }

    /// The folder goes too, unless it holds something that is not Rosemary's. Returns the vault's files that went.
    pub fn remove_all(self) -> Result<Vec<PathBuf>> {
        let removed = remove_database(self.folder, VAULT)?;
        remove(
            self.folder,
            [[LOCKED, PORT], [OPENING, PRESENCE], [FOREGROUND, CHAT_MODEL], QUEUE_LOCKS, EMBEDDING_LOCKS].concat(),
        )?;
        remove(self.folder, [BACKUPS, BACKUPS_LOCK, SYNC_LOCK, RELAY, WANTED])?;
        drop(self._locks);
        match fs::remove_dir(self.folder) {
            Err(error)
                if !matches!(
                    error.kind(),
                    io::ErrorKind::DirectoryNotEmpty | io::ErrorKind::NotADirectory | io::ErrorKind::ResourceBusy
                ) =>
            {
                Err(Error::file(self.folder)(error))
            }
            _ => Ok(removed),
        }
    }
}

pub fn is_wanted_alone(folder: &Path) -> bool {
    File::open(folder.join(WANTED)).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Also if it is damaged, or is a link that leads nowhere.
pub fn has_vault(folder: &Path) -> bool {
    let is_missing = |name| folder.join(name).symlink_metadata().is_err();
    !(is_missing(READY) && is_missing(VAULT))
}

/// SQLite keeps it beside the file that a link leads to.
pub(crate) fn has_log(database: &Path) -> bool {
    database.canonicalize().is_ok_and(|real| {
        let mut log = real.into_os_string();
        log.push("-wal");
        fs::metadata(log).is_ok_and(|log| log.len() > 0)
    })
}

/// Whether any process has the vault open.
pub(crate) fn is_in_use(folder: &Path) -> bool {
    File::open(folder.join(PRESENCE)).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}

pub fn is_locked(folder: &Path) -> bool {
    folder.join(LOCKED).exists()
}

/// Keeps the vault from being replaced while the result lives.
pub fn enter(folder: &Path) -> Result<File> {
    let cause = "Another program is changing the vault's passphrase, or restoring a backup. Try again when it is done.";
    lock(folder, PRESENCE, File::try_lock_shared, (PATIENCE, cause))
}

/// One process at a time opens the vault, since choosing its key and journal mode does not wait as a transaction does.
pub fn opening(folder: &Path) -> Result<File> {
    let opening =
        lock(folder, OPENING, File::try_lock, (PATIENCE, "Another program is opening the vault. Try again."))?;
    settle(folder).map(|()| opening)
}

/// Puts [`NEXT`] in the vault's place. No process may have either open.
///
/// The old vault and its log cannot both go in one step. So one rename decides first that they are to go.
pub(crate) fn swap(folder: &Path) -> Result<()> {
    let next = folder.join(NEXT);
    File::options().write(true).open(&next).and_then(|file| file.sync_all()).map_err(Error::file(&next))?;
    fail_point::after("copy synced")?;
    fs::rename(&next, folder.join(READY)).map_err(Error::file(&next))?;
    settle(folder)
}

fn put_in_place(folder: &Path) -> Result<()> {
    let (vault, sync) = (folder.join(VAULT), || sync_folder(folder).map_err(Error::file(folder)));
    sync()?;
    fail_point::after("copy chosen")?;
    // The old vault's log would be replayed into the new one.
    remove(folder, JOURNALS.map(|journal| format!("{VAULT}{journal}")))?;
    sync()?;
    fail_point::after("old log removed")?;
    fs::rename(folder.join(READY), &vault).map_err(Error::file(&vault))?;
    fail_point::after("copy in place")?;
    sync()
}

/// Finishes a change that was interrupted, or drops it.
fn settle(folder: &Path) -> Result<()> {
    if folder.join(READY).exists() {
        put_in_place(folder)
            .map_err(|error| error.and("The new vault is whole, and the next start puts it in place."))?;
    }
    // An unfinished copy may not be encrypted, and no erasure would reach it.
    remove_database(folder, NEXT).map(drop)
}

/// It is never truncated, which Windows may refuse while another process has it locked.
pub fn lock_file(path: &Path) -> Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(Error::file(path))
}

/// SQLite gives its journals the permissions of their database. On Windows, the user's data folder is private already.
pub fn create_private(path: &Path) -> Result<()> {
    let mut file = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    match file.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(Error::file(path)(error)),
        _ => Ok(()),
    }
}

/// Makes a new name durable. Only Unix can.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

pub fn remove_database(folder: &Path, name: &str) -> Result<Vec<PathBuf>> {
    remove(folder, JOURNALS.into_iter().chain([""]).map(|journal| format!("{name}{journal}")))
}

/// Returns those that were there.
pub fn remove(folder: &Path, names: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<PathBuf>> {
    let mut removed = Vec::new();
    for path in names.into_iter().map(|name| folder.join(name)) {
        match fs::remove_file(&path) {
            Ok(()) => removed.push(path),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(Error::file(&path)(error)),
        }
    }
    Ok(removed)
}

fn lock(
    folder: &Path,
    name: &str,
    attempt: fn(&File) -> std::result::Result<(), TryLockError>,
    (patience, cause): (Duration, &str),
) -> Result<File> {
    let mut folders = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(folder).map_err(Error::file(folder))?;
    let (path, started) = (folder.join(name), Instant::now());
    let file = lock_file(&path)?;
    loop {
        match attempt(&file) {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(Error::file(&path)(error)),
            Err(TryLockError::WouldBlock) if started.elapsed() > patience => {
                return Err(Error::new(ErrorCode::VaultBusy, cause));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
        }
    }
}
