//! Adds one text: to extract from, or to keep as written.

use serde::Serialize;
use ts_rs::TS;

use crate::index::embed_missing;
use crate::intake::{Intake, Kept, MESSAGE_CHARS, bounded};
use crate::queue::{self, Reach};
use crate::vault::{IndexedMemory, Job, Subject};
use crate::{
    Action, Actor, Cancel, Error, ErrorCode, Id, Memory, Message, Metadata, Moment, Period, Result, Role, Rosemary,
    Scope, Skip,
};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Addition {
    pub text: String,
    pub scope: Scope,
    /// Keeps the text as one confirmed memory, instead of extracting from it.
    pub verbatim: bool,
    /// When it was said; by default, now.
    pub at: Option<Moment>,
    pub metadata: Metadata,
    pub expires: Option<Period>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Added {
    pub results: Vec<Memory>,
    pub skipped: Vec<Skip>,
}

impl Addition {
    pub fn new(text: String, scope: Scope) -> Self {
        Self { text, scope, verbatim: false, at: None, metadata: Metadata::new(), expires: None }
    }
}

impl Rosemary {
    /// The text is stored before any model runs, so a model's failure loses nothing.
    pub fn add(&self, addition: Addition, cancel: &Cancel) -> Result<Added> {
        let _foreground = self.engine.foreground.enter();
        if addition.verbatim { self.keep(addition, cancel) } else { self.learn(addition, cancel) }
    }

    fn learn(&self, addition: Addition, cancel: &Cancel) -> Result<Added> {
        let Addition { text, scope, at, metadata, expires, .. } = addition;
        let text = bounded(&text, "text", MESSAGE_CHARS)?;
        let id = self.engine.vault.write(|db| {
            let intake = Intake::new(db, &scope.user_id)?;
            let message = Message::new(Id::new(), Role::User, intake.clean(text), at.unwrap_or(self.engine.now()));
            db.add_conversation(message.conversation_id, &scope)?;
            db.add_message(&message)?;
            let (metadata, job) = (intake.clean_metadata(metadata)?, Job::new(Subject::Message(message.id), true));
            db.put_job(&Job { metadata, expiration_date: expires, ..job })?;
            Ok(message.id)
        })?;
        (self.finish(Subject::Message(id), cancel))
            .map_err(|error| error.and("Your text was stored, and is in the queue."))?;
        Ok(Added { results: self.engine.vault.read(|db| db.memories_from(id))?, skipped: Vec::new() })
    }

    fn keep(&self, addition: Addition, cancel: &Cancel) -> Result<Added> {
        let Addition { text, scope, at, metadata, expires, .. } = addition;
        let (now, (vault, models)) = (self.engine.now(), self.engine.parts());
        let mut memory = Memory::new(text, scope, at.unwrap_or(now), now.time);
        (memory.metadata, memory.expiration_date) = (metadata, expires);
        memory.confirm();
        let subject = Subject::Memory(memory.id);
        let kept = vault.write(|db| {
            let kept = Intake::new(db, &memory.scope.user_id)?.keep(db, &mut memory, Actor::User, now.time)?;
            match kept {
                Kept::Known(known) => {
                    let confirmed = db.change(known.id, (Action::Confirmed, Actor::User, now.time), Memory::confirm)?;
                    Ok(Kept::Known(confirmed.into()))
                }
                Kept::New => db.put_job(&Job::new(subject, true)).map(|()| kept),
                Kept::Refused(_) => Ok(kept),
            }
        })?;
        let (results, skipped) = match kept {
            Kept::Refused(reason) => (Vec::new(), vec![Skip { place: "the text".into(), reason }]),
            Kept::Known(known) => (vec![*known], Vec::new()),
            Kept::New => {
                let prepare = || {
                    self.finish(subject, cancel)?;
                    let mut rows =
                        vault.read(|db| db.unembedded::<IndexedMemory>(&memory.scope.user_id, models.embedder()))?;
                    rows.retain(|row| row.item.id == memory.id);
                    embed_missing(vault, models, &mut rows, &mut |_| {}, cancel)
                };
                prepare().map_err(|error| error.and("Your memory was stored."))?;
                (vec![self.memory(memory.id)?], Vec::new())
            }
        };
        Ok(Added { results, skipped })
    }

    fn finish(&self, subject: Subject, cancel: &Cancel) -> Result<()> {
        queue::work(&self.engine, Reach::Only(subject), &mut |_| {}, cancel)?;
        match self.engine.vault.read(|db| db.job(subject))?.and_then(|job| job.error) {
            Some(error) => Err(Error::new(ErrorCode::ModelFailed, error)),
            None => Ok(()),
        }
    }
}
