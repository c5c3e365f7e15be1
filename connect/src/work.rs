//! Runs the engine's blocking calls beside the loop that reads requests, and bounds how many may wait.

use std::time::{Duration, Instant};

use rosemary_memory::client::{Offer, Session, Status};
use rosemary_memory::{Error, ErrorCode, Result};
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::mem0::reply;

/// The models use every core, so more threads would only hold more memory.
const THREADS: usize = 8;
const MOST_REQUESTS: usize = 128;
const POLL: Duration = Duration::from_millis(100);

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

/// For the callers that expect an add to answer with what was learned. Past `patience`, the reply says that it waits.
pub async fn add_and_wait(session: Session, offer: Offer, patience: Duration) -> Result<Value> {
    let (started, adder) = (Instant::now(), session.clone());
    let taken = blocking(move || adder.add(offer)).await?;
    if !taken.is_queued {
        return Ok(reply::taken(&taken));
    }
    loop {
        tokio::time::sleep(POLL).await;
        let session = session.clone();
        let outcome = blocking(move || session.outcome(taken.visit)).await?;
        if outcome.status != Status::Waiting(None) || started.elapsed() > patience {
            return Ok(reply::outcome(taken.visit, &outcome));
        }
    }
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
