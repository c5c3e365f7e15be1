//! Works off the jobs in the vault, one batch and one process at a time.
//!
//! An attempt is counted before it runs, so a message that crashes a model ends as a visible failure.

mod background;
mod batch;
mod foreground;

use std::fs::{File, TryLockError};
use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

pub use background::Background;
pub use foreground::Foreground;

use crate::engine::Engine;
use crate::vault::{Db, Job, Subject};
use crate::{Cancel, Error, Result};
use batch::Batch;

/// Enough to fill the models' batches, and little to lose to an interruption.
const JOBS_A_BATCH: u32 = 16;
const LOCK_POLL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

/// What one run of the queue did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct QueueReport {
    pub messages: usize,
    /// New ones.
    pub memories: usize,
    /// All that have failed, in this run or before.
    pub failed: Vec<FailedJob>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct QueueStatus {
    pub waiting: usize,
    pub failed: Vec<FailedJob>,
    /// Why the background cannot work, such as a missing model.
    pub blocked: Option<Error>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FailedJob {
    /// That of its message or memory.
    pub id: String,
    pub attempts: u32,
    pub error: String,
}

/// Which jobs to work.
#[derive(Clone, Copy)]
pub enum Reach {
    All,
    Urgent,
    Only(Subject),
}

pub fn work(
    engine: &Engine,
    reach: Reach,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<QueueReport> {
    let (mut report, mut done) = (QueueReport::default(), 0);
    while let Some(_lock) = take_turn(engine, reach, cancel)? {
        let waiting = engine.vault.read(|db| db.waiting_jobs())?;
        on_progress(Progress { done, total: done + waiting });
        let batch = engine.vault.write(|db| Batch::claim(db, next_jobs(db, reach)?))?;
        done += batch.run(engine, &mut report, cancel)?;
    }
    on_progress(Progress { done, total: done });
    Ok(QueueReport { failed: status(engine)?.failed, ..report })
}

pub fn status(engine: &Engine) -> Result<QueueStatus> {
    let (waiting, failed) = engine.vault.read(|db| Ok((db.waiting_jobs()?, db.failed_jobs()?)))?;
    let failed = failed
        .into_iter()
        .map(|job| FailedJob { id: job.subject.id(), attempts: job.attempts, error: job.error.unwrap_or_default() })
        .collect();
    Ok(QueueStatus { waiting, failed, blocked: engine.foreground.blocked().filter(|_| waiting > 0) })
}

/// Waits for the queue's lock. `None` once no job is left, whichever process did them.
fn take_turn(engine: &Engine, reach: Reach, cancel: &Cancel) -> Result<Option<File>> {
    let path = engine.vault.folder().join("queue.lock");
    let file = File::create(&path).map_err(Error::file(&path))?;
    while !engine.vault.read(|db| next_jobs(db, reach))?.is_empty() {
        cancel.check()?;
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_POLL),
            Err(TryLockError::Error(error)) => return Err(Error::file(&path)(error)),
        }
    }
    Ok(None)
}

/// A job that was tried before runs alone, so that it takes no other down with it.
fn next_jobs(db: &Db, reach: Reach) -> Result<Vec<Job>> {
    let mut jobs = match reach {
        Reach::Only(subject) => db.job(subject)?.into_iter().filter(|job| !job.has_failed()).collect(),
        Reach::All | Reach::Urgent => db.next_jobs(JOBS_A_BATCH)?,
    };
    if matches!(reach, Reach::Urgent) || jobs.first().is_some_and(|job| job.urgent) {
        jobs.retain(|job| job.urgent);
    }
    jobs.truncate(jobs.iter().position(|job| job.attempts > 0).map_or(jobs.len(), |tried| tried.max(1)));
    Ok(jobs)
}
