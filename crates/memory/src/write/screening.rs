//! The policy gate: what the user's rules make of a text. It may run models, so it comes before the transaction.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use jiff::civil::Date;
use rosemary_core::limits::bounded_memory;
use rosemary_core::{Actor, Category, Error, Handling, Memory, Period, Result, Rule};
use rosemary_models::Cancel;

use super::Intake;
use crate::engine::Engine;
use crate::policy::Policy;

/// The classifier reads only the start of a text, so a long one is judged in parts, and the strictest counts.
const PART_CHARS: usize = 1_000;

/// The default lets a text through as it is.
#[derive(Default)]
pub struct Screening {
    categories: Vec<Category>,
    /// The strictest rule that covers the text, if any holds or refuses it.
    pub(super) rule: Option<Rule>,
    expiry: Option<Period>,
}

impl Screening {
    /// One for each memory that is to be kept as written.
    ///
    /// What the owner writes or imports is bound by the `never` rules alone, so without one it needs no model.
    pub fn of(engine: &Engine, actor: Actor, memories: &[&Memory], cancel: &Cancel) -> Result<Vec<Self>> {
        let mut policies = HashMap::new();
        let texts = engine.vault.read(|db| {
            let mut texts = Vec::new();
            for memory in memories {
                let (policy, intake) = match policies.entry(memory.scope.user()) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let user = memory.scope.user();
                        let mut policy = Policy::read(db, user)?;
                        policy.rules.retain(|rule| actor == Actor::Client || rule.handling == Handling::Never);
                        new.insert((policy, Intake::new(db, user)?))
                    }
                };
                // One that is over its limit needs no judging: the first gate refuses it.
                let is_judged = !policy.rules.is_empty() && bounded_memory(&memory.text, memory).is_ok();
                texts.push(if is_judged { intake.clean_memory(&memory.text, memory)? } else { String::new() });
            }
            Ok(texts)
        })?;
        let parts: Vec<Vec<&str>> = texts.iter().map(|text| parts(text)).collect();
        let mut categories = categories_of(engine, &parts.concat(), cancel)?.into_iter();
        let mut screenings = Vec::new();
        for (memory, parts) in memories.iter().zip(parts) {
            let mut screening = Self::default();
            for (part, category) in parts.into_iter().zip(categories.by_ref()) {
                screening.judge(
                    engine,
                    &policies[memory.scope.user()].0,
                    (part, category),
                    memory.said_at().day(),
                    cancel,
                )?;
            }
            screenings.push(screening);
        }
        Ok(screenings)
    }

    pub fn of_one(engine: &Engine, actor: Actor, memory: &Memory, cancel: &Cancel) -> Result<Self> {
        Self::of(engine, actor, &[memory], cancel)?.pop().ok_or_else(|| Error::internal("a text was not screened"))
    }

    /// Takes one more part of the text into account.
    pub(super) fn judge(
        &mut self,
        engine: &Engine,
        policy: &Policy,
        (part, category): (&str, Category),
        said: Date,
        cancel: &Cancel,
    ) -> Result<()> {
        let ruling = policy.judge(engine.topic_judges(), part, category, cancel)?;
        if self.categories.is_empty() || category.is_sensitive() && !self.categories.contains(&category) {
            self.categories.push(category);
        }
        let is_stricter = |rule: &&Rule| self.rule.as_ref().is_none_or(|known| rule.handling > known.handling);
        if let Some(rule) = ruling.strictest().filter(is_stricter) {
            self.rule = Some(rule.clone());
        }
        self.expiry = earlier(self.expiry, ruling.expiry(said));
        Ok(())
    }

    pub(super) fn refusal(&self) -> Option<String> {
        let never = self.rule.as_ref().filter(|rule| rule.handling == Handling::Never);
        never.map(|rule| format!("Your policy is never to remember {}.", rule.about))
    }

    /// For a memory that has just been given the text.
    pub(super) fn apply(&self, memory: &mut Memory) {
        // A procedure that passed for an instruction would be given to every chat.
        let is_fact = !memory.is_procedure();
        memory.categories = self.categories.iter().copied().filter(|it| is_fact || it.is_sensitive()).collect();
        (memory.standing.trust, memory.held_reason) = Default::default();
        if let Some(rule) = &self.rule {
            memory.hold(rule.about.held_reason());
        }
        self.limit_expiry(memory);
    }

    pub(super) fn limit_expiry(&self, memory: &mut Memory) {
        memory.expiration_date = earlier(memory.expiration_date, self.expiry);
    }
}

/// With no text to judge, no model is loaded.
fn categories_of(engine: &Engine, parts: &[&str], cancel: &Cancel) -> Result<Vec<Category>> {
    if parts.is_empty() { Ok(Vec::new()) } else { rosemary_reading::categories(&*engine.models, parts, cancel) }
}

fn earlier(one: Option<Period>, other: Option<Period>) -> Option<Period> {
    one.into_iter().chain(other).min_by_key(|expiry| expiry.last())
}

fn parts(text: &str) -> Vec<&str> {
    let starts: Vec<usize> = text.char_indices().step_by(PART_CHARS).map(|(at, _)| at).chain([text.len()]).collect();
    starts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect()
}
