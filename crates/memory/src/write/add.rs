//! Adds a message, or a memory that is kept as written.

use rosemary_core::{Memory, Message, Period, Result, Scope};
use rosemary_vault::{Job, Subject};

use super::{Author, Decision, Screening, Writer};

/// What became of a memory that was to be kept as written.
pub enum Kept {
    New,
    Known(Box<Memory>),
    Refused(String),
}

impl Writer<'_> {
    /// Stores the next message of a conversation in `scope`, masked, and gives it as it was stored.
    pub fn add_message(&self, scope: &Scope, message: Message) -> Result<Message> {
        let intake = self.intake(scope)?;
        let content = intake.clean_turn(self.db, Some(message.conversation_id), &message.content)?;
        let message = intake.clean_labels(Message { content, ..message });
        self.db.add_message(&message).map(|()| message)
    }

    /// Stores a memory, unless a gate refuses it or it is known already. One that is said again lasts as long as
    /// either saying would have it.
    pub fn add(&self, memory: &mut Memory, screening: &Screening) -> Result<Kept> {
        match self.admit(memory, screening)? {
            Kept::New => {
                memory.entities = rosemary_reading::names_by_shape(&memory.text);
                self.db.add(memory, self.author.actor(), self.now)?;
                // A client's has been labelled already, and a procedure is no fact to reconcile.
                match self.author {
                    Author::Owner | Author::Client(..) if memory.is_procedure() => {}
                    Author::Owner => self.db.put_job(&Job::new(Subject::Memory(memory.id), true))?,
                    Author::Import => self.db.put_job(&Job::new(Subject::Memory(memory.id), false))?,
                    Author::Client(..) => self.db.queue_reconciling(memory.id)?,
                }
                Ok(Kept::New)
            }
            Kept::Known(known) if matches!(self.author, Author::Owner) => {
                // It is the user's own now, and stays if the import that brought it is undone.
                self.db.credit_import(known.id, None)?;
                self.expire(known.id, later(known.expiration_date, memory.expiration_date))?;
                Ok(Kept::Known(self.decide(known.id, Decision::Confirm)?.into()))
            }
            Kept::Known(known) => match self.author {
                Author::Client(client, visibility) if visibility.admits(&known) => {
                    let expiration_date = later(known.expiration_date, memory.expiration_date);
                    let renewed = Memory { expiration_date, ..(*known).clone() };
                    Ok(Kept::Known(self.overwrite(client, *known, renewed)?.into()))
                }
                _ => Ok(Kept::Known(known)),
            },
            kept => Ok(kept),
        }
    }

    /// Takes a memory through every gate, and says what [`Self::add`] would make of it. It writes nothing.
    pub fn admit(&self, memory: &mut Memory, screening: &Screening) -> Result<Kept> {
        let intake = self.intake(&memory.scope)?;
        memory.text = intake.clean_memory(&memory.text, memory)?;
        memory.metadata = intake.clean_metadata(std::mem::take(&mut memory.metadata))?;
        if memory.attributed_to != "user" {
            memory.attributed_to = intake.clean(&memory.attributed_to);
        }
        if let Some(reason) = intake.bars(&memory.text) {
            return Ok(Kept::Refused(reason.into()));
        }
        if let Some(reason) = intake.tombstone(self.db, &memory.text)?.or_else(|| screening.refusal()) {
            return Ok(Kept::Refused(reason));
        }
        match self.author {
            Author::Owner => memory.confirm(),
            Author::Import => {}
            Author::Client(..) => screening.apply(memory),
        }
        // An old list must not bring back what has been replaced since. Anyone else says that it is true again.
        let counts_replaced = matches!(self.author, Author::Import);
        let is_known = |known: &Memory| {
            known.scope == memory.scope
                && known.standing.deleted_at.is_none()
                && !known.is_withdrawn()
                && (known.standing.superseded_at.is_none() || counts_replaced)
        };
        let known = self.db.memories_saying(memory.scope.user(), &memory.text)?.into_iter().find(is_known);
        Ok(known.map_or(Kept::New, |known| Kept::Known(known.into())))
    }
}

/// None is never.
fn later(one: Option<Period>, other: Option<Period>) -> Option<Period> {
    one.zip(other).map(|(one, other)| if one.last() < other.last() { other } else { one })
}
