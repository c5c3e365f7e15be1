//! Adds one text: to extract from, or to keep as written.

use std::cell::Cell;

use rosemary_core::limits::{MESSAGE_CHARS, bounded};
use rosemary_core::{
    Actor, Error, ErrorCode, Id, Memory, Message, Metadata, Moment, Period, Result, Role, Scope, Step, Time, Verdict,
    procedure,
};
use rosemary_models::Cancel;
use rosemary_vault::{Job, Origin, Subject};
use serde::Serialize;
use ts_rs::TS;

use crate::embedder::EmbedderChoice;
use crate::facade::{App, Rosemary};
use crate::index::embed_missing;
use crate::queue;
use crate::transfer::Skip;
use crate::write::{Author, Kept, Screening, Undo, Writer};

/// What [`Rosemary::add`] is given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Addition {
    pub text: String,
    pub scope: Scope,
    pub keeping: Keeping,
    /// When it was said; by default, now.
    pub at: Option<Moment>,
    pub metadata: Metadata,
    pub expires: Option<Period>,
    pub(crate) is_listed: bool,
}

/// What is made of an added text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keeping {
    /// The facts in the text.
    Facts,
    /// The same, with a verdict on each sentence.
    Explained,
    /// The text itself, as one confirmed memory.
    Verbatim,
    /// The run of the scope's agent, as one memory of its goal and steps.
    Procedure,
}

/// The memories that a text gave or repeated, and what was left out of it.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Added {
    pub results: Vec<Memory>,
    /// The memories that it replaced or ended.
    pub replaced: Vec<Memory>,
    /// Those of the results that were there before.
    pub repeated: Vec<Id<Memory>>,
    /// The memories whose words it gave again, after the user had deleted or corrected them. They stay as they are.
    pub retold: Vec<Memory>,
    pub skipped: Vec<Skip>,
    /// Empty unless it was asked for.
    pub explanation: Vec<Verdict>,
}

impl Addition {
    /// To learn the facts in a text that is said now.
    pub fn new(text: String, scope: Scope) -> Self {
        Self {
            text,
            scope,
            keeping: Keeping::Facts,
            at: None,
            metadata: Metadata::new(),
            expires: None,
            is_listed: true,
        }
    }
}

impl App {
    /// As [`Rosemary::add`], but the text is not listed among the conversations. Its memories and a search lead to it.
    pub fn add_unlisted(&self, addition: Addition, cancel: &Cancel) -> Result<Added> {
        self.add(Addition { is_listed: false, ..addition }, cancel)
    }
}

impl Rosemary {
    /// The text is stored before any model runs, so a model's failure loses nothing.
    pub fn add(&self, addition: Addition, cancel: &Cancel) -> Result<Added> {
        let _foreground = self.engine.foreground.enter();
        match addition.keeping {
            Keeping::Facts | Keeping::Explained => self.learn(addition, cancel),
            Keeping::Verbatim | Keeping::Procedure => self.keep(self.as_written(addition)?, cancel),
        }
    }

    fn learn(&self, addition: Addition, cancel: &Cancel) -> Result<Added> {
        let Addition { text, scope, keeping, at, metadata, expires, is_listed } = addition;
        let text = bounded(&text, "text", MESSAGE_CHARS)?;
        let started = self.engine.now().time;
        let message = Message::new(Id::new(), Role::User, text.to_owned(), at.unwrap_or(self.engine.now()));
        let (id, subject, is_stored) = (message.id, Subject::Message(message.id), Cell::new(false));
        let store = || {
            let stored = self.engine.vault.write(|db| {
                let writer = Writer::new(db, Author::Owner, Some(&scope), self.engine.now().time)?;
                db.add_conversation(message.conversation_id, &scope)?;
                if !is_listed {
                    db.unlist(message.conversation_id)?;
                }
                writer.add_message(&scope, message)?;
                db.put_provenance(id, &Origin::Written.into())?;
                // What is said in a chat goes before the parts of a long text.
                let job = Job::new(subject, text.len() <= rosemary_reading::PART_BYTES);
                db.put_job(&Job {
                    metadata: writer.intake(&scope)?.clean_metadata(metadata)?,
                    expiration_date: expires,
                    ..job
                })
            });
            stored.map(|()| is_stored.set(true))
        };
        let explanation = match keeping {
            Keeping::Explained => queue::explain(&self.engine, subject, store, cancel),
            _ => store().map(|()| Vec::new()),
        };
        let finished = explanation.and_then(|explanation| Ok((explanation, self.finish(subject, cancel)?)));
        let (explanation, verdicts) = finished.map_err(|error| {
            if is_stored.get() { error.and("Your text was stored, and is in the queue.") } else { error }
        })?;
        let unwritten = explanation.iter().chain(&verdicts).filter(|verdict| verdict.step == Step::Restate);
        let unwritten = unwritten.map(|Verdict { text, reason, .. }| format!("“{text}” {reason}"));
        let skipped = rosemary_reading::unread_language(text).into_iter().chain(unwritten).map(skip).collect();
        let results = self.engine.vault.read(|db| db.memories_from(id))?;
        let replaced = self.engine.vault.read(|db| db.replaced_through(id, results.iter().map(|it| it.id)))?;
        let repeated = results.iter().filter(|memory| memory.created_at < started).map(|memory| memory.id).collect();
        let retold = self.engine.vault.read(|db| db.memories_retold_in(id))?;
        Ok(Added { replaced: only_since(started, replaced), results, repeated, retold, skipped, explanation })
    }

    fn as_written(&self, addition: Addition) -> Result<Memory> {
        let (Addition { text, scope, keeping, at, metadata, expires, .. }, now) = (addition, self.engine.now());
        let mut memory = Memory::new(text, scope, at.unwrap_or(now), now.time);
        (memory.metadata, memory.expiration_date) = (metadata, expires);
        if keeping == Keeping::Procedure {
            let agent = memory.scope.agent_id.clone();
            memory.attributed_to = agent.ok_or_else(|| Error::invalid("A procedure belongs to an agent. Name one."))?;
            memory.text = procedure::write(bounded(&memory.text, "run", MESSAGE_CHARS)?)?;
            memory.metadata.insert(procedure::MARK.0.into(), procedure::MARK.1.into());
        }

        Ok(memory)
    }

    fn keep(&self, mut memory: Memory, cancel: &Cancel) -> Result<Added> {
        let (vault, models) = self.engine.parts();
        let subject = Subject::Memory(memory.id);
        let screening = Screening::of_one(&self.engine, Actor::User, &memory, cancel)?;
        let scope = memory.scope.clone();
        let kept = self.as_owner(Some(&scope), |writer| writer.add(&mut memory, &screening))?;
        let mut retold = Vec::new();
        let (results, skipped) = match kept {
            Kept::Refused(mut reason) => {
                let buried = vault.read(|db| db.tombstone(scope.user(), &memory.text))?;
                if let Some(id) = buried.and_then(|tombstone| tombstone.memory_id) {
                    reason += &format!(" The memory's id is {id}.");
                    retold.push(self.memory(id)?);
                }
                (Vec::new(), vec![skip(reason)])
            }
            Kept::Known(known) => (vec![*known], Vec::new()),
            Kept::New => {
                let prepare = || {
                    self.finish(subject, cancel)?;
                    let embedder = vault.read(|db| db.embedder())?;
                    let mut rows = vault.read(|db| db.indexed_memory(memory.id, embedder.name()))?;
                    embed_missing((vault, models), embedder, &mut rows, cancel)
                };
                prepare().map_err(|error| error.and("Your memory was stored."))?;
                (vec![self.memory(memory.id)?], Vec::new())
            }
        };
        let replaced = vault.read(|db| db.still_replaced_by(results.iter().map(|it| it.id)))?;
        let repeated = results.iter().map(|it| it.id).filter(|&id| id != memory.id).collect();
        let replaced = only_since(memory.created_at, replaced);
        Ok(Added { results, replaced, repeated, retold, skipped, explanation: Vec::new() })
    }

    fn finish(&self, subject: Subject, cancel: &Cancel) -> Result<Vec<Verdict>> {
        let verdicts = queue::work_on(&self.engine, subject, cancel)?;
        match self.engine.vault.read(|db| db.job(subject))?.and_then(|job| job.error) {
            Some(error) => Err(Error::new(ErrorCode::ModelFailed, error)),
            None => Ok(verdicts),
        }
    }
}

impl App {
    /// Runs an add of this text. Undoing it deletes the memories that it made, and brings back those that it replaced.
    pub fn add_undoably(
        &self,
        scope: &Scope,
        text: &str,
        add: impl FnOnce() -> Result<Added>,
    ) -> Result<(Added, Undo)> {
        let started = self.engine.now().time;
        let known = self.engine.vault.read(|db| {
            db.memories_saying(scope.user(), text)?.into_iter().map(|memory| db.noted(memory)).collect::<Result<_>>()
        })?;
        let added = add()?;
        let undo = self.engine.vault.read(|db| {
            let writer = Writer::new(db, Author::Owner, Some(scope), self.engine.now().time)?;
            Undo::of_addition(&writer, (started, known), &added.results, &added.replaced)
        })?;
        Ok((added, undo))
    }
}

fn skip(reason: String) -> Skip {
    Skip { place: "the text".into(), reason }
}

/// A memory that was only repeated may have replaced others long ago.
fn only_since(started: Time, mut replaced: Vec<Memory>) -> Vec<Memory> {
    replaced.retain(|memory| memory.standing.superseded_at >= Some(started));
    replaced
}
