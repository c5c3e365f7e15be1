//! Where the vault and the models are kept.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::{Error, Result};

/// `home` holds the vault, and `models` the models.
#[derive(Clone, Debug)]
pub struct Folders {
    pub home: PathBuf,
    pub models: PathBuf,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Storage {
    pub vault_folder: String,
    pub vault_bytes: u64,
    pub models_folder: String,
}

impl Folders {
    /// `ROSEMARY_HOME` and `ROSEMARY_MODELS`, or else the platform's data and cache folders.
    pub fn from_environment() -> Result<Self> {
        Ok(Self {
            // Windows copies the other data folder to a domain's servers.
            home: folder("ROSEMARY_HOME", dirs::data_local_dir().map(|data| data.join("rosemary").join("vault")))?,
            models: folder("ROSEMARY_MODELS", dirs::cache_dir().map(|cache| cache.join("rosemary").join("models")))?,
        })
    }

    /// The disk space that is in use.
    #[doc(hidden)]
    pub fn storage(&self) -> Result<Storage> {
        let files = fs::read_dir(&self.home).map_err(Error::file(&self.home))?;
        Ok(Storage {
            vault_folder: self.home.display().to_string(),
            // The log comes and goes, and one that has just gone takes no room.
            vault_bytes: files.filter_map(|file| file.ok()?.metadata().ok()).map(|file| file.len()).sum(),
            models_folder: self.models.display().to_string(),
        })
    }
}

fn folder(variable: &str, default: Option<PathBuf>) -> Result<PathBuf> {
    (std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from).or(default))
        .ok_or_else(|| Error::invalid(format!("This account has no home folder. Set {variable} to a folder.")))
}
