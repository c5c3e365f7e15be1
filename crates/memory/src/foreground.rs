//! Lets work that someone is waiting for, in any process, interrupt the background's.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rosemary_core::Error;
use rosemary_models::Cancel;
use rosemary_vault::files::{self, FOREGROUND};

use crate::dialogue::ChatRequest;

pub struct Foreground {
    shared: Mutex<Shared>,
    /// It only decides who goes first, so work goes on without it if it cannot be had.
    lock_file: PathBuf,
}

#[derive(Default)]
struct Shared {
    entered: usize,
    background: Cancel,
    blocked: Option<Error>,
    /// The next turn of the latest chat, but for its text, until the model has read what comes before it.
    expected: Option<ChatRequest>,
}

/// The background waits while one of these lives.
pub struct Entered<'a> {
    foreground: &'a Foreground,
    _lock: Option<File>,
}

impl Foreground {
    pub fn new(folder: &Path) -> Self {
        Self { shared: Mutex::default(), lock_file: folder.join(FOREGROUND) }
    }

    pub fn enter(&self) -> Entered<'_> {
        self.lock().entered += 1;
        self.interrupt();
        let file = files::lock_file(&self.lock_file);
        Entered { foreground: self, _lock: file.ok().filter(|file| file.lock_shared().is_ok()) }
    }

    /// The background puts its work back, and starts again when it may.
    pub fn interrupt(&self) {
        std::mem::take(&mut self.lock().background).cancel();
    }

    /// Leave for the background to work, until the result is cancelled.
    pub fn permit(&self) -> Option<Cancel> {
        let shared = self.lock();
        (shared.entered == 0 && !self.is_entered_anywhere()).then(|| shared.background.clone())
    }

    /// Another process cannot reach this one's background, which therefore has to be told.
    pub fn make_way(&self) {
        if self.permit().is_none() {
            self.interrupt();
        }
    }

    fn is_entered_anywhere(&self) -> bool {
        File::open(&self.lock_file).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }

    pub fn expect(&self, next: ChatRequest) {
        self.lock().expected = Some(next);
    }

    pub fn expected(&self) -> Option<ChatRequest> {
        self.lock().expected.clone()
    }

    pub fn is_expecting(&self) -> bool {
        self.lock().expected.is_some()
    }

    /// Whoever has cancelled the `permit` may have left a later turn to expect.
    pub fn stop_expecting(&self, permit: &Cancel) {
        self.lock().expected.take_if(|_| !permit.is_cancelled());
    }

    /// A private chat's turns are in what is expected, and the model may be reading them.
    pub fn forget(&self) {
        self.lock().expected = None;
        self.interrupt();
    }

    /// What stopped the background's last run.
    pub fn blocked(&self) -> Option<Error> {
        self.lock().blocked.clone()
    }

    pub fn set_blocked(&self, error: Option<Error>) {
        self.lock().blocked = error;
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        self.foreground.lock().entered -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_background_makes_way_for_another_program_and_then_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        let [ours, theirs] = [(); 2].map(|()| Foreground::new(folder.path()));
        let permit = ours.permit().unwrap();
        ours.make_way();
        assert!(!permit.is_cancelled());

        let entered = theirs.enter();
        ours.make_way();
        assert!(permit.is_cancelled() && ours.permit().is_none());
        drop(entered);
        assert!(!ours.permit().unwrap().is_cancelled());
    }
}
