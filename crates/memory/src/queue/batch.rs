//! One batch of jobs: counts their attempts, runs the models, and commits what comes of each.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rosemary_core::{Error, ErrorCode, Memory, Message, Moment, Result, Role, Scope, Step};
use rosemary_models::Cancel;
use rosemary_reading::{CONTEXT_MESSAGES, Fact, Reading, Utterance};
use rosemary_vault::{Db, Ending, Job, Stage, Subject};

use super::{QueueReport, stored};
use crate::again;
use crate::engine::Engine;
use crate::reconcile::Reconciler;
use crate::relatives::Relatives;
use crate::write::{Learned, Learner};

const INTERRUPTED: &str = "Rosemary stopped while it was working on this. Retry it.";

pub struct Batch {
    /// As they were before this attempt.
    jobs: Vec<Job>,
    messages: Vec<(Job, Scope)>,
    utterances: Vec<Utterance>,
    memories: Vec<(Memory, Stage)>,
    erasures: i64,
}

impl Batch {
    pub fn claim(db: &Db, jobs: Vec<Job>) -> Result<Self> {
        // A message that was being read again may have been interrupted.
        db.stop_noting_events()?;
        let (mut messages, mut utterances, mut memories) = (Vec::new(), Vec::new(), Vec::new());
        for job in &jobs {
            db.put_job(&Job { attempts: job.attempts + 1, error: Some(INTERRUPTED.into()), ..job.clone() })?;
            match job.subject {
                Subject::Memory(id) => memories.push((db.memory(id)?, job.stage)),
                Subject::Message(id) => {
                    let message = db.message(id)?.ok_or_else(|| Error::internal("a job has no message"))?;
                    let scope = db.conversation(message.conversation_id, None)?;
                    utterances.push(utterance(db, message, job, &scope)?);
                    messages.push((job.clone(), scope));
                }
            }
        }
        Ok(Self { jobs, messages, utterances, memories, erasures: db.erasures })
    }

    /// Returns how many jobs were finished. An error that is no job's own fault stops the queue, and costs no attempt.
    pub fn run(self, engine: &Engine, report: &mut QueueReport, cancel: &Cancel) -> Result<usize> {
        let reconciler = Reconciler { engine, erasures: self.erasures, cancel };
        let attempt = AssertUnwindSafe(|| {
            stored::work(&reconciler, &self.memories).and_then(|()| self.extract(&reconciler, report))
        });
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
                    (Some(job), _) if job.read_to > before.read_to || job.stage != before.stage => {}
                    (Some(job), Some(error)) => db.put_job(&Job { error: Some(error.message.clone()), ..job })?,
                    (Some(_), None) => db.put_job(before)?,
                }
            }
            Ok(finished)
        })?;
        if fault.is_some() { Ok(finished) } else { outcome.map(|()| finished) }
    }

    /// Stops early after an erasure, since the messages that were read may have lost words.
    fn extract(&self, reconciler: &Reconciler, report: &mut QueueReport) -> Result<()> {
        let (engine, readings) = (reconciler.engine, self.read(reconciler)?);
        for (at, reading) in readings.iter().enumerate() {
            match self.learn(at, reading, reconciler, report) {
                Ok(Some(())) => {}
                Ok(None) => break,
                Err(error) => {
                    let rest = self.utterances.iter().zip(readings).skip(at);
                    engine.unlearned.keep(&engine.vault, self.erasures, rest)?;
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    /// One for each utterance. Those that an interrupted batch had read are not read again.
    fn read(&self, &Reconciler { engine, cancel, .. }: &Reconciler) -> Result<Vec<Reading>> {
        let mut readings: Vec<Reading> =
            self.utterances.iter().map_while(|it| engine.unlearned.take(it, self.erasures)).collect();
        let unread = &self.utterances[readings.len()..];
        if !unread.is_empty() {
            match rosemary_reading::read(&*engine.models, unread, cancel) {
                Ok(read) => readings.extend(read),
                Err(error) if readings.is_empty() => return Err(error),
                Err(error) => {
                    engine.unlearned.keep(&engine.vault, self.erasures, self.utterances.iter().zip(readings))?;
                    return Err(error);
                }
            }
        }
        Ok(readings)
    }

    /// `None` if an erasure came after the message was read.
    fn learn(
        &self,
        at: usize,
        reading: &Reading,
        reconciler: &Reconciler,
        report: &mut QueueReport,
    ) -> Result<Option<()>> {
        let ((job, scope), message, engine) = (&self.messages[at], &self.utterances[at].message, reconciler.engine);
        let learner = Learner { engine, job, scope, message, erasures: self.erasures };
        let mut verdicts = reading.dropped.clone();
        engine.vault.write(|db| again::before_learning(db, message, &reading.facts, engine.now().time))?;
        for finding in findings(reading) {
            match finding {
                Finding::Ending(ending) => {
                    let Some(()) = reconciler.take_ending(message, ending)? else { return Ok(None) };
                }
                Finding::Fact(fact) => {
                    let Some(Learned { verdict, is_new }) = learner.learn(fact.clone(), reconciler.cancel)? else {
                        return Ok(None);
                    };
                    report.memories += usize::from(is_new);
                    verdicts.push(verdict);
                }
            }
        }
        engine.vault.write(|db| {
            match reading.next_part {
                None => db.finish_job(job.subject),
                Some(start) if db.erasures == self.erasures => db.advance_job(job.subject, start),
                Some(_) => Ok(()),
            }?;
            again::after_learning(db, message, engine.now().time)
        })?;
        report.unwritten += reading.dropped.iter().filter(|verdict| verdict.step == Step::Restate).count();
        if reading.next_part.is_none() {
            report.messages += 1;
            report.unread += usize::from(rosemary_reading::unread_language(&message.content).is_some());
        }
        if let Some(explanation) = &mut report.explanation {
            verdicts.sort_by_key(|verdict| verdict.offset);
            explanation.append(&mut verdicts);
        }
        Ok(Some(()))
    }
}

enum Finding<'a> {
    Ending(Ending),
    Fact(&'a Fact),
}

/// In the order in which they were said, so that an ending bears only on what came before it.
fn findings(reading: &Reading) -> Vec<Finding<'_>> {
    let only_retractions = reading.retractions.iter().filter(|span| !reading.endings.contains(span));
    let endings = reading.endings.iter().chain(only_retractions).map(|span| {
        let (may_end, may_retract) = (reading.endings.contains(span), reading.retractions.contains(span));
        Finding::Ending(Ending { start: span.start as u32, end: span.end as u32, may_end, may_retract })
    });
    let mut findings: Vec<Finding> = endings.chain(reading.facts.iter().map(Finding::Fact)).collect();
    findings.sort_by_key(|finding| match finding {
        Finding::Ending(ending) => ending.span().start,
        Finding::Fact(fact) => fact.verdict.offset,
    });
    findings
}

fn utterance(db: &Db, message: Message, job: &Job, scope: &Scope) -> Result<Utterance> {
    let before = context(db, &message)?;
    let mut utterance = Utterance { read_to: job.read_to as usize, ..Utterance::new(message, before) };
    // Relations are kept as they are to the user, and a client may have no right to the memories that give them.
    if utterance.message.name.is_none() && job.client.is_none() {
        let words = &utterance.message.content[utterance.reach()];
        let mut people = Relatives::new(db, scope, Moment::now().day).named_in(words)?;
        people.retain(|it| !it.memory.categories.iter().any(|category| category.is_sensitive()));
        utterance.people = people.into_iter().map(|it| it.relative).collect();
    }
    Ok(utterance)
}

/// The speaker's first message, where a game or a paste begins, and then the last few of anyone's. A photo's
/// description is left out, or "This is mine" would make a model's guess the user's word.
pub fn context(db: &Db, message: &Message) -> Result<Vec<Message>> {
    let mut last = db.messages_before(message, CONTEXT_MESSAGES)?;
    last.retain(|it| it.role != Role::Photo);
    let opening = db.opening_before(message)?.filter(|opening| last.iter().all(|it| it.id != opening.id));
    Ok(opening.into_iter().chain(last).collect())
}
