//! The files in the vault's folder, and the locks by which processes share them.
//!
//! Only SQLite may open a vault that is in use: closing any other handle on it drops this process's POSIX locks.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{PATIENCE, Vault};
use crate::{Error, ErrorCode, Result};

pub const VAULT: &str = "vault.db";
/// A vault in the making, which takes the other's place once it is whole.
pub const NEXT: &str = "vault.db.next";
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
        remove_database(folder, NEXT).map(|_| alone)
    }

    /// Puts [`NEXT`] in the vault's place in one step, so a crash leaves one or the other whole.
    pub fn swap(&self) -> Result<()> {
        let (next, vault) = (self.folder.join(NEXT), self.folder.join(VAULT));
        File::options().write(true).open(&next).and_then(|file| file.sync_all()).map_err(Error::file(&next))?;
        // The old vault's log would be replayed into the new one.
        remove(self.folder, JOURNALS.map(|journal| format!("{VAULT}{journal}")))?;
        fs::rename(&next, &vault).and_then(|()| sync_folder(self.folder)).map_err(Error::file(&vault))
    }

    /// The folder goes too, unless it holds something that is not Rosemary's. Returns the vault's files that went.
    pub fn remove_all(self) -> Result<Vec<PathBuf>> {
        let removed = remove_database(self.folder, VAULT)?;
        remove(
            self.folder,
            [[LOCKED, PORT], [OPENING, PRESENCE], [FOREGROUND, CHAT_MODEL], QUEUE_LOCKS, EMBEDDING_LOCKS].concat(),
        )?;
        remove(self.folder, [WANTED])?;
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

pub fn is_locked(folder: &Path) -> bool {
    folder.join(LOCKED).exists()
}

/// Keeps the vault from being replaced while the result lives.
pub fn enter(folder: &Path) -> Result<File> {
    let cause = "Another program is changing the vault's passphrase, or restoring a backup. Try again when it is done.";
    let presence = lock(folder, PRESENCE, File::try_lock_shared, (PATIENCE, cause))?;
    // What an interrupted change left behind may not be encrypted, and no erasure would reach it.
    remove_database(folder, NEXT).map(|_| presence)
}

/// One process at a time opens the vault, since choosing its key and journal mode does not wait as a transaction does.
pub fn opening(folder: &Path) -> Result<File> {
    lock(folder, OPENING, File::try_lock, (PATIENCE, "Another program is opening the vault. Try again."))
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

impl Vault {
    /// Refuses a path that leads to the vault, its journals or a lock, or to a folder that holds them.
    pub fn keep_clear_of(&self, path: &Path) -> Result<()> {
        let to_be_made =
            || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let (Some(real), Ok(folder)) = (path.canonicalize().ok().or_else(to_be_made), self.folder.canonicalize())
        else {
            return Ok(());
        };
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        let is_part = real.parent() == Some(&folder)
            && (name.starts_with(VAULT) || name.ends_with(".lock") || [LOCKED, PORT, CHAT_MODEL].contains(&&*name));
        let cause = match () {
            () if is_part => "is part of the vault",
            () if folder.starts_with(&real) => "is a folder that holds the vault",
            () => return Ok(()),
        };
        Err(Error::invalid(format!("{} {cause}. Choose another.", path.display())))
    }
}
