//! One batch of jobs: counts their attempts, runs the models, and commits what comes of each.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::QueueReport;
use crate::engine::Engine;
use crate::extract::{self, Fact, Utterance};
use crate::vault::{Db, Job, Subject};
use crate::{Cancel, Error, ErrorCode, Memory, Result, Scope, Source, reconcile};

/// The messages before one that may say what it answers, and in whose voice.
const CONTEXT_MESSAGES: u32 = 8;
const INTERRUPTED: &str = "Rosemary stopped while it was working on this. Retry it.";

pub struct Batch {
    /// As they were before this attempt.
    jobs: Vec<Job>,
    messages: Vec<(Job, Scope)>,
    utterances: Vec<Utterance>,
    memories: Vec<Memory>,
    erasures: i64,
}

impl Batch {
    pub fn claim(db: &Db, jobs: Vec<Job>) -> Result<Self> {
        let (mut messages, mut utterances, mut memories) = (Vec::new(), Vec::new(), Vec::new());
        for job in &jobs {
            db.put_job(&Job { attempts: job.attempts + 1, error: Some(INTERRUPTED.into()), ..job.clone() })?;
            match job.subject {
                Subject::Memory(id) => memories.push(db.memory(id)?),
                Subject::Message(id) => {
                    let message = db.message(id)?.ok_or_else(|| Error::internal("a job has no message"))?;
                    messages.push((job.clone(), db.conversation(message.conversation_id, None)?));
                    utterances.push(Utterance { before: db.messages_before(&message, CONTEXT_MESSAGES)?, message });
                }
            }
        }
        Ok(Self { jobs, messages, utterances, memories, erasures: db.erasures })
    }

    /// Returns how many jobs were finished. An error that is no job's own fault stops the queue, and costs no attempt.
    pub fn run(self, engine: &Engine, report: &mut QueueReport, cancel: &Cancel) -> Result<usize> {
        let attempt =
            AssertUnwindSafe(|| self.label(engine, cancel).and_then(|()| self.extract(engine, report, cancel)));
        let outcome = catch_unwind(attempt).unwrap_or_else(|_| Err(Error::internal("extraction crashed")));
        let is_own_fault = |error: &Error| {
            matches!(error.code, ErrorCode::ModelFailed | ErrorCode::InvalidInput | ErrorCode::Internal)
        };
        let fault = outcome.as_ref().err().filter(|error| is_own_fault(error));
        let finished = engine.vault.write(|db| {
            let mut finished = 0;
            for before in &self.jobs {
                match (db.job(before.subject)?, fault) {
                    (None, _) => finished += 1,
                    (Some(job), Some(error)) => db.put_job(&Job { error: Some(error.message.clone()), ..job })?,
                    (Some(_), None) => db.put_job(before)?,
                }
            }
            Ok(finished)
        })?;
        if fault.is_some() { Ok(finished) } else { outcome.map(|()| finished) }
    }

    fn label(&self, engine: &Engine, cancel: &Cancel) -> Result<()> {
        if self.memories.is_empty() {
            return Ok(());
        }
        let texts: Vec<&str> = self.memories.iter().map(|memory| memory.text.as_str()).collect();
        let labels = extract::labels(&*engine.models, &texts, cancel)?;
        engine.vault.write(|db| {
            for (labelled, label) in self.memories.iter().zip(labels) {
                let Some(mut memory) = db.find_memory(labelled.id)? else { continue };
                if memory.categories.is_empty() {
                    memory.categories.push(label.category);
                }
                memory.standing.attribute = label.attribute;
                db.save(&memory)?;
                db.finish_job(Subject::Memory(memory.id))?;
            }
            Ok(())
        })
    }

    /// Stops early after an erasure, since the messages that were read may have lost words.
    fn extract(&self, engine: &Engine, report: &mut QueueReport, cancel: &Cancel) -> Result<()> {
        let facts = extract::facts(&*engine.models, &self.utterances, cancel)?;
        for (((job, scope), utterance), facts) in self.messages.iter().zip(&self.utterances).zip(facts) {
            for fact in facts {
                let memory = memory_of(&fact, engine, job, scope, utterance);
                match reconcile::learn(engine, memory, &fact.correction, self.erasures, cancel)? {
                    reconcile::Outcome::New => report.memories += 1,
                    reconcile::Outcome::NothingNew => {}
                    reconcile::Outcome::Void => return Ok(()),
                }
            }
            engine.vault.write(|db| db.finish_job(job.subject))?;
            report.messages += 1;
        }
        Ok(())
    }
}

fn memory_of(fact: &Fact, engine: &Engine, job: &Job, scope: &Scope, utterance: &Utterance) -> Memory {
    let message = &utterance.message;
    let mut memory = Memory::new(fact.text.clone(), scope.clone(), message.said(), engine.now().time);
    memory.attributed_to = message.name.clone().unwrap_or(memory.attributed_to);
    memory.valid_from = fact.date.or(memory.valid_from);
    (memory.metadata, memory.expiration_date) = (job.metadata.clone(), job.expiration_date);
    (memory.categories, memory.standing.attribute) = (vec![fact.label.category], fact.label.attribute);
    memory.entities = fact.entities.clone();
    memory.sources.push(Source { message_id: message.id, quote: fact.quote.clone(), extractor: extract::VERSION });
    if let Some(reason) = fact.held {
        memory.hold(reason);
    }
    memory
}
