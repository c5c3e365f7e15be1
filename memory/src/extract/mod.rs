//! Turns a user's messages into facts: segment, select, restate, verify, date and link.
//!
//! Each step takes a whole batch of messages, so that the models run full.

mod dates;
mod entities;
mod grammar;
mod heads;
mod restate;
mod segment;
mod select;
mod statement;
mod third_person;
pub mod train;
mod verify;
mod voice;

use rosemary_models::{Cancel, Models};

pub use dates::without_dates;
pub use entities::entities;
#[cfg(test)]
pub use heads::features_of_filler;
pub use heads::{Label, labels};
pub use statement::Correction;

use crate::text::english;
use crate::{HeldReason, Message, Period, Result};
use restate::Restated;

/// Recorded with each source. It rises when extraction changes enough that reading old messages again would pay.
pub const VERSION: u32 = 1;

/// A user's message, with those just before it.
pub struct Utterance {
    pub message: Message,
    pub before: Vec<Message>,
}

#[derive(Debug)]
pub struct Fact {
    pub text: String,
    pub quote: String,
    /// The date that it states, if any.
    pub date: Option<Period>,
    pub entities: Vec<String>,
    pub label: Label,
    pub held: Option<HeldReason>,
    pub correction: Correction,
}

/// The facts of each utterance, in the order in which they were said.
pub fn facts(models: &dyn Models, utterances: &[Utterance], cancel: &Cancel) -> Result<Vec<Vec<Fact>>> {
    let candidates = select::select(models, utterances, cancel)?;
    let mut facts: Vec<Vec<Fact>> = utterances.iter().map(|_| Vec::new()).collect();
    for restated in restate::restate(models, candidates, cancel)? {
        let at = restated.candidate.utterance;
        facts[at].push(finish(restated, &utterances[at].message));
    }
    Ok(facts)
}

fn finish(Restated { candidate, statement, is_doubtful }: Restated, message: &Message) -> Fact {
    let (text, date) = if english::is_english(&statement) {
        let (dated, date) = dates::resolve(&statement, message.said_on);
        (third_person::rewrite(&dated, message.name.as_deref().unwrap_or("User")), date)
    } else {
        (statement, None)
    };
    let held = match is_doubtful {
        _ if candidate.label.category.is_sensitive() => Some(HeldReason::Sensitive),
        true => Some(HeldReason::Doubtful),
        false => None,
    };
    let select::Candidate { quote, label, correction, .. } = candidate;
    Fact { entities: entities(&text), text, quote, date, label, held, correction }
}
