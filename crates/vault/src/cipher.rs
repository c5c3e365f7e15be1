//! Passphrases, and connecting to a database that SQLCipher may have encrypted with one.

use std::path::Path;

use rosemary_core::text::compose;
use rosemary_core::{Error, ErrorCode, Result};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use zeroize::Zeroizing;

use crate::bytes;
use crate::error::sql_error;
use crate::files::PATIENCE;

const LONGEST: usize = 1_000;
/// An encrypted database looks like noise. Noise that is shorter than one page is no database.
pub const PAGE_BYTES: u64 = 4_096;

/// That of an encrypted vault. It is wiped from memory when it is dropped.
#[derive(Clone, PartialEq, Eq)]
pub struct Passphrase(Zeroizing<String>);

impl Passphrase {
    /// Keyboards compose accented letters in different ways, and these count as the same.
    pub fn new(text: String) -> Result<Self> {
        let text = Zeroizing::new(text);
        if text.trim().is_empty() || text.len() > LONGEST || text.contains(char::is_control) {
            return Err(Error::invalid(format!("A passphrase is one line of 1 to {LONGEST} bytes.")));
        }
        Ok(Self(Zeroizing::new(compose(&text))))
    }

    /// That in `ROSEMARY_PASSPHRASE`.
    pub fn from_environment() -> Result<Option<Self>> {
        Self::from_variable("ROSEMARY_PASSPHRASE")
    }

    pub fn from_variable(name: &str) -> Result<Option<Self>> {
        let Some(text) = std::env::var_os(name).filter(|text| !text.is_empty()) else { return Ok(None) };
        let text = text.into_string().map_err(|_| Error::invalid(format!("{name} is not UTF-8 text.")))?;
        Self::new(text).map(Some).map_err(|error| error.and(&format!("Check {name}.")))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// For the keyring. It is no method, since the engine re-exports the type, and must not give the text away.
pub fn reveal(passphrase: &Passphrase) -> &str {
    passphrase.as_str()
}

/// Also says whether the database is encrypted. A new one is, if there is a passphrase. `what` names it in errors.
pub fn connect(path: &Path, passphrase: Option<&Passphrase>, what: &str) -> Result<(Connection, bool)> {
    let is_noise = |error: &rusqlite::Error| error.sqlite_error_code() == Some(rusqlite::ErrorCode::NotADatabase);
    match attempt(path, None) {
        Ok((connection, pages)) if pages > 0 || passphrase.is_none() => return Ok((connection, false)),
        Ok(_) => {}
        Err(error) if is_noise(&error) && looks_encrypted(path)? => {}
        Err(error) => return Err(sql_error(error)),
    }
    let doubt = format!("If it never had one, the file is damaged, or is no {what}.");
    if passphrase.is_none() {
        return Err(Error::new(ErrorCode::Locked, format!("The {what} is encrypted. Give its passphrase. {doubt}")));
    }
    match attempt(path, passphrase) {
        Ok((connection, _)) => Ok((connection, true)),
        Err(error) if is_noise(&error) => Err(Error::new(
            ErrorCode::WrongPassphrase,
            format!("That is the wrong passphrase for the {what}. Nothing was changed."),
        )),
        Err(error) => Err(sql_error(error)),
    }
}

/// In ciphertext each value of a byte is as likely as any other: 1 in 256. A page of text or of zeros is far from that.
fn looks_encrypted(path: &Path) -> Result<bool> {
    let start = bytes::of_start(&open(path).map_err(sql_error)?, 2 * PAGE_BYTES as i64)?;
    let mut counts = [0; 256];
    for byte in &start {
        counts[usize::from(*byte)] += 1;
    }
    Ok(start.len() >= PAGE_BYTES as usize && counts.iter().all(|count| *count < start.len() / 32))
}

fn open(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)
}

/// Gives the number of pages too.
fn attempt(path: &Path, passphrase: Option<&Passphrase>) -> rusqlite::Result<(Connection, i64)> {
    let connection = open(path)?;
    connection.busy_timeout(PATIENCE)?;
    // A connection with the wrong key must not write to the file, not even as it closes.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    if let Some(passphrase) = passphrase {
        // Or else SQLCipher reports a wrong key on standard error, in its own words.
        connection.pragma_update(None, "cipher_log_level", "NONE")?;
        connection.pragma_update(None, "key", passphrase.as_str())?;
    }
    let pages = connection.pragma_query_value(None, "page_count", |row| row.get(0))?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok((connection, pages))
}
