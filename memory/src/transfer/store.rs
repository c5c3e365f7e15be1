//! Stores other programs' records, leaving out what an earlier import brought. A dry run takes the same steps, but
//! for the writing.

use std::collections::HashSet;

use jiff::civil::Date;
use rosemary_formats::{Listed, Said};

use super::marks::{Marks, Thread};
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
    marks: Marks<'a>,
    /// How far the latest conversation has come, since its next part may come in another batch.
    thread: Thread,
    /// The mark of its last message in the vault.
    last: Option<ImportMark>,
    masking: Masking,
    /// In a dry run, the digests of the memories that would have been stored.
    pretended: HashSet<Digest>,
}

/// The turn that asks for a credential, or first gives it, may be one that is not stored now. So each turn of a
/// conversation is masked in order, but only once a later one needs that.
#[derive(Default)]
struct Masking {
    masked: String,
    /// The turns after that one.
    unmasked: Vec<String>,
}

/// One transaction.
struct Batch<'a> {
    db: &'a Db<'a>,
    intake: Intake,
    keys: Keys,
    now: Moment,
    /// That of the user's lifetime for messages.
    first_day_kept: Option<Date>,
    tally: &'a mut Tally,
}

impl<'a> Store<'a> {
    pub fn new(import: &'a Import, id: Id<PastImport>, engine: &'a Engine) -> Self {
        let (thread, last, masking, pretended) = Default::default();
        Self { import, id, engine, marks: Marks::new(import, id), thread, last, masking, pretended }
    }

    pub fn batch(&mut self, db: &Db, records: Vec<(String, Record)>, tally: &mut Tally) -> Result<()> {
        let (intake, keys) = (Intake::new(db, &self.import.scope.user_id)?, db.keys()?);
        let now = self.engine.now();
        let first_day_kept = db.lifetimes(&self.import.scope.user_id)?.first_day_kept(now.day);
        let mut batch = Batch { db, intake, keys, now, first_day_kept, tally };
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
        Batch { db, intake, keys, now, tally, .. }: &mut Batch,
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
                    db.credit_import(memory.id, Some(self.id))?;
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
        if conversation.is_continued {
            // Or else a long conversation that is known already would pile up in memory.
            self.masking.latest(&batch.intake);
        } else {
            (self.thread, self.last, self.masking) =
                (Thread::new(&self.import.scope, &conversation)?, None, Masking::default());
        }
        let (found, mut open) = (self.marks.find(batch.db, &batch.keys, &mut self.thread, &conversation)?, None);
        for ((number, said), (digest, mark)) in
            (self.thread.length - found.len() + 1..).zip(conversation.messages).zip(found)
        {
            let stated = said.time.as_ref().map(|time| Moment::from(time.time.clone()));
            if !self.import.dry_run {
                self.masking.unmasked.push(said.content.clone());
            }
            if mark.is_some() {
                (self.last, open) = (mark, None);
                batch.tally.report.known += 1;
            } else if !self.import.takes(stated) {
                batch.tally.report.out_of_range += 1;
            } else if let Err(error) = bounded(&said.content, "message", MESSAGE_CHARS) {
                batch.tally.skip(&format!("{place}, message {number}"), error);
            } else {
                let conversation_id = *open.insert(open.map_or_else(|| self.continued(batch), Ok)?);
                let message =
                    Message::new(conversation_id, said.role.into(), String::new(), stated.unwrap_or(batch.now));
                let mark =
                    ImportMark { scope: self.import.scope.clone(), digest, conversation_id, message_id: message.id };
                batch.tally.add_said(&said.content, stated);
                self.message(batch, message, &said, conversation.is_off_the_record)?;
                self.marks.add(batch.db, self.last.insert(mark))?;
            }
        }
        Ok(())
    }

    /// New messages continue their conversation, unless that was erased or went on another way.
    fn continued(&self, Batch { db, tally, .. }: &mut Batch) -> Result<Id<Conversation>> {
        if let Some(mark) = &self.last
            && self.marks.is_last(db, mark)?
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

    fn message(&mut self, batch: &mut Batch, message: Message, said: &Said, is_off_the_record: bool) -> Result<()> {
        let Batch { db, intake, tally, first_day_kept, .. } = batch;
        let (subject, is_read) = (Subject::Message(message.id), message.role == Role::User && !is_off_the_record);
        tally.overdue += usize::from(first_day_kept.is_some_and(|day| message.said_on < day));
        if is_read {
            tally.add_job(subject);
        }
        if self.import.dry_run {
            return Ok(());
        }
        let content = self.masking.latest(intake).to_owned();
        let message = with_clean_labels(
            intake,
            Message { content, name: said.name.clone(), external_id: said.id.clone(), ..message },
        );
        db.add_message_of(Some(self.id), &message)?;
        if is_read && text::says_something(&message.content) { db.put_job(&Job::new(subject, false)) } else { Ok(()) }
    }
}

impl Masking {
    /// The latest turn, as it would be stored.
    fn latest(&mut self, intake: &Intake) -> &str {
        for turn in self.unmasked.drain(..) {
            self.masked = text::mask_answer(&self.masked, &intake.clean(&turn));
        }
        &self.masked
    }
}

#[doc(hidden)]
impl From<rosemary_formats::Role> for Role {
    fn from(role: rosemary_formats::Role) -> Self {
        match role {
            rosemary_formats::Role::User => Self::User,
            rosemary_formats::Role::Assistant => Self::Assistant,
        }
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
