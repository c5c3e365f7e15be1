//! How far one of a client's writes has come. Mem0 calls this an event.

use rosemary_core::{Error, Id, Memory, Result, Time, Visibility, Visit, VisitKind};
use rosemary_vault::{Db, Job, StoredVisit, Subject};

use super::visit::{stored, unknown};
use super::{Session, Shared};
use crate::queue;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    pub kind: VisitKind,
    pub at: Time,
    pub status: Status,
    /// Once it is no longer waiting: those that it added, repeated or updated, as far as the client can see them.
    /// Each comes with whether this write added it.
    pub memories: Vec<(Shared, bool)>,
    /// What this write replaced, as far as the client's rights reach. Each comes after its successor, if it has one.
    pub replaced: Vec<(Option<Id<Memory>>, Shared)>,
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
        let (visit, jobs, mut memories) = self.read(|db, client, visibility| {
            let visit = Some(stored(db, id)?).filter(|visit| visit.client == client.name && visit.kind.is_write());
            let visit = visit.ok_or_else(|| unknown(id))?;
            let jobs = db.told(&visit)?.into_iter().filter_map(|id| db.job(Subject::Message(id)).transpose());
            let jobs = jobs.collect::<Result<Vec<_>>>()?;
            let ids = if visit.kind == VisitKind::Deleted { Vec::new() } else { db.visited(&visit, None)? };
            let mut memories = ids.into_iter().map(|id| db.memory(id)).collect::<Result<Vec<_>>>()?;
            memories.retain(|memory| visibility.admits(memory));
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
        let memories = if memories.is_empty() { Vec::new() } else { self.give(VisitKind::Read, memories)? };
        let memories: Vec<(Shared, bool)> = self.app.engine.vault.read(|db| {
            let is_new = |id| Result::Ok(db.history(id)?.first().is_some_and(|added| added.at >= visit.at));
            memories.into_iter().map(|memory| is_new(memory.id).map(|is_new| (memory, is_new))).collect()
        })?;
        let is_waiting = matches!(status, Status::Waiting(_));
        let replaced = if is_waiting { Vec::new() } else { self.replaced_since(&visit, &memories)? };
        Ok(Outcome { kind: visit.kind, at: visit.at, status, memories, replaced })
    }

    /// These are no longer believed, so this is the only place where a client is given them. The user sees that it was.
    fn replaced_since(&self, visit: &StoredVisit, by: &[(Shared, bool)]) -> Result<Vec<(Option<Id<Memory>>, Shared)>> {
        let today = self.app.engine.now().day;
        let find = |db: &Db, visibility: &Visibility| {
            let mut replaced = db.still_replaced_by(by.iter().map(|(memory, _)| memory.id))?;
            for message in db.told(visit)? {
                replaced.extend(db.replaced_through(message, [])?);
            }
            replaced.retain(|memory| memory.standing.superseded_at >= Some(visit.at));
            replaced.retain(|memory| visibility.covers(memory) && !memory.validity().is_withdrawn(today));
            Result::Ok(replaced)
        };
        if self.read(|db, _, visibility| find(db, visibility))?.is_empty() {
            return Ok(Vec::new());
        }
        self.write(|db, client, visibility| {
            let replaced = find(db, visibility)?;
            self.log(db, client, VisitKind::Read, replaced.iter().map(|memory| memory.id))?;
            Ok(replaced.into_iter().map(|memory| (memory.superseded_by, Shared::of(memory))).collect())
        })
    }
}
