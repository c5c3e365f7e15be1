//! Brings a vault of any released format up to the current one.

use rosemary_core::{Error, ErrorCode, Result};
use rusqlite::{Connection, TransactionBehavior};

use crate::db::Db;
use crate::error::sql_error;

/// Applied in order; `user_version` counts those that a vault has had. Only ever add to this list.
pub const MIGRATIONS: &[&str] = &[
    include_str!("0001_vault.sql"),
    include_str!("0002_lists.sql"),
    include_str!("0003_clients.sql"),
    include_str!("0004_claims.sql"),
];

/// Tells a vault from other programs' databases.
pub const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Rsmy");

pub fn migrate(connection: &mut Connection) -> Result<()> {
    let applied = applied_migrations(connection)?;
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON;",
    ).map_err(sql_error)?;
    // On macOS, a plain sync leaves the drive free to empty the log before it has stored the log's pages.
    connection.pragma_update(None, "checkpoint_fullfsync", true).map_err(sql_error)?;
    // A copy that has taken the vault's place starts in another mode.
    connection.pragma_update(None, "journal_mode", "WAL").map_err(sql_error)?;
    if applied == MIGRATIONS.len() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(sql_error)?;
    for migration in &MIGRATIONS[applied..] {
        transaction.execute_batch(migration).map_err(sql_error)?;
    }
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64).map_err(sql_error)?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID).map_err(sql_error)?;
    Db::new(&transaction, "SELECT revision, erasures FROM vault")?.ensure_key()?;
    transaction.commit().map_err(sql_error)
}

pub fn applied_migrations(connection: &Connection) -> Result<usize> {
    let version =
        connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).map_err(sql_error)? as usize;
    if version > MIGRATIONS.len() {
        let message = format!(
            "This vault was written by a newer Rosemary (format {version}; this one reads up to {}). \
             Update Rosemary to open it. The vault was not changed.",
            MIGRATIONS.len()
        );
        return Err(Error::new(ErrorCode::VaultTooNew, message));
    }
    if version > 0
        && connection.pragma_query_value(None, "application_id", |row| row.get::<_, i32>(0)).map_err(sql_error)?
            != APPLICATION_ID
    {
        let message = "This database is not a vault of any released Rosemary, and was not changed. Move it aside.";
        return Err(Error::new(ErrorCode::VaultDamaged, message));
    }
    Ok(version)
}
