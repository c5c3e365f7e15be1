//! An add, which may wait so as to answer with what was learned.

use std::time::{Duration, Instant};

use rosemary_memory::Result;
use rosemary_memory::internal::client::{Session, Status, Taken};
use serde_json::Value;

use super::params::Params;
use super::{reply, request};
use crate::work::blocking;

const POLL: Duration = Duration::from_millis(100);

/// With no `patience`, or past it, the reply says that the messages wait.
pub async fn add(session: Session, messages: Value, params: Params, patience: Option<Duration>) -> Result<Value> {
    let started = Instant::now();
    let (offer, left_out) = request::offer(messages, params)?;
    let adder = session.clone();
    let taken = blocking(move || adder.add(offer)).await?;
    let answer = match patience.filter(|_| taken.is_queued) {
        Some(patience) => wait(&session, &taken, patience.saturating_sub(started.elapsed())).await?,
        None => reply::taken(&taken),
    };
    Ok(reply::with_left_out(answer, &taken, left_out))
}

async fn wait(session: &Session, taken: &Taken, patience: Duration) -> Result<Value> {
    let (started, visit) = (Instant::now(), taken.visit);
    loop {
        tokio::time::sleep(POLL).await;
        let session = session.clone();
        let outcome = blocking(move || session.outcome(visit)).await?;
        if outcome.status != Status::Waiting(None) || started.elapsed() > patience {
            return Ok(reply::outcome(visit, &outcome));
        }
    }
}
