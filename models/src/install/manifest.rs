//! The record of an installed model's files. It is written last, so its presence means a whole install.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Report, Stage};
use crate::{Entry, Error, Result, record};

const FILE: &str = "installed.json";

#[derive(Deserialize, Serialize)]
pub struct Manifest {
    revision: String,
    files: Vec<Installed>,
}

#[derive(Deserialize, Serialize)]
struct Installed {
    name: String,
    bytes: u64,
    sha256: String,
    modified: SystemTime,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scrutiny {
    /// Reads only files whose time has changed, which keeps a start quick.
    IfTouched,
    Always,
}

impl Manifest {
    pub fn read(entry: &Entry, folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let bytes = fs::read(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::Missing { model: entry.name },
            _ => Error::file(&path)(error),
        })?;
        let manifest: Self = serde_json::from_slice(&bytes)
            .map_err(|_| Error::Damaged { model: entry.name, cause: format!("{FILE} is unreadable") })?;
        if manifest.revision == entry.revision { Ok(manifest) } else { Err(Error::Missing { model: entry.name }) }
    }

    pub fn write(entry: &Entry, folder: &Path, names: &[&str]) -> Result<()> {
        let mut files = Vec::new();
        for name in names {
            let path = folder.join(name);
            let metadata = fs::metadata(&path).map_err(Error::file(&path))?;
            files.push(Installed {
                name: name.to_string(),
                bytes: metadata.len(),
                sha256: sha256(&path, &mut |_, _, _| Ok(()))?,
                modified: metadata.modified().map_err(Error::file(&path))?,
            });
        }
        record::write(&folder.join(FILE), &Self { revision: entry.revision.to_owned(), files })
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(FILE).is_file()
    }

    pub fn remove(folder: &Path) -> Result<()> {
        record::remove(&folder.join(FILE))
    }

    pub fn check(&self, entry: &Entry, folder: &Path, scrutiny: Scrutiny, report: Report) -> Result<()> {
        for file in &self.files {
            let damaged = |fault: &str| Error::Damaged { model: entry.name, cause: format!("{} {fault}", file.name) };
            let path = folder.join(&file.name);
            let metadata = fs::metadata(&path).map_err(|error| damaged(&format!("cannot be read ({error})")))?;
            if metadata.len() != file.bytes {
                return Err(damaged(&format!("has {} bytes, not {}", metadata.len(), file.bytes)));
            }
            let touched = metadata.modified().ok() != Some(file.modified);
            if (touched || scrutiny == Scrutiny::Always) && sha256(&path, report)? != file.sha256 {
                return Err(damaged("does not match its checksum"));
            }
        }
        Ok(())
    }
}

pub fn sha256(path: &Path, report: Report) -> Result<String> {
    let mut file = File::open(path).map_err(Error::file(path))?;
    let total = file.metadata().map_err(Error::file(path))?.len();
    let (mut hasher, mut buffer, mut done) = (Sha256::new(), vec![0; 8 << 20], 0);
    loop {
        let read = file.read(&mut buffer).map_err(Error::file(path))?;
        if read == 0 {
            return Ok(hex::encode(hasher.finalize()));
        }
        hasher.update(&buffer[..read]);
        done += read as u64;
        report(Stage::Verifying, done, total)?;
    }
}
