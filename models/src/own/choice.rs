//! The file that says which model chats. While there is none, the built-in model does.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::OwnModel;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Choice(pub PathBuf);

impl Choice {
    pub fn read(&self) -> Result<Option<OwnModel>> {
        match fs::read(&self.0) {
            Ok(bytes) => serde_json::from_slice(&bytes).map(Some).map_err(|_| Error::Unusable {
                model: "the chosen model".into(),
                cause: format!("{}, which names it, is damaged", self.0.display()),
            }),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Error::file(&self.0)(error)),
        }
    }

    /// Another process reads the old choice or the new, and never half of one.
    pub fn write(&self, model: Option<&OwnModel>) -> Result<()> {
        let draft = self.0.with_extension("draft");
        let written = match model {
            Some(model) => (serde_json::to_vec_pretty(model).map_err(Into::into))
                .and_then(|bytes| fs::write(&draft, bytes))
                .and_then(|()| fs::rename(&draft, &self.0)),
            None if self.0.exists() => fs::remove_file(&self.0),
            None => Ok(()),
        };
        written.map_err(Error::file(&self.0))
    }
}
