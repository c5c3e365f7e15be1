//! Stores other programs' records, a batch to a transaction, leaving out what an earlier import brought.

use sha2::{Digest as _, Sha256};

use super::formats::{Entry, Listed, Record, Said};
use super::report::Tally;
use crate::engine::Engine;
use crate::intake::{Intake, Kept};
use crate::vault::{Db, ImportMark, Job, Keys, Subject};
use crate::{Actor, Cancel, Conversation, Error, ErrorCode, Id, Memory, Message, Moment, Result, Role, Scope, text};

/// A batch ends with the record that takes it past this, so that other writers get their turn.
const TEXTS_A_COMMIT: usize = 1_000;

/// One storing transaction.
struct Batch<'a> {
    db: &'a Db<'a>,
    intake: Intake,
    keys: Keys,
    scope: &'a Scope,
    now: Moment,
    tally: &'a mut Tally,
}

pub fn store(engine: &Engine, entries: Vec<Entry>, scope: &Scope, tally: &mut Tally, cancel: &Cancel) -> Result<()> {
    let mut entries = entries.into_iter().peekable();
    while entries.peek().is_some() {
        cancel.check()?;
        engine.vault.write(|db| {
            let (intake, keys) = (Intake::new(db, &scope.user_id)?, db.keys()?);
            let (mut batch, mut texts) = (Batch { db, intake, keys, scope, now: engine.now(), tally }, 0);
            while texts < TEXTS_A_COMMIT
                && let Some(Entry { place, record }) = entries.next()
            {
                match record {
                    Ok(Record::Conversation { id, messages }) => {
                        texts += messages.len();
                        batch.conversation(id.as_deref(), messages)?;
                    }
                    Ok(Record::Memory(listed)) => {
                        texts += 1;
                        batch.memory(&place, listed)?;
                    }
                    Err(error) => batch.tally.skip(&place, error),
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

impl Batch<'_> {
    fn memory(&mut self, place: &str, listed: Listed) -> Result<()> {
        let created = listed.created.unwrap_or(self.now);
        let mut memory = Memory::new(listed.text, self.scope.clone(), created, created.time);
        (memory.metadata, memory.expiration_date) = (listed.metadata, listed.expires);
        match self.intake.keep(self.db, &mut memory, Actor::Import, self.now.time) {
            Ok(Kept::New) => {
                self.db.put_job(&Job::new(Subject::Memory(memory.id), false))?;
                self.tally.report.memories += 1;
            }
            Ok(Kept::Known(_)) => {}
            Ok(Kept::Refused(reason)) => self.tally.skip(place, reason),
            Err(error) if error.code == ErrorCode::InvalidInput => {
                self.tally.skip(place, error);
                return Ok(());
            }
            Err(error) => return Err(error),
        }
        self.tally.any_readable = true;
        Ok(())
    }

    fn conversation(&mut self, id: Option<&str>, messages: Vec<Said>) -> Result<()> {
        self.tally.any_readable = true;
        let links = chain(self.scope, id, &messages)?;
        let mark = self.furthest_mark(&links)?;
        let known = mark.as_ref().map_or(0, |mark| mark.position as usize + 1);
        if known >= messages.len() {
            return Ok(());
        }
        let conversation_id = self.conversation_after(mark)?;
        for ((position, said), link) in (0..).zip(messages).zip(links).skip(known) {
            self.message(conversation_id, said)?;
            let digest = self.keys.of_bytes(&self.scope.user_id, &link);
            self.db.add_import_mark(&ImportMark { scope: self.scope.clone(), digest, conversation_id, position })?;
        }
        Ok(())
    }

    /// The mark of the last message that was imported before.
    fn furthest_mark(&self, links: &[[u8; 32]]) -> Result<Option<ImportMark>> {
        let digests = links.iter().rev().flat_map(|link| self.keys.candidates(&self.scope.user_id, link));
        digests.map(|digest| self.db.import_mark(digest)).find_map(Result::transpose).transpose()
    }

    /// New messages continue their conversation, unless that was erased or went on another way.
    fn conversation_after(&mut self, mark: Option<ImportMark>) -> Result<Id<Conversation>> {
        if let Some(mark) = mark
            && self.db.is_last_import(&mark)?
            && self.db.find_conversation(mark.conversation_id)?.is_some()
        {
            return Ok(mark.conversation_id);
        }
        let id = Id::new();
        self.db.add_conversation(id, self.scope)?;
        self.tally.report.conversations += 1;
        Ok(id)
    }

    fn message(&mut self, conversation: Id<Conversation>, said: Said) -> Result<()> {
        let moment = said.time.map_or(self.now, |time| time.moment);
        let content = self.intake.clean_turn(self.db, Some(conversation), &said.content)?;
        let mut message = Message::new(conversation, said.role, String::new(), moment);
        (message.name, message.external_id) = (said.name, said.id);
        let message = Message { content, ..cleaned(&self.intake, message) };
        self.db.add_message(&message)?;
        if message.role == Role::User && text::says_something(&message.content) {
            self.db.put_job(&Job::new(Subject::Message(message.id), false))?;
        }
        self.tally.report.messages += 1;
        Ok(())
    }
}

pub fn cleaned(intake: &Intake, message: Message) -> Message {
    // One long number in ten would pass for that of a card.
    let clean_id = |id: String| if id.bytes().all(|byte| byte.is_ascii_digit()) { id } else { intake.clean(&id) };
    Message {
        content: intake.clean(&message.content),
        name: message.name.map(|name| intake.clean(&name)),
        external_id: message.external_id.map(clean_id),
        ..message
    }
}

/// For each message, a digest of the conversation up to it. It is of the original text, so that no
/// erasure changes it, and of times as written, so that no time zone does. Stored marks depend on this form.
fn chain(scope: &Scope, id: Option<&str>, messages: &[Said]) -> Result<Vec<[u8; 32]>> {
    let mut hasher = Sha256::new();
    hasher.update(serde_json::to_vec(&(&scope.agent_id, &scope.run_id, &scope.app_id, id)).map_err(Error::internal)?);
    let link = |Said { role, content, name, id, time }: &Said| {
        let time = time.as_ref().map(|time| &time.written);
        hasher.update(serde_json::to_vec(&(role, content, name, id, time)).map_err(Error::internal)?);
        Ok(hasher.clone().finalize().into())
    };
    messages.iter().map(link).collect()
}
