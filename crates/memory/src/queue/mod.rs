//! Works off the jobs in the vault, one batch and one process at a time.
//!
//! An attempt is counted before it runs, so a message that crashes a model ends as a visible failure.

mod batch;
mod embedding;
mod namesakes;
mod pace;
mod stored;
mod turn;

use std::time::Instant;

use rosemary_core::{Error, Result, Verdict};
use rosemary_models::Cancel;
use rosemary_vault::files::QUEUE_LOCKS;
use rosemary_vault::{Db, Job, Stage, Subject, Switch};
use serde::Serialize;
use ts_rs::TS;

use crate::embedder::EmbedderChoice;
use crate::engine::Engine;
use crate::erase;
use batch::Batch;
use namesakes::pick_among_namesakes;
use turn::Turn;

pub use batch::context;
pub use embedding::{embed_imported, reembed};
pub use pace::{EMBEDDED_BYTES, Pace};

/// Enough to fill the models' batches, and little to lose to an interruption.
const JOBS_A_BATCH: u32 = 8;

/// How far a piece of work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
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
    /// Sentences with a fact that the writer could not put into words.
    pub unwritten: usize,
    /// All that have failed, in this run or before.
    pub failed: Vec<FailedJob>,
    /// Gathered only where it starts as `Some`.
    #[serde(skip)]
    explanation: Option<Vec<Verdict>>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct QueueStatus {
    pub waiting: usize,
    pub failed: Vec<FailedJob>,
    /// The texts that an import has left to embed, or that a change of embedder has.
    pub unembedded: usize,
    pub paused: bool,
    /// An estimate for all that waits.
    #[ts(type = "number")]
    pub seconds_left: u64,
    /// Why the background cannot work, such as a missing model.
    pub blocked: Option<Error>,
}

/// A job that is not tried again until that is asked for.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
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
    /// Messages, and memories' quick categories.
    FirstStages,
    /// Of a memory, only its quick category.
    Only(Subject),
}

pub fn work(
    engine: &Engine,
    reach: Reach,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<QueueReport> {
    reported(engine, |report| run(engine, reach, report, on_progress, cancel))
}

/// One job. Returns the verdicts on the parts of it that no other worker took.
pub fn work_on(engine: &Engine, subject: Subject, cancel: &Cancel) -> Result<Vec<Verdict>> {
    let mut report = QueueReport { explanation: Some(Vec::new()), ..QueueReport::default() };
    run(engine, Reach::Only(subject), &mut report, &mut |_| {}, cancel)?;
    Ok(report.explanation.unwrap_or_default())
}

/// All that is queued.
pub fn work_off(engine: &Engine, on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<QueueReport> {
    reported(engine, |report| run_all(engine, report, on_progress, cancel))
}

/// The same, but the claims of a long list are left queued. They take seconds each, and its memories serve without them.
/// So are those of a restore, which gives the memories back as they were.
pub fn work_off_import(
    engine: &Engine,
    is_restore: bool,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<QueueReport> {
    const AWAITED_CLAIMS: usize = 30;
    reported(engine, |report| {
        run(engine, Reach::FirstStages, report, on_progress, cancel)?;
        if engine.vault.read(|db| db.waiting_claims())? <= if is_restore { 0 } else { AWAITED_CLAIMS } {
            run_all(engine, report, on_progress, cancel)
        } else {
            erase::sweep(engine)
        }
    })
}

fn reported(engine: &Engine, work: impl FnOnce(&mut QueueReport) -> Result<()>) -> Result<QueueReport> {
    let mut report = QueueReport::default();
    work(&mut report)?;
    Ok(QueueReport { failed: engine.vault.read(failed_jobs)?, ..report })
}

pub fn run(
    engine: &Engine,
    reach: Reach,
    report: &mut QueueReport,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<()> {
    let mut done = 0;
    // It ends once no job is left, whichever process did them.
    let is_wanted = || Ok(!engine.vault.read(|db| next_jobs(db, reach))?.is_empty());
    while let Some(_turn) = Turn::take(engine, QUEUE_LOCKS, is_wanted, cancel)? {
        let waiting = engine.vault.read(|db| db.waiting_jobs())?;
        on_progress(Progress { done, total: done + waiting });
        let batch = engine.vault.write(|db| Batch::claim(db, next_jobs(db, reach)?))?;
        let (started, before) = (Instant::now(), report.messages);
        let finished = batch.run(engine, report, cancel)?;
        // The first batch also loads the models.
        if done > 0 && report.messages - before == JOBS_A_BATCH as usize {
            engine.vault.write(|db| Pace::note(db, finished, started.elapsed()))?;
        }
        done += finished;
    }
    pick_among_namesakes(engine, cancel)?;
    on_progress(Progress { done, total: done });
    Ok(())
}

/// Imports are embedded before they are read, since that is far quicker and lets them be found.
pub fn run_all(
    engine: &Engine,
    report: &mut QueueReport,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<()> {
    embed_imported(engine, on_progress, cancel)?;
    run(engine, Reach::All, report, on_progress, cancel)?;
    reembed(engine, on_progress, cancel)?;
    // A message that is past its lifetime was kept only until it had been read.
    if report.messages > 0 { erase::sweep(engine) } else { Ok(()) }
}

pub fn status(engine: &Engine) -> Result<QueueStatus> {
    engine.vault.read(|db| {
        let embedders = [db.next_embedder()?, db.is_on(Switch::Unembedded)?.then_some(db.embedder()?)];
        let unembedded =
            embedders.into_iter().flatten().map(|it| db.count_unembedded(it.name())).sum::<Result<usize>>()?;
        let (waiting, claims, pace) = (db.waiting_jobs()?, db.waiting_claims()?, Pace::read(db)?);
        Ok(QueueStatus {
            waiting,
            failed: failed_jobs(db)?,
            unembedded,
            paused: db.is_on(Switch::Paused)?,
            seconds_left: pace.extraction_seconds(waiting - claims, claims) + pace.embedding_seconds(unembedded, None),
            blocked: engine.foreground.blocked().filter(|_| waiting + unembedded > 0).or(engine.unfinished()),
        })
    })
}

fn failed_jobs(db: &Db) -> Result<Vec<FailedJob>> {
    let failure =
        |job: Job| FailedJob { id: job.subject.id(), attempts: job.attempts, error: job.error.unwrap_or_default() };
    Ok(db.failed_jobs()?.into_iter().map(failure).collect())
}

/// Queues a job through `store` and works it in one turn, so that no other process can and the reasons are at hand.
pub fn explain(
    engine: &Engine,
    subject: Subject,
    store: impl FnOnce() -> Result<()>,
    cancel: &Cancel,
) -> Result<Vec<Verdict>> {
    let _turn = Turn::take(engine, QUEUE_LOCKS, || Ok(true), cancel)?;
    store()?;
    let mut report = QueueReport { explanation: Some(Vec::new()), ..QueueReport::default() };
    while !engine.vault.read(|db| next_jobs(db, Reach::Only(subject)))?.is_empty() {
        engine.vault.write(|db| Batch::claim(db, next_jobs(db, Reach::Only(subject))?))?.run(
            engine,
            &mut report,
            cancel,
        )?;
    }
    pick_among_namesakes(engine, cancel)?;
    Ok(report.explanation.unwrap_or_default())
}

/// Does `work` while no process is working on a job.
pub fn between_batches<T>(engine: &Engine, cancel: &Cancel, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let _turn = Turn::take(engine, QUEUE_LOCKS, || Ok(true), cancel)?;
    work()
}

/// A job that was tried before runs alone, so that it takes no other down with it.
fn next_jobs(db: &Db, reach: Reach) -> Result<Vec<Job>> {
    let mut jobs = match reach {
        Reach::Only(subject) => {
            db.job(subject)?.into_iter().filter(|job| !job.has_failed() && job.stage == Stage::Label).collect()
        }
        Reach::FirstStages => db.next_first_jobs(JOBS_A_BATCH)?,
        Reach::All | Reach::Urgent => db.next_jobs(JOBS_A_BATCH)?,
    };
    if matches!(reach, Reach::Urgent) || jobs.first().is_some_and(|job| job.urgent) {
        jobs.retain(|job| job.urgent);
    }
    jobs.truncate(jobs.iter().position(|job| job.attempts > 0).map_or(jobs.len(), |tried| tried.max(1)));
    Ok(jobs)
}
