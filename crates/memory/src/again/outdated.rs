//! Which memories reading again may withdraw, and which it leaves alone.

use rosemary_core::text::{self, Span};
use rosemary_core::{Action, Actor, Event, Id, Memory, Message, Result, Role, State};
use rosemary_reading::VERSION;
use rosemary_vault::Db;

/// Whether it is an older reader's work alone, and every message that it came from `is_reread`.
pub fn is_outdated(db: &Db, memory: &Memory, is_reread: &dyn Fn(Id<Message>) -> Result<bool>) -> Result<bool> {
    let is_old = !memory.sources.is_empty() && memory.sources.iter().all(|source| source.extractor < VERSION);
    if !is_old || memory.is_withdrawn() || is_decided(db, memory)? {
        return Ok(false);
    }
    for source in &memory.sources {
        let Some(message) = db.message(source.message_id)? else { return Ok(false) };
        // Nothing is learned anew from words that the user has ruled on, so nothing would take this one's place.
        if message.role == Role::User && (!is_reread(message.id)? || is_ruled_on(db, &message, &source.quote)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How reconciling is to treat the memories around one statement, which may come of reading again.
pub struct Sifter<'a> {
    db: &'a Db<'a>,
    statement: &'a Memory,
    is_rereading: bool,
}

impl<'a> Sifter<'a> {
    /// A statement that is stored already has no `message`.
    pub fn new(db: &'a Db<'a>, statement: &'a Memory, message: Option<&Message>) -> Result<Self> {
        let is_rereading = match (message, statement.sources.last()) {
            (Some(message), _) => db.is_reread(message.id)?,
            (None, Some(source)) => db.is_reread(source.message_id)? && !is_decided(db, statement)?,
            (None, None) => false,
        };
        Ok(Self { db, statement, is_rereading })
    }

    /// Whether a memory has gone or is about to, so that the statement neither repeats it nor bears on it.
    pub fn passes_over(&self, memory: &Memory) -> Result<bool> {
        if memory.is_withdrawn() {
            return Ok(true);
        }
        Ok(self.is_rereading
            && !is_found_again(memory, &self.statement.text)
            && is_outdated(self.db, memory, &|id| self.db.is_reread(id))?)
    }

    /// Whether the statement may only question a memory: reading again retires nothing that the user has decided on.
    pub fn spares(&self, memory: &Memory) -> Result<bool> {
        Ok(self.is_rereading && is_decided(self.db, memory)?)
    }
}

/// One that was held or replaced is learned anew even so, since the older reader may have been wrong in that.
pub fn is_found_again(memory: &Memory, fact: &str) -> bool {
    let normalised = |text| text::normalise(&text::words(text));
    memory.state.is_believed() && normalised(&memory.text) == normalised(fact)
}

/// Whether some of these words of a message are the source of a memory that the user has decided on.
pub fn is_ruled_on(db: &Db, message: &Message, quote: &str) -> Result<bool> {
    let spans: Vec<Span> = text::occurrences(&message.content, quote).collect();
    let overlaps = |other: Span| spans.iter().any(|span| span.start < other.end && other.start < span.end);
    for memory in db.memories_from(message.id)? {
        let mut quotes = memory.sources.iter().filter(|source| source.message_id == message.id);
        if quotes.any(|it| text::occurrences(&message.content, &it.quote).any(overlaps)) && is_decided(db, &memory)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the user, a client or a list wrote it, or anyone but the extractor has changed it.
pub fn is_decided(db: &Db, memory: &Memory) -> Result<bool> {
    if memory.pinned || matches!(memory.state, State::Confirmed | State::Deleted) {
        return Ok(true);
    }
    let history = db.history(memory.id)?;
    // Merging or renaming a page says nothing of each memory on it.
    let is_decision = |event: &Event| {
        matches!(event.actor, Actor::User | Actor::Client) && !matches!(event.action, Action::Merged | Action::Renamed)
    };
    // Undoing an import restores what that replaced, which is no decision about those memories.
    Ok(history.first().is_none_or(|added| added.actor != Actor::Extractor) || history.iter().any(is_decision))
}
