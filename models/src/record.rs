//! Writes and removes the small JSON files that other processes may be reading.

use std::fs;
use std::path::Path;

use serde::Serialize;

use crate::{Error, Result};

/// A reader finds the old record or the new, and never half of one.
pub fn write(path: &Path, record: &impl Serialize) -> Result<()> {
    let draft = path.with_extension("draft");
    let written = || {
        fs::write(&draft, serde_json::to_vec_pretty(record)?)?;
        fs::rename(&draft, path)
    };
    written().map_err(Error::file(path))
}

/// It need not be there.
pub fn remove(path: &Path) -> Result<()> {
    if path.exists() { fs::remove_file(path).map_err(Error::file(path)) } else { Ok(()) }
}
