//! The file that says which model chats. While there is none, the built-in model does.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::OwnModel;
use crate::{Error, Result, record};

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

    /// `None` chooses the built-in model.
    pub fn write(&self, model: Option<&OwnModel>) -> Result<()> {
        match model {
            Some(model) => record::write(&self.0, model),
            None => record::remove(&self.0),
        }
    }
}
