//! What reading again would read and might withdraw, and the jobs that set it going.

use std::collections::HashSet;

use rosemary_core::{Actor, Audience, Id, Memory, Message, Result, Scope, text};
use rosemary_reading::VERSION;
use rosemary_vault::{Db, Job, Subject};

use super::outdated::is_outdated;
use crate::{audience, forgetting};

pub struct RereadPlan {
    /// In the order of their saying.
    messages: Vec<Id<Message>>,
    /// Those that an earlier start has left in the queue.
    waiting: usize,
    /// Messages in chats that are, or may be, off the record.
    pub off_the_record: usize,
}

impl RereadPlan {
    pub fn new(db: &Db, scope: Option<&Scope>) -> Result<Self> {
        let (_, waiting) = db.count_rereadings(scope)?;
        let mut plan = Self { messages: Vec::new(), waiting, off_the_record: 0 };
        for id in db.messages_older_than_reader(scope, VERSION)? {
            let Some(message) = db.message(id)? else { continue };
            let audience = audience::of(db, &message)?;
            if audience == Audience::OffTheRecord {
                plan.off_the_record += 1;
            } else if audience != Audience::Draft
                && text::says_something(&message.content)
                && !forgetting::was_asked_in(db, &message)?
            {
                plan.messages.push(id);
            }
        }
        Ok(plan)
    }

    pub fn messages_to_read(&self) -> usize {
        self.messages.len() + self.waiting
    }

    /// The memories that go unless they are found again, and the number of the others.
    pub fn memories_at_stake(&self, db: &Db, scope: Option<&Scope>) -> Result<(Vec<Memory>, usize)> {
        let planned: HashSet<Id<Message>> = self.messages.iter().copied().collect();
        let is_reread = |id| Ok(planned.contains(&id) || db.is_reread(id)?);
        let (mut outdated, mut left_alone) = (Vec::new(), 0);
        for memory in db.memories(scope)? {
            if is_outdated(db, &memory, &is_reread)? {
                outdated.push(memory);
            } else if !memory.is_withdrawn() {
                left_alone += 1;
            }
        }
        Ok((outdated, left_alone))
    }

    pub fn queue(&self, db: &Db) -> Result<()> {
        for &id in &self.messages {
            let Some(message) = db.message(id)? else { continue };
            db.put_job(&first_job(db, &message)?)?;
            db.note_rereading(id, VERSION)?;
        }
        Ok(())
    }
}

/// The job that a message first had is gone, but the memories that it gave rise to show what it carried.
fn first_job(db: &Db, message: &Message) -> Result<Job> {
    let mut job = Job { client: db.client_who_gave(message)?, ..Job::new(Subject::Message(message.id), false) };
    let mut expiries = Vec::new();
    for memory in db.memories_from(message.id)? {
        let history = db.history(memory.id)?;
        let Some(added) = history.first().filter(|added| added.actor == Actor::Extractor) else { continue };
        if memory.sources.first().is_none_or(|source| source.message_id != message.id) {
            continue;
        }
        expiries.push(added.after.expiration_date);
        job.client = job.client.or(added.client.clone());
        // A client may have changed that of one memory since.
        if job.metadata.is_empty() || history.iter().all(|event| event.actor != Actor::Client) {
            job.metadata = memory.metadata;
        }
    }
    // A rule may have brought one memory's expiry forward, and will do so again.
    let expiries: Option<Vec<_>> = expiries.into_iter().collect();
    job.expiration_date = expiries.and_then(|all| all.into_iter().max_by_key(|expiry| expiry.last()));
    Ok(job)
}
