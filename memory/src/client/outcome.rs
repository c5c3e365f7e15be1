//! How far one of a client's writes has come. Mem0 calls this an event.

use super::visit::{stored, unknown};
use super::{Deed, Session, Shared, Visit};
use crate::vault::Job;
use crate::{Error, Id, Result, Time, queue};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    pub deed: Deed,
    pub at: Time,
    pub status: Status,
    /// Once it is no longer waiting: those that it added, repeated or updated, as far as the client can see them.
    /// Each comes with whether this write added it.
    pub memories: Vec<(Shared, bool)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// With what keeps this process from working the queue, such as a missing model.
    Waiting(Option<Error>),
    Done,
    /// A message could not be read. It stays in the queue, where the user can retry it.
    Failed,
}

impl Session {
    pub fn outcome(&self, id: Id<Visit>) -> Result<Outcome> {
        let (visit, jobs, mut memories) = self.read(|db, client, sight| {
            let visit = Some(stored(db, id)?).filter(|visit| visit.client == client.name && visit.deed.is_write());
            let visit = visit.ok_or_else(|| unknown(id))?;
            let jobs = visit.conversation.map(|id| db.jobs_of_conversation(id)).transpose()?.unwrap_or_default();
            let ids = if visit.deed == Deed::Deleted { Vec::new() } else { db.visited(&visit)? };
            let mut memories = ids.into_iter().map(|id| db.memory(id)).collect::<Result<Vec<_>>>()?;
            memories.retain(|memory| sight.admits(memory));
            Ok((visit, jobs, memories))
        })?;
        let status = match () {
            () if jobs.is_empty() => Status::Done,
            // The last attempt is counted before it runs, and may yet succeed. Asking again then gives `Done`.
            () if jobs.iter().all(Job::has_failed) => Status::Failed,
            () => Status::Waiting(queue::status(&self.app.engine)?.blocked),
        };
        if matches!(status, Status::Waiting(_)) {
            memories.clear();
        }
        let memories = if memories.is_empty() { Vec::new() } else { self.give(Deed::Read, memories)? };
        let memories = self.app.engine.vault.read(|db| {
            let is_new = |id| Result::Ok(db.history(id)?.first().is_some_and(|added| added.at >= visit.at));
            memories.into_iter().map(|memory| is_new(memory.id).map(|is_new| (memory, is_new))).collect()
        })?;
        Ok(Outcome { deed: visit.deed, at: visit.at, status, memories })
    }
}
