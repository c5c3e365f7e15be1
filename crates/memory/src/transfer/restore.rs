//! Restores an export with its ids, scopes, times and history, in one transaction.
//!
//! The vault's own past wins: what it erased or deleted stays out, and what it changed stays changed.

use std::collections::{HashMap, HashSet};
use std::io::BufRead;
use std::rc::Rc;

use rosemary_core::{
    About, Conversation, Error, ErrorCode, Event, Id, Lifetimes, Link, Memory, Message, PastImport, Result, Scope,
    Source, Used, text,
};
use rosemary_models::Cancel;
use rosemary_reading::model_error;
use rosemary_vault::{
    Cause, Db, Job, Judgement, ScopedConversation, Stage, Subject, Tombstone, Use, UserLifetimes, UserRule,
};

use super::export::{ExportedMemory, ExportedMessage};
use super::report::Tally;
use super::sections::{self, Record, Section};
use crate::policy::Forbidden;
use crate::write::Intake;

struct Restore<'a> {
    db: &'a Db<'a>,
    file: &'a str,
    import: Id<PastImport>,
    /// Made before the export's tombstones are added, so they mask only what this vault erased.
    intakes: HashMap<String, Rc<Intake>>,
    tally: &'a mut Tally,
    /// Their messages are left out with them.
    refused: HashSet<Id<Conversation>>,
    messages: HashSet<Id<Message>>,
    memories: HashMap<Id<Memory>, Scope>,
    /// Memories point to one another, so all are admitted before any is written.
    admitted: Vec<Admitted>,
    /// The users of whose erasures this vault has just learned.
    erasing: HashSet<String>,
}

/// A memory that is to be written, and the events that the vault lacks.
struct Admitted {
    memory: Memory,
    links: Vec<Link>,
    events: Vec<Event>,
    judgements: Vec<Judgement>,
    ended_by: Option<Id<Message>>,
    is_new: bool,
}

pub fn restore(
    db: &Db,
    (file, text): (&str, &mut dyn BufRead),
    import: Id<PastImport>,
    tally: &mut Tally,
    cancel: &Cancel,
) -> Result<()> {
    let (intakes, refused, messages, memories, admitted, erasing) = Default::default();
    let mut restore = Restore { db, file, import, intakes, tally, refused, messages, memories, admitted, erasing };
    sections::read((file, text), &mut |record| {
        restore.take(&record).and_then(|()| cancel.check().map_err(model_error))
    })?;
    restore.write_admitted()?;
    restore.queue_claims()?;
    restore.warn_of_erased()?;
    tally.any_readable = true;
    Ok(())
}

impl Restore<'_> {
    fn take(&mut self, record: &Record) -> Result<()> {
        let db = self.db;
        self.tally.profiles.extend(record.user()?);
        if record.section != Section::Memories {
            self.write_admitted()?;
        }
        match record.section {
            Section::Keys => db.add_key(record.parse()?),
            Section::Conversations => {
                let conversation: ScopedConversation = record.parse()?;
                let (id, outcome) = (conversation.id, self.conversation(conversation));
                self.refused.extend(outcome.is_err().then_some(id));
                self.unless_refused(format!("conversation {id}"), outcome)
            }
            Section::Messages => {
                let exported: ExportedMessage = record.parse()?;
                let (id, outcome) = (exported.message.id, self.message(exported));
                self.unless_refused(format!("message {id}"), outcome)
            }
            Section::Memories => {
                let exported: ExportedMemory = record.parse()?;
                let (id, outcome) = (exported.memory.id, self.admit(exported));
                self.unless_refused(format!("memory {id}"), outcome)
            }
            Section::Uses => self.link(record.parse()?),
            Section::Jobs => {
                let job: Job = record.parse()?;
                let (id, outcome) = (job.subject.id(), self.job(job));
                self.unless_refused(format!("job {id}"), outcome)
            }
            Section::Rules => add_rule(db, &record.parse()?),
            Section::Lifetimes => self.lifetimes(record.parse()?),
            Section::Tombstones => match record.parse()? {
                // That of a memory which stays as this vault has it may have been lifted since.
                Tombstone { memory_id: Some(id), .. } if !self.memories.contains_key(&id) => Ok(()),
                tombstone => {
                    let is_news = db.add_tombstone(&tombstone)? && tombstone.cause == Cause::Erased;
                    self.erasing.extend(is_news.then_some(tombstone.scope.user_id));
                    Ok(())
                }
            },
            Section::Imports => db.add_import_mark(&record.parse()?, self.import),
            Section::Receipts => db.add_receipt(&record.parse()?),
        }
    }

    /// An import erases nothing, so what this vault already had of the export's erased words stays until the user acts.
    fn warn_of_erased(&mut self) -> Result<()> {
        let mut holding = 0;
        for user in self.erasing.iter().filter(|_| self.tally.report.known > 0) {
            let (intake, scope) = (Intake::new(self.db, user)?, Scope::of_user(user));
            let mut look = |text: &str| {
                holding += usize::from(intake.clean(text) != text::mask_secrets(text));
                Ok(())
            };
            self.db.each_message(Some(&scope), &mut |message| look(&message.content))?;
            self.db.each_memory(Some(&scope), &mut |memory| look(&memory.text))?;
        }
        self.tally.report.notes.extend((holding > 0).then(|| {
            format!(
                "Words that were erased before {} was made are still in {holding} of this vault's messages and memories. \
                 Erase them here too, or restore that export alone into an empty vault.",
                self.file
            )
        }));
        Ok(())
    }

    /// Reports a record that may not be restored. Any other error ends the transaction.
    fn unless_refused(&mut self, place: String, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if error.code == ErrorCode::InvalidInput => {
                self.tally.skip(&format!("{}, {place}", self.file), error);
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn conversation(&mut self, ScopedConversation { id, scope, audience, unlisted }: ScopedConversation) -> Result<()> {
        match self.db.find_conversation(id)? {
            Some(known) if known == scope => return Ok(()),
            Some(_) => return Err(id_taken()),
            None if was_erased(self.db, &scope, id)? => {
                return Err(erased_here());
            }
            None => self.db.add_conversation(id, &checked(scope)?)?,
        }
        audience.map_or(Ok(()), |audience| self.db.set_audience(id, audience))?;
        if unlisted {
            self.db.unlist(id)?;
        }
        self.tally.report.conversations += 1;
        Ok(())
    }

    fn message(&mut self, exported: ExportedMessage) -> Result<()> {
        let ExportedMessage { message, mut endings, reader, awaits_rereading, part_of, stopped, provenance } = exported;
        if self.refused.contains(&message.conversation_id) {
            return Ok(());
        }
        if self.db.message(message.id)?.is_some() {
            self.tally.report.known += 1;
            return Ok(());
        }
        let scope = self.scope_of(&message)?;
        if self.db.is_id_buried(&scope.user_id, message.id)? {
            return Err(erased_here());
        }
        let intake = self.intake(&scope)?;
        let content = intake.clean(&message.content);
        // Masking moves the words that an ending points to.
        endings.retain(|ending| content == message.content && content.get(ending.span()).is_some());
        let message = intake.clean_labels(Message { content, ..message });
        self.db.add_message_of(Some(self.import), &message)?;
        endings.into_iter().try_for_each(|ending| self.db.add_ending(message.id, ending))?;
        part_of.into_iter().try_for_each(|part| self.db.put_note_part(message.id, part))?;
        if stopped {
            self.db.note_stopped(message.id)?;
        }
        provenance.iter().try_for_each(|it| self.db.put_provenance(message.id, &intake.clean_provenance(it)))?;
        match reader {
            Some(reader) if awaits_rereading => self.db.note_rereading(message.id, reader)?,
            Some(reader) => self.db.note_read(message.id, reader)?,
            None => {}
        }
        self.messages.insert(message.id);
        self.tally.add_message(&message);
        Ok(())
    }

    /// A memory that the vault has is brought forward only if the export's history continues the vault's.
    fn admit(&mut self, exported: ExportedMemory) -> Result<()> {
        let ExportedMemory { memory, standing, mut links, mut history, mut judgements, ended_by } = exported;
        let mut memory = Memory { standing, scope: checked(memory.scope)?, ..memory };
        if history.last().is_none_or(|event| event.after.text != memory.text) {
            return Err(Error::invalid("Its history does not end in its text. Export it again."));
        }
        let known = self.db.find_memory(memory.id)?;
        let past = self.db.history(memory.id)?;
        if known.as_ref().is_some_and(|known| known.scope != memory.scope) {
            return Err(id_taken());
        }
        if self.memories.contains_key(&memory.id) || history.len() == past.len() || !history.starts_with(&past) {
            self.tally.report.known += 1;
            return Ok(());
        }

        let intake = self.intake(&memory.scope)?;
        let mut events = history.split_off(past.len());
        let snapshots = events.iter_mut().flat_map(|event| event.before.iter_mut().chain([&mut event.after]));
        for words in snapshots.map(|snapshot| &mut snapshot.text).chain([&mut memory.text]) {
            let clean = intake.clean(words);
            if clean != *words && clean != text::mask_secrets(words) {
                return Err(erased_here());
            }
            *words = clean;
        }
        let tombstone = self.db.tombstone(&memory.scope.user_id, &memory.text)?;
        if known.is_none() && memory.standing.deleted_at.is_none() && tombstone.is_some() {
            return Err(Error::invalid("You deleted, corrected or erased these words in this vault."));
        }
        if known.is_none() && intake.forbidden.is_named_in(&memory.text) {
            return Err(Error::invalid(Forbidden::REASON));
        }
        memory.metadata = intake.clean_metadata(std::mem::take(&mut memory.metadata))?;
        memory.entities.retain(|entity| intake.clean(entity) == *entity);
        links.retain(|link| intake.clean(&link.name) == link.name);
        for link in &mut links {
            link.relation.take_if(|relation| intake.clean(relation) != *relation);
        }
        let sources = std::mem::take(&mut memory.sources);
        for source in &sources {
            memory.sources.extend(self.source(source, &memory.scope, &intake)?);
        }
        if memory.sources.is_empty() && !sources.is_empty() {
            return Err(Error::invalid(
                "The words that it came from were erased in this vault, or are not in its message.",
            ));
        }

        if known.is_none() {
            self.tally.add_memory(&memory.text, None);
        }
        self.memories.insert(memory.id, memory.scope.clone());
        judgements.retain(|judgement| judgement.earlier == memory.id);
        self.admitted.push(Admitted { memory, links, events, judgements, ended_by, is_new: known.is_none() });
        Ok(())
    }

    /// The source with this vault's erasures applied, if anything is left of it. A quote may outlive its message.
    fn source(&self, source: &Source, scope: &Scope, intake: &Intake) -> Result<Option<Source>> {
        let clean = intake.clean(&source.quote);
        let quote = match self.db.message(source.message_id)? {
            Some(message) if self.scope_of(&message)?.user_id != scope.user_id => None,
            Some(message) => [source.quote.clone(), clean].into_iter().find(|quote| message.content.contains(quote)),
            None => Some(clean),
        };
        let is_left = |quote: &String| *quote == source.quote || text::says_something(quote);
        Ok(quote.filter(is_left).map(|quote| Source::new(source.message_id, quote, source.extractor)))
    }

    fn write_admitted(&mut self) -> Result<()> {
        let mut judgements = Vec::new();
        for mut admitted in std::mem::take(&mut self.admitted) {
            judgements.append(&mut admitted.judgements);
            self.write(admitted)?;
        }
        judgements.into_iter().try_for_each(|judgement| self.db.put_judgement(judgement))
    }

    fn write(&self, Admitted { mut memory, links, events, ended_by, is_new, .. }: Admitted) -> Result<()> {
        let mut beside = HashSet::new();
        for &other in memory.superseded_by.iter().chain(&memory.conflicts_with) {
            let stored = self.db.find_memory(other)?.map(|other| other.scope);
            if self.memories.get(&other).or(stored.as_ref()).is_some_and(|scope| scope.user_id == memory.scope.user_id)
            {
                beside.insert(other);
            }
        }
        memory.superseded_by = memory.superseded_by.filter(|other| beside.contains(other));
        memory.conflicts_with.retain(|other| beside.contains(other));
        self.db.save(&memory)?;
        if is_new {
            self.db.credit_import(memory.id, Some(self.import))?;
        }
        self.db.link(&memory, &links)?;
        if let Some(message) = ended_by.map(|id| self.db.message(id)).transpose()?.flatten()
            && self.scope_of(&message)?.user_id == memory.scope.user_id
        {
            self.db.note_ended(memory.id, message.id)?;
        }
        events.iter().try_for_each(|event| self.db.record(memory.id, event))?;
        // If it is deleted, the export brings its tombstone again.
        self.db.unbury(&memory)?;
        // Recall masks the quotes of deleted memories, so the messages that were here may now read differently.
        for source in memory.sources.iter().filter(|source| !self.messages.contains(&source.message_id)) {
            self.db.message(source.message_id)?.iter().try_for_each(|message| self.db.rewrite_message(message))?;
        }
        Ok(())
    }

    fn link(&self, Use { message_id, memory_id, excerpted_id }: Use) -> Result<()> {
        let Some(reply) = self.db.message(message_id)? else { return Ok(()) };
        let mut given = Vec::new();
        if let Some(memory) = memory_id.map(|id| self.db.find_memory(id)).transpose()?.flatten() {
            given.push((Used::Memory { id: memory.id }, memory.scope));
        }
        if let Some(message) = excerpted_id.map(|id| self.db.message(id)).transpose()?.flatten() {
            given.push((Used::Message { id: message.id }, self.scope_of(&message)?));
        }
        let user = self.scope_of(&reply)?.user_id;
        given
            .into_iter()
            .filter(|(_, scope)| scope.user_id == user)
            .try_for_each(|(used, _)| self.db.add_use(reply.id, used))
    }

    /// Work is queued only for what was just restored: this vault has done the rest, or has it queued.
    fn job(&mut self, job: Job) -> Result<()> {
        let scope = match job.subject {
            Subject::Message(id) if self.messages.contains(&id) => {
                self.db.message(id)?.map(|it| self.scope_of(&it)).transpose()?
            }
            Subject::Message(_) => None,
            Subject::Memory(id) => self.memories.get(&id).cloned(),
        };
        let Some(scope) = scope else { return Ok(()) };
        self.tally.add_job(job.subject);
        self.db.put_job(&Job { metadata: self.intake(&scope)?.clean_metadata(job.metadata)?, ..job })
    }

    /// An older export has no claims. The newest memories get theirs first.
    fn queue_claims(&mut self) -> Result<()> {
        let mut ids: Vec<Id<Memory>> = self.memories.keys().copied().collect();
        ids.sort_unstable();
        for id in ids.into_iter().rev() {
            let (memory, subject) = (self.db.memory(id)?, Subject::Memory(id));
            let needs_claim = memory.is_unread() && memory.standing.deleted_at.is_none() && !memory.is_procedure();
            if needs_claim && self.db.job(subject)?.is_none() {
                self.tally.add_job(subject);
                self.db.put_job(&Job { stage: Stage::Describe, ..Job::new(subject, false) })?;
            }
        }
        Ok(())
    }

    /// They would erase what the user already has here, so only a user who is new to this vault gets them.
    fn lifetimes(&mut self, UserLifetimes { user_id, lifetimes }: UserLifetimes) -> Result<()> {
        let own = self.db.lifetimes(&user_id)?;
        if own == Lifetimes::default() && !self.db.has_more_than(&user_id, self.import)? {
            self.tally.report.notes.push(lifetimes_note(&user_id));
            return self.db.put_lifetimes(&user_id, lifetimes, Some(self.import));
        }
        if own != lifetimes {
            let reason = "They could erase what this vault already holds. Set them again if you want them.";
            self.tally.skip(&format!("{}, the lifetimes of {user_id}", self.file), reason);
        }
        Ok(())
    }

    fn scope_of(&self, message: &Message) -> Result<Scope> {
        self.db.find_conversation(message.conversation_id)?.ok_or_else(without_conversation)
    }

    fn intake(&mut self, Scope { user_id, .. }: &Scope) -> Result<Rc<Intake>> {
        if !self.intakes.contains_key(user_id) {
            self.intakes.insert(user_id.clone(), Intake::new(self.db, user_id)?.into());
        }
        Ok(self.intakes[user_id].clone())
    }
}

/// A rule that this vault has for the same thing stays, and a topic that it erased stays out.
fn add_rule(db: &Db, UserRule { user_id, rule }: &UserRule) -> Result<()> {
    let is_erased = matches!(&rule.about, About::Topic(topic) if Intake::new(db, user_id)?.clean(topic) != *topic);
    if is_erased || db.rules(user_id)?.iter().any(|known| known.about == rule.about) {
        return Ok(());
    }
    db.put_rule(user_id, rule)
}

pub fn was_erased(db: &Db, scope: &Scope, id: Id<Conversation>) -> Result<bool> {
    Ok(db.was_imported(id)? || db.is_id_buried(&scope.user_id, id)?)
}

fn checked(Scope { user_id, agent_id, run_id, app_id }: Scope) -> Result<Scope> {
    Scope::new(Some(user_id), agent_id, run_id, app_id)
}

pub fn lifetimes_note(user: &str) -> String {
    format!("The export has lifetimes for {user}, after which messages or deleted memories are erased.")
}

fn erased_here() -> Error {
    Error::invalid("You erased it in this vault, so it is not stored again.")
}

fn id_taken() -> Error {
    Error::invalid("Its id is in use in another scope. Restore the export into an empty vault.")
}

fn without_conversation() -> Error {
    Error::invalid("Its conversation is not in the export. Export it again.")
}
