//! Opens the vault, and runs transactions on it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rosemary_core::{Error, ErrorCode, Result};
use rusqlite::{Connection, TransactionBehavior};

use crate::cipher::{self, Passphrase};
use crate::damage::connect_if_whole;
use crate::db::Db;
use crate::error::sql_error;
use crate::migrations::{MIGRATIONS, applied_migrations, migrate};
use crate::{fail_point, files};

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

impl Vault {
    /// A new vault is encrypted if there is a passphrase. One that is not encrypted needs none, and ignores it.
    pub fn open(folder: &Path, passphrase: Option<&Passphrase>) -> Result<Self> {
        let is_first = !files::is_in_use(folder);
        Self::connect(folder, passphrase, Some(files::enter(folder)?), is_first)
    }

    /// Opens a vault that exists, without upgrading it. `None` if it is of an older format.
    pub fn open_as_it_is(folder: &Path, passphrase: Option<&Passphrase>) -> Result<Option<Self>> {
        let is_first = !files::is_in_use(folder);
        let (presence, _opening) = (files::enter(folder)?, files::opening(folder)?);
        let (connection, is_encrypted) = connect_if_whole(folder, passphrase, is_first)?;
        let is_current = applied_migrations(&connection)? == MIGRATIONS.len();
        connection.pragma_update(None, "temp_store", "MEMORY").map_err(sql_error)?;
        let open = Mutex::new(Some(Open { connection, _presence: Some(presence) }));
        Ok(is_current.then(|| Self { open, folder: folder.to_owned(), is_encrypted }))
    }

    /// Only one who is [`files::Alone`] needs no `presence`.
    pub(crate) fn connect(
        folder: &Path,
        passphrase: Option<&Passphrase>,
        presence: Option<File>,
        is_first: bool,
    ) -> Result<Self> {
        let opening = files::opening(folder)?;
        if !files::has_vault(folder) {
            create(folder, passphrase)?;
        }
        let (mut connection, is_encrypted) = connect_if_whole(folder, passphrase, is_first)?;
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
            let transaction = connection.transaction().map_err(sql_error)?;
            work(&Db::new(&transaction, "SELECT revision, erasures FROM vault")?)
        })
    }

    /// Everything that `work` writes is committed together, or none of it is.
    pub fn write<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.with_connection(|connection| {
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(sql_error)?;
            let counters = "UPDATE vault SET revision = revision + 1 RETURNING revision, erasures";
            let result = work(&Db::new(&transaction, counters)?)?;
            transaction.commit().map_err(sql_error)?;
            Ok(result)
        })
    }

    pub(crate) fn with_connection<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        match &mut *self.open.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(open) => work(&mut open.connection),
            None => Err(Error::new(ErrorCode::Locked, "The vault is locked. Unlock it to go on.")),
        }
    }
}

/// The vault gets its name only once it is whole, so a file of that name that is empty has been damaged.
fn create(folder: &Path, passphrase: Option<&Passphrase>) -> Result<()> {
    let next = folder.join(files::NEXT);
    files::create_private(&next)?;
    fail_point::after("copy begun")?;
    let (mut connection, _) = cipher::connect(&next, passphrase, "vault")?;
    migrate(&mut connection)?;
    // Closing would empty the log too, but would not say if that failed.
    connection.pragma_update(None, "journal_mode", "DELETE").map_err(sql_error)?;
    drop(connection);
    fail_point::after("copy written")?;
    files::swap(folder)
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
        // To Windows and macOS, names that differ only in case are the same.
        let name = real.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_part = real.parent() == Some(&folder)
            && (name.starts_with(files::VAULT)
                || name.ends_with(".lock")
                || [files::LOCKED, files::PORT, files::CHAT_MODEL, files::BACKUPS, files::RELAY].contains(&&*name));
        let cause = match () {
            () if is_part => "is part of the vault",
            () if folder.starts_with(&real) => "is a folder that holds the vault",
            () => return Ok(()),
        };
        Err(Error::invalid(format!("{} {cause}. Choose another.", path.display())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vaults_own_names_are_refused_in_any_case_even_before_they_exist() {
        let folder = tempfile::tempdir().unwrap();
        let vault = Vault::open(folder.path(), None).unwrap();
        for name in ["vault.db", "Vault.db.READY", "QUEUE.LOCK", "Locked"] {
            let error = vault.keep_clear_of(&folder.path().join(name)).unwrap_err();
            assert!(error.message.contains("part of the vault"), "{name}");
        }
        assert_eq!(vault.keep_clear_of(&folder.path().join("Monday.backup")), Ok(()));
    }
}
