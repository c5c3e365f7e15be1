//! A stored conversation, as its owner sees it and as the model may.

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use super::order::end_of_forgetting;
use super::prompt::first_in_view;
use crate::engine::Engine;
use crate::vault::{Db, Subject};
use crate::{Conversation, Id, Memory, Message, Result, Role, Scope, State, extract, text};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Turn {
    pub message: Message,
    /// The memories that a reply was given.
    pub used: Vec<Memory>,
    /// The messages from which a reply was given an excerpt.
    pub excerpted: Vec<Message>,
    /// The memories that a reply offered for deletion.
    pub offered: Vec<Memory>,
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
        let mut asked_to_forget = false;
        let turn = |message: Message| {
            let (job, given) = (db.job(Subject::Message(message.id))?, db.memories_given_to(message.id)?);
            let (offered, used) = if asked_to_forget { (given, Vec::new()) } else { (Vec::new(), given) };
            asked_to_forget = message.role == Role::User && end_of_forgetting(&message.content) > 0;
            Ok(Turn {
                used,
                offered,
                excerpted: db.messages_given_to(message.id)?,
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

/// The latest turns, without the quotes of deleted memories, requests to forget, and the replies that may repeat a
/// memory which can no longer be recalled.
pub(super) fn recallable(
    db: &Db,
    id: Id<Conversation>,
    before: Option<Id<Message>>,
    scope: &Scope,
    today: Date,
) -> Result<Vec<Message>> {
    db.conversation(id, Some(scope))?;
    let stored: Vec<_> = db.messages_of(id)?.into_iter().take_while(|message| Some(message.id) != before).collect();
    let (mut turns, mut follows_deleted) = (Vec::new(), false);
    let first = first_in_view(stored.len());
    // One more than the prompt takes, to know what its first turn answers.
    for (at, original) in stored.iter().enumerate().skip(first.saturating_sub(1)) {
        let Some(message) = db.recallable_message(original.id)? else { continue };
        let mut may_repeat = message.role == Role::Assistant && follows_deleted;
        may_repeat |= db.memories_given_to(message.id)?.iter().any(|memory| memory.validity().is_withdrawn(today));
        for excerpted in db.messages_given_to(message.id)? {
            may_repeat |= db.memories_from(excerpted.id)?.iter().any(|memory| memory.state == State::Deleted);
        }
        follows_deleted = message.content != original.content;
        let content = message.content[end_of_forgetting(&message.content)..].trim_start().to_owned();
        if at >= first && !may_repeat && text::says_something(&content) {
            turns.push(Message { content, ..message });
        }
    }
    Ok(turns)
}
