//! Runs the engine's blocking calls beside the loop that reads requests, and bounds how many may wait.

use rosemary_memory::{Error, ErrorCode, Result};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{Semaphore, SemaphorePermit};

/// The models use every core, so more threads would only hold more memory.
const THREADS: usize = 8;
const MOST_REQUESTS: usize = 128;

/// The requests that are being served.
pub struct Requests(Semaphore);

impl Requests {
    pub fn new() -> Self {
        Self(Semaphore::new(MOST_REQUESTS))
    }

    pub fn enter(&self) -> Result<SemaphorePermit<'_>> {
        let message = format!("Rosemary serves {MOST_REQUESTS} requests at a time. Send this one again shortly.");
        self.0.try_acquire().map_err(|_| Error::new(ErrorCode::Overloaded, message))
    }
}

pub fn runtime() -> Result<Runtime> {
    Builder::new_current_thread().enable_all().max_blocking_threads(THREADS).build().map_err(internal)
}

pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(internal)?
}

pub fn internal(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Internal, format!("Rosemary met a fault of its own: {cause}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_past_the_limit_is_refused_until_another_ends() {
        let requests = Requests::new();
        let mut served: Vec<_> = (0..MOST_REQUESTS).map(|_| requests.enter().unwrap()).collect();
        assert_eq!(requests.enter().unwrap_err().code, ErrorCode::Overloaded);
        served.pop();
        assert!(requests.enter().is_ok());
    }
}
