//! One batch of jobs: counts their attempts, runs the models, and commits what comes of each.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::QueueReport;
use super::learn::{Learned, Learner};
use crate::engine::Engine;
use crate::extract::{self, Utterance};
use crate::vault::{Db, Job, Subject};
use crate::{Cancel, Error, ErrorCode, Memory, Result, Scope, reconcile};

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
                    let before = db.messages_before(&message, extract::CONTEXT_MESSAGES)?;
                    utterances.push(Utterance { message, before, read_to: job.read_to as usize });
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
                    (Some(job), _) if job.read_to > before.read_to => {}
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
                let Some(mut memory) = db.find_memory(labelled.id)?.filter(|it| it.text == labelled.text) else {
                    continue;
                };
                // A correction may have made it sensitive, and clients must not be given it then.
                let is_news = label.category.is_sensitive() && !memory.categories.contains(&label.category);
                // A procedure that the user wrote has no category but a sensitive one.
                let needs_none = memory.is_procedure() && memory.state == crate::State::Confirmed;
                if memory.categories.is_empty() && !needs_none || is_news {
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
        let readings = extract::read(&*engine.models, &self.utterances, cancel)?;
        for (((job, scope), utterance), reading) in self.messages.iter().zip(&self.utterances).zip(readings) {
            let (message, mut verdicts) = (&utterance.message, reading.dropped);
            for retraction in &reading.retractions {
                engine.vault.write(|db| reconcile::retract(db, retraction, utterance, scope, engine.now().time))?;
            }
            let learner = Learner { engine, job, scope, message, erasures: self.erasures };
            for fact in reading.facts {
                let Some(Learned { verdict, is_new }) = learner.learn(fact, cancel)? else { return Ok(()) };
                report.memories += usize::from(is_new);
                verdicts.push(verdict);
            }
            engine.vault.write(|db| match reading.next_part {
                None => db.finish_job(job.subject),
                Some(start) if db.erasures == self.erasures => db.advance_job(job.subject, start),
                Some(_) => Ok(()),
            })?;
            if reading.next_part.is_none() {
                report.messages += 1;
                report.unread += usize::from(extract::unread_language(&message.content).is_some());
            }
            if let Some(explanation) = &mut report.explanation {
                verdicts.sort_by_key(|verdict| verdict.offset);
                explanation.append(&mut verdicts);
            }
        }
        Ok(())
    }
}
