//! One exchange with the assistant: the message is kept, memories are recalled, and the reply streams.

mod prompt;
#[cfg(test)]
mod tests;
mod transcript;

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use crate::engine::Engine;
use crate::intake::{Intake, bounded};
use crate::recall::{self, QUERY_CHARS};
use crate::vault::{Db, Job, Subject};
use crate::{Cancel, Conversation, Error, ErrorCode, Id, Memory, Message, Result, Role, Scope, Search};
pub use transcript::{Turn, transcript};

/// The most memories of each kind that a reply is given: those that bear on the message, and those for every chat.
const RECALLED: usize = 6;
const STANDING: usize = 6;

#[derive(Clone, Debug)]
pub struct ChatRequest {
    pub text: String,
    pub scope: Scope,
    /// `None` starts a conversation.
    pub conversation_id: Option<Id<Conversation>>,
    /// Recalls, but stores nothing.
    pub private: bool,
    pub use_memory: bool,
    /// The turns of a private conversation so far, which the vault does not have.
    pub earlier: Vec<(Role, String)>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ChatEvent {
    /// Comes once, before any text, with the memories that the reply is given.
    Started {
        conversation_id: Option<Id<Conversation>>,
        memories: Vec<Memory>,
    },
    Text {
        text: String,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Reply {
    /// All that was written, if the reply was stopped.
    pub reply: String,
    pub used: Vec<Used>,
    /// `None` in a private chat.
    pub conversation_id: Option<Id<Conversation>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Used {
    Memory { id: Id<Memory> },
}

/// What a reply starts from.
struct Exchange {
    /// Where the message was stored, if it was.
    conversation_id: Option<Id<Conversation>>,
    earlier: Vec<(Role, String)>,
    text: String,
    erasures: i64,
}

impl ChatRequest {
    pub fn new(text: impl Into<String>, scope: Scope) -> Self {
        Self { text: text.into(), scope, conversation_id: None, private: false, use_memory: true, earlier: Vec::new() }
    }
}

pub fn reply(
    engine: &Engine,
    request: &ChatRequest,
    on_event: &mut dyn FnMut(ChatEvent),
    cancel: &Cancel,
) -> Result<Reply> {
    let text = bounded(&request.text, "message", QUERY_CHARS)?;
    let _foreground = engine.foreground.enter();
    let exchange = begin(engine, request, text)?;

    let conversation_id = exchange.conversation_id;
    let mut reply = Reply { reply: String::new(), used: Vec::new(), conversation_id };
    let mut write = || -> Result<()> {
        let memories = if request.use_memory { evidence(engine, request, &exchange.text, cancel)? } else { Vec::new() };
        let turns = prompt::turns(&exchange.earlier, &memories, &exchange.text, engine.now().day);
        reply.used = memories.iter().map(|memory| Used::Memory { id: memory.id }).collect();
        on_event(ChatEvent::Started { conversation_id, memories });
        let mut on_text = |text: &str| {
            reply.reply.push_str(text);
            on_event(ChatEvent::Text { text: text.to_owned() });
        };
        Ok(engine.models.reply(&turns, &mut on_text, cancel)?)
    };
    let written = write().or_else(|error| if error.code == ErrorCode::Cancelled { Ok(()) } else { Err(error) });

    finish(engine, request, &exchange, &mut reply)?;
    written.map(|()| reply).map_err(|error| if request.private { error } else { error.and("Your message was saved.") })
}

/// Stores and queues the message before any model runs, so that no failure of one can lose it.
fn begin(engine: &Engine, request: &ChatRequest, text: &str) -> Result<Exchange> {
    let now = engine.now();
    if request.private {
        return engine.vault.read(|db| Exchange::read(db, request, text, now.day));
    }
    engine.vault.write(|db| {
        let text = Intake::new(db, &request.scope.user_id)?.clean_turn(db, request.conversation_id, text)?;
        let exchange = Exchange::read(db, request, &text, now.day)?;
        let conversation = request.conversation_id.unwrap_or_else(Id::new);
        if request.conversation_id.is_none() {
            db.add_conversation(conversation, &request.scope)?;
        }
        let message = Message::new(conversation, Role::User, text, now);
        db.add_message(&message)?;
        db.put_job(&Job::new(Subject::Message(message.id), true))?;
        Ok(Exchange { conversation_id: Some(conversation), ..exchange })
    })
}

impl Exchange {
    fn read(db: &Db, request: &ChatRequest, text: &str, today: Date) -> Result<Self> {
        let mut earlier = match request.conversation_id {
            Some(id) => transcript::recallable(db, id, &request.scope, today)?,
            None => Vec::new(),
        };
        earlier.extend_from_slice(&request.earlier);
        Ok(Self { conversation_id: None, earlier, text: text.to_owned(), erasures: db.erasures })
    }
}

/// The memories that bear on the message, best first, and then the newest of those for every chat.
fn evidence(engine: &Engine, request: &ChatRequest, text: &str, cancel: &Cancel) -> Result<Vec<Memory>> {
    let search = Search {
        top_k: RECALLED,
        ..Search::new(text.chars().take(QUERY_CHARS).collect::<String>(), request.scope.clone())
    };
    let mut memories: Vec<Memory> =
        recall::memories(engine, &search, cancel)?.into_iter().map(|hit| hit.item).collect();
    let (mut standing, today) = (engine.vault.read(|db| db.memories_for_every_chat(&request.scope))?, engine.now().day);
    standing
        .retain(|memory| memory.validity().holds(today, None) && memories.iter().all(|given| given.id != memory.id));
    memories.extend(standing.into_iter().rev().take(STANDING));
    Ok(memories)
}

/// Stores the reply, unless something was erased while it was written: it may repeat the erased words.
fn finish(engine: &Engine, request: &ChatRequest, exchange: &Exchange, reply: &mut Reply) -> Result<()> {
    reply.reply = reply.reply.trim().to_owned();
    let is_current = |db: &Db| db.erasures == exchange.erasures;
    let was_current = match exchange.conversation_id.filter(|_| !reply.reply.is_empty()) {
        None => engine.vault.read(|db| Ok(is_current(db)))?,
        Some(conversation) => engine.vault.write(|db| {
            if is_current(db) {
                reply.reply =
                    Intake::new(db, &request.scope.user_id)?.clean_turn(db, Some(conversation), &reply.reply)?;
                let message = Message::new(conversation, Role::Assistant, reply.reply.clone(), engine.now());
                db.add_message(&message)?;
                reply.used.iter().try_for_each(|&Used::Memory { id }| db.add_use(message.id, id))?;
            }
            Ok(is_current(db))
        })?,
    };
    if was_current {
        return Ok(());
    }
    engine.forget();
    Err(Error::new(ErrorCode::Cancelled, "Something was erased during this reply, so it was not kept. Ask again."))
}
