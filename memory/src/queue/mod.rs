//! Works off the jobs in the vault, one batch and one process at a time.
//!
//! An attempt is counted before it runs, so a message that crashes a model ends as a visible failure.

mod background;
mod batch;
mod foreground;
mod learn;
mod turn;

use serde::Serialize;
use ts_rs::TS;

pub use background::Background;
pub use foreground::Foreground;
pub use learn::Learner;

use crate::engine::Engine;
use crate::vault::{Db, Job, Subject};
use crate::{Cancel, Error, Result, Verdict};
use batch::Batch;
use turn::Turn;

/// Enough to fill the models' batches, and little to lose to an interruption.
const JOBS_A_BATCH: u32 = 16;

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
    /// Messages with words in a language that extraction cannot judge.
    pub unread: usize,
    /// All that have failed, in this run or before.
    pub failed: Vec<FailedJob>,
    /// Gathered only where it starts as `Some`.
    #[serde(skip)]
    explanation: Option<Vec<Verdict>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct QueueStatus {
    pub waiting: usize,
    pub failed: Vec<FailedJob>,
    /// The texts that a change of embedder has yet to embed.
    pub unembedded: usize,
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
    // It ends once no job is left, whichever process did them.
    let is_wanted = || Ok(!engine.vault.read(|db| next_jobs(db, reach))?.is_empty());
    while let Some(_turn) = Turn::take(engine, is_wanted, cancel)? {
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
    let unembedded = engine.vault.read(|db| db.next_embedder()?.map_or(Ok(0), |next| db.count_unembedded(next)))?;
    Ok(QueueStatus {
        waiting,
        failed,
        unembedded,
        blocked: engine.foreground.blocked().filter(|_| waiting + unembedded > 0),
    })
}

/// Queues a job through `store` and works it in one turn, so that no other process can and the reasons are at hand.
pub fn explain(
    engine: &Engine,
    subject: Subject,
    store: impl FnOnce() -> Result<()>,
    cancel: &Cancel,
) -> Result<Vec<Verdict>> {
    let _turn = Turn::take(engine, || Ok(true), cancel)?;
    store()?;
    let mut report = QueueReport { explanation: Some(Vec::new()), ..QueueReport::default() };
    while !engine.vault.read(|db| next_jobs(db, Reach::Only(subject)))?.is_empty() {
        engine.vault.write(|db| Batch::claim(db, next_jobs(db, Reach::Only(subject))?))?.run(
            engine,
            &mut report,
            cancel,
        )?;
    }
    Ok(report.explanation.unwrap_or_default())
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
