//! One exchange with the assistant: the message is kept, evidence is gathered, and the reply streams.

mod ahead;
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
use crate::{Cancel, Conversation, Error, ErrorCode, Id, Memory, Message, Result, Role, Scope, text};
pub use ahead::read_ahead;
use plan::Plan;
pub use transcript::{Turn, transcript};

/// What [`crate::Rosemary::chat`] is given.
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
    /// The conversation's last message of the user's is answered in place of `text`.
    pub(crate) again: bool,
    /// The turns of a private conversation so far, which the vault does not have, each with the vault's count of
    /// erasures at the time. One from before an erasure may repeat the erased words, and is no longer read.
    pub(crate) earlier: Vec<(Role, String, i64)>,
}

/// A step of a reply that is being written.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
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

/// A reply that has ended, and what it drew on.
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

/// Something that a reply was given.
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
    /// The replies that this one takes the place of.
    replaced: Vec<Id<Message>>,
    earlier: Vec<(Role, String)>,
    text: String,
    erasures: i64,
}

impl ChatRequest {
    pub fn new(text: impl Into<String>, scope: Scope) -> Self {
        Self {
            text: text.into(),
            scope,
            conversation_id: None,
            private: false,
            use_memory: true,
            again: false,
            earlier: Vec::new(),
        }
    }

    /// Answers the user's last message of a stored conversation again. The reply takes the place of any that it has.
    #[doc(hidden)]
    pub fn retry(conversation: Id<Conversation>, scope: Scope) -> Self {
        Self { conversation_id: Some(conversation), again: true, ..Self::new("", scope) }
    }

    /// Makes this the request for the turn after `reply`, once it is given that turn's text.
    pub fn follow(&mut self, reply: &Reply) {
        (self.conversation_id, self.again) = (reply.conversation_id, false);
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
    let _foreground = engine.foreground.enter();
    let exchange = match request.conversation_id.filter(|_| request.again) {
        Some(conversation) => resume(engine, request, conversation)?,
        None => begin(engine, request, bounded(&request.text, "message", QUERY_CHARS)?)?,
    };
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
        plan.prompt
            .map_or(Ok(()), |prompt| Ok(engine.models.reply(&prompt, usize::MAX, &mut on_text, cancel).map(drop)?))
    };
    let written = write().or_else(|error| if error.code == ErrorCode::Cancelled { Ok(()) } else { Err(error) });

    finish(engine, request, &exchange, &mut reply)?;
    if written.is_ok() {
        ahead::expect_turn_after(engine, request, &reply);
    }
    written.map(|()| reply).map_err(|error| if request.private { error } else { error.and("Your message was saved.") })
}

/// Stores and queues the message before any model runs, so that no failure of one can lose it.
fn begin(engine: &Engine, request: &ChatRequest, text: &str) -> Result<Exchange> {
    let now = engine.now();
    if request.private {
        return engine.vault.read(|db| Exchange::read(db, request, text, None, now.day));
    }
    engine.vault.write(|db| {
        let text = Intake::new(db, &request.scope.user_id)?.clean_turn(db, request.conversation_id, text)?;
        let mut exchange = Exchange::read(db, request, &text, None, now.day)?;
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

/// The message was stored and queued the first time.
fn resume(engine: &Engine, request: &ChatRequest, conversation: Id<Conversation>) -> Result<Exchange> {
    engine.vault.read(|db| {
        db.conversation(conversation, Some(&request.scope))?;
        let last = db.messages_of(conversation)?.into_iter().rfind(|message| message.role == Role::User);
        let message = last.map(|message| db.recallable_message(message.id)).transpose()?.flatten();
        let message = message
            .filter(|message| text::says_something(&message.content))
            .ok_or_else(|| Error::invalid("Nothing is left of your last message to answer. Write a new one."))?;
        if db.was_said_elsewhere(&message)? {
            return Err(Error::invalid(
                "That was imported or sent by a client, so it stays as it was. Write a new message.",
            ));
        }
        bounded(&message.content, "message", QUERY_CHARS)?;
        // An order is found by its place in the stored words, so it cannot be read from other ones.
        if db.message(message.id)?.is_some_and(|stored| stored != message)
            && order::Order::read(&message.content).is_some()
        {
            return Err(Error::invalid("What that message asked to remember has been deleted. Write a new one."));
        }
        let mut exchange = Exchange::read(db, request, &message.content, Some(message.id), engine.now().day)?;
        let from_it = db.messages_of(conversation)?.into_iter().map(|it| it.id).skip_while(|&id| id != message.id);
        exchange.replaced = from_it.skip(1).collect();
        exchange.in_view.extend([message.id].iter().chain(&exchange.replaced));
        Ok(Exchange { stored: Some(message).filter(|_| !request.private), ..exchange })
    })
}

impl Exchange {
    fn read(db: &Db, request: &ChatRequest, text: &str, before: Option<Id<Message>>, today: Date) -> Result<Self> {
        let stored = request.conversation_id.map(|id| transcript::recallable(db, id, before, &request.scope, today));
        let stored = stored.transpose()?.unwrap_or_default();
        let in_view = stored.iter().map(|message| message.id).collect();
        let private = &request.earlier[prompt::first_in_view(request.earlier.len())..];
        let private = private.iter().filter(|turn| turn.2 == db.erasures).map(|turn| (turn.0, turn.1.clone()));
        let earlier = stored.into_iter().map(|it| (it.role, it.content)).chain(private).collect();
        Ok(Self { stored: None, in_view, replaced: Vec::new(), earlier, text: text.to_owned(), erasures: db.erasures })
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
                exchange.replaced.iter().try_for_each(|&id| db.remove_message(id))?;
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
