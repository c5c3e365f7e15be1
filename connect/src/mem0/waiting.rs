//! An add that answers with what was learned, as MCP's and the self-hosted server's do.

use std::time::{Duration, Instant};

use rosemary_memory::Result;
use rosemary_memory::client::{Offer, Session, Status};
use serde_json::Value;

use super::reply;
use crate::work::blocking;

const POLL: Duration = Duration::from_millis(100);

/// Past `patience`, the reply says that it waits.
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
