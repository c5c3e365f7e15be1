//! A user's own chat model: a GGUF file that is read in place, with its own vocabulary and chat template.

mod choice;
mod format;
mod found;
mod header;
mod pieces;
mod template;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

pub use choice::Choice;
pub use format::OwnFormat;
pub use found::{Program, found};

use crate::chat_model::next_logits;
use crate::llama::Llama;
use crate::{Cancel, Error, Result};
use header::Header;

/// An error here is a cause, worded to follow "Cannot chat with NAME:".
type Checked<T> = std::result::Result<T, String>;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct OwnModel {
    pub name: String,
    pub file: PathBuf,
}

/// A file as it was when it was loaded. Its owner may replace it at any time.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Version {
    file: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
}

impl OwnModel {
    /// Why it cannot be used, as far as the file's header shows.
    pub fn problem(&self) -> Option<String> {
        self.look().and_then(|_| Header::read(&self.file)).err()
    }

    /// Loads all of it, and has it read a few tokens.
    pub fn try_out(&self) -> Result<()> {
        let (format, model) = (self.format()?, self.weights()?);
        let tokens = format.trial().map_err(|cause| self.unusable(cause))?;
        let logits = next_logits(&model, &tokens, &mut model.cache(tokens.len()), &Cancel::default());
        if logits.map_err(|error| self.blame(error))?.iter().all(|logit| logit.is_finite()) {
            return Ok(());
        }
        Err(self.unusable("its weights are damaged, so that its results are not numbers".into()))
    }

    pub fn format(&self) -> Result<OwnFormat> {
        let header = self.look().and_then(|_| Header::read(&self.file));
        header.and_then(|header| OwnFormat::new(self.name.clone(), &header)).map_err(|cause| self.unusable(cause))
    }

    pub(crate) fn weights(&self) -> Result<Llama> {
        Llama::load(&self.file).map_err(|error| self.blame(error))
    }

    pub(crate) fn version(&self) -> Result<Version> {
        self.look().map_err(|cause| self.unusable(cause))
    }

    /// Downloading the built-in models again would not mend a fault of this one.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match error {
            Error::Inference(cause) => self.unusable(cause),
            other => other,
        }
    }

    fn look(&self) -> Checked<Version> {
        match fs::metadata(&self.file) {
            Ok(it) if it.is_file() => {
                Ok(Version { file: self.file.clone(), bytes: it.len(), modified: it.modified().ok() })
            }
            Ok(_) => Err("it is not a file".into()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(format!("there is no file {}", self.file.display()))
            }
            Err(error) => Err(format!("it cannot be read ({error})")),
        }
    }

    fn unusable(&self, cause: String) -> Error {
        Error::Unusable { model: self.name.clone(), cause }
    }
}
