//! One exchange with the assistant: the message is kept, evidence is gathered, and the reply streams.

mod answer;
mod evidence;
mod excerpts;
mod kin;
mod need;
mod note;
mod order;
mod plan;
mod prompt;
mod screen;
mod shorthand;
mod support;
#[cfg(test)]
mod tests;
mod transcript;
mod voice;

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use crate::engine::Engine;
use crate::intake::{Intake, bounded};
use crate::recall::QUERY_CHARS;
use crate::vault::{Db, Job, Subject};
use crate::{Cancel, Conversation, Error, ErrorCode, Id, Memory, Message, Result, Role, Scope};
use plan::Plan;
pub use transcript::{Turn, transcript};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChatRequest {
    pub text: String,
    pub scope: Scope,
    /// `None` starts a conversation.
    pub conversation_id: Option<Id<Conversation>>,
    /// Recalls, but stores nothing.
    pub private: bool,
    pub use_memory: bool,
    /// The turns of a private conversation so far, which the vault does not have, each with the vault's count of
    /// erasures at the time. One from before an erasure may repeat the erased words, and is no longer read.
    pub(crate) earlier: Vec<(Role, String, i64)>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ChatEvent {
    /// Comes once, before any text, with what the reply is given.
    Started {
        conversation_id: Option<Id<Conversation>>,
        memories: Vec<Memory>,
        /// Each holds only the words that were given.
        excerpts: Vec<Message>,
    },
    Text {
        text: String,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Reply {
    /// All that was written, if the reply was stopped.
    pub reply: String,
    pub used: Vec<Used>,
    /// The memories that match a request to forget. None has been deleted.
    pub offered: Vec<Memory>,
    /// `None` in a private chat.
    pub conversation_id: Option<Id<Conversation>>,
    #[serde(skip)]
    erasures: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Used {
    Memory { id: Id<Memory> },
    Message { id: Id<Message> },
}

/// What a reply starts from.
struct Exchange {
    /// The message, if it was stored.
    stored: Option<Message>,
    /// The latest messages of the conversation, this one included.
    in_view: Vec<Id<Message>>,
    earlier: Vec<(Role, String)>,
    text: String,
    erasures: i64,
}

impl ChatRequest {
    pub fn new(text: impl Into<String>, scope: Scope) -> Self {
        Self { text: text.into(), scope, conversation_id: None, private: false, use_memory: true, earlier: Vec::new() }
    }

    /// Makes this the request for the turn after `reply`, once it is given that turn's text.
    pub fn follow(&mut self, reply: &Reply) {
        self.conversation_id = reply.conversation_id;
        if self.private {
            let turns = [(Role::User, std::mem::take(&mut self.text)), (Role::Assistant, reply.reply.clone())];
            self.earlier.retain(|&(.., erasures)| erasures == reply.erasures);
            self.earlier.extend(turns.map(|(role, text)| (role, text, reply.erasures)));
        }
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
    engine.follow_erasures(exchange.erasures);

    let conversation_id = exchange.stored.as_ref().map(|message| message.conversation_id);
    let mut reply = Reply {
        reply: String::new(),
        used: Vec::new(),
        offered: Vec::new(),
        conversation_id,
        erasures: exchange.erasures,
    };
    let mut write = || -> Result<()> {
        let plan = Plan::new(engine, request, &exchange, cancel)?;
        let (memories, excerpts) = plan.given();
        reply.offered = plan.offered;
        reply.used = memories.iter().map(|memory| Used::Memory { id: memory.id }).collect();
        reply.used.extend(excerpts.iter().map(|message| Used::Message { id: message.id }));
        on_event(ChatEvent::Started { conversation_id, memories, excerpts });
        let mut on_text = |text: &str| {
            reply.reply.push_str(text);
            on_event(ChatEvent::Text { text: text.to_owned() });
        };
        if !plan.said.is_empty() {
            on_text(&(plan.said.join("\n\n") + if plan.prompt.is_some() { "\n\n" } else { "" }));
        }
        plan.prompt.map_or(Ok(()), |prompt| Ok(engine.models.reply(&prompt, usize::MAX, &mut on_text, cancel)?))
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
        let mut exchange = Exchange::read(db, request, &text, now.day)?;
        let conversation = request.conversation_id.unwrap_or_else(Id::new);
        if request.conversation_id.is_none() {
            db.add_conversation(conversation, &request.scope)?;
        }
        let message = Message::new(conversation, Role::User, text, now);
        db.add_message(&message)?;
        let (subject, skipped) = (Subject::Message(message.id), order::end_of_forgetting(&message.content));
        if skipped < message.content.len() {
            db.put_job(&Job::new(subject, true))?;
            db.advance_job(subject, skipped)?;
        }
        exchange.in_view.push(message.id);
        Ok(Exchange { stored: Some(message), ..exchange })
    })
}

impl Exchange {
    fn read(db: &Db, request: &ChatRequest, text: &str, today: Date) -> Result<Self> {
        let stored = request.conversation_id.map(|id| transcript::recallable(db, id, &request.scope, today));
        let stored = stored.transpose()?.unwrap_or_default();
        let in_view = stored.iter().map(|message| message.id).collect();
        let private = request.earlier.iter().filter(|turn| turn.2 == db.erasures).map(|turn| (turn.0, turn.1.clone()));
        let earlier = stored.into_iter().map(|it| (it.role, it.content)).chain(private).collect();
        Ok(Self { stored: None, in_view, earlier, text: text.to_owned(), erasures: db.erasures })
    }
}

/// Stores the reply, unless something was erased while it was written: it may repeat the erased words.
fn finish(engine: &Engine, request: &ChatRequest, exchange: &Exchange, reply: &mut Reply) -> Result<()> {
    reply.reply = reply.reply.trim().to_owned();
    let is_current = |db: &Db| db.erasures == exchange.erasures;
    let was_current = match reply.conversation_id.filter(|_| !reply.reply.is_empty()) {
        None => engine.vault.read(|db| Ok(is_current(db)))?,
        Some(conversation) => engine.vault.write(|db| {
            if is_current(db) {
                reply.reply =
                    Intake::new(db, &request.scope.user_id)?.clean_turn(db, Some(conversation), &reply.reply)?;
                let message = Message::new(conversation, Role::Assistant, reply.reply.clone(), engine.now());
                db.add_message(&message)?;
                let offered = reply.offered.iter().map(|memory| Used::Memory { id: memory.id });
                reply.used.iter().copied().chain(offered).try_for_each(|used| db.add_use(message.id, used))?;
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
