//! Whole copies of the vault: a backup, and the copies that replace it to restore one or to change its key.

use std::fs::File;
use std::io;
use std::path::Path;

use rusqlite::Connection;

use super::cipher::{self, Passphrase};
use super::files::{self, Alone, NEXT, VAULT};
use super::{APPLICATION_ID, Db, MIGRATIONS, Vault, applied_migrations};
use crate::{Error, ErrorCode, Moment, Result};

impl Vault {
    /// Writes what the vault holds at one instant to an empty file, under the vault's own key.
    pub fn copy_into(&self, file: &Path) -> Result<()> {
        self.with_connection(|connection| Ok(connection.execute("VACUUM INTO ?1", [as_text(file)?]).map(drop)?))
    }
}

impl Alone<'_> {
    pub fn rekey(&self, old: Option<&Passphrase>, new: Option<&Passphrase>) -> Result<()> {
        let vault = Vault::connect(self.folder, old, None)?;
        if !vault.is_encrypted && new.is_none() {
            return Err(Error::invalid("The vault has no passphrase to remove."));
        }
        self.replace(
            new,
            "new copy of the vault",
            |_| Ok(()),
            |next| {
                vault.with_connection(|connection| {
                    connection
                        .execute("ATTACH ?1 AS next KEY ?2", (as_text(next)?, new.map_or("", Passphrase::as_str)))?;
                    connection.execute_batch(&format!(
                        "PRAGMA next.journal_mode = OFF;
                     SELECT sqlcipher_export('next');
                     PRAGMA next.user_version = {};
                     PRAGMA next.application_id = {APPLICATION_ID};
                     DETACH next;",
                        MIGRATIONS.len()
                    ))?;
                    Ok(())
                })?;
                vault.empty_log()?;
                vault.close();
                Ok(())
            },
        )
        .map(drop)
    }

    /// `passphrase` is the backup's. Says whether it is encrypted.
    ///
    /// Its clients are revoked, since the user may have revoked any of them after it was made.
    pub fn restore(&self, backup: &Path, passphrase: Option<&Passphrase>) -> Result<bool> {
        if backup
            .canonicalize()
            .ok()
            .is_some_and(|backup| self.folder.join(VAULT).canonicalize().is_ok_and(|vault| vault == backup))
        {
            return Err(Error::invalid(format!("{} is the vault itself. Choose a backup.", backup.display())));
        }
        let mut from = File::open(backup).map_err(Error::file(backup))?;
        let restored = self.replace(passphrase, "backup", revoke_clients, |next| {
            // Any other file would be taken for an encrypted one.
            if from.metadata().map_err(Error::file(backup))?.len() % cipher::PAGE_BYTES != 0 {
                return Err(Error::new(ErrorCode::VaultDamaged, ""));
            }
            let mut to = File::options().write(true).open(next).map_err(Error::file(next))?;
            io::copy(&mut from, &mut to).map(drop).map_err(|error| match error.kind() {
                io::ErrorKind::StorageFull => Error::file(next)(error),
                _ => Error::file(backup)(error),
            })
        });
        restored.map_err(|error| match error.code {
            ErrorCode::VaultDamaged => Error::invalid(format!(
                "{} is damaged, or is no backup of a vault, so nothing was changed. An export is restored by importing it.",
                backup.display()
            )),
            _ => error,
        })
    }

    /// The vault stays as it is until what `write` made has been opened and found sound.
    fn replace(
        &self,
        passphrase: Option<&Passphrase>,
        what: &str,
        amend: fn(&Connection) -> Result<()>,
        write: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<bool> {
        let next = self.folder.join(NEXT);
        files::create_private(&next)?;
        let replaced = write(&next)
            .and_then(|()| verify(&next, passphrase, what))
            .and_then(|(connection, is_encrypted)| amend(&connection).map(|()| is_encrypted))
            .and_then(|is_encrypted| self.swap().map(|()| is_encrypted));
        let removed = files::remove_database(self.folder, NEXT);
        replaced.and_then(|is_encrypted| removed.map(|_| is_encrypted))
    }
}

/// A backup from before there were clients has no table for them.
fn revoke_clients(connection: &Connection) -> Result<()> {
    let db = Db::new(connection, "SELECT revision, erasures FROM vault")?;
    match db.exists("SELECT 1 FROM sqlite_schema WHERE name = 'clients'", [])? {
        true => db.revoke_clients(None, Moment::now().time),
        false => Ok(()),
    }
}

/// Also says whether it is encrypted.
fn verify(path: &Path, passphrase: Option<&Passphrase>, what: &str) -> Result<(Connection, bool)> {
    let (connection, is_encrypted) = cipher::connect(path, passphrase, what)?;
    // A page that fails SQLCipher's own check gives a plain error, and no row.
    let is_sound = || {
        connection
            .query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))
            .is_ok_and(|verdict| verdict == "ok")
    };
    if applied_migrations(&connection)? > 0 && is_sound() {
        return Ok((connection, is_encrypted));
    }
    Err(Error::new(ErrorCode::VaultDamaged, format!("The {what} is damaged, so nothing was changed.")))
}

/// An absolute path cannot be taken for a URI.
fn as_text(path: &Path) -> Result<String> {
    let absolute = std::path::absolute(path).map_err(Error::file(path))?.into_os_string();
    absolute
        .into_string()
        .map_err(|_| Error::invalid(format!("The path {} is not UTF-8. Choose another.", path.display())))
}
