//! The file locks by which processes take turns at the queue.

use std::fs::{File, TryLockError};
use std::time::Duration;

use rosemary_core::{Error, Result};
use rosemary_models::Cancel;
use rosemary_reading::model_error;
use rosemary_vault::files;

use crate::engine::Engine;

const POLL: Duration = Duration::from_millis(20);

/// No other process or thread does the same work while this lives.
pub struct Turn {
    _lock: File,
}

impl Turn {
    /// `None` once `is_wanted` says that there is no more reason to wait.
    ///
    /// Whoever waits holds the turnstile, so a process that has just had a turn cannot take the next as well.
    pub fn take(
        engine: &Engine,
        [turnstile, work]: [&str; 2],
        is_wanted: impl Fn() -> Result<bool>,
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        let lock = |name: &str| {
            let path = engine.vault.folder().join(name);
            let file = files::lock_file(&path)?;
            while is_wanted()? {
                cancel.check().map_err(model_error)?;
                match file.try_lock() {
                    Ok(()) => return Ok(Some(file)),
                    Err(TryLockError::WouldBlock) => std::thread::sleep(POLL),
                    Err(TryLockError::Error(error)) => return Err(Error::file(&path)(error)),
                }
            }
            Ok(None)
        };
        let Some(_turnstile) = lock(turnstile)? else { return Ok(None) };
        Ok(lock(work)?.map(|file| Self { _lock: file }))
    }
}
