//! Finds the memories and messages that bear on a question, and nothing when none does.

mod hit;
mod idioms;
mod memories;
mod messages;
mod probe;
mod question;
mod ranking;
mod related;
#[cfg(test)]
mod tests;

use rosemary_core::limits::{QUERY_CHARS, bounded};
use rosemary_core::{Error, Filter, Moment, Period, Result, Scope};

pub use hit::{Explanation, Hit, Signal};
pub use memories::{in_any_state, memories};
pub use messages::{messages, messages_where};
pub use probe::{nearness, relevance};
pub use related::{Related, related};

const MOST_HITS: usize = 1_000;
/// The similarity at which a text starts to bear on a question. It is also Mem0's default threshold.
const RELATED: f32 = 0.1;

/// What to look for, and where.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    pub query: String,
    pub scope: Scope,
    pub top_k: usize,
    pub filter: Option<Filter>,
    /// Finds the memories that were true in this period, or the messages that were said by its end.
    pub as_of: Option<Period>,
    /// Finds the memories that were believed then, in the words that they had, or the messages said by then.
    pub known_at: Option<Moment>,
    /// The least similarity of a hit, from 0 to 1.
    pub threshold: f32,
    pub show_expired: bool,
    /// Has the cross-encoder read the best hits, which is slower.
    pub rerank: bool,
    /// Gives each hit its explanation.
    pub explain: bool,
    /// Switches a signal off, so that the evaluation can tell what it is worth.
    pub without: Option<Signal>,
    /// Also finds the messages of chats that were not to be remembered. Only the user's own search may.
    pub(crate) finds_off_the_record: bool,
}

impl Search {
    pub fn new(query: impl Into<String>, scope: Scope) -> Self {
        Self {
            query: query.into(),
            scope,
            top_k: 10,
            filter: None,
            as_of: None,
            known_at: None,
            threshold: RELATED,
            show_expired: false,
            rerank: false,
            explain: false,
            without: None,
            finds_off_the_record: false,
        }
    }

    fn checked_query(&self) -> Result<&str> {
        if !(1..=MOST_HITS).contains(&self.top_k) {
            return Err(Error::invalid(format!("Cannot give {} results. Ask for 1 to {MOST_HITS}.", self.top_k)));
        }
        if !(0.0..=1.0).contains(&self.threshold) {
            return Err(Error::invalid(format!("The threshold is {}. Give one from 0 to 1.", self.threshold)));
        }
        bounded(&self.query, "query", QUERY_CHARS)
    }

    fn uses(&self, signal: Signal) -> bool {
        self.without != Some(signal)
    }
}
