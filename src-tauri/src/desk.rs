//! What the window holds between commands: its access to the vault, and the work that can be stopped.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rosemary_memory::{Cancel, Error, ErrorCode, Result, Rosemary, Scope};

use crate::access::{Access, Key};
use crate::private_chat::PrivateChat;
use crate::undoable::Undoable;

#[derive(Default)]
pub struct Desk {
    access: Arc<Mutex<Access>>,
    pub pull: Stoppable,
    pub reply: Stoppable,
    pub import: Stoppable,
    pub memory_search: Stoppable,
    pub message_search: Stoppable,
    pub private_chat: PrivateChat,
    pub undoable: Undoable,
}

impl Desk {
    /// Runs `work` on the vault, off the UI thread.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce(Rosemary) -> Result<T> + Send + 'static) -> Result<T> {
        let app = self.with_access(Access::app).await?;
        blocking(move || work(app)).await
    }

    /// As [`Desk::run`], with the current profile.
    pub async fn in_profile<T: Send + 'static>(
        &self,
        work: impl FnOnce(Rosemary, &Scope) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(|app| app.current_profile().and_then(|profile| work(app, &profile))).await
    }

    pub async fn profile(&self) -> Result<Scope> {
        self.run(|app| app.current_profile()).await
    }

    /// Drops the turns that the engine and its model keep to answer the next one sooner.
    pub async fn forget_chat(&self) -> Result<()> {
        self.run(|app| {
            app.forget_chat();
            Ok(())
        })
        .await
    }

    /// Stops and drops what belongs to the profile. An import goes on, into the one that it began in.
    pub fn leave_profile(&self) {
        for work in [&self.reply, &self.memory_search, &self.message_search] {
            work.stop();
        }
        self.private_chat.end();
        self.undoable.clear();
    }

    /// Runs `work` off the UI thread. Commands that need the vault wait until it has ended.
    pub async fn with_access<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Access) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let access = Arc::clone(&self.access);
        blocking(move || work(&mut lock(&access))).await
    }

    /// Stops what is using the vault, then does [`Access::while_closed`].
    pub async fn while_closed<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<(Key, T)> + Send + 'static,
    ) -> Result<T> {
        self.leave_profile();
        self.import.stop();
        self.with_access(|access| access.while_closed(work)).await
    }

    /// Stops all work, for the program's end.
    pub fn close(&self) {
        self.leave_profile();
        self.pull.stop();
        self.import.stop();
        lock(&self.access).close();
    }

    pub fn is_removed(&self) -> bool {
        lock(&self.access).is_removed()
    }
}

/// Work of which only the latest matters.
#[derive(Default)]
pub struct Stoppable(Mutex<Cancel>);

impl Stoppable {
    /// Stops the work before it, which nothing could reach any more.
    pub fn begin(&self) -> Cancel {
        let cancel = Cancel::default();
        std::mem::replace(&mut *lock(&self.0), cancel.clone()).cancel();
        cancel
    }

    pub fn stop(&self) {
        lock(&self.0).cancel();
    }
}

pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tauri::async_runtime::spawn_blocking(work).await.map_err(|cause| {
        Error::new(ErrorCode::Internal, format!("Rosemary met a fault of its own: {cause}. Try again."))
    })?
}

/// What these locks guard is only ever replaced a whole field at a time, so a panic leaves it sound.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_reaches_the_running_work_and_not_the_next() {
        let work = Stoppable::default();
        let (first, second) = (work.begin(), work.begin());
        assert!(first.is_cancelled() && !second.is_cancelled());
        work.stop();
        assert!(second.is_cancelled() && !work.begin().is_cancelled());
    }
}
