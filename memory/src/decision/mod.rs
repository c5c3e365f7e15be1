//! What the user can decide about a memory without giving it new words.

#[cfg(test)]
mod tests;
mod undo;

use serde::Deserialize;
use ts_rs::TS;

pub use undo::Undo;

use crate::vault::{Cause, Db};
use crate::{Action, Actor, Error, Memory, Period, Result, State, Time, reconcile};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Decision {
    /// Also releases a held memory.
    Confirm,
    /// What it replaced stays replaced.
    Delete,
    /// Deletes it, and restores what it replaced.
    Unlearn,
    /// Undoes its deletion or, if it is not deleted, its replacement.
    Restore,
    Pin,
    Unpin,
}

impl Decision {
    pub(crate) fn apply(self, db: &Db, memory: &Memory, now: Time) -> Result<Memory> {
        let by_user = |action| (action, Actor::User, now);
        match self {
            Self::Confirm => {
                refuse_if_deleted(memory)?;
                reconcile::confirm(db, memory, now)
            }
            Self::Delete => {
                db.bury(&memory.scope, &memory.text, Cause::Deleted, Some(memory.id))?;
                db.change(memory.id, by_user(Action::Deleted), |memory| {
                    memory.standing.deleted_at.get_or_insert(now);
                })
            }
            Self::Unlearn => {
                for replaced in db.memories_replaced_by(memory.id)? {
                    db.change(replaced.id, by_user(Action::Restored), Memory::undo_replacement)?;
                }
                Self::Delete.apply(db, memory, now)
            }
            Self::Restore => {
                db.unbury(memory)?;
                db.change(memory.id, by_user(Action::Restored), |memory| {
                    if memory.standing.deleted_at.take().is_none() {
                        memory.undo_replacement();
                    }
                })
            }
            Self::Pin | Self::Unpin => {
                refuse_if_deleted(memory)?;
                let action = if self == Self::Pin { Action::Pinned } else { Action::Unpinned };
                db.change(memory.id, by_user(action), |memory| memory.pinned = self == Self::Pin)
            }
        }
    }
}

pub fn expire(db: &Db, memory: &Memory, date: Option<Period>, now: Time) -> Result<Memory> {
    refuse_if_deleted(memory)?;
    let action = if date.is_some() { Action::ExpirySet } else { Action::ExpiryCleared };
    db.change(memory.id, (action, Actor::User, now), |memory| memory.expiration_date = date)
}

/// The other was true until the kept one began. If that began first, the other never was.
pub fn keep_one(db: &Db, kept: &Memory, other: &Memory, now: Time) -> Result<()> {
    end_conflict(db, kept, other, now)?;
    let ended = [kept.valid_from, other.valid_from].into_iter().flatten().max_by_key(|period| period.first());
    let replaced = db.change(other.id, (Action::Superseded, Actor::User, now), |other| {
        other.valid_to = Some(ended.unwrap_or(Period::day(now.day())));
        (other.standing.superseded_at, other.superseded_by) = (Some(now), Some(kept.id));
    });
    replaced.map(drop)
}

pub fn keep_both(db: &Db, one: &Memory, other: &Memory, now: Time) -> Result<()> {
    end_conflict(db, one, other, now)?;
    db.change(other.id, (Action::Confirmed, Actor::User, now), Memory::confirm).map(drop)
}

fn end_conflict(db: &Db, confirmed: &Memory, other: &Memory, now: Time) -> Result<Memory> {
    if !confirmed.conflicts_with.contains(&other.id) {
        return Err(Error::invalid("Those two memories are not in conflict. It may have been decided already."));
    }
    db.change(confirmed.id, (Action::Confirmed, Actor::User, now), |memory| {
        memory.confirm();
        memory.conflicts_with.retain(|&id| id != other.id);
    })
}

pub fn refuse_if_deleted(memory: &Memory) -> Result<()> {
    match memory.state {
        State::Deleted => Err(Error::invalid("That memory is deleted. Restore it first.")),
        _ => Ok(()),
    }
}
