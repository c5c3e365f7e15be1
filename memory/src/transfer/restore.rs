//! Restores an export with its ids, scopes, times and history, in one transaction.
//!
//! The vault's own past wins: what it erased or deleted stays out, and what it changed stays changed.

use std::collections::{HashMap, HashSet};

use super::export::{Export, ExportedMemory};
use super::report::Tally;
use super::store::cleaned;
use crate::entity::Link;
use crate::intake::Intake;
use crate::policy::{About, Forbidden};
use crate::vault::{Db, Job, ScopedConversation, Subject, Use, UserRule};
use crate::{Cancel, Conversation, Error, ErrorCode, Event, Id, Memory, Message, Result, Scope, Source, Used, text};

struct Restore<'a> {
    db: &'a Db<'a>,
    /// Made before the export's tombstones are added, so they mask only what this vault erased.
    intakes: &'a HashMap<String, Intake>,
    tally: &'a mut Tally,
    /// Their messages are left out with them.
    refused: HashSet<Id<Conversation>>,
    messages: HashSet<Id<Message>>,
    memories: HashMap<Id<Memory>, Scope>,
}

/// A memory that is to be written, and the events that the vault lacks.
struct Admitted {
    memory: Memory,
    links: Vec<Link>,
    events: Vec<Event>,
}

pub fn restore(db: &Db, export: Export, tally: &mut Tally, cancel: &Cancel) -> Result<()> {
    tally.any_readable = true;
    let users: HashSet<&String> = export.scopes().map(|scope| &scope.user_id).collect();
    let intakes = users.into_iter().map(|user| Ok((user.clone(), Intake::new(db, user)?))).collect::<Result<_>>()?;
    let (refused, messages, memories) = Default::default();
    let mut restore = Restore { db, intakes: &intakes, tally, refused, messages, memories };

    for conversation in export.conversations {
        let (id, outcome) = (conversation.id, restore.conversation(conversation));
        if restore.unless_refused(format!("conversation {id}"), outcome)?.is_none() {
            restore.refused.insert(id);
        }
    }
    for message in export.messages {
        cancel.check()?;
        let (id, outcome) = (message.id, restore.message(message));
        restore.unless_refused(format!("message {id}"), outcome)?;
    }
    // Memories point to one another, so all are admitted before any is written.
    let mut admitted = Vec::new();
    for exported in export.memories {
        cancel.check()?;
        let (id, outcome) = (exported.memory.id, restore.admit(exported));
        admitted.extend(restore.unless_refused(format!("memory {id}"), outcome)?.flatten());
    }
    admitted.into_iter().try_for_each(|admitted| restore.write(admitted))?;
    export.uses.into_iter().try_for_each(|used| restore.link(used))?;
    for job in export.jobs {
        let (id, outcome) = (job.subject.id(), restore.job(job));
        restore.unless_refused(format!("job {id}"), outcome)?;
    }

    export.rules.iter().try_for_each(|rule| add_rule(db, rule))?;
    export.keys.into_iter().try_for_each(|key| db.add_key(key))?;
    // The tombstone of a memory that stays as this vault has it may have been lifted since.
    let mut tombstones = export.tombstones;
    tombstones.retain(|tombstone| tombstone.memory_id.is_none_or(|id| restore.memories.contains_key(&id)));
    tombstones.iter().try_for_each(|tombstone| db.add_tombstone(tombstone))?;
    export.imports.iter().try_for_each(|mark| db.add_import_mark(mark))?;
    export.receipts.iter().try_for_each(|receipt| db.add_receipt(receipt))
}

impl<'a> Restore<'a> {
    /// Reports a record that may not be restored. Any other error ends the transaction.
    fn unless_refused<T>(&mut self, place: String, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(error) if error.code == ErrorCode::InvalidInput => {
                self.tally.skip(&place, error);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    fn conversation(&mut self, ScopedConversation { id, scope }: ScopedConversation) -> Result<()> {
        match self.db.find_conversation(id)? {
            Some(known) if known == scope => return Ok(()),
            Some(_) => return Err(id_taken()),
            None if self.db.was_imported(id)? => return Err(erased_here()),
            None => self.db.add_conversation(id, &checked(scope)?)?,
        }
        self.tally.report.conversations += 1;
        Ok(())
    }

    fn message(&mut self, message: Message) -> Result<()> {
        if self.refused.contains(&message.conversation_id) || self.db.message(message.id)?.is_some() {
            return Ok(());
        }
        let message = cleaned(self.intake_of(&message)?, message);
        self.db.add_message(&message)?;
        self.messages.insert(message.id);
        self.tally.report.messages += 1;
        Ok(())
    }

    /// A memory that the vault has is brought forward only if the export's history continues the vault's.
    fn admit(&mut self, exported: ExportedMemory) -> Result<Option<Admitted>> {
        let ExportedMemory { memory, standing, links, mut history } = exported;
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
            return Ok(None);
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
        let sources = std::mem::take(&mut memory.sources);
        for source in &sources {
            memory.sources.extend(self.source(source, &memory.scope)?);
        }
        if memory.sources.is_empty() && !sources.is_empty() {
            return Err(Error::invalid(
                "The words that it came from were erased in this vault, or are not in its message.",
            ));
        }

        self.tally.report.memories += usize::from(known.is_none());
        self.memories.insert(memory.id, memory.scope.clone());
        Ok(Some(Admitted { memory, links, events }))
    }

    /// The source with this vault's erasures applied, if anything is left of it. A quote may outlive its message.
    fn source(&self, source: &Source, scope: &Scope) -> Result<Option<Source>> {
        let clean = self.intake(scope)?.clean(&source.quote);
        let quote = match self.db.message(source.message_id)? {
            Some(message) if self.scope_of(&message)?.user_id != scope.user_id => None,
            Some(message) => [source.quote.clone(), clean].into_iter().find(|quote| message.content.contains(quote)),
            None => Some(clean),
        };
        let is_left = |quote: &String| *quote == source.quote || text::says_something(quote);
        Ok(quote.filter(is_left).map(|quote| Source { quote, ..source.clone() }))
    }

    fn write(&self, Admitted { mut memory, links, events }: Admitted) -> Result<()> {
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
        self.db.link(&memory, &links)?;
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
    fn job(&self, job: Job) -> Result<()> {
        let intake = match job.subject {
            Subject::Message(id) if self.messages.contains(&id) => {
                self.db.message(id)?.map(|message| self.intake_of(&message))
            }
            Subject::Message(_) => None,
            Subject::Memory(id) => self.memories.get(&id).map(|scope| self.intake(scope)),
        };
        match intake {
            Some(intake) => self.db.put_job(&Job { metadata: intake?.clean_metadata(job.metadata)?, ..job }),
            None => Ok(()),
        }
    }

    fn scope_of(&self, message: &Message) -> Result<Scope> {
        self.db.find_conversation(message.conversation_id)?.ok_or_else(without_conversation)
    }

    fn intake_of(&self, message: &Message) -> Result<&'a Intake> {
        self.intake(&self.scope_of(message)?)
    }

    fn intake(&self, scope: &Scope) -> Result<&'a Intake> {
        self.intakes.get(&scope.user_id).ok_or_else(without_conversation)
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

fn checked(Scope { user_id, agent_id, run_id, app_id }: Scope) -> Result<Scope> {
    Scope::new(Some(user_id), agent_id, run_id, app_id)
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
