//! What passes between threads: work that leaves the window's own, shared state, and events for the page.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rosemary_memory::{Error, ErrorCode, Result};
use tauri::ipc::{Channel, IpcResponse};

pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tauri::async_runtime::spawn_blocking(work).await.map_err(|cause| {
        Error::new(ErrorCode::Internal, format!("Rosemary met a fault of its own: {cause}. Try again."))
    })?
}

/// What these locks guard is only ever replaced a whole field at a time, so a panic leaves it sound.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A channel fails only once its page is gone. The work goes on, and the next page reads its result from
/// the vault.
pub fn tell<T: IpcResponse>(channel: &Channel<T>, event: T) {
    let _ = channel.send(event);
}
