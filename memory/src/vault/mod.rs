//! The vault: one SQLite file, and the only source of truth. All SQL is in this folder.

pub mod browse;
#[allow(unsafe_code)]
mod bytes;
mod check;
mod cipher;
mod clients;
mod columns;
mod copies;
mod entities;
mod erasure;
pub mod files;
mod following;
mod history;
mod imports;
mod jobs;
mod journal;
mod lifetimes;
mod memories;
mod messages;
mod residue;
mod rules;
mod settings;
mod tombstones;
mod transfer;
mod visits;

use std::cell::RefCell;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Params, Row, TransactionBehavior};

pub use cipher::Passphrase;
pub use following::{Changed, Indexed, IndexedMessage};
pub use imports::ImportMark;
pub use jobs::{Job, Subject};
pub use lifetimes::UserLifetimes;
pub use rules::UserRule;
pub use settings::Switch;
pub use tombstones::{Buried, Cause, Digest, Keys, Tombstone};
pub use transfer::{ScopedConversation, Use};
pub use visits::StoredVisit;

use crate::{Error, ErrorCode, Result};

/// Applied in order; `user_version` counts those that a vault has had. Only ever add to this list.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/0001_vault.sql"),
    include_str!("migrations/0002_lists.sql"),
    include_str!("migrations/0003_clients.sql"),
];
/// Tells a vault from other programs' databases.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Rsmy");
/// How long to wait for another process, which may be scrubbing a large vault.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Vault {
    /// `None` once it has been closed.
    open: Mutex<Option<Open>>,
    folder: PathBuf,
    pub is_encrypted: bool,
}

struct Open {
    connection: Connection,
    /// After the connection, so that it is dropped after it.
    _presence: Option<File>,
}

/// Is handed rows one at a time, where there may be too many to hold.
pub type Take<'a, T> = &'a mut dyn FnMut(T) -> Result<()>;

/// An open transaction. No model may run while one is held.
pub struct Db<'a> {
    connection: &'a Connection,
    /// Rises with every write; inside a write, it is that write's own.
    pub revision: i64,
    /// Rises with every erasure. Text that was read at a lower count must not be stored.
    pub erasures: i64,
    journal: RefCell<journal::Journal>,
}

impl Vault {
    /// A new vault is encrypted if there is a passphrase. One that is not encrypted needs none, and ignores it.
    pub fn open(folder: &Path, passphrase: Option<&Passphrase>) -> Result<Self> {
        Self::connect(folder, passphrase, Some(files::enter(folder)?))
    }

    /// Opens a vault that exists, without upgrading it. `None` if it is of an older format.
    pub fn open_as_it_is(folder: &Path, passphrase: Option<&Passphrase>) -> Result<Option<Self>> {
        let (presence, _opening) = (files::enter(folder)?, files::opening(folder)?);
        let (connection, is_encrypted) = cipher::connect(&folder.join(files::VAULT), passphrase, "vault")?;
        let is_current = applied_migrations(&connection)? == MIGRATIONS.len();
        connection.pragma_update(None, "temp_store", "MEMORY")?;
        let open = Mutex::new(Some(Open { connection, _presence: Some(presence) }));
        Ok(is_current.then(|| Self { open, folder: folder.to_owned(), is_encrypted }))
    }

    /// Only one who is [`files::Alone`] needs no `presence`.
    fn connect(folder: &Path, passphrase: Option<&Passphrase>, presence: Option<File>) -> Result<Self> {
        let (path, opening) = (folder.join(files::VAULT), files::opening(folder)?);
        files::create_private(&path)?;
        let (mut connection, is_encrypted) = cipher::connect(&path, passphrase, "vault")?;
        migrate(&mut connection)?;
        drop(opening);
        connection.set_prepared_statement_cache_capacity(64);
        let open = Mutex::new(Some(Open { connection, _presence: presence }));
        Ok(Self { open, folder: folder.to_owned(), is_encrypted })
    }

    /// SQLCipher wipes its keys as the connection closes.
    pub fn close(&self) {
        self.open.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.with_connection(|connection| {
            let transaction = connection.transaction()?;
            work(&Db::new(&transaction, "SELECT revision, erasures FROM vault")?)
        })
    }

    /// Everything that `work` writes is committed together, or none of it is.
    pub fn write<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.with_connection(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let counters = "UPDATE vault SET revision = revision + 1 RETURNING revision, erasures";
            let result = work(&Db::new(&transaction, counters)?)?;
            transaction.commit()?;
            Ok(result)
        })
    }

    fn with_connection<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        match &mut *self.open.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(open) => work(&mut open.connection),
            None => Err(Error::new(ErrorCode::Locked, "The vault is locked. Unlock it to go on.")),
        }
    }
}

fn migrate(connection: &mut Connection) -> Result<()> {
    let applied = applied_migrations(connection)?;
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON;",
    )?;
    // A copy that has taken the vault's place starts in another mode.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    if applied == MIGRATIONS.len() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for migration in &MIGRATIONS[applied..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    Db::new(&transaction, "SELECT revision, erasures FROM vault")?.ensure_key()?;
    Ok(transaction.commit()?)
}

impl<'a> Db<'a> {
    fn new(connection: &'a Connection, counters: &str) -> Result<Self> {
        let (revision, erasures) = connection.prepare_cached(counters)?.query_row([], |row| row.try_into())?;
        Ok(Self { connection, revision, erasures, journal: RefCell::default() })
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }

    fn all<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    fn each<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
        take: Take<T>,
    ) -> Result<()> {
        self.connection.prepare_cached(sql)?.query_map(params, read)?.try_for_each(|row| take(row?))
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
    if version > 0
        && connection.pragma_query_value(None, "application_id", |row| row.get::<_, i32>(0))? != APPLICATION_ID
    {
        let message = "This database is not a vault of any released Rosemary, and was not changed. Move it aside.";
        return Err(Error::new(ErrorCode::VaultDamaged, message));
    }
    Ok(version)
}

#[doc(hidden)]
impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode as Sqlite;
        let (code, remedy) = match error.sqlite_error_code() {
            Some(Sqlite::DiskFull) => return Self::disk_full("the vault"),
            Some(Sqlite::DatabaseBusy | Sqlite::DatabaseLocked) => {
                (ErrorCode::VaultBusy, "Another program is holding it; close that and try again.")
            }
            Some(Sqlite::DatabaseCorrupt | Sqlite::NotADatabase) => {
                (ErrorCode::VaultDamaged, "Restore a backup, or move it aside and import your latest export.")
            }
            Some(Sqlite::CannotOpen | Sqlite::ReadOnly | Sqlite::PermissionDenied | Sqlite::SystemIoFailure) => {
                (ErrorCode::FileFailed, "Check that its disk is not full, and that you may write to its folder.")
            }
            _ => return Self::internal(error),
        };
        Self::new(code, format!("Cannot use the vault ({}): {error}. {remedy}", files::VAULT))
    }
}
