//! Lets work that someone is waiting for interrupt the background's.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Cancel, Error};

#[derive(Default)]
pub struct Foreground(Mutex<Shared>);

#[derive(Default)]
struct Shared {
    entered: usize,
    background: Cancel,
    blocked: Option<Error>,
}

/// The background waits while one of these lives.
pub struct Entered<'a>(&'a Foreground);

impl Foreground {
    pub fn enter(&self) -> Entered<'_> {
        let mut shared = self.lock();
        shared.entered += 1;
        std::mem::take(&mut shared.background).cancel();
        Entered(self)
    }

    /// Leave for the background to work, until the result is cancelled.
    pub(super) fn permit(&self) -> Option<Cancel> {
        let shared = self.lock();
        (shared.entered == 0).then(|| shared.background.clone())
    }

    /// What stopped the background's last run.
    pub(super) fn blocked(&self) -> Option<Error> {
        self.lock().blocked.clone()
    }

    pub(super) fn set_blocked(&self, error: Option<Error>) {
        self.lock().blocked = error;
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        self.0.lock().entered -= 1;
    }
}
