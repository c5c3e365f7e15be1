//! Finds an order to remember or to forget in a chat message, and the words that it is about.

use rosemary_core::Result;
use rosemary_core::text::{self, Span};
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage};

use super::purpose::{Asked, MESSAGE_BYTES, OPENING, PRIMER, Purpose};
use crate::error::model_error;
use crate::heads::Heads;

/// "Oops." is no sentence to be judged alone.
const FEWEST_WORDS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub kind: OrderKind,
    /// What is to be kept or dropped. `None` if it only points at the turn before.
    pub about: Option<Span>,
    /// Where the rest of the message starts.
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderKind {
    Remember,
    Forget,
}

impl Order {
    /// An order is a message's first sentence, or the whole of a short one, so that none inside a paste is obeyed.
    /// `whole` is what the whole message was judged to be.
    pub fn read(models: &dyn Models, message: &str, whole: &Asked, cancel: &Cancel) -> Result<Option<Self>> {
        let has_words = |span: &Span| text::words(&message[..span.end]).len() >= FEWEST_WORDS;
        let opening = text::sentences(message).into_iter().find(has_words).map_or(message.len(), |span| span.end);
        let mut judged = (whole.purpose, message.len());
        if text::says_something(&message[opening..]) {
            let first = Asked::read(models, &message[..opening], cancel)?.purpose;
            if first.is_order() || message.len() > MESSAGE_BYTES {
                judged = (first, opening);
            }
        }
        let (kind, end) = match judged {
            (Purpose::Remember, end) => (OrderKind::Remember, end),
            (Purpose::Forget, end) => (OrderKind::Forget, end),
            _ => return Ok(None),
        };
        Ok(Some(Self { kind, about: about(models, &message[..end], cancel)?, end }))
    }
}

/// The run of words that is likeliest to be what the order is about.
fn about(models: &dyn Models, order: &str, cancel: &Cancel) -> Result<Option<Span>> {
    let impressions = models.consider(PRIMER, &[inquiry(order)], cancel).map_err(model_error)?;
    let features: Vec<Vec<f32>> = impressions.iter().flat_map(|all| features(all)).collect();
    let odds = Heads::Ordered.chances(models, &features)?.into_iter().map(|chances| chances[0][1] - 0.5);
    let (mut best, mut best_sum, mut start, mut sum) = (None, 0.0, 0, 0.0);
    for (word, odds) in text::words(order).iter().zip(odds) {
        if sum <= 0.0 {
            (start, sum) = (word.span.start, 0.0);
        }
        sum += odds;
        if sum > best_sum {
            (best, best_sum) = (Some(start..word.span.end), sum);
        }
    }
    // A closing bracket or a full stop goes with the last word.
    Ok(best.map(|span| {
        if text::says_something(&order[span.end..]) {
            span
        } else {
            span.start..order.trim_end_matches(['?', '？']).len().max(span.end)
        }
    }))
}

/// A word's state cannot see what follows it, so the order is read twice, and its words are taken the second time.
pub(crate) fn inquiry(order: &str) -> Inquiry {
    let lead = format!("{OPENING}{order}\"\nAgain, marking the fact or topic that it names: \"");
    let word = |word: &text::Word| lead.len() + word.span.start..lead.len() + word.span.end;
    let spans = text::words(order).iter().map(word).collect();
    Inquiry::new(Passage { text: lead + order, spans }, Vec::new())
}

/// A row for each word.
pub(crate) fn features(impressions: &[Impression]) -> Vec<Vec<f32>> {
    impressions[0].clone()
}
