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
use crate::{Id, Memory, Result};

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
        let messages = first_kept(self.message_days, today).map_or(Ok(0), |day| db.count_messages_before(user, day))?;
        Ok(Overdue { messages, memories: self.overdue_memories(db, user, today)?.len() })
    }

    fn overdue_memories(self, db: &Db, user: &str, today: Date) -> Result<Vec<Id<Memory>>> {
        let Some(day) = first_kept(self.deleted_days, today) else { return Ok(Vec::new()) };
        Ok(db.deletions(user)?.into_iter().filter(|(_, at)| at.day() < day).map(|(id, _)| id).collect())
    }
}

/// Erases whatever has outlived its lifetime, for every user.
pub fn sweep(engine: &Engine) -> Result<()> {
    let now = engine.now();
    for UserLifetimes { user_id: user, lifetimes } in engine.vault.read(|db| db.user_lifetimes(None))? {
        if engine.vault.read(|db| lifetimes.overdue(db, &user, now.day))? == Overdue::default() {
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
            if let Some(day) = first_kept(lifetimes.message_days, now.day) {
                let removed = db.remove_messages_before(&user, day)?;
                receipt.messages += removed.len();
                receipt.conversations += db.remove_empty_conversations()?;
                texts.extend(removed);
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
