//! Fits what was said among the memories near it: a repeat, a replacement, a conflict, or something new.
//!
//! The models run outside any transaction. So a plan is committed only if the user's memories are as they
//! were when it was made, and is made again otherwise.

mod endings;
mod judge;
mod plan;
mod resemblance;
mod rivals;
mod settle;
mod statement;
#[cfg(test)]
mod tests;

use rosemary_core::{Action, Actor, HeldReason, Id, Memory, Message, Period, Result, State, Time};
use rosemary_models::Cancel;
use rosemary_vault::{Db, Ending, Stage, Subject};

use crate::engine::Engine;
use judge::{Judge, Words};
use plan::Plan;
use statement::{Form, Statement};

pub use settle::{bring_back, settle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// With a word on how it bears on other memories, if it does.
    New(Option<&'static str>),
    Repeats(Id<Memory>),
    /// Its words are not to be learned again.
    Buried,
    /// Its note was edited while it was being judged.
    Outdated,
    /// An erasure came after the message was read, so it must be read again.
    Void,
}

pub struct Reconciler<'a> {
    pub engine: &'a Engine,
    /// The vault's count when the words were read.
    pub erasures: i64,
    pub cancel: &'a Cancel,
}

impl Reconciler<'_> {
    /// Stores a fact that was drawn from this sentence of a message, unless it repeats a memory.
    pub fn learn(&self, fact: &Memory, sentence: &str, message: &Message) -> Result<Outcome> {
        let statement = Statement {
            memory: fact,
            words: &Words::new(sentence, Some(message)),
            message: Some(message),
            form: Form::New,
        };
        let outcome = self.fit(&statement, |db, plan, now| {
            if db.is_outdated(message.id)? { Ok(Outcome::Outdated) } else { store(db, plan, fact.clone(), now) }
        })?;
        if let Some(Outcome::New(_)) = outcome {
            // Embeds it now, so that the next search does not have to.
            self.engine.memories.with(self.engine.parts(), fact.scope.user(), self.cancel, |_| Ok(()))?;
        }
        Ok(outcome.unwrap_or(Outcome::Void))
    }

    /// Does the job of a memory that is stored already. Its text stays, and it is never merged into another.
    pub fn fit_stored(&self, memory: &Memory) -> Result<()> {
        let subject = Subject::Memory(memory.id);
        let (words, history) =
            self.engine.vault.read(|db| Ok((statement::words_of(db, memory)?, db.history(memory.id)?)))?;
        let form = Form::Stored { is_vouched_for: history.iter().any(statement::vouches) };
        let fitted = self.fit(&Statement { memory, words: &words, message: None, form }, |db, plan, now| {
            let is_due = db.job(subject)?.is_some_and(|job| job.stage == Stage::Reconcile);
            if is_due && db.memory(memory.id)?.text == memory.text {
                plan.carry_out(db, memory.id, now)?;
                db.finish_job(subject)?;
            }
            Ok(())
        });
        fitted.map(drop)
    }

    /// Sets a sentence that gave no fact against what was said before it, and keeps it for what arrives later.
    /// `None` if an erasure came after the message was read.
    pub fn take_ending(&self, message: &Message, ending: Ending) -> Result<Option<()>> {
        let (scope, known) = (self.engine.vault)
            .read(|db| Ok((db.find_conversation(message.conversation_id)?, db.endings(message.id)?)))?;
        let Some(scope) = scope else { return Ok(None) };
        // The user may have undone what it did when it was first read.
        if known.iter().any(|known| known.start == ending.start) {
            return Ok(Some(()));
        }
        let mut said = statement::of_ending(message, ending, scope)?;
        said.categories = rosemary_reading::categories(&*self.engine.models, &[&said.text], self.cancel)?;
        let statement = Statement {
            memory: &said,
            words: &Words::new(&said.text, Some(message)),
            message: Some(message),
            form: Form::Ending(ending),
        };
        self.fit(&statement, |db, plan, now| {
            if db.is_outdated(message.id)? {
                return Ok(());
            }
            db.add_ending(message.id, ending)?;
            plan.endings.iter().try_for_each(|ended| ended.carry_out(db, now))
        })
    }

    /// The memories that a new fact would be judged against. Nothing is judged, and nothing changes.
    pub fn rivals(&self, fact: &Memory, sentence: &str) -> Result<Vec<Memory>> {
        let statement = Statement { memory: fact, words: &Words::new(sentence, None), message: None, form: Form::New };
        let gathered = rivals::gather(self.engine, &statement, self.cancel)?;
        Ok(gathered.rivals.into_iter().map(|rival| rival.memory).collect())
    }

    /// `None` after an erasure.
    fn fit<T>(&self, statement: &Statement, commit: impl Fn(&Db, &Plan, Time) -> Result<T>) -> Result<Option<T>> {
        let (engine, user) = (self.engine, statement.memory.scope.user());
        let mut judge = Judge::new(&*engine.models, self.cancel);
        loop {
            let (revision, erasures) = engine.vault.read(|db| Ok((db.last_change(user)?, db.erasures)))?;
            if erasures != self.erasures {
                return Ok(None);
            }
            let plan = Plan::make(engine, statement, &mut judge, self.cancel)?;
            let committed = engine.vault.write(|db| {
                let is_current = db.erasures == self.erasures && db.last_change(user)? == revision;
                is_current.then(|| commit(db, &plan, engine.now().time)).transpose()
            })?;
            if committed.is_some() {
                return Ok(committed);
            }
        }
    }
}

fn store(db: &Db, plan: &Plan, mut fact: Memory, now: Time) -> Result<Outcome> {
    if db.tombstone(&fact.scope.user_id, &fact.text)?.is_some() {
        return Ok(Outcome::Buried);
    }
    if let Some(id) = plan.repeats {
        let client = fact.client.clone();
        db.change_for(client.as_deref(), id, (Action::Sourced, Actor::Extractor, now), |known| absorb(known, fact))?;
        return Ok(Outcome::Repeats(id));
    }
    if plan.is_like_deleted {
        fact.hold(HeldReason::LikeDeleted);
    }
    db.add(&fact, Actor::Extractor, now)?;
    plan.carry_out(db, fact.id, now)?;
    Ok(Outcome::New(note(db, &db.memory(fact.id)?)?))
}

fn absorb(known: &mut Memory, mut repeat: Memory) {
    // What was only asked of another assistant has now been asked of Rosemary.
    if known.held_reason == Some(HeldReason::ImportedOrder) && repeat.held_reason.is_none() {
        (known.standing.trust, known.held_reason) = (repeat.standing.trust, None);
    }
    repeat.sources.retain(|source| !known.sources.contains(source));
    known.sources.append(&mut repeat.sources);
    known.standing.said_at = known.standing.said_at.max(repeat.standing.said_at);
    let later = |(ours, theirs): (Period, Period)| if ours.last() < theirs.last() { theirs } else { ours };
    known.expiration_date = known.expiration_date.zip(repeat.expiration_date).map(later);
}

fn note(db: &Db, stored: &Memory) -> Result<Option<&'static str>> {
    Ok(if stored.held_reason == Some(HeldReason::LikeDeleted) {
        Some("It resembles a memory that you deleted, so it is held for review.")
    } else if stored.held_reason == Some(HeldReason::Retracted) {
        Some("You took it back later, so it is held for review.")
    } else if stored.state == State::Superseded {
        Some("Something said later has already ended it.")
    } else if !db.memories_replaced_by(stored.id)?.is_empty() {
        Some("It replaces an earlier memory.")
    } else if !stored.conflicts_with.is_empty() {
        Some("It may contradict another memory, so both are marked for review.")
    } else {
        None
    })
}
