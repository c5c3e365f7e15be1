//! The work queue's rows.

use rosemary_core::{Id, Memory, Message, Metadata, Period, Result, Scope};
use rusqlite::Row;
use serde::{Deserialize, Serialize};

use crate::columns::{covered_by, json, name};
use crate::db::{Db, Take};
use crate::params::Params;
use crate::row::{Columns, Json, Name};
use crate::settings::Switch;

/// A job that has had this many is a visible failure, until the user asks to retry it.
pub(super) const ATTEMPTS: u32 = 3;
/// Imported messages are read in rounds of about this many.
const JOBS_A_ROUND: u32 = 50;
/// After any turn that an import gives out.
const LAST_TURN: i64 = 1 << 40;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Job {
    #[serde(flatten)]
    pub subject: Subject,
    /// Someone is waiting for it, so it goes before imports.
    pub urgent: bool,
    /// This and the expiry pass to each memory that the job yields.
    pub metadata: Metadata,
    pub expiration_date: Option<Period>,
    /// The client that gave the message. Its jobs go after the user's own urgent ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client: Option<String>,
    #[serde(default, skip_serializing_if = "Stage::is_first")]
    pub stage: Stage,
    pub attempts: u32,
    pub error: Option<String>,
    /// A long message is read in parts, and this many of its bytes are done. A restored job starts again.
    #[serde(skip)]
    pub read_to: u32,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Hash, Serialize)]
pub enum Subject {
    /// To extract.
    #[serde(rename = "message_id")]
    Message(Id<Message>),
    /// To take through its [`Stage`].
    #[serde(rename = "memory_id")]
    Memory(Id<Memory>),
}

/// What is next for a memory that no reader wrote. A message's job stays at the first.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// A quick category, from the small models. Reconciling follows.
    #[default]
    Label,
    /// Its claim, if it has none, and then its place among the other memories.
    Reconcile,
    /// Its claim alone, for a memory from before there were claims. It goes after all other work.
    Describe,
}

impl Stage {
    fn is_first(&self) -> bool {
        *self == Self::Label
    }
}

impl Job {
    pub fn new(subject: Subject, urgent: bool) -> Self {
        let (metadata, expiration_date, client, stage, attempts, error, read_to) = Default::default();
        Self { subject, urgent, metadata, expiration_date, client, stage, attempts, error, read_to }
    }

    pub fn has_failed(&self) -> bool {
        self.attempts >= ATTEMPTS
    }
}

impl Subject {
    pub fn id(self) -> String {
        match self {
            Self::Message(id) => id.to_string(),
            Self::Memory(id) => id.to_string(),
        }
    }
}

const OF_SUBJECT: &str = "(message_id = ?1 OR memory_id = ?1)";

impl Db<'_> {
    /// Queues a job, or rewrites the one that its subject has. A subject that is gone gets none.
    pub fn put_job(&self, job: &Job) -> Result<()> {
        if let Subject::Memory(id) = job.subject {
            self.note_before(id)?;
        }
        let turn = match job.stage {
            Stage::Label => i64::from(job.client.is_some()),
            Stage::Reconcile => 1,
            Stage::Describe => LAST_TURN,
        };
        self.run(
            "INSERT INTO jobs SELECT NULL, message, memory, ?2, ?3, ?4, ?5, ?6, 0, ?9, ?7, ?8
             FROM (SELECT (SELECT id FROM messages WHERE id = ?1) AS message, (SELECT id FROM memories WHERE id = ?1) AS memory)
             WHERE coalesce(message, memory) IS NOT NULL
             ON CONFLICT DO UPDATE SET urgent = ?2, attempts = ?5, error = ?6, turn = iif(stage = ?8, turn, ?9), stage = ?8",
            (job.subject.id(), job.urgent, Json(&job.metadata), job.expiration_date, job.attempts, &job.error, &job.client, Name(job.stage), turn),
        )
        .map(drop)
    }

    /// Nobody waits for it, since it needs the large model. A job that will lead to it stays as it is.
    pub fn queue_reconciling(&self, id: Id<Memory>) -> Result<()> {
        let subject = Subject::Memory(id);
        if self.job(subject)?.is_some_and(|job| job.stage != Stage::Describe) {
            return Ok(());
        }
        self.put_job(&Job { stage: Stage::Reconcile, ..Job::new(subject, false) })
    }

    /// A finished part costs no attempt.
    pub fn advance_job(&self, subject: Subject, read_to: usize) -> Result<()> {
        let sql = format!("UPDATE jobs SET read_to = ?2, attempts = 0, error = NULL WHERE {OF_SUBJECT}");
        self.run(&sql, (subject.id(), read_to as i64)).map(drop)
    }

    pub fn finish_job(&self, subject: Subject) -> Result<()> {
        self.run(&format!("DELETE FROM jobs WHERE {OF_SUBJECT}"), [subject.id()]).map(drop)
    }

    pub fn job(&self, subject: Subject) -> Result<Option<Job>> {
        Ok(self.jobs_where(OF_SUBJECT, [subject.id()])?.pop())
    }

    /// While imports are paused, only urgent ones.
    pub fn next_jobs(&self, limit: u32) -> Result<Vec<Job>> {
        self.next_jobs_where("TRUE", limit)
    }

    /// The same, without the memories that wait for their claim or their place among the others.
    pub fn next_first_jobs(&self, limit: u32) -> Result<Vec<Job>> {
        self.next_jobs_where("stage = 'label'", limit)
    }

    fn next_jobs_where(&self, wanted: &'static str, limit: u32) -> Result<Vec<Job>> {
        let condition = format!("attempts < ?1 AND urgent >= ?2 AND {wanted} ORDER BY urgent DESC, turn, key LIMIT ?3");
        self.jobs_where(&condition, (ATTEMPTS, self.is_on(Switch::Paused)?, limit))
    }

    /// Puts each user's newest conversations first. Within a round they go as they were held, since a correction is
    /// best understood after what it corrects.
    pub fn order_jobs(&self) -> Result<()> {
        let sql = "WITH queued AS (
                SELECT jobs.key, user_id, conversation_id, max(created_at) OVER (PARTITION BY conversation_id) AS latest
                FROM jobs JOIN messages ON messages.id = message_id WHERE NOT urgent),
            rounds AS (
                SELECT *, (rank() OVER (PARTITION BY user_id ORDER BY latest DESC, conversation_id DESC) - 1) / ?1 AS round
                FROM queued),
            turns AS (
                SELECT key, row_number() OVER (ORDER BY round, user_id, latest, conversation_id, key) AS turn FROM rounds)
            UPDATE jobs SET turn = turns.turn FROM turns WHERE turns.key = jobs.key AND turns.turn <> jobs.turn";
        self.run(sql, [JOBS_A_ROUND]).map(drop)
    }

    pub fn waiting_jobs(&self) -> Result<usize> {
        self.count("SELECT count(*) FROM jobs WHERE attempts < ?1", [ATTEMPTS])
    }

    /// Those of the waiting jobs that are for a memory.
    pub fn waiting_claims(&self) -> Result<usize> {
        self.count("SELECT count(*) FROM jobs WHERE memory_id IS NOT NULL AND attempts < ?1", [ATTEMPTS])
    }

    pub fn waiting_jobs_of(&self, client: &str) -> Result<usize> {
        self.count("SELECT count(*) FROM jobs WHERE client = ?1 AND urgent AND attempts < ?2", (client, ATTEMPTS))
    }

    /// The memories that the user has written or corrected, and that are still to be labelled.
    pub fn urgent_labels(&self) -> Result<Vec<Id<Memory>>> {
        self.all("SELECT memory_id FROM jobs WHERE urgent = 1 AND +memory_id IS NOT NULL", [], |row| row.column(0))
    }

    pub fn failed_jobs(&self) -> Result<Vec<Job>> {
        self.jobs_where("attempts > 0 AND attempts >= ?1 ORDER BY key", [ATTEMPTS])
    }

    pub fn retry_failed_jobs(&self) -> Result<()> {
        self.run("UPDATE jobs SET attempts = 0, error = NULL WHERE attempts >= ?1", [ATTEMPTS]).map(drop)
    }

    pub fn jobs(&self, scope: Option<&Scope>) -> Result<Vec<Job>> {
        let mut jobs = Vec::new();
        self.each_job(scope, &mut |job| {
            jobs.push(job);
            Ok(())
        })?;
        Ok(jobs)
    }

    pub fn each_job(&self, scope: Option<&Scope>, take: Take<Job>) -> Result<()> {
        let (covered, params) = covered_by(scope);
        let sql = format!(
            "SELECT * FROM jobs WHERE +memory_id IN (SELECT id FROM memories WHERE {covered}) OR +message_id IN
                (SELECT id FROM messages WHERE conversation_id IN (SELECT id FROM conversations WHERE {covered}))
             ORDER BY key"
        );
        self.each(&sql, params, read_job, take)
    }

    fn jobs_where(&self, condition: &str, params: impl Params) -> Result<Vec<Job>> {
        self.all(&format!("SELECT * FROM jobs WHERE {condition}"), params, read_job)
    }
}

fn read_job(row: &Row) -> rusqlite::Result<Job> {
    let subject = match row.column("message_id")? {
        Some(id) => Subject::Message(id),
        None => Subject::Memory(row.column("memory_id")?),
    };
    Ok(Job {
        subject,
        urgent: row.column("urgent")?,
        metadata: json(row, "metadata")?,
        expiration_date: row.column("expiration_date")?,
        client: row.column("client")?,
        stage: name(row, "stage")?,
        attempts: row.column("attempts")?,
        error: row.column("error")?,
        read_to: row.column("read_to")?,
    })
}
