//! Reads memories: a list at any point of either clock, and one memory with its history and passages.

use serde::Serialize;
use ts_rs::TS;

use crate::{Conversation, Event, Filter, Id, Memory, Message, Moment, Period, Result, Rosemary, Scope, Time};

/// How much of a message is shown on each side of a quote.
const CONTEXT_CHARS: usize = 200;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct View {
    /// Memories in every state, not only the believed.
    pub all: bool,
    /// What was true then.
    pub as_of: Option<Period>,
    /// What was known then, in the words that it had then.
    pub known_at: Option<Moment>,
    pub show_expired: bool,
    pub filter: Option<Filter>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MemoryDetail {
    pub memory: Memory,
    pub history: Vec<Event>,
    pub passages: Vec<Passage>,
}

/// A quote in its place in a message.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Passage {
    pub conversation_id: Id<Conversation>,
    pub said_at: Time,
    pub before: String,
    pub quote: String,
    pub after: String,
}

impl Rosemary {
    /// Oldest first.
    pub fn list(&self, scope: &Scope, view: View) -> Result<Vec<Memory>> {
        let mut memories = self.engine.vault.read(|db| {
            let memories = db.memories(Some(scope))?;
            let Some(then) = view.known_at else { return Ok(memories) };
            memories.into_iter().filter_map(|memory| db.as_known(memory, then.time).transpose()).collect()
        })?;
        let today = view.known_at.unwrap_or(self.engine.now()).day;
        memories.retain(|memory| view.all || memory.validity().lasting(view.show_expired).holds(today, view.as_of));
        memories.retain(|memory| view.filter.as_ref().is_none_or(|filter| filter.accepts_memory(memory)));
        Ok(memories)
    }

    pub fn memory(&self, id: Id<Memory>) -> Result<Memory> {
        self.engine.vault.read(|db| db.memory(id))
    }

    /// Oldest first.
    pub fn history(&self, id: Id<Memory>) -> Result<Vec<Event>> {
        self.engine.vault.read(|db| db.memory(id).and_then(|_| db.history(id)))
    }

    pub fn detail(&self, id: Id<Memory>) -> Result<MemoryDetail> {
        self.engine.vault.read(|db| {
            let (memory, mut passages) = (db.memory(id)?, Vec::new());
            for source in &memory.sources {
                passages.extend(db.message(source.message_id)?.and_then(|message| passage(&message, &source.quote)));
            }
            Ok(MemoryDetail { memory, history: db.history(id)?, passages })
        })
    }
}

fn passage(message: &Message, quote: &str) -> Option<Passage> {
    let (before, after) = message.content.split_once(quote)?;
    Some(Passage {
        conversation_id: message.conversation_id,
        said_at: message.created_at,
        before: before
            .char_indices()
            .nth_back(CONTEXT_CHARS)
            .map_or(before.into(), |(at, _)| format!("…{}", &before[at..])),
        quote: quote.to_owned(),
        after: after.char_indices().nth(CONTEXT_CHARS).map_or(after.into(), |(at, _)| format!("{}…", &after[..at])),
    })
}
