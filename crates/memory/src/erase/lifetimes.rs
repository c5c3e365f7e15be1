//! Lifetimes for messages and for deleted memories, which end in erasure.
//!
//! They count whole days, so that the vault is scrubbed for them once a day at most.

use jiff::civil::Date;
use rosemary_core::{Id, Lifetimes, Memory, Receipt, Result, Scope};
use rosemary_vault::{Db, UserLifetimes};
use serde::Serialize;
use ts_rs::TS;

use super::clock;
use super::plan::ErasurePlan;
use super::reach::Reach;
use crate::engine::Engine;

/// What has outlived its lifetime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Overdue {
    pub messages: usize,
    pub memories: usize,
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
        let today = count_days(engine, &user, now.day)?;
        if !engine.vault.read(|db| is_any_due(lifetimes, db, &user, today))? {
            continue;
        }
        let (receipt, texts) = engine.vault.write(|db| {
            let lifetimes = db.lifetimes(&user)?;
            let (mut receipt, mut texts) = (Receipt::new(now.time), Vec::new());
            // Memories go first, while the messages that lead to their echoes are still there.
            let deleted = overdue_memories(lifetimes, db, &user, today)?;
            if !deleted.is_empty() {
                (receipt, texts) =
                    ErasurePlan::new(db, Reach::of_memories(db, &user, &deleted)?)?.carry_out(db, now.time)?;
            }
            if let Some(day) = lifetimes.first_day_kept(today) {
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
        super::receipt::complete(receipt, engine, &texts)?;
    }
    Ok(())
}

/// The user has seen what is [`overdue`] by the clock, so this also confirms the date.
pub fn set_lifetimes(engine: &Engine, user: &str, lifetimes: Lifetimes) -> Result<()> {
    engine.vault.write(|db| {
        db.put_lifetimes(user, lifetimes, None)?;
        db.set_day_count(user, clock::confirmed(engine.now().day))
    })?;
    sweep(engine)
}

/// Those who have something that is due only if a jump of the clock is to be believed.
pub fn users_to_confirm_date(db: &Db, today: Date) -> Result<Vec<String>> {
    let mut users = Vec::new();
    for UserLifetimes { user_id: user, lifetimes } in db.user_lifetimes(None)? {
        if clock::day_count(db, &user, today)?.counted < today && is_any_due(lifetimes, db, &user, today)? {
            users.push(user);
        }
    }
    Ok(users)
}

/// Notes what the clock shows, and gives the day that the user's lifetimes have reached.
fn count_days(engine: &Engine, user: &str, today: Date) -> Result<Date> {
    match engine.vault.read(|db| db.day_count(user))? {
        Some(count) if count.seen == today => Ok(count.counted),
        _ => engine.vault.write(|db| {
            let count = clock::day_count(db, user, today)?;
            db.set_day_count(user, count).map(|()| count.counted)
        }),
    }
}

pub fn overdue(lifetimes: Lifetimes, db: &Db, user: &str, today: Date) -> Result<Overdue> {
    let messages = lifetimes.first_day_kept(today).map_or(Ok(0), |day| db.count_messages_before(user, day))?;
    Ok(Overdue { messages, memories: overdue_memories(lifetimes, db, user, today)?.len() })
}

fn is_any_due(lifetimes: Lifetimes, db: &Db, user: &str, today: Date) -> Result<bool> {
    Ok(lifetimes.first_day_kept(today).map_or(Ok(false), |day| db.has_read_messages_before(user, day))?
        || !overdue_memories(lifetimes, db, user, today)?.is_empty())
}

fn overdue_memories(lifetimes: Lifetimes, db: &Db, user: &str, today: Date) -> Result<Vec<Id<Memory>>> {
    let Some(day) = lifetimes.first_deletion_kept(today) else { return Ok(Vec::new()) };
    Ok(db.deletions(user)?.into_iter().filter(|(_, at)| at.day() < day).map(|(id, _)| id).collect())
}
