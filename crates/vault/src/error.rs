//! Gives a failure of SQLite its code and its remedy.

use rosemary_core::{Error, ErrorCode};
use rusqlite::ErrorCode as Sqlite;

use crate::files;

pub const RESTORE: &str = "Restore a backup, or move it aside and import your latest export.";

pub fn sql_error(error: rusqlite::Error) -> Error {
    let (code, remedy) = match error.sqlite_error_code() {
        Some(Sqlite::DiskFull) => return Error::disk_full("the vault"),
        Some(Sqlite::DatabaseBusy | Sqlite::DatabaseLocked) => {
            (ErrorCode::VaultBusy, "Another program is holding it; close that and try again.")
        }
        Some(Sqlite::DatabaseCorrupt | Sqlite::NotADatabase) => {
            let message = format!("The vault is damaged ({}): {error}. {RESTORE}", files::VAULT);
            return Error::new(ErrorCode::VaultDamaged, message);
        }
        Some(Sqlite::CannotOpen | Sqlite::ReadOnly | Sqlite::PermissionDenied | Sqlite::SystemIoFailure) => {
            (ErrorCode::FileFailed, "Check that its disk is not full, and that you may write to its folder.")
        }
        _ => return Error::internal(error),
    };
    Error::new(code, format!("Cannot use the vault ({}): {error}. {remedy}", files::VAULT))
}
