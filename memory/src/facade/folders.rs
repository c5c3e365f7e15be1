//! Where the vault and the models are kept.

use std::path::PathBuf;

use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Folders {
    pub home: PathBuf,
    pub models: PathBuf,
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
