//! The one error type: a code for programs, and a message that gives people the cause and the remedy.

use std::io;
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

/// What every call that can fail returns.
pub type Result<T> = std::result::Result<T, Error>;

/// The `code` is for programs. The `message` is for people, and its wording may change.
#[derive(Clone, Debug, PartialEq, Serialize, TS, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    InvalidInput,
    NotFound,
    /// No client has that token or name, or it has been revoked.
    UnknownClient,
    /// The client's rights do not reach that far.
    NotAllowed,
    /// A limit on waiting work was reached. The same request will succeed later.
    Overloaded,
    /// An erasure would no longer take what its preview showed. Preview it again.
    PreviewOutdated,
    ModelMissing,
    ModelDamaged,
    ModelFailed,
    /// The optional model that describes photos is not installed, or is damaged.
    PhotoModelMissing,
    DownloadFailed,
    DiskFull,
    FileFailed,
    KeyringFailed,
    /// The vault is encrypted and no passphrase was given, or it has been locked.
    Locked,
    WrongPassphrase,
    VaultTooNew,
    VaultBusy,
    VaultDamaged,
    Cancelled,
    Internal,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidInput, message)
    }

    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self::new(ErrorCode::Internal, format!("Rosemary met a fault of its own: {cause}. Nothing stored was lost."))
    }

    pub fn file(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        let remedy = match cfg!(windows) {
            true => "Check the path and its permissions, and close any program that has it open.",
            false => "Check the path and its permissions.",
        };
        move |error| match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::disk_full(&path.display().to_string()),
            _ => Self::new(ErrorCode::FileFailed, format!("Cannot use {}: {error}. {remedy}", path.display())),
        }
    }

    pub fn disk_full(place: &str) -> Self {
        let message = format!("The disk that holds {place} is full. Free some space and try again; nothing was lost.");
        Self::new(ErrorCode::DiskFull, message)
    }

    /// Adds a sentence, such as what was kept in spite of the error.
    pub fn and(self, sentence: &str) -> Self {
        Self { message: format!("{} {sentence}", self.message), ..self }
    }
}
