//! What the user's policy makes of a text that a client wants kept as written. It runs before anything is stored.

use jiff::civil::Date;

use crate::category::Attribute;
use crate::engine::Engine;
use crate::intake::MEMORY_CHARS;
use crate::policy::{Handling, Policy};
use crate::{Cancel, Category, HeldReason, Memory, Period, Result, extract};

/// One reason for all that is kept back, since the true one would tell a client what it may not read.
pub const WITHHELD: &str =
    "The user's rules keep this from clients: it is waiting for their review, or was not stored.";

pub struct Screening {
    category: Category,
    attribute: Option<Attribute>,
    pub is_refused: bool,
    held_reason: Option<HeldReason>,
    expiry: Option<Period>,
}

impl Screening {
    /// One for each memory, whose text is clean already.
    pub fn of(engine: &Engine, memories: &[&Memory]) -> Result<Vec<Self>> {
        let (models, cancel, today) = (&*engine.models, Cancel::default(), engine.now().day);
        let texts: Vec<&str> = memories.iter().map(|memory| opening(&memory.text)).collect();
        let labels = extract::labels(models, &texts, &cancel)?;
        let mut screenings = Vec::new();
        for ((memory, text), label) in memories.iter().zip(texts).zip(labels) {
            let policy = engine.vault.read(|db| Policy::read(db, &memory.scope.user_id))?;
            let ruling = policy.judge(models, text, label.category, &cancel)?;
            screenings.push(Self {
                category: label.category,
                attribute: label.attribute,
                is_refused: ruling.strictest().is_some_and(|rule| rule.handling == Handling::Never),
                held_reason: ruling.strictest().map(|rule| rule.about.held_reason()),
                expiry: ruling.expiry(said_on(memory).min(today)),
            });
        }
        Ok(screenings)
    }

    /// For a memory that has just been given the text.
    pub fn apply(&self, memory: &mut Memory) {
        // A procedure that passed for an instruction would be given to every chat.
        let is_labelled = !memory.is_procedure() || self.category.is_sensitive();
        memory.categories = is_labelled.then_some(self.category).into_iter().collect();
        memory.standing.attribute = self.attribute.filter(|_| is_labelled);
        (memory.standing.trust, memory.held_reason) = Default::default();
        if let Some(reason) = self.held_reason {
            memory.hold(reason);
        }
        self.limit_expiry(memory);
    }

    pub fn limit_expiry(&self, memory: &mut Memory) {
        let expiries = memory.expiration_date.into_iter().chain(self.expiry);
        memory.expiration_date = expiries.min_by_key(|expiry| expiry.last());
    }
}

fn said_on(memory: &Memory) -> Date {
    memory.standing.said_at.unwrap_or(memory.created_at).day()
}

/// Only a procedure is longer than this.
fn opening(text: &str) -> &str {
    text.char_indices().nth(MEMORY_CHARS).map_or(text, |(end, _)| &text[..end])
}
