//! A stored conversation, as its owner sees it and as the model may.

use jiff::civil::Date;
use rosemary_core::{Conversation, Id, Memory, Message, Result, Role, Scope, State, text};
use rosemary_vault::{Db, Subject};
use serde::Serialize;
use ts_rs::TS;

use super::prompt::first_in_view;
use crate::engine::Engine;
use crate::forgetting;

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
    /// Those of them that this message alone gave rise to, and that can be unlearned.
    pub newly_learned: Vec<Id<Memory>>,
    /// The memories that those replaced, or that the message ended with no new fact.
    pub replaced: Vec<Memory>,
    /// The deleted memories that it told of again. They stay deleted until the user restores them.
    pub retold: Vec<Memory>,
    /// It is a reply that was cut short.
    pub stopped: bool,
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
            let (job, given) = (db.job(Subject::Message(message.id))?, db.memories_given_to(message.id)?);
            let (offered, used) =
                if forgetting::is_reply_to_it(&message) { (given, Vec::new()) } else { (Vec::new(), given) };
            let mut learned = db.memories_from(message.id)?;
            learned.retain(|memory| !memory.is_withdrawn());
            let newly_learned: Vec<_> = learned.iter().filter(|it| is_new_in(&message, it)).map(|it| it.id).collect();
            let mut retold = db.memories_retold_in(message.id)?;
            retold.retain(|memory| memory.state == State::Deleted);
            Ok(Turn {
                retold,
                stopped: db.was_stopped(message.id)?,
                used,
                offered,
                excerpted: db.messages_given_to(message.id)?,
                replaced: db.replaced_through(message.id, newly_learned.iter().copied())?,
                newly_learned,
                learned,
                queued: job.as_ref().is_some_and(|job| !job.has_failed()),
                error: job.filter(|job| job.has_failed()).and_then(|job| job.error),
                notice: Some(&*message.content)
                    .filter(|_| message.role == Role::User)
                    .and_then(rosemary_reading::unread_language),
                message,
            })
        };
        db.messages_of(conversation)?.into_iter().map(turn).collect()
    })
}

/// A memory that the message only repeated, or that was said again since, is more than its doing.
fn is_new_in(message: &Message, memory: &Memory) -> bool {
    memory.state != State::Deleted
        && memory.sources.iter().all(|source| source.message_id == message.id)
        && memory.created_at >= message.created_at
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
        may_repeat |= may_repeat_withdrawn(db, &message, today)?;
        for excerpted in db.messages_given_to(message.id)? {
            may_repeat |= db.memories_from(excerpted.id)?.iter().any(|memory| memory.state == State::Deleted);
        }
        follows_deleted = message.content != original.content;
        let asked_to_forget = stored.get(at + 1).is_some_and(forgetting::is_reply_to_it);
        if at >= first && !may_repeat && !asked_to_forget && text::says_something(&message.content) {
            turns.push(message);
        }
    }
    Ok(turns)
}

/// A reply may repeat, in any words, a memory that it was given.
pub(super) fn may_repeat_withdrawn(db: &Db, reply: &Message, today: Date) -> Result<bool> {
    Ok(db.memories_behind(reply.id)?.iter().any(|memory| memory.validity().is_withdrawn(today)))
}

#[cfg(test)]
mod tests {
    use rosemary_core::{Moment, Source};

    use super::*;
    use crate::tests::Fixture;
    use crate::write::Decision;

    #[test]
    fn a_memory_is_new_in_the_message_that_alone_gave_rise_to_it() {
        let f = Fixture::new();
        let learned = f.learn("I keep bees.", "I keep bees", "User keeps bees.");
        let message = f.engine.vault.read(|db| db.message(learned.sources[0].message_id)).unwrap().unwrap();
        let newly_learned = || transcript(&f.engine, message.conversation_id).unwrap().remove(0).newly_learned;
        assert_eq!(newly_learned(), [learned.id]);

        let mut said_elsewhere_too = learned.clone();
        said_elsewhere_too.sources.push(Source::new(Id::new(), "I keep bees".into(), rosemary_reading::VERSION));
        assert!(!is_new_in(&message, &said_elsewhere_too));
        let mut written_before = learned.clone();
        written_before.created_at = "2020-01-01T12:00".parse::<Moment>().unwrap().time;
        assert!(!is_new_in(&message, &written_before));

        f.app.decide_all(&Scope::default(), &[learned.id], Decision::Delete).unwrap();
        assert!(newly_learned().is_empty());
    }
}
