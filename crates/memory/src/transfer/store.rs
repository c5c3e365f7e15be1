//! Stores other programs' records, leaving out what an earlier import brought. A dry run takes the same steps, but
//! for the writing.

use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use jiff::civil::Date;
use rosemary_core::limits::{MESSAGE_CHARS, bounded};
use rosemary_core::{
    Actor, Audience, Conversation, Error, ErrorCode, HeldReason, Id, Memory, Message, Moment, PastImport, Result, Role,
    text,
};
use rosemary_formats::{Listed, Said};
use rosemary_models::Cancel;
use rosemary_vault::{Db, Digest, ImportMark, Job, Keys, Origin, Provenance, Subject};

use super::Import;
use super::edits::Edits;
use super::marks::{Marks, Thread};
use super::report::Tally;
use crate::engine::Engine;
use crate::write::{Author, Intake, Kept, Screening, Writer};

pub enum Record {
    Conversation(rosemary_formats::Conversation),
    Memory(Listed),
    Skipped(String),
    /// What follows is from a file in this format.
    File(&'static str),
    /// What follows is part of the note with this path or id, or of none.
    Note(Option<String>),
    EndOfNote,
}

pub struct Store<'a> {
    import: &'a Import,
    id: Id<PastImport>,
    engine: &'a Engine,
    marks: Marks<'a>,
    pub edits: Edits<'a>,
    /// Of what is being stored, before any masking.
    provenance: Provenance,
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
    writer: Writer<'a>,
    intake: Rc<Intake>,
    keys: Keys,
    now: Moment,
    /// That of the user's lifetime for messages.
    first_day_kept: Option<Date>,
    tally: &'a mut Tally,
}

impl<'a> Store<'a> {
    pub fn new(import: &'a Import, id: Id<PastImport>, engine: &'a Engine) -> Self {
        let (thread, last, masking, pretended) = Default::default();
        Self {
            import,
            id,
            engine,
            marks: Marks::new(import, id),
            edits: Edits::new(import, id),
            provenance: Origin::Import.into(),
            thread,
            last,
            masking,
            pretended,
        }
    }

    /// One for each listed memory that is in range, in order. It may run models, so it comes before the transaction.
    pub fn screen(&self, records: &[(String, Record)], cancel: &Cancel) -> Result<Vec<Screening>> {
        let now = self.engine.now();
        let draft = |(_, record): &(String, Record)| match record {
            Record::Memory(listed) if self.import.takes(stated(listed)) => Some(self.draft(listed, now)),
            _ => None,
        };
        let drafts: Vec<Memory> = records.iter().filter_map(draft).collect();
        Screening::of(self.engine, Actor::Import, &drafts.iter().collect::<Vec<_>>(), cancel)
    }

    pub fn batch(
        &mut self,
        db: &Db,
        records: Vec<(String, Record)>,
        screenings: Vec<Screening>,
        tally: &mut Tally,
    ) -> Result<()> {
        let now = self.engine.now();
        let writer = Writer::new(db, Author::Import, Some(&self.import.scope), now.time)?;
        let (intake, keys) = (writer.intake(&self.import.scope)?, db.keys()?);
        let mut screenings = screenings.into_iter();
        let first_day_kept = db.lifetimes(&self.import.scope.user_id)?.first_day_kept(now.day);
        let mut batch = Batch { db, writer, intake, keys, now, first_day_kept, tally };
        for (place, record) in records {
            let stored = match record {
                Record::Conversation(conversation) => self.conversation(&mut batch, &place, conversation),
                Record::Memory(listed) if self.import.takes(stated(&listed)) => {
                    let screening =
                        screenings.next().ok_or_else(|| Error::internal("a listed memory was not screened"))?;
                    self.memory(&mut batch, &place, &listed, &screening)
                }
                Record::Memory(_) => {
                    batch.tally.report.out_of_range += 1;
                    Ok(())
                }
                Record::Skipped(reason) => Err(Error::invalid(reason)),
                Record::File(format) => {
                    // The file before it may have broken off in the middle of a note.
                    self.edits.start(None)?;
                    (self.provenance.format, self.provenance.file) = (Some(format.into()), None);
                    continue;
                }
                Record::Note(note) => {
                    self.edits.start(note.as_deref())?;
                    self.provenance.file = note.as_deref().and_then(file_name);
                    continue;
                }
                Record::EndOfNote => {
                    self.edits.end();
                    continue;
                }
            };
            match stored {
                Ok(()) => batch.tally.any_readable = true,
                Err(error) if error.code == ErrorCode::InvalidInput => {
                    self.edits.note_gap();
                    batch.tally.skip(&place, error);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Whether an earlier import brought all of it.
    pub fn knows(&self, db: &Db, conversation: &rosemary_formats::Conversation) -> Result<bool> {
        let mut thread = Thread::new(&self.import.scope, conversation)?;
        Ok(self.marks.find(db, &db.keys()?, &mut thread, conversation)?.iter().all(|(_, mark)| mark.is_some()))
    }

    fn draft(&self, listed: &Listed, now: Moment) -> Memory {
        let created = stated(listed).unwrap_or(now);
        let mut memory = Memory::new(listed.text.clone(), self.import.scope.clone(), created, created.time);
        memory.metadata.clone_from(&listed.metadata);
        if listed.is_held {
            memory.hold(HeldReason::Imported);
        }
        memory
    }

    fn memory(&mut self, batch: &mut Batch, place: &str, listed: &Listed, screening: &Screening) -> Result<()> {
        let Batch { db, writer, keys, now, tally, .. } = batch;
        let mut memory = self.draft(listed, *now);
        memory.expiration_date = listed.expires.as_deref().map(str::parse).transpose()?;
        let kept = match self.import.dry_run {
            true => writer.admit(&mut memory, screening)?,
            false => writer.add(&mut memory, screening)?,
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
                }
                tally.add_memory(&memory.text, stated(listed));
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
        let provenance = (!self.import.dry_run).then(|| batch.intake.clean_provenance(&self.provenance));
        let label = |db: &Db, message| provenance.iter().try_for_each(|it| db.put_provenance(message, it));
        let (found, mut open) = (self.marks.find(batch.db, &batch.keys, &mut self.thread, &conversation)?, None);
        for ((number, mut said), (digest, mark)) in
            (self.thread.length - found.len() + 1..).zip(conversation.messages).zip(found)
        {
            let stated = said.time.as_ref().map(|time| Moment::from(time.time.clone()));
            if !self.import.dry_run {
                self.masking.unmasked.push(said.content.clone());
            }
            // In a note it has two marks: one outlasts a change of the note's name, and one an edit above it.
            let in_note = self.edits.link(&said)?.map(|link| self.marks.look_up(batch.db, &batch.keys, &link));
            let (second_digest, mark_in_note) = in_note.transpose()?.unzip();
            self.identify(&mut said, batch.tally);
            if let Some(known) = mark_in_note.flatten().or(mark) {
                self.note_audience(batch.db, known.conversation_id, conversation.audience)?;
                if let Some(second) = second_digest.filter(|_| !self.import.dry_run) {
                    [digest, second].into_iter().try_for_each(|digest| batch.db.copy_import_mark(&known, digest))?;
                }
                self.known_message(batch, known.message_id, &said, stated)?;
                label(batch.db, known.message_id)?;
                (self.last, open) = (Some(known), None);
            } else if !self.import.takes(stated) {
                self.edits.note_gap();
                batch.tally.report.out_of_range += 1;
            } else if let Err(error) = bounded(&said.content, "message", MESSAGE_CHARS) {
                self.edits.note_gap();
                batch.tally.skip(&format!("{place}, message {number}"), error);
            } else {
                let conversation_id = *open.insert(open.map_or_else(|| self.continued(batch), Ok)?);
                let message = Message::new(conversation_id, said.role, String::new(), stated.unwrap_or(batch.now));
                let mark =
                    ImportMark { scope: self.import.scope.clone(), digest, conversation_id, message_id: message.id };
                batch.tally.add_said(&said.content, stated);
                self.note_audience(batch.db, conversation_id, conversation.audience)?;
                self.message(batch, message, &said, conversation.audience == Audience::OffTheRecord)?;
                self.edits.keep(batch.db, &batch.keys, mark.message_id)?;
                label(batch.db, mark.message_id)?;
                if let Some(digest) = second_digest {
                    self.marks.add(batch.db, &ImportMark { digest, ..mark.clone() })?;
                }
                self.marks.add(batch.db, self.last.insert(mark))?;
            }
        }
        Ok(())
    }

    /// It comes after the digests are made, so that a message is the same one whoever the user says they are.
    fn identify(&self, said: &mut Said, tally: &mut Tally) {
        if let Some(name) = said.name.as_ref().filter(|_| said.role == Role::Other) {
            tally.speakers.add(name, 1);
            if self.import.importing().goes_by(name) {
                // With a name, what is learned would be set apart from the user's other memories.
                (said.role, said.name) = (Role::User, None);
            } else if let Some(page) = said.page {
                said.name = Some(format!("{name}, page {page}"));
            }
        }
    }

    /// One that was stored under its speaker's name is new as the user's.
    fn known_message(&mut self, batch: &mut Batch, id: Id<Message>, said: &Said, stated: Option<Moment>) -> Result<()> {
        let Batch { db, keys, tally, .. } = batch;
        let is_back = self.edits.keep(db, keys, id)?;
        let may_adopt = said.role == Role::User && !self.import.me.is_empty() && self.import.takes(stated);
        let stored = if may_adopt { db.message(id)? } else { None };
        let Some(stored) = stored.filter(|stored| stored.role == Role::Other) else {
            *(if is_back { &mut tally.report.edited } else { &mut tally.report.known }) += 1;
            return Ok(());
        };
        tally.add_said(&said.content, stated);
        tally.add_job(Subject::Message(id));
        if self.import.dry_run {
            return Ok(());
        }
        db.adopt_message(id, self.id)?;
        if text::says_something(&stored.content) { db.put_job(&Job::new(Subject::Message(id), false)) } else { Ok(()) }
    }

    /// For known conversations too, since an earlier Rosemary did not note it.
    fn note_audience(&self, db: &Db, conversation: Id<Conversation>, audience: Audience) -> Result<()> {
        if self.import.dry_run { Ok(()) } else { db.set_audience(conversation, audience) }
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
        let message =
            intake.clean_labels(Message { content, name: said.name.clone(), external_id: said.id.clone(), ..message });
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

/// A note that is known by an id, and not by its path, has none.
fn file_name(note: &str) -> Option<String> {
    let path = Some(Path::new(note)).filter(|path| path.is_absolute())?;
    Some(path.file_name()?.to_string_lossy().into_owned())
}

fn stated(listed: &Listed) -> Option<Moment> {
    listed.created.as_ref().map(|created| created.time.clone().into())
}
