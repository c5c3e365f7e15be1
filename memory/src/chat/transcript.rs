//! A stored conversation, as its owner sees it and as the model may.

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use super::prompt::EARLIER_TURNS;
use crate::engine::Engine;
use crate::vault::{Db, Subject};
use crate::{Conversation, Id, Memory, Message, Result, Role, Scope, State, extract, text};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Turn {
    pub message: Message,
    /// The memories that a reply was given.
    pub used: Vec<Memory>,
    /// The memories that have a source in this message.
    pub learned: Vec<Memory>,
    /// It still waits for extraction.
    pub queued: bool,
    /// Why extraction gave up on it.
    pub error: Option<String>,
    /// Says so if it is in a language that extraction cannot judge.
    pub notice: Option<String>,
}

pub fn transcript(engine: &Engine, conversation: Id<Conversation>) -> Result<Vec<Turn>> {
    engine.vault.read(|db| {
        db.conversation(conversation, None)?;
        let turn = |message: Message| {
            let job = db.job(Subject::Message(message.id))?;
            Ok(Turn {
                used: db.memories_given_to(message.id)?,
                learned: db.memories_from(message.id)?,
                queued: job.as_ref().is_some_and(|job| !job.has_failed()),
                error: job.filter(|job| job.has_failed()).and_then(|job| job.error),
                notice: Some(&*message.content)
                    .filter(|_| message.role == Role::User)
                    .and_then(extract::unread_language),
                message,
            })
        };
        db.messages_of(conversation)?.into_iter().map(turn).collect()
    })
}

/// The latest turns, without the quotes of deleted memories, and without the replies that may repeat a memory
/// which can no longer be recalled.
pub(super) fn recallable(db: &Db, id: Id<Conversation>, scope: &Scope, today: Date) -> Result<Vec<(Role, String)>> {
    db.conversation(id, Some(scope))?;
    let is_withdrawn = |memory: &Memory| memory.state != State::Superseded && !memory.validity().holds(today, None);
    let stored = db.messages_of(id)?;
    let (mut turns, mut follows_deleted) = (Vec::new(), false);
    // One more than the prompt takes, to know what its first turn answers.
    for message in &stored[stored.len().saturating_sub(EARLIER_TURNS + 1)..] {
        let Some(Message { role, content, .. }) = db.recallable_message(message.id)? else { continue };
        let may_repeat =
            role == Role::Assistant && (follows_deleted || db.memories_given_to(message.id)?.iter().any(is_withdrawn));
        follows_deleted = content != message.content;
        if !may_repeat && text::says_something(&content) {
            turns.push((role, content));
        }
    }
    Ok(turns)
}
