//! Takes a decision back, with all that followed from it, such as what a confirmed memory went on to replace.

use rosemary_core::{Action, Actor, Error, HeldReason, Id, Memory, Period, Result, Time, Trust};
use rosemary_vault::{Cause, Db, Digest, Judgement};

use super::Writer;

/// What one decision changed. It holds no words, so it may outlive an erasure.
#[derive(Clone, Debug)]
pub struct Undo {
    changes: Vec<Change>,
    /// The judgements that it made, each with the one that it overruled.
    overruled: Vec<(Judgement, Option<Judgement>)>,
}

#[derive(Clone, Debug)]
struct Change {
    id: Id<Memory>,
    before: Position,
    after: Position,
    lost_conflicts: Vec<Id<Memory>>,
    gained_conflicts: Vec<Id<Memory>>,
}

/// All that a decision can change about a memory, and the digest of the words that it was about.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Position {
    words: Digest,
    trust: Trust,
    held_reason: Option<HeldReason>,
    superseded_at: Option<Time>,
    superseded_by: Option<Id<Memory>>,
    valid_to: Option<Period>,
    deleted_at: Option<Time>,
    pinned: bool,
    expiration_date: Option<Period>,
}

impl Undo {
    /// Carries out a decision.
    pub(crate) fn record(writer: &Writer, decide: impl FnOnce(&Writer) -> Result<()>) -> Result<Self> {
        let db = writer.db;
        let reached = db.noting_changes(|| decide(writer))?;
        let change = |before: Memory| {
            let after = db.memory(before.id)?;
            let only_in = |one: &Memory, other: &Memory| {
                one.conflicts_with.iter().copied().filter(|id| !other.conflicts_with.contains(id)).collect()
            };
            Ok(Change {
                id: before.id,
                before: Position::of(db, &before)?,
                after: Position::of(db, &after)?,
                lost_conflicts: only_in(&before, &after),
                gained_conflicts: only_in(&after, &before),
            })
        };
        Ok(Self {
            changes: reached.into_iter().map(change).collect::<Result<_>>()?,
            overruled: writer.overruled.take(),
        })
    }

    pub(crate) fn carry_out(&self, db: &Db, now: Time) -> Result<()> {
        self.changes.iter().try_for_each(|change| change.put_back(db, now))?;
        for &(made, before) in self.overruled.iter().rev() {
            before.map_or_else(|| db.remove_judgement(made.earlier, made.later), |before| db.put_judgement(before))?;
        }
        // Only believed memories conflict, so these wait until every state is back.
        self.changes.iter().try_for_each(|change| change.put_back_conflicts(db))
    }
}

impl Change {
    fn put_back(&self, db: &Db, now: Time) -> Result<()> {
        let changed = || Error::invalid("That cannot be undone, since one of its memories has changed or gone.");
        let (memory, before) = (db.find_memory(self.id)?.ok_or_else(changed)?, self.before);
        if Position::of(db, &memory)? != self.after {
            return Err(changed());
        }
        match (before.deleted_at, self.after.deleted_at) {
            (None, Some(_)) => db.unbury(&memory)?,
            (Some(_), None) => db.bury(&memory.scope, &memory.text, Cause::Deleted, Some(self.id))?,
            _ => {}
        }
        let successor = before.superseded_by.map(|id| db.find_memory(id)).transpose()?.flatten();
        let put_back = db.change(self.id, (Action::Undone, Actor::User, now), |memory| {
            (memory.standing.trust, memory.held_reason) = (before.trust, before.held_reason);
            (memory.standing.superseded_at, memory.standing.deleted_at) = (before.superseded_at, before.deleted_at);
            (memory.superseded_by, memory.valid_to) = (successor.map(|it| it.id), before.valid_to);
            (memory.pinned, memory.expiration_date) = (before.pinned, before.expiration_date);
        });
        put_back.map(drop)
    }

    fn put_back_conflicts(&self, db: &Db) -> Result<()> {
        if self.lost_conflicts.is_empty() && self.gained_conflicts.is_empty() {
            return Ok(());
        }
        let mut memory = db.memory(self.id)?;
        memory.conflicts_with.retain(|id| !self.gained_conflicts.contains(id));
        for &id in &self.lost_conflicts {
            memory.conflicts_with.extend(db.find_memory(id)?.filter(|other| other.state.is_believed()).map(|_| id));
        }
        db.save(&memory)
    }
}

impl Position {
    fn of(db: &Db, memory: &Memory) -> Result<Self> {
        let Memory { held_reason, superseded_by, valid_to, pinned, expiration_date, ref standing, .. } = *memory;
        Ok(Self {
            words: db.keys()?.of_text(&memory.scope.user_id, &memory.text),
            trust: standing.trust,
            held_reason,
            superseded_at: standing.superseded_at,
            superseded_by,
            valid_to,
            deleted_at: standing.deleted_at,
            pinned,
            expiration_date,
        })
    }
}
