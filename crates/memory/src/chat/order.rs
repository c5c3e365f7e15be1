//! Carries out an order to remember or to forget. Rosemary answers these itself, so that it claims only what it did.

use rosemary_core::text::{self, Span};
use rosemary_core::{Error, ErrorCode, Id, Memory, Message, Result, Role, Scope, State};
use rosemary_reading::chat::{Order, OrderKind};
use rosemary_vault::{Db, Job, Subject};

use super::Exchange;
use super::gather::Gatherer;
use crate::dialogue::ChatRequest;
use crate::engine::Engine;
use crate::forgetting;
use crate::write::{Author, Decision, Learner, Writer};

/// How many turns back "that" may point, past replies that were stopped or given in two parts.
const TURNS_BACK: u32 = 3;

pub struct Outcome {
    pub reply: String,
    /// For the user to delete. Nothing is deleted here.
    pub offered: Vec<Memory>,
}

pub fn obey(gatherer: &Gatherer, request: &ChatRequest, exchange: &Exchange, order: &Order) -> Result<Outcome> {
    let said = |reply: &str| Outcome { reply: reply.into(), offered: Vec::new() };
    let (engine, stored) = (gatherer.engine, exchange.stored.as_ref());
    if order.kind == OrderKind::Remember {
        let Some(message) = stored else { return Ok(said("This chat is private, so I stored nothing.")) };
        let reply = match &order.about {
            Some(span) => remember(gatherer, message, span.clone(), exchange.erasures)?,
            None => remember_turn_before(gatherer, message, exchange.erasures)?,
        };
        return pass_over(engine, message, order.end).map(|()| said(&reply));
    }
    stored.map(|message| pass_over(engine, message, order.end)).transpose()?;
    let offered = match (&order.about, stored) {
        _ if !request.use_memory => return Ok(said(forgetting::MEMORY_IS_OFF)),
        (Some(about), _) => gatherer.meant_by(&exchange.text[..order.end], &exchange.text[about.clone()])?,
        (None, None) => Vec::new(),
        (None, Some(message)) => match engine.vault.write(|db| forget_turn_before(db, message))? {
            Some(offered) => offered,
            None => return Ok(said(forgetting::NOT_LEARNED)),
        },
    };
    let reply = match offered.len() {
        0 => forgetting::NONE_MATCHES,
        1 => forgetting::ONE_MATCHES,
        _ => forgetting::SEVERAL_MATCH,
    };
    Ok(Outcome { offered, ..said(reply) })
}

/// Leaves extraction only what follows the order.
fn pass_over(engine: &Engine, message: &Message, end: usize) -> Result<()> {
    let (subject, has_more) = (Subject::Message(message.id), text::says_something(&message.content[end..]));
    engine.vault.write(|db| if has_more { db.advance_job(subject, end) } else { db.finish_job(subject) })
}

/// Stores the words as a confirmed memory, unless a `never` rule or a tombstone stands against it, and says which it was.
fn remember(gatherer: &Gatherer, message: &Message, span: Span, erasures: i64) -> Result<String> {
    let Gatherer { engine, cancel, .. } = *gatherer;
    let erased = || Error::new(ErrorCode::Cancelled, "Something was erased meanwhile, so this waits in the queue.");
    let (stored, scope) = engine.vault.read(|db| {
        let stored = db.message(message.id)?.filter(|_| db.erasures == erasures).ok_or_else(erased)?;
        Ok((stored, db.conversation(message.conversation_id, None)?))
    })?;
    // The span is a place in the words that may be recalled, and means nothing in any others.
    if stored.content != message.content {
        return Err(Error::invalid("What that message asked to remember has been deleted. Write a new one."));
    }
    if [text::SECRET, text::ERASED].iter().any(|marker| {
        message.content[span.clone()].contains(marker.trim_matches(['[', ']'])) && message.content.contains(marker)
    }) {
        return Ok("I did not store that. It holds a credential, or words that you erased.".into());
    }
    let fact = rosemary_reading::dictated(&*engine.models, message, span, cancel)?;
    let learner =
        Learner { engine, job: &Job::new(Subject::Message(message.id), true), scope: &scope, message, erasures };
    let verdict = learner.learn(fact, cancel)?.ok_or_else(erased)?.verdict;
    match verdict.memory_id {
        Some(id) => confirm(engine, &scope, &[id]),
        None => Ok(format!("I did not store that. {}", verdict.reason)),
    }
}

fn remember_turn_before(gatherer: &Gatherer, message: &Message, erasures: i64) -> Result<String> {
    let before = gatherer.engine.vault.read(|db| {
        let Some(before) = own_turn_before(db, message)? else { return Ok(None) };
        Ok(Some((learned_from(db, before.id)?, before)))
    })?;
    match before {
        Some((learned, _)) if !learned.is_empty() => {
            confirm(gatherer.engine, gatherer.scope, &learned.iter().map(|memory| memory.id).collect::<Vec<_>>())
        }
        Some((_, before))
            if before.role == Role::User
                && text::sentences(&before.content).len() == 1
                && !rosemary_reading::is_question(&before.content) =>
        {
            remember(gatherer, &before, 0..before.content.len(), erasures)
        }
        _ => Ok("I stored nothing, since I cannot tell what you mean. Say what to remember in one sentence.".into()),
    }
}

fn confirm(engine: &Engine, scope: &Scope, ids: &[Id<Memory>]) -> Result<String> {
    let texts = engine.vault.write(|db| {
        let writer = Writer::new(db, Author::Owner, Some(scope), engine.now().time)?;
        ids.iter()
            .map(|&id| Ok(text::addressed(&writer.decide(id, Decision::Confirm)?.text)))
            .collect::<Result<Vec<_>>>()
    })?;
    Ok(format!("I will remember: {}", texts.join(" ")))
}

/// What the user's last message taught or, if it only asked, what the reply to it told. `None` if that message was
/// still waiting to be read, and now never will be.
fn forget_turn_before(db: &Db, message: &Message) -> Result<Option<Vec<Memory>>> {
    let Some(before) = own_turn_before(db, message)? else { return Ok(Some(Vec::new())) };
    let (mut memories, subject) = (learned_from(db, before.id)?, Subject::Message(before.id));
    let was_waiting = db.job(subject)?.is_some();
    db.finish_job(subject)?;
    if memories.is_empty() && rosemary_reading::is_question(&before.content) {
        memories = db.message_after(&before)?.map_or(Ok(Vec::new()), |reply| db.memories_given_to(reply.id))?;
        memories.retain(|memory| memory.state != State::Deleted && !memory.pinned);
    }
    Ok(Some(memories).filter(|memories| !memories.is_empty() || !was_waiting))
}

fn own_turn_before(db: &Db, message: &Message) -> Result<Option<Message>> {
    Ok(db.messages_before(message, TURNS_BACK)?.into_iter().rfind(|turn| matches!(turn.role, Role::User | Role::Photo)))
}

fn learned_from(db: &Db, message: Id<Message>) -> Result<Vec<Memory>> {
    Ok(db.memories_from(message)?.into_iter().filter(|it| it.state != State::Deleted && !it.is_withdrawn()).collect())
}
