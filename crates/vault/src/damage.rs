//! Refuses a vault that has been emptied or cut short, which SQLite would take for a new one or fill up with zeros.

use std::path::Path;

use rosemary_core::{Error, ErrorCode, Result};
use rusqlite::Connection;
use rusqlite::config::DbConfig;

use crate::cipher::{self, PAGE_BYTES, Passphrase};
use crate::error::{RESTORE, sql_error};
use crate::files;
use crate::migrations::applied_migrations;

/// As [`cipher::connect`], to the folder's vault. A damaged one and its log are left as they are.
///
/// A log that the `is_first` process to open the vault finds was left by a crash.
pub fn connect_if_whole(folder: &Path, passphrase: Option<&Passphrase>, is_first: bool) -> Result<(Connection, bool)> {
    let path = folder.join(files::VAULT);
    let length = path.metadata().map_err(Error::file(&path))?.len();
    let has_log = files::has_log(&path);
    if length == 0 {
        return Err(damaged("is empty"));
    }
    // A log may hold the rest of a page that a crash left half written.
    if length < PAGE_BYTES || (!length.is_multiple_of(PAGE_BYTES) && !has_log) {
        return Err(damaged("is cut short"));
    }
    let (connection, is_encrypted) = cipher::connect(&path, passphrase, "vault")?;
    // SQLite compares the file's length with its header only while there is no log.
    let pages: u32 = connection.pragma_query_value(None, "page_count", |row| row.get(0)).map_err(sql_error)?;
    let leans_on_log = has_log && is_first && length < u64::from(pages) * PAGE_BYTES;
    let fault = if applied_migrations(&connection)? == 0 {
        "holds no vault"
    } else if leans_on_log && !passes(&connection, "quick_check")? {
        "has lost some of its pages"
    } else {
        return Ok((connection, is_encrypted));
    };
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).map_err(sql_error)?;
    Err(damaged(fault))
}

/// `check` is `quick_check` or `integrity_check`, after the name of its schema if it has one.
pub fn passes(connection: &Connection, check: &str) -> Result<bool> {
    match connection.query_row(&format!("PRAGMA {check}(1)"), [], |row| row.get::<_, String>(0)).map_err(sql_error) {
        Ok(verdict) => Ok(verdict == "ok"),
        // A page that fails SQLCipher's own check gives a plain error, and no row.
        Err(error) if matches!(error.code, ErrorCode::VaultDamaged | ErrorCode::Internal) => Ok(false),
        Err(error) => Err(error),
    }
}

fn damaged(fault: &str) -> Error {
    Error::new(ErrorCode::VaultDamaged, format!("The vault is damaged: its file, {}, {fault}. {RESTORE}", files::VAULT))
}
