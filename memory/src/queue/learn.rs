//! Takes one extracted fact through its user's policy and into the vault.

use crate::engine::Engine;
use crate::extract::Fact;
use crate::policy::{Forbidden, Handling, Policy};
use crate::reconcile::{self, Outcome};
use crate::vault::Job;
use crate::{Cancel, HeldReason, Memory, Message, Result, Scope, Step, Verdict};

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
        let (policy, forbidden) =
            self.engine.vault.read(|db| Ok((Policy::read(db, user)?, Forbidden::read(db, user)?)))?;
        let dropped = |step, reason: &str| {
            Ok(Some(Learned {
                verdict: Verdict { step, reason: reason.into(), ..fact.verdict.clone() },
                is_new: false,
            }))
        };
        let quotes = fact.sources.iter().map(|source| &source.quote);
        if quotes.chain([&fact.text, &fact.context]).any(|words| forbidden.is_named_in(words)) {
            return dropped(Step::Policy, Forbidden::REASON);
        }

        let ruling = policy.judge(self.engine, &fact.statement, fact.label.category, cancel)?;
        let mut verdict = fact.verdict.clone();
        match ruling.strictest() {
            Some(rule) if rule.handling == Handling::Never => {
                return dropped(Step::Policy, &format!("Your policy is never to remember {}.", rule.about));
            }
            Some(rule) => {
                memory.hold(rule.about.held_reason());
                verdict.add(Step::Policy, &format!("Your policy is to hold {} for review.", rule.about));
            }
            None if fact.is_doubtful => memory.hold(HeldReason::Doubtful),
            None => {}
        }
        let expiries = memory.expiration_date.into_iter().chain(ruling.expiry(self.message.said_on));
        memory.expiration_date = expiries.min_by_key(|expiry| expiry.last());

        let new_id = memory.id;
        let (id, note) = match reconcile::learn(self.engine, memory, &fact.correction, self.erasures, cancel)? {
            Outcome::Void => return Ok(None),
            Outcome::Buried => return dropped(Step::Reconcile, "You deleted, corrected or erased this fact before."),
            Outcome::Repeats(known) => (known, Some("It repeats a memory, which gains a source.")),
            Outcome::New(note) => (new_id, note),
        };
        if let Some(note) = note {
            verdict.add(Step::Reconcile, note);
        }
        Ok(Some(Learned { is_new: id == new_id, verdict: Verdict { memory_id: Some(id), ..verdict } }))
    }

    fn memory_of(&self, fact: &Fact) -> Memory {
        let Self { engine, job, scope, message, .. } = *self;
        let mut memory = Memory::new(fact.text.clone(), scope.clone(), message.said(), engine.now().time);
        memory.attributed_to = message.name.clone().unwrap_or(memory.attributed_to);
        memory.valid_from = fact.date.or(memory.valid_from);
        (memory.metadata, memory.expiration_date) = (job.metadata.clone(), job.expiration_date);
        (memory.categories, memory.standing.attribute) = (vec![fact.label.category], fact.label.attribute);
        memory.sources.clone_from(&fact.sources);
        if job.client.is_some() {
            // A client's timestamp dates the memory, as it does in Mem0.
            (memory.client, memory.created_at) = (job.client.clone(), message.created_at);
        }
        memory.find_entities();
        memory
    }
}
