//! Reads memories: a list at any point of either clock, and one memory with its history and passages.

use serde::Serialize;
use ts_rs::TS;

use crate::vault::Db;
use crate::{Conversation, Event, Id, Memory, Message, Moment, Period, Result, Rosemary, Scope, Time};

/// How much of a message is shown on each side of a quote.
const CONTEXT_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    /// Memories in every state, not only the believed.
    pub all: bool,
    /// What was true then.
    pub as_of: Option<Period>,
    /// What was known then, in the words that it had then.
    pub known_at: Option<Moment>,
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
            memories.into_iter().filter_map(|memory| as_known(db, memory, then.time).transpose()).collect()
        })?;
        let today = view.known_at.unwrap_or(self.engine.now()).day;
        memories.retain(|memory| view.all || memory.validity().holds(today, view.as_of));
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

fn as_known(db: &Db, memory: Memory, then: Time) -> Result<Option<Memory>> {
    let last = db.history(memory.id)?.into_iter().rfind(|event| event.at <= then);
    Ok(last.map(|Event { after, at, .. }| Memory {
        superseded_by: memory.superseded_by.filter(|_| after.valid_to.is_some()),
        text: after.text,
        state: after.state,
        valid_from: after.valid_from,
        valid_to: after.valid_to,
        updated_at: at,
        ..memory
    }))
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
