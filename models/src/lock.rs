//! Takes a mutex whether or not a thread has panicked with it.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What these locks guard is only ever replaced whole, or cut back, so a panic leaves it sound.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
