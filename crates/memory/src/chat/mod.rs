//! One exchange with the assistant: the message is kept, evidence is gathered, and the reply streams.

mod age;
mod ahead;
mod amounts;
mod answer;
mod attached;
mod excerpts;
mod gather;
mod items;
mod lookup;
mod note;
mod order;
mod others;
mod passages;
mod plan;
mod premise;
mod prompt;
mod reckoning;
mod screen;
mod standing;
mod support;
#[cfg(test)]
mod tests;
mod transcript;
mod weighing;

use jiff::civil::Date;
use rosemary_core::limits::{QUERY_CHARS, bounded};
use rosemary_core::{Conversation, Error, ErrorCode, Id, Message, Result, Role, Used, text};
use rosemary_models::Cancel;
use rosemary_reading::model_error;
use rosemary_vault::{Db, Job, Subject};

use crate::dialogue::{ChatEvent, ChatRequest, Reply};
use crate::engine::Engine;
use crate::forgetting;
use crate::write::{Author, Intake, SharedPhoto, Writer};
use plan::ReplyPlan;

pub use ahead::read_ahead;
pub use transcript::{Turn, transcript};

/// What a reply starts from.
struct Exchange {
    /// The message, if it was stored: its words, or else its last photo.
    stored: Option<Message>,
    /// The latest messages of the conversation, this one included.
    in_view: Vec<Id<Message>>,
    /// The replies that this one takes the place of.
    replaced: Vec<Id<Message>>,
    /// What the last of them said, if it may be recalled.
    rejected: Option<String>,
    earlier: Vec<(Role, String)>,
    /// The descriptions of the photos that came with the message. They are the last of `earlier` too.
    photos: Vec<Message>,
    text: String,
    erasures: i64,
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
        None => {
            let is_wordless = request.text.trim().is_empty() && !request.photos.is_empty();
            let text = if is_wordless { "" } else { bounded(&request.text, "message", QUERY_CHARS)? };
            let exchange =
                begin(engine, request, text, attached::describe(engine, request, on_event, cancel)?, cancel)?;
            if !request.photos.is_empty() {
                on_event(ChatEvent::Described { photos: exchange.photos.clone() });
            }
            exchange
        }
    };
    engine.follow_erasures(exchange.erasures);

    let conversation_id = exchange.stored.as_ref().map(|message| message.conversation_id);
    let mut reply = Reply {
        reply: String::new(),
        stopped: false,
        used: Vec::new(),
        offered: Vec::new(),
        conversation_id,
        erasures: exchange.erasures,
        descriptions: exchange.photos.iter().map(|photo| photo.content.clone()).collect(),
    };
    let mut write = || -> Result<()> {
        let mut on_work = |step| on_event(ChatEvent::Working { step });
        let plan = ReplyPlan::new(engine, request, &exchange, &mut on_work, cancel)?;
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
        plan.prompt.map_or(Ok(()), |prompt| {
            engine.models.reply(&prompt, usize::MAX, &mut on_text, cancel).map(drop).map_err(model_error)
        })
    };
    let written = write();
    reply.stopped = written.is_err();
    let written = written.or_else(|error| if error.code == ErrorCode::Cancelled { Ok(()) } else { Err(error) });

    finish(engine, request, &exchange, &mut reply)?;
    if written.is_ok() {
        ahead::expect_turn_after(engine, request, &reply);
    }
    written.map(|()| reply).map_err(|error| if request.private { error } else { error.and("Your message was saved.") })
}

/// Stores and queues the message before any model reads it, so that no failure of one can lose it.
fn begin(
    engine: &Engine,
    request: &ChatRequest,
    text: &str,
    photos: Vec<Message>,
    cancel: &Cancel,
) -> Result<Exchange> {
    let now = engine.now();
    if request.private {
        return engine.vault.read(|db| Ok(Exchange::read(db, request, text, None, now.day)?.with(photos)));
    }
    let photos = photos.into_iter().map(|photo| SharedPhoto::new(engine, &request.scope, photo, cancel));
    let photos = photos.collect::<Result<Vec<_>>>()?;
    engine.vault.write(|db| {
        let text = Intake::new(db, &request.scope.user_id)?.clean_turn(db, request.conversation_id, text)?;
        let exchange = Exchange::read(db, request, &text, None, now.day)?;
        let conversation = request.conversation_id.unwrap_or_else(Id::new);
        if request.conversation_id.is_none() {
            db.add_conversation(conversation, &request.scope)?;
        }
        let writer = Writer::new(db, Author::Owner, Some(&request.scope), now.time)?;
        let photos = photos.into_iter().map(|photo| writer.add_photo(conversation, photo)).collect::<Result<_>>()?;
        let mut exchange = exchange.with(photos);
        if text.is_empty() {
            return Ok(Exchange { stored: exchange.photos.last().cloned(), ..exchange });
        }
        let message = Message::new(conversation, Role::User, text, now);
        db.add_message(&message)?;
        db.put_job(&Job::new(Subject::Message(message.id), true))?;
        exchange.in_view.push(message.id);
        Ok(Exchange { stored: Some(message), ..exchange })
    })
}

/// The message was stored and queued the first time.
fn resume(engine: &Engine, request: &ChatRequest, conversation: Id<Conversation>) -> Result<Exchange> {
    engine.vault.read(|db| {
        db.conversation(conversation, Some(&request.scope))?;
        let last = db.messages_of(conversation)?.into_iter().rfind(|it| matches!(it.role, Role::User | Role::Photo));
        if last.as_ref().is_some_and(|last| last.role == Role::Photo) {
            return Err(Error::invalid("That photo came with no words to answer. Write a message about it."));
        }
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
        let mut exchange = Exchange::read(db, request, &message.content, Some(message.id), engine.now().day)?;
        let from_it = db.messages_of(conversation)?.into_iter().map(|it| it.id).skip_while(|&id| id != message.id);
        exchange.replaced = from_it.skip(1).collect();
        let recallable = transcript::recallable(db, conversation, None, &request.scope, engine.now().day)?;
        exchange.rejected = recallable.into_iter().rfind(|it| exchange.replaced.contains(&it.id)).map(|it| it.content);
        exchange.in_view.extend([message.id].iter().chain(&exchange.replaced));
        Ok(Exchange { stored: Some(message).filter(|_| !request.private), ..exchange })
    })
}

impl Exchange {
    fn read(db: &Db, request: &ChatRequest, text: &str, before: Option<Id<Message>>, today: Date) -> Result<Self> {
        let stored = request.conversation_id.map(|id| transcript::recallable(db, id, before, &request.scope, today));
        let stored = stored.transpose()?.unwrap_or_default();
        let in_view = stored.iter().map(|message| message.id).collect();
        let first_photo = stored.iter().rposition(|it| it.role != Role::Photo).map_or(0, |last| last + 1);
        let photos = if before.is_some() { stored[first_photo..].to_vec() } else { Vec::new() };
        let private = &request.earlier[prompt::first_in_view(request.earlier.len())..];
        let private = private.iter().filter(|turn| turn.2 == db.erasures).map(|turn| (turn.0, turn.1.clone()));
        let earlier = stored.into_iter().map(|it| (it.role, it.content)).chain(private).collect();
        Ok(Self {
            stored: None,
            in_view,
            replaced: Vec::new(),
            rejected: None,
            earlier,
            photos,
            text: text.to_owned(),
            erasures: db.erasures,
        })
    }

    fn with(mut self, photos: Vec<Message>) -> Self {
        self.earlier.extend(photos.iter().map(|photo| (Role::Photo, photo.content.clone())));
        Self { photos, ..self }
    }
}

/// Stores the reply, unless something was erased while it was written: it may repeat the erased words.
fn finish(engine: &Engine, request: &ChatRequest, exchange: &Exchange, reply: &mut Reply) -> Result<()> {
    reply.reply = reply.reply.trim().to_owned();
    let is_current = |db: &Db| db.erasures == exchange.erasures;
    let yields_to_earlier = reply.stopped && !exchange.replaced.is_empty();
    let was_current = match reply.conversation_id.filter(|_| !reply.reply.is_empty() && !yields_to_earlier) {
        None => engine.vault.read(|db| Ok(is_current(db)))?,
        Some(conversation) => engine.vault.write(|db| {
            if is_current(db) {
                exchange.replaced.iter().try_for_each(|&id| db.remove_message(id))?;
                reply.reply =
                    Intake::new(db, &request.scope.user_id)?.clean_turn(db, Some(conversation), &reply.reply)?;
                // An offer is a message of its own, so that what it offers is told apart from what the rest was given.
                let (offer, rest) = reply.reply.split_at(forgetting::opening_of(&reply.reply).map_or(0, str::len));
                let offered = reply.offered.iter().map(|memory| Used::Memory { id: memory.id }).collect();
                for (text, uses) in [(offer, &offered), (rest.trim_start(), &reply.used)] {
                    if !text.is_empty() {
                        let message = Message::new(conversation, Role::Assistant, text.to_owned(), engine.now());
                        db.add_message(&message)?;
                        uses.iter().try_for_each(|&used| db.add_use(message.id, used))?;
                    }
                }
                if reply.stopped {
                    db.last_message_id(conversation)?.into_iter().try_for_each(|id| db.note_stopped(id))?;
                }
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
