//! Whole copies of the vault: a backup, and the copies that replace it to restore one or to change its key.

use std::fs::File;
use std::io;
use std::path::Path;

use rosemary_core::{Error, ErrorCode, Moment, Result};
use rusqlite::Connection;

use crate::cipher::{self, Passphrase};
use crate::damage::passes;
use crate::db::Db;
use crate::error::sql_error;
use crate::fail_point;
use crate::files::{self, Alone, NEXT, VAULT};
use crate::migrations::{APPLICATION_ID, MIGRATIONS, applied_migrations};
use crate::open::Vault;

impl Vault {
    /// Writes what the vault holds at one instant to an empty file, under the vault's own key, and reads it back.
    pub fn copy_into(&self, file: &Path) -> Result<()> {
        self.with_connection(|connection| {
            connection.execute("VACUUM INTO ?1", [as_text(file)?]).map_err(sql_error)?;
            let is_sound =
                || Ok(passes(connection, "other.integrity_check")? && has_tables(connection).map_err(sql_error)?);
            if with_other(connection, file, is_sound)? {
                return Ok(());
            }
            let message = "The copy is damaged, so the vault or the copy's disk is. No backup was written or replaced.";
            Err(Error::new(ErrorCode::VaultDamaged, message))
        })
    }

    /// Whether it has never held a memory or a message. One that was erased has.
    pub fn is_unused(&self) -> Result<bool> {
        self.with_connection(|connection| is_unused(connection, "main"))
    }

    /// A vault whose file has gone missing starts anew, and that is when its backup is needed.
    pub fn spare_fuller_backup(&self, file: &Path) -> Result<()> {
        let may_be_backup =
            file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0 && it.len().is_multiple_of(cipher::PAGE_BYTES));
        if !may_be_backup || !self.is_unused()? {
            return Ok(());
        }
        // One that this vault's key cannot read may hold anything.
        if self.with_connection(|it| with_other(it, file, || is_unused(it, "other"))) == Ok(true) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "The vault is new and holds nothing, so it did not replace {}. Restore that backup, or choose another file.",
            file.display()
        )))
    }
}

/// Attaches the file as `other`, under the vault's key.
fn with_other<T>(connection: &Connection, file: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    connection.execute("ATTACH ?1 AS other", [as_text(file)?]).map_err(sql_error)?;
    let outcome = work();
    connection.execute_batch("DETACH other").map_err(sql_error).and(outcome)
}

fn has_tables(connection: &Connection) -> rusqlite::Result<bool> {
    connection.prepare("SELECT 1 FROM other.sqlite_schema WHERE name = 'vault'")?.exists([])
}

fn is_unused(connection: &Connection, schema: &str) -> Result<bool> {
    let sql = format!("SELECT NOT EXISTS (SELECT 1 FROM {schema}.sqlite_sequence WHERE seq > 0)");
    connection.query_row(&sql, [], |row| row.get(0)).map_err(sql_error)
}

impl Db<'_> {
    /// Whether the vault has at least so many memories, or so many messages.
    pub fn holds_as_many_as(&self, memories: u32, messages: u32) -> Result<bool> {
        let sql = "SELECT 1 WHERE EXISTS (SELECT 1 FROM memories LIMIT 1 OFFSET ?1 - 1)
            OR EXISTS (SELECT 1 FROM messages LIMIT 1 OFFSET ?2 - 1)";
        self.exists(sql, [memories, messages])
    }
}

impl Alone<'_> {
    pub fn rekey(&self, old: Option<&Passphrase>, new: Option<&Passphrase>) -> Result<()> {
        let vault = Vault::connect(self.folder, old, None, true)?;
        if !vault.is_encrypted && new.is_none() {
            return Err(Error::invalid("The vault has no passphrase to remove."));
        }
        self.replace(
            new,
            "new copy of the vault",
            |_| Ok(()),
            |next| {
                let exported = vault.with_connection(|connection| {
                    connection
                        .execute("ATTACH ?1 AS next KEY ?2", (as_text(next)?, new.map_or("", Passphrase::as_str)))
                        .map_err(sql_error)?;
                    connection
                        .execute_batch(&format!(
                            "PRAGMA next.journal_mode = OFF;
                     SELECT sqlcipher_export('next');
                     PRAGMA next.user_version = {};
                     PRAGMA next.application_id = {APPLICATION_ID};
                     DETACH next;",
                            MIGRATIONS.len()
                        ))
                        .map_err(sql_error)?;
                    Ok(())
                });
                // Also after a failure, which leaves the copy attached: Windows removes no file that SQLite has open.
                vault.close();
                exported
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
        let steps = || -> Result<bool> {
            fail_point::after("copy begun")?;
            write(&next)?;
            fail_point::after("copy written")?;
            let (connection, is_encrypted) = verify(&next, passphrase, what)?;
            fail_point::after("copy checked")?;
            amend(&connection)?;
            // A copy of the vault's own file may keep a log, which would stay behind under the copy's name.
            connection.pragma_update(None, "journal_mode", "DELETE").map_err(sql_error)?;
            drop(connection);
            fail_point::after("copy amended")?;
            files::swap(self.folder).map(|()| is_encrypted)
        };
        let replaced = steps();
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
    if applied_migrations(&connection)? > 0 && passes(&connection, "quick_check")? {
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
