//! Lifetimes for messages and for deleted memories, which end in erasure.
//!
//! They count whole days, so that the vault is scrubbed for them once a day at most.

use std::num::NonZeroU16;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Receipt;
use super::plan::Plan;
use super::reach::Reach;
use crate::engine::Engine;
use crate::vault::{Db, UserLifetimes};
use crate::{Id, Memory, Result, Scope};

/// `None` is for ever.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize, TS)]
pub struct Lifetimes {
    /// From the day on which a message was said. The memories drawn from it stay, with their quotes.
    #[ts(type = "number | null")]
    pub message_days: Option<NonZeroU16>,
    /// From the day on which a memory was deleted.
    #[ts(type = "number | null")]
    pub deleted_days: Option<NonZeroU16>,
}

/// What has outlived its lifetime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Overdue {
    pub messages: usize,
    pub memories: usize,
}

impl Lifetimes {
    pub(crate) fn overdue(self, db: &Db, user: &str, today: Date) -> Result<Overdue> {
        let messages = self.first_day_kept(today).map_or(Ok(0), |day| db.count_messages_before(user, day))?;
        Ok(Overdue { messages, memories: self.overdue_memories(db, user, today)?.len() })
    }

    /// A message that was said before this day has outlived its lifetime.
    pub(crate) fn first_day_kept(self, today: Date) -> Option<Date> {
        first_kept(self.message_days, today)
    }

    fn is_any_due(self, db: &Db, user: &str, today: Date) -> Result<bool> {
        Ok(self.first_day_kept(today).map_or(Ok(false), |day| db.has_read_messages_before(user, day))?
            || !self.overdue_memories(db, user, today)?.is_empty())
    }

    fn overdue_memories(self, db: &Db, user: &str, today: Date) -> Result<Vec<Id<Memory>>> {
        let Some(day) = first_kept(self.deleted_days, today) else { return Ok(Vec::new()) };
        Ok(db.deletions(user)?.into_iter().filter(|(_, at)| at.day() < day).map(|(id, _)| id).collect())
    }
}

/// Finishes a scrub that was interrupted, and sweeps. A failure is kept for the user to see rather than returned: a
/// full disk must not keep them from their vault.
pub fn catch_up(engine: &Engine) {
    engine.set_unfinished(engine.vault.scrub_if_pending().and_then(|()| sweep(engine)).err());
}

/// Erases whatever has outlived its lifetime, for every user.
pub fn sweep(engine: &Engine) -> Result<()> {
    let now = engine.now();
    for UserLifetimes { user_id: user, lifetimes } in engine.vault.read(|db| db.user_lifetimes(None))? {
        if !engine.vault.read(|db| lifetimes.is_any_due(db, &user, now.day))? {
            continue;
        }
        let (receipt, texts) = engine.vault.write(|db| {
            let lifetimes = db.lifetimes(&user)?;
            let (mut receipt, mut texts) = (Receipt::new(now.time), Vec::new());
            // Memories go first, while the messages that lead to their echoes are still there.
            let deleted = lifetimes.overdue_memories(db, &user, now.day)?;
            if !deleted.is_empty() {
                (receipt, texts) = Plan::new(db, Reach::of_memories(db, &user, &deleted)?)?.carry_out(db, now.time)?;
            }
            if let Some(day) = lifetimes.first_day_kept(now.day) {
                for (id, start) in db.remove_messages_before(&user, day)? {
                    db.bury_id(&Scope::of_user(&user), id)?;
                    receipt.messages += 1;
                    texts.push(start);
                }
                for id in db.remove_empty_conversations(&user)? {
                    db.bury_id(&Scope::of_user(&user), id)?;
                    receipt.conversations += 1;
                }
            }
            db.mark_erasure(&receipt).map(|()| (receipt, texts))
        })?;
        receipt.complete(engine, &texts)?;
    }
    Ok(())
}

fn first_kept(days: Option<NonZeroU16>, today: Date) -> Option<Date> {
    days.map(|days| today.saturating_sub(jiff::Span::new().days(days.get())))
}
