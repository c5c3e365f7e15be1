//! What can go wrong with a model, each with its cause and its remedy.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("The model {model} is not installed. Download the models.")]
    Missing { model: &'static str },
    #[error("The model {model} is damaged: {cause}. Download the models again.")]
    Damaged { model: &'static str, cause: String },
    #[error(
        "Could not download {file}: {cause}. Check the network and try again; the download resumes where it stopped."
    )]
    Download { file: String, cause: String },
    #[error("Cannot install from the folder: {0}. It needs one folder for each model, with that model's files.")]
    Folder(String),
    #[error("Another Rosemary is installing the models. Wait for it to finish.")]
    Busy,
    #[error("Cannot use {}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("The text is too long for the model: {tokens} tokens, and it reads {limit}. Send it in smaller parts.")]
    TooLong { tokens: usize, limit: usize },
    #[error("A model failed: {0}. Try again, and verify the models if it fails again.")]
    Inference(String),
    #[error(
        "Cannot chat with {model}: {cause}. Choose another model, or built-in, in Settings or with `rosemary models use`."
    )]
    Unusable { model: String, cause: String },
    #[error("Stopped.")]
    Cancelled,
}

impl Error {
    pub(crate) fn file(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        move |source| Self::File { path: path.to_owned(), source }
    }
}

impl From<candle_core::Error> for Error {
    fn from(error: candle_core::Error) -> Self {
        match error {
            candle_core::Error::WithBacktrace { inner, .. } => Self::from(*inner),
            error => Self::Inference(error.to_string()),
        }
    }
}

impl From<tokenizers::Error> for Error {
    fn from(error: tokenizers::Error) -> Self {
        Self::Inference(error.to_string())
    }
}
