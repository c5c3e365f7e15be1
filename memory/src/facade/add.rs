//! Adds one text: to extract from, or to keep as written.

use std::cell::Cell;

use serde::Serialize;
use ts_rs::TS;

use crate::index::embed_missing;
use crate::intake::{Intake, Kept, MESSAGE_CHARS, bounded};
use crate::queue::{self, Reach};
use crate::vault::{Job, Subject};
use crate::{
    Action, Actor, Cancel, Error, ErrorCode, Id, Memory, Message, Metadata, Moment, Period, Result, Role, Rosemary,
    Scope, Skip, Verdict, extract, procedure,
};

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
}

/// What is made of an added text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keeping {
    /// The facts in the text.
    Facts,
    /// The same, with a verdict on each sentence.
    #[doc(hidden)]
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
    pub skipped: Vec<Skip>,
    /// Empty unless it was asked for.
    #[doc(hidden)]
    pub explanation: Vec<Verdict>,
}

impl Addition {
    /// To learn the facts in a text that is said now.
    pub fn new(text: String, scope: Scope) -> Self {
        Self { text, scope, keeping: Keeping::Facts, at: None, metadata: Metadata::new(), expires: None }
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
        let Addition { text, scope, keeping, at, metadata, expires } = addition;
        let text = bounded(&text, "text", MESSAGE_CHARS)?;
        let message = Message::new(Id::new(), Role::User, String::new(), at.unwrap_or(self.engine.now()));
        let (id, subject, is_stored) = (message.id, Subject::Message(message.id), Cell::new(false));
        let store = || {
            let stored = self.engine.vault.write(|db| {
                let intake = Intake::new(db, &scope.user_id)?;
                db.add_conversation(message.conversation_id, &scope)?;
                db.add_message(&Message { content: intake.clean(text), ..message })?;
                // What is said in a chat goes before the parts of a long text.
                let job = Job::new(subject, text.len() <= extract::PART_BYTES);
                db.put_job(&Job { metadata: intake.clean_metadata(metadata)?, expiration_date: expires, ..job })
            });
            stored.map(|()| is_stored.set(true))
        };
        let explanation = match keeping {
            Keeping::Explained => queue::explain(&self.engine, subject, store, cancel),
            _ => store().map(|()| Vec::new()),
        };
        let explanation =
            explanation.and_then(|explanation| self.finish(subject, cancel).map(|()| explanation)).map_err(
                |error| {
                    if is_stored.get() { error.and("Your text was stored, and is in the queue.") } else { error }
                },
            )?;
        let skipped = extract::unread_language(text).map(skip).into_iter().collect();
        Ok(Added { results: self.engine.vault.read(|db| db.memories_from(id))?, skipped, explanation })
    }

    fn as_written(&self, addition: Addition) -> Result<Memory> {
        let (Addition { text, scope, keeping, at, metadata, expires }, now) = (addition, self.engine.now());
        let mut memory = Memory::new(text, scope, at.unwrap_or(now), now.time);
        (memory.metadata, memory.expiration_date) = (metadata, expires);
        if keeping == Keeping::Procedure {
            let agent = memory.scope.agent_id.clone();
            memory.attributed_to = agent.ok_or_else(|| Error::invalid("A procedure belongs to an agent. Name one."))?;
            memory.text = procedure::write(bounded(&memory.text, "run", MESSAGE_CHARS)?)?;
            memory.metadata.insert(procedure::MARK.0.into(), procedure::MARK.1.into());
        }
        memory.confirm();
        Ok(memory)
    }

    fn keep(&self, mut memory: Memory, cancel: &Cancel) -> Result<Added> {
        let (now, (vault, models)) = (self.engine.now(), self.engine.parts());
        let subject = Subject::Memory(memory.id);
        let kept = vault.write(|db| {
            let kept = Intake::new(db, &memory.scope.user_id)?.keep(db, &mut memory, Actor::User, now.time)?;
            match kept {
                Kept::Known(known) => {
                    // It is the user's own now, and stays if the import that brought it is undone.
                    db.credit_import(known.id, None)?;
                    let confirmed = db.change(known.id, (Action::Confirmed, Actor::User, now.time), Memory::confirm)?;
                    Ok(Kept::Known(confirmed.into()))
                }
                Kept::New if !memory.is_procedure() => db.put_job(&Job::new(subject, true)).map(|()| kept),
                Kept::New | Kept::Refused(_) => Ok(kept),
            }
        })?;
        let (results, skipped) = match kept {
            Kept::Refused(reason) => (Vec::new(), vec![skip(reason)]),
            Kept::Known(known) => (vec![*known], Vec::new()),
            Kept::New => {
                let prepare = || {
                    self.finish(subject, cancel)?;
                    let embedder = vault.read(|db| db.embedder())?;
                    let mut rows = vault.read(|db| db.indexed_memory(memory.id, embedder))?;
                    embed_missing((vault, models), embedder, &mut rows, cancel)
                };
                prepare().map_err(|error| error.and("Your memory was stored."))?;
                (vec![self.memory(memory.id)?], Vec::new())
            }
        };
        Ok(Added { results, skipped, explanation: Vec::new() })
    }

    fn finish(&self, subject: Subject, cancel: &Cancel) -> Result<()> {
        queue::work(&self.engine, Reach::Only(subject), &mut |_| {}, cancel)?;
        match self.engine.vault.read(|db| db.job(subject))?.and_then(|job| job.error) {
            Some(error) => Err(Error::new(ErrorCode::ModelFailed, error)),
            None => Ok(()),
        }
    }
}

fn skip(reason: String) -> Skip {
    Skip { place: "the text".into(), reason }
}
