//! Why a file, or a record in it, cannot be read.

use std::io;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The cause and the remedy, in whole sentences.
    #[error("{0}")]
    Unreadable(String),
    #[error(transparent)]
    File(#[from] io::Error),
    /// Only a [`Sink`](crate::Sink) gives this, to end the reading.
    #[error("The reading was stopped.")]
    Stopped,
}

impl Error {
    pub(crate) fn of(reason: impl Into<String>) -> Self {
        Self::Unreadable(reason.into())
    }

    pub(crate) fn not_utf8() -> Self {
        Self::of("It is not UTF-8 text. Save the file as UTF-8 and import it again.")
    }
}

impl From<rosemary_core::Error> for Error {
    fn from(error: rosemary_core::Error) -> Self {
        Self::of(error.message)
    }
}
