//! What the user's policy makes of a text that a client wants kept as written. It runs before anything is stored.

use jiff::civil::Date;

use crate::category::Attribute;
use crate::engine::Engine;
use crate::intake::Intake;
use crate::policy::{Handling, Policy};
use crate::{Cancel, Category, Error, ErrorCode, HeldReason, Memory, Metadata, Period, Result, extract, procedure};

/// One reason for all that is kept back, since the true one would tell a client what it may not read.
pub const WITHHELD: &str =
    "The user's rules keep this from clients: it is waiting for their review, or was not stored.";

/// The classifier reads only the start of a text, so a long one is judged in parts, and the strictest counts.
const PART_CHARS: usize = 1_000;

#[derive(Default)]
pub struct Screening {
    categories: Vec<Category>,
    attribute: Option<Attribute>,
    pub is_refused: bool,
    held_reason: Option<HeldReason>,
    expiry: Option<Period>,
}

impl Screening {
    /// One for each memory, whose text is clean already.
    pub fn of(engine: &Engine, memories: &[&Memory]) -> Result<Vec<Self>> {
        let (models, cancel) = (&*engine.models, Cancel::default());
        let parts: Vec<Vec<&str>> = memories.iter().map(|memory| parts(&memory.text)).collect();
        let mut labels = extract::labels(models, &parts.concat(), &cancel)?.into_iter();
        let mut screenings = Vec::new();
        for (memory, parts) in memories.iter().zip(parts) {
            let policy = engine.vault.read(|db| Policy::read(db, &memory.scope.user_id))?;
            let mut screening = Self::default();
            for (part, label) in parts.into_iter().zip(labels.by_ref()) {
                let ruling = policy.judge(engine, part, label.category, &cancel)?;
                if screening.categories.is_empty() {
                    (screening.categories, screening.attribute) = (vec![label.category], label.attribute);
                } else if label.category.is_sensitive() && !screening.categories.contains(&label.category) {
                    screening.categories.push(label.category);
                }
                screening.is_refused |= ruling.strictest().is_some_and(|rule| rule.handling == Handling::Never);
                screening.held_reason = screening.held_reason.or(ruling.strictest().map(|it| it.about.held_reason()));
                screening.expiry = earlier(screening.expiry, ruling.expiry(said_on(memory)));
            }
            screenings.push(screening);
        }
        Ok(screenings)
    }

    /// For a memory that has just been given the text.
    pub fn apply(&self, memory: &mut Memory) {
        // A procedure that passed for an instruction would be given to every chat.
        let is_fact = !memory.is_procedure();
        memory.categories = self.categories.iter().copied().filter(|it| is_fact || it.is_sensitive()).collect();
        memory.standing.attribute = self.attribute.filter(|_| is_fact);
        (memory.standing.trust, memory.held_reason) = Default::default();
        if let Some(reason) = self.held_reason {
            memory.hold(reason);
        }
        self.limit_expiry(memory);
    }

    pub fn limit_expiry(&self, memory: &mut Memory) {
        memory.expiration_date = earlier(memory.expiration_date, self.expiry);
    }
}

fn said_on(memory: &Memory) -> Date {
    memory.standing.said_at.unwrap_or(memory.created_at).day()
}

fn earlier(one: Option<Period>, other: Option<Period>) -> Option<Period> {
    one.into_iter().chain(other).min_by_key(|expiry| expiry.last())
}

fn parts(text: &str) -> Vec<&str> {
    let starts: Vec<usize> = text.char_indices().step_by(PART_CHARS).map(|(at, _)| at).chain([text.len()]).collect();
    starts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect()
}

/// Other clients read metadata too, and the mark of a procedure would lift a memory's limits.
pub fn check_metadata(intake: &Intake, metadata: &Metadata) -> Result<()> {
    if metadata.contains_key(procedure::MARK.0) {
        return Err(Error::invalid("memory_type is a parameter of an add, and cannot be given as metadata."));
    }
    match intake.forbidden.is_named_in(&serde_json::json!(metadata).to_string()) {
        true => Err(Error::new(ErrorCode::NotAllowed, "The user's rules refuse this metadata. Nothing was changed.")),
        false => Ok(()),
    }
}
