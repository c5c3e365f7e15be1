//! Stores other programs' records, leaving out what an earlier import brought. A dry run takes the same steps, but
//! for the writing.

use std::collections::HashSet;

use rosemary_formats::{Listed, Said};
use sha2::{Digest as _, Sha256};

use super::report::Tally;
use super::{Import, PastImport};
use crate::engine::Engine;
use crate::intake::{Intake, Kept, MESSAGE_CHARS, bounded};
use crate::vault::{Db, Digest, ImportMark, Job, Keys, Subject};
use crate::{Actor, Conversation, Error, ErrorCode, HeldReason, Id, Memory, Message, Moment, Result, Role, text};

pub enum Record {
    Conversation(rosemary_formats::Conversation),
    Memory(Listed),
    Skipped(String),
}

pub struct Store<'a> {
    import: &'a Import,
    id: Id<PastImport>,
    engine: &'a Engine,
    thread: Thread,
    /// In a dry run, the digests of what would have been stored.
    pretended: HashSet<Digest>,
}

/// How far the latest conversation has come, since its next part may come in another batch.
#[derive(Default)]
struct Thread {
    hasher: Sha256,
    length: u32,
    /// The mark of its last message in the vault.
    last: Option<ImportMark>,
}

/// One transaction.
struct Batch<'a> {
    db: &'a Db<'a>,
    intake: Intake,
    keys: Keys,
    now: Moment,
    tally: &'a mut Tally,
}

impl<'a> Store<'a> {
    pub fn new(import: &'a Import, id: Id<PastImport>, engine: &'a Engine) -> Self {
        Self { import, id, engine, thread: Thread::default(), pretended: HashSet::new() }
    }

    pub fn batch(&mut self, db: &Db, records: Vec<(String, Record)>, tally: &mut Tally) -> Result<()> {
        let (intake, keys) = (Intake::new(db, &self.import.scope.user_id)?, db.keys()?);
        let mut batch = Batch { db, intake, keys, now: self.engine.now(), tally };
        for (place, record) in records {
            let stored = match record {
                Record::Conversation(conversation) => self.conversation(&mut batch, &place, conversation),
                Record::Memory(listed) => self.memory(&mut batch, &place, listed),
                Record::Skipped(reason) => Err(Error::invalid(reason)),
            };
            match stored {
                Ok(()) => batch.tally.any_readable = true,
                Err(error) if error.code == ErrorCode::InvalidInput => batch.tally.skip(&place, error),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn memory(
        &mut self,
        Batch { db, intake, keys, now, tally }: &mut Batch,
        place: &str,
        listed: Listed,
    ) -> Result<()> {
        let stated = listed.created.map(|created| Moment::from(created.time));
        if !self.import.takes(stated) {
            tally.report.out_of_range += 1;
            return Ok(());
        }
        let created = stated.unwrap_or(*now);
        let mut memory = Memory::new(listed.text, self.import.scope.clone(), created, created.time);
        (memory.metadata, memory.expiration_date) =
            (listed.metadata, listed.expires.map(|day| day.parse()).transpose()?);
        if listed.is_held {
            memory.hold(HeldReason::Imported);
        }
        let kept = match self.import.dry_run {
            true => intake.admit(db, &mut memory, Actor::Import)?,
            false => intake.keep(db, &mut memory, Actor::Import, now.time)?,
        };
        match kept {
            Kept::Refused(reason) => tally.skip(place, reason),
            Kept::Known(_) => tally.report.known += 1,
            Kept::New if self.import.dry_run && !self.pretended.insert(keys.of_text("", &memory.text)) => {
                tally.report.known += 1
            }
            Kept::New => {
                if !self.import.dry_run {
                    db.credit_import(memory.id, self.id)?;
                    db.put_job(&Job::new(Subject::Memory(memory.id), false))?;
                }
                tally.add_memory(&memory.text, stated);
                tally.add_job(Subject::Memory(memory.id));
            }
        }
        Ok(())
    }

    fn conversation(
        &mut self,
        batch: &mut Batch,
        place: &str,
        conversation: rosemary_formats::Conversation,
    ) -> Result<()> {
        let (scope, mut open) = (&self.import.scope, None);
        if !conversation.is_continued {
            self.thread = Thread::default();
            self.thread.link(&(&scope.agent_id, &scope.run_id, &scope.app_id, &conversation.id))?;
        }
        for said in conversation.messages {
            let role = if said.role == rosemary_formats::Role::User { Role::User } else { Role::Assistant };
            let written = said.time.as_ref().map(|time| &time.written);
            let link = self.thread.link(&(role, &said.content, &said.name, &said.id, written))?;
            let (digest, position) = (batch.keys.of_bytes(&scope.user_id, &link), self.thread.length);
            let stated = said.time.as_ref().map(|time| Moment::from(time.time.clone()));
            self.thread.length += 1;

            let marks = batch.keys.candidates(&scope.user_id, &link).map(|digest| batch.db.import_mark(digest));
            let mark = marks.filter_map(Result::transpose).next().transpose()?;
            if mark.is_some() || self.pretended.contains(&digest) {
                (self.thread.last, open) = (mark, None);
                batch.tally.report.known += 1;
            } else if !self.import.takes(stated) {
                batch.tally.report.out_of_range += 1;
            } else if let Err(error) = bounded(&said.content, "message", MESSAGE_CHARS) {
                batch.tally.skip(&format!("{place}, message {}", position + 1), error);
            } else {
                let conversation_id = *open.insert(open.map_or_else(|| self.continued(batch), Ok)?);
                let mark = ImportMark { scope: scope.clone(), digest, conversation_id, position };
                let message = Message::new(conversation_id, role, String::new(), stated.unwrap_or(batch.now));
                batch.tally.add_said(&said.content, stated);
                self.message(batch, (message, said), &mark, role == Role::User && !conversation.is_off_the_record)?;
                self.thread.last = Some(mark);
            }
        }
        Ok(())
    }

    /// New messages continue their conversation, unless that was erased or went on another way.
    fn continued(&self, Batch { db, tally, .. }: &mut Batch) -> Result<Id<Conversation>> {
        if let Some(mark) = &self.thread.last
            && (self.pretended.contains(&mark.digest)
                || db.is_last_import(mark)? && db.find_conversation(mark.conversation_id)?.is_some())
        {
            return Ok(mark.conversation_id);
        }
        let id = Id::new();
        if !self.import.dry_run {
            db.add_conversation(id, &self.import.scope)?;
        }
        tally.report.conversations += 1;
        Ok(id)
    }

    fn message(
        &mut self,
        batch: &mut Batch,
        (message, said): (Message, Said),
        mark: &ImportMark,
        is_read: bool,
    ) -> Result<()> {
        let Batch { db, intake, tally, .. } = batch;
        if is_read {
            tally.add_job(Subject::Message(message.id));
        }
        if self.import.dry_run {
            self.pretended.insert(mark.digest);
            return Ok(());
        }
        let content = intake.clean_turn(db, Some(message.conversation_id), &said.content)?;
        let message = with_clean_labels(intake, Message { content, name: said.name, external_id: said.id, ..message });
        db.add_message_of(Some(self.id), &message)?;
        if is_read && text::says_something(&message.content) {
            db.put_job(&Job::new(Subject::Message(message.id), false))?;
        }
        db.add_import_mark(mark, self.id)
    }
}

impl Thread {
    /// A digest of the conversation up to here. It is of the original text, so that no erasure changes it, and of
    /// times as written, so that no time zone does. Stored marks depend on this form.
    fn link(&mut self, part: &impl serde::Serialize) -> Result<[u8; 32]> {
        self.hasher.update(serde_json::to_vec(part).map_err(Error::internal)?);
        Ok(self.hasher.clone().finalize().into())
    }
}

pub fn with_clean_labels(intake: &Intake, message: Message) -> Message {
    // One long number in ten would pass for that of a card.
    let clean_id = |id: String| if id.bytes().all(|byte| byte.is_ascii_digit()) { id } else { intake.clean(&id) };
    Message {
        name: message.name.map(|name| intake.clean(&name)),
        external_id: message.external_id.map(clean_id),
        ..message
    }
}
