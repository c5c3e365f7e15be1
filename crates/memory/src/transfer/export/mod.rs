//! Exports and backups. Each is written beside its path and then renamed, so a failure leaves an earlier one whole.

mod json;
mod markdown;
mod partial;
mod table;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use rosemary_core::{Error, Result, Scope};
use rosemary_vault::Vault;

use crate::engine::Engine;

pub use json::{ExportedMemory, ExportedMessage};
pub use partial::write_whole;

/// Where an export goes, a piece at a time.
struct Page<'a> {
    out: &'a mut dyn Write,
    path: &'a Path,
}

/// With no scope, exports everything.
pub fn export(engine: &Engine, path: &Path, scope: Option<&Scope>) -> Result<()> {
    engine.vault.keep_clear_of(path)?;
    let write = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("json") => json::write,
        Some("md" | "markdown") => markdown::write,
        Some("csv") => table::write,
        _ => {
            return Err(Error::invalid(format!(
                "Cannot export to {}. End the name with .json (complete), .md (for reading) or .csv (for a spreadsheet).",
                path.display()
            )));
        }
    };
    write_whole(path, |file| {
        let mut out = BufWriter::new(File::create(file).map_err(Error::file(path))?);
        engine.vault.read(|db| write(db, scope, engine.now().time, &mut Page { out: &mut out, path }))?;
        out.flush().map_err(Error::file(path))
    })
}

pub fn backup(vault: &Vault, path: &Path) -> Result<()> {
    vault.keep_clear_of(path)?;
    vault.spare_fuller_backup(path)?;
    write_whole(path, |file| {
        vault.copy_into(file).map_err(|error| match error.code {
            rosemary_core::ErrorCode::DiskFull => Error::disk_full(&path.display().to_string()),
            _ => error,
        })
    })
}

impl Page<'_> {
    fn put(&mut self, text: &str) -> Result<()> {
        self.with(|out| out.write_all(text.as_bytes()))
    }

    fn with(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(self.out).map_err(Error::file(self.path))
    }
}

/// The word that JSON has for a state, a role or the like.
fn word(value: &impl serde::Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}
