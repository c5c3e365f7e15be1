//! What the window holds between commands: the open vault, its worker, and the work that can be stopped.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rosemary_memory::{Background, Cancel, Error, ErrorCode, Folders, Result, Rosemary};

#[derive(Default)]
pub struct Desk {
    /// Opened by the first command that needs it, so that the window can show a failure and try again.
    app: Arc<Mutex<Option<Rosemary>>>,
    background: Mutex<Option<Background>>,
    pub pull: Stoppable,
    pub reply: Stoppable,
}

impl Desk {
    /// Runs `work` on the vault, off the UI thread.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce(Rosemary) -> Result<T> + Send + 'static) -> Result<T> {
        let slot = Arc::clone(&self.app);
        blocking(move || work(open(&slot)?)).await
    }

    /// Keeps a worker running, and stops the one of a page that has since been reloaded.
    pub async fn keep(&self, background: Background) -> Result<()> {
        let earlier = lock(&self.background).replace(background);
        blocking(move || {
            drop(earlier);
            Ok(())
        })
        .await
    }

    /// Stops the worker in good order, so that closing the window does not count as a job's failure.
    pub fn close(&self) {
        self.pull.stop();
        self.reply.stop();
        lock(&self.background).take();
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

fn open(slot: &Mutex<Option<Rosemary>>) -> Result<Rosemary> {
    let mut slot = lock(slot);
    match &*slot {
        Some(app) => Ok(app.clone()),
        None => Ok(slot.insert(Rosemary::open(&Folders::from_environment()?)?).clone()),
    }
}

/// Each of these locks guards one value that is only ever replaced whole, so a panic leaves it sound.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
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
