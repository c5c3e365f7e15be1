//! The vault: one SQLite file, and the only source of truth. All SQL is in this folder.

mod check;
mod columns;
mod entities;
mod erasure;
mod following;
mod history;
mod imports;
mod jobs;
mod memories;
mod messages;
mod rules;
mod settings;
mod tombstones;
mod transfer;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Params, Row, TransactionBehavior};

pub use following::{Changed, Indexed, IndexedMessage};
pub use imports::ImportMark;
pub use jobs::{Job, Subject};
pub use rules::UserRule;
pub use tombstones::{Cause, Digest, Keys, Tombstone};
pub use transfer::{ScopedConversation, Use};

use crate::{Error, ErrorCode, Result};

/// Applied in order; `user_version` counts those that a vault has had. Only ever add to this list.
const MIGRATIONS: &[&str] = &[include_str!("migrations/0001_vault.sql")];
const FILE: &str = "vault.db";
/// How long to wait for another process, which may be scrubbing a large vault.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Vault {
    connection: Mutex<Connection>,
    folder: PathBuf,
}

/// An open transaction. No model may run while one is held.
pub struct Db<'a> {
    connection: &'a Connection,
    /// Rises with every write; inside a write, it is that write's own.
    pub revision: i64,
    /// Rises with every erasure. Text that was read at a lower count must not be stored.
    pub erasures: i64,
}

impl Vault {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        create_private(folder, &path).map_err(Error::file(folder))?;
        let connection = Connection::open(&path)?;
        connection.busy_timeout(PATIENCE)?;
        connection.set_prepared_statement_cache_capacity(64);
        let vault = Self { connection: Mutex::new(connection), folder: folder.to_owned() };
        vault.migrate()?;
        vault.scrub_if_pending()?;
        Ok(vault)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let mut connection = self.lock();
        let transaction = connection.transaction()?;
        work(&Db::new(&transaction, "SELECT revision, erasures FROM vault")?)
    }

    /// Everything that `work` writes is committed together, or none of it is.
    pub fn write<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let mut connection = self.lock();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result =
            work(&Db::new(&transaction, "UPDATE vault SET revision = revision + 1 RETURNING revision, erasures")?)?;
        transaction.commit()?;
        Ok(result)
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn migrate(&self) -> Result<()> {
        let mut connection = self.lock();
        let is_current = applied_migrations(&connection)? == MIGRATIONS.len();
        connection.execute_batch(
            "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON;",
        )?;
        if is_current {
            return Ok(());
        }
        // Changing the journal mode does not wait for other processes as a transaction does.
        let lock_path = self.folder.join("migration.lock");
        let lock = fs::File::create(&lock_path).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.map_err(Error::file(&lock_path))?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for migration in &MIGRATIONS[applied_migrations(&transaction)?..] {
            transaction.execute_batch(migration)?;
        }
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        Db::new(&transaction, "SELECT revision, erasures FROM vault")?.ensure_key()?;
        Ok(transaction.commit()?)
    }
}

impl<'a> Db<'a> {
    fn new(connection: &'a Connection, counters: &str) -> Result<Self> {
        let (revision, erasures) = connection.prepare_cached(counters)?.query_row([], |row| row.try_into())?;
        Ok(Self { connection, revision, erasures })
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }

    fn all<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    fn exists(&self, sql: &str, params: impl Params) -> Result<bool> {
        Ok(self.connection.prepare_cached(sql)?.exists(params)?)
    }

    fn count(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.one(sql, params, |row| row.get::<_, u32>(0))?.unwrap_or(0) as usize)
    }
}

fn applied_migrations(connection: &Connection) -> Result<usize> {
    let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
    if version > MIGRATIONS.len() {
        let message = format!(
            "This vault was written by a newer Rosemary (format {version}; this one reads up to {}). \
             Update Rosemary to open it. The vault was not changed.",
            MIGRATIONS.len()
        );
        return Err(Error::new(ErrorCode::VaultTooNew, message));
    }
    Ok(version)
}

/// SQLite gives its journal files the permissions of the vault. On Windows, the user's data folder is private already.
fn create_private(folder: &Path, path: &Path) -> std::io::Result<()> {
    let (mut folders, mut file) = (fs::DirBuilder::new(), fs::File::options());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    }
    folders.recursive(true).create(folder)?;
    // Never open a vault that exists: closing any handle on it drops this process's POSIX locks.
    match file.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode as Sqlite;
        let (code, remedy) = match error.sqlite_error_code() {
            Some(Sqlite::DiskFull) => return Self::disk_full("the vault"),
            Some(Sqlite::DatabaseBusy | Sqlite::DatabaseLocked) => {
                (ErrorCode::VaultBusy, "Another program is holding it; close that and try again.")
            }
            Some(Sqlite::DatabaseCorrupt | Sqlite::NotADatabase) => {
                (ErrorCode::VaultDamaged, "Move it aside, and import your latest export or put back a backup.")
            }
            Some(Sqlite::CannotOpen | Sqlite::ReadOnly | Sqlite::PermissionDenied | Sqlite::SystemIoFailure) => {
                (ErrorCode::FileFailed, "Check that its disk is not full, and that you may write to its folder.")
            }
            _ => return Self::internal(error),
        };
        Self::new(code, format!("Cannot use the vault ({FILE}): {error}. {remedy}"))
    }
}
