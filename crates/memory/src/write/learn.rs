//! Takes one extracted fact through the gates. Its message passed the limits and the masking when it was stored.

use rosemary_core::{HeldReason, Memory, Message, Result, Scope, Step, Verdict};
use rosemary_models::Cancel;
use rosemary_reading::Fact;
use rosemary_vault::Job;

use super::Screening;
use super::intake::why_buried;
use crate::engine::Engine;
use crate::policy::{Forbidden, Policy};
use crate::reconcile::{Outcome, Reconciler};
use crate::{again, audience};

const BURIED: &str = "You deleted, corrected or erased this fact before.";
const OUTDATED: &str = "Its note has been edited, and no longer says this.";

pub struct Learner<'a> {
    pub engine: &'a Engine,
    pub job: &'a Job,
    pub scope: &'a Scope,
    pub message: &'a Message,
    /// The vault's count when the message was read.
    pub erasures: i64,
}

pub struct Learned {
    pub verdict: Verdict,
    pub is_new: bool,
}

impl Learner<'_> {
    /// `None` if an erasure came after the message was read, so that it must be read again.
    pub fn learn(&self, fact: Fact, cancel: &Cancel) -> Result<Option<Learned>> {
        let (mut memory, user) = (self.memory_of(&fact), self.scope.user_id.as_str());
        let (policy, forbidden, tombstone) = self
            .engine
            .vault
            .read(|db| Ok((Policy::read(db, user)?, Forbidden::read(db, user)?, db.tombstone(user, &fact.text)?)))?;
        let dropped = |step, reason: &str| {
            Ok(Some(Learned {
                verdict: Verdict { step, reason: reason.into(), ..fact.verdict.clone() },
                is_new: false,
            }))
        };
        let quotes = fact.sources.iter().map(|source| &source.quote);
        if quotes.chain([&fact.text, &fact.sentence]).any(|words| forbidden.is_named_in(words))
            || self.engine.vault.read(|db| forbidden.is_meant_by(db, user, &memory.mentions))?
        {
            return dropped(Step::Policy, Forbidden::REASON);
        }

        if let Some(tombstone) = tombstone {
            if let Some(earlier) = tombstone.memory_id {
                self.engine.vault.write(|db| db.note_retold(self.message.id, earlier))?;
            }
            return dropped(Step::Reconcile, why_buried(&tombstone));
        }
        if self.engine.vault.read(|db| again::is_overruled(db, self.message, &fact))? {
            return dropped(Step::Reconcile, "You have decided on a memory from these words.");
        }
        if self.engine.vault.read(|db| db.is_outdated(self.message.id))? {
            return dropped(Step::Reconcile, OUTDATED);
        }
        let mut screening = Screening::default();
        // A topic is in the first person, as the user's own words are.
        let said = fact.sources.first().map_or(&fact.sentence, |source| &source.quote);
        screening.judge(self.engine, &policy, (said, fact.description.category), self.message.said_on, cancel)?;
        if let Some(reason) = screening.refusal() {
            return dropped(Step::Policy, &reason);
        }
        screening.apply(&mut memory);
        let mut verdict = fact.verdict.clone();
        if let Some(rule) = &screening.rule {
            verdict.add(Step::Policy, &format!("Your policy is to hold {} for review.", rule.about));
        } else if self.engine.vault.read(|db| audience::is_order_for_another(db, &memory, self.message))? {
            memory.hold(HeldReason::ImportedOrder);
            verdict.add(Step::Policy, "You asked it of another assistant, so it is held for review.");
        }
        let reconciler = Reconciler { engine: self.engine, erasures: self.erasures, cancel };
        let (id, note) = match reconciler.learn(&memory, &fact.sentence, self.message)? {
            Outcome::Void => return Ok(None),
            Outcome::Buried => return dropped(Step::Reconcile, BURIED),
            Outcome::Outdated => return dropped(Step::Reconcile, OUTDATED),
            Outcome::Repeats(known) => (known, Some("It repeats a memory, which gains a source.")),
            Outcome::New(note) => (memory.id, note),
        };
        if let Some(note) = note {
            verdict.add(Step::Reconcile, note);
        }
        Ok(Some(Learned { is_new: id == memory.id, verdict: Verdict { memory_id: Some(id), ..verdict } }))
    }

    fn memory_of(&self, fact: &Fact) -> Memory {
        let Self { engine, job, scope, message, .. } = *self;
        let mut memory = Memory::new(fact.text.clone(), scope.clone(), message.said(), engine.now().time);
        memory.attributed_to = message.name.clone().unwrap_or(memory.attributed_to);
        memory.valid_from = fact.description.claim.time.or(memory.valid_from);
        (memory.metadata, memory.expiration_date) = (job.metadata.clone(), job.expiration_date);

        memory.sources.clone_from(&fact.sources);
        if job.client.is_some() {
            // A client's timestamp dates the memory, as it does in Mem0.
            (memory.client, memory.created_at) = (job.client.clone(), message.created_at);
        }
        memory.claim = Some(fact.description.claim);
        memory.mention(fact.description.mentions.clone());
        memory
    }
}
