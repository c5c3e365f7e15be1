//! Turns a user's messages into facts: segment, select, restate, verify, date and link.
//!
//! Each step takes a whole batch of messages, so that the models run full.

mod accept;
mod amend;
mod answer;
mod attribute;
mod context;
mod cues;
mod dates;
mod entities;
mod grammar;
mod heads;
mod implied;
mod restate;
mod retract;
mod segment;
mod select;
mod statement;
mod third_person;
mod verify;
mod voice;

use rosemary_models::{Cancel, Models};

pub use dates::{resolve as resolve_dates, without_dates};
pub use entities::entities;
pub use grammar::is_question;
#[cfg(test)]
pub use heads::scripted_logits;
pub use heads::train::train_heads;
pub use heads::{Intent, Label, Purpose, intent, labels, query_intent};
pub use retract::Retraction;
pub use statement::Correction;
pub use voice::{PART_BYTES, unread_language};

use crate::text::{Span, english};
use crate::{Error, Id, Message, Period, Result, Role, Source, Step, Verdict};
use restate::Restated;

/// Recorded with each source. It rises when extraction changes enough that reading old messages again would pay.
pub const VERSION: u32 = 1;

/// The messages before one that may say what it answers, and in whose voice.
pub const CONTEXT_MESSAGES: u32 = 8;

/// A user's message, with those just before it.
pub struct Utterance {
    pub message: Message,
    pub before: Vec<Message>,
    /// The bytes of it that were read in earlier parts.
    pub read_to: usize,
}

/// What one part of a message comes to.
#[derive(Default)]
pub struct Reading {
    /// In the order in which they were said.
    pub facts: Vec<Fact>,
    pub retractions: Vec<Retraction>,
    pub dropped: Vec<Verdict>,
    /// Where the next part starts, if there is one.
    pub next_part: Option<usize>,
}

#[derive(Debug)]
pub struct Fact {
    pub text: String,
    /// As the speaker would put it, after any earlier words that it leans on.
    pub statement: String,
    pub context: String,
    /// The user's own words come first.
    pub sources: Vec<Source>,
    /// The date that it states, if any.
    pub date: Option<Period>,
    pub label: Label,
    pub is_doubtful: bool,
    pub correction: Correction,
    /// Why it came this far.
    pub verdict: Verdict,
}

pub fn read(models: &dyn Models, utterances: &[Utterance], cancel: &Cancel) -> Result<Vec<Reading>> {
    let mut readings: Vec<Reading> = utterances.iter().map(|_| Reading::default()).collect();
    let candidates = select::select(models, utterances, &mut readings, cancel)?;
    for restated in restate::restate(models, candidates, &mut readings, cancel)? {
        let at = restated.candidate.utterance;
        readings[at].facts.push(finish(restated, &utterances[at].message));
    }
    Ok(readings)
}

/// The fact in words that the user asked to have remembered. It is not judged or restated.
pub fn dictated(models: &dyn Models, message: &Message, span: Span, cancel: &Cancel) -> Result<Fact> {
    let (quote, correction) = (&message.content[span.clone()], Correction::default());
    let statement = statement::tidy(quote, &correction);
    let label =
        labels(models, &[&statement], cancel)?.pop().ok_or_else(|| Error::internal("the heads gave no label"))?;
    let candidate = select::Candidate {
        utterance: 0,
        offset: span.start,
        quote: quote.to_owned(),
        reading: statement.clone(),
        leans_on: None,
        context: context::Context::None,
        label,
        correction,
    };
    let verdict = Verdict::new(span.start, quote, Step::Select, "You asked for it to be remembered.");
    Ok(finish(Restated { candidate, statement: grammar::capitalise(&statement), is_doubtful: false, verdict }, message))
}

/// The sentences in which the user tells something in their own voice.
pub fn statements(mut utterance: Utterance) -> Vec<Span> {
    /// Finding a part's sentences reads the whole message, so a very long one is not read to its end.
    const PARTS: usize = 4;
    let mut spans = Vec::new();
    for _ in 0..PARTS {
        let mut reading = Reading::default();
        spans.extend(voice::own_sentences(&utterance, &mut reading).into_iter().map(|(_, span)| span));
        let Some(next) = reading.next_part else { break };
        utterance.read_to = next;
    }
    let is_recited = |said: &str| 2 * grammar::quoted(said).iter().map(Span::len).sum::<usize>() > said.len();
    spans.retain(|span| {
        let said = &utterance.message.content[span.clone()];
        cues::could_be_personal(said) && !is_recited(said)
    });
    spans
}

impl Utterance {
    /// The same speaker's message before this one, if at most one other came between.
    pub fn speakers_last(&self) -> Option<&Message> {
        self.before.iter().rev().take(2).find(|other| other.role == Role::User && other.name == self.message.name)
    }
}

fn finish(Restated { candidate, statement, is_doubtful, verdict }: Restated, message: &Message) -> Fact {
    let (text, date) = if english::is_english(&statement) {
        let (dated, date) = dates::resolve(&statement, message.said_on);
        (third_person::rewrite(&dated, message.name.as_deref().unwrap_or("User")), date)
    } else {
        (statement.clone(), None)
    };
    let select::Candidate { quote, leans_on, context, label, correction, .. } = candidate;
    let label = Label { attribute: attribute::settle(&statement, label.attribute), ..label };
    let source = |(message_id, quote): (Id<Message>, String)| Source { message_id, quote, extractor: VERSION };
    let sources = [(message.id, quote)].into_iter().chain(leans_on).map(source).collect();
    Fact {
        text,
        statement,
        context: context.words().to_owned(),
        sources,
        date,
        label,
        is_doubtful,
        correction,
        verdict,
    }
}
