//! Where the vault and the models are kept.

use std::fs;
use std::path::PathBuf;

use rosemary_core::{Error, Result};
use serde::Serialize;
use ts_rs::TS;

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
}

fn folder(variable: &str, default: Option<PathBuf>) -> Result<PathBuf> {
    (std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from).or(default))
        .ok_or_else(|| Error::invalid(format!("This account has no home folder. Set {variable} to a folder.")))
}

impl Storage {
    /// The disk space that is in use.
    pub fn of(folders: &Folders) -> Result<Self> {
        let files = fs::read_dir(&folders.home).map_err(Error::file(&folders.home))?;
        Ok(Self {
            vault_folder: folders.home.display().to_string(),
            // The log comes and goes, and one that has just gone takes no room.
            vault_bytes: files.filter_map(|file| file.ok()?.metadata().ok()).map(|file| file.len()).sum(),
            models_folder: folders.models.display().to_string(),
        })
    }
}
