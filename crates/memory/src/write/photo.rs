//! Adds a photo that was shared in a chat: its description, and a held memory that says the same.

use rosemary_core::{Action, Actor, Conversation, HeldReason, Id, Memory, Message, Result, Scope, Source};
use rosemary_models::Cancel;
use rosemary_vault::{Job, Subject};

use super::{Kept, Screening, Writer};
use crate::engine::Engine;

pub struct SharedPhoto {
    description: Message,
    pub suggestion: Memory,
    screening: Screening,
}

impl SharedPhoto {
    /// It may run models, so it comes before the transaction.
    pub fn new(engine: &Engine, scope: &Scope, description: Message, cancel: &Cancel) -> Result<Self> {
        let text = format!("User shared a photo: {}", description.content);
        let suggestion = Memory::new(text, scope.clone(), description.said(), engine.now().time);
        // They are not the owner's words, so every rule binds them, as it does a client's.
        let screening = Screening::of_one(engine, Actor::Client, &suggestion, cancel)?;
        Ok(Self { description, suggestion, screening })
    }
}

impl Writer<'_> {
    /// Gives the description as it was stored. If a gate refuses the memory, that is all there is.
    pub fn add_photo(&self, conversation_id: Id<Conversation>, photo: SharedPhoto) -> Result<Message> {
        let SharedPhoto { description, mut suggestion, screening } = photo;
        let intake = self.intake(&suggestion.scope)?;
        let content = intake.clean(&description.content);
        let description = intake.clean_labels(Message { conversation_id, content, ..description });
        self.db.add_message(&description)?;
        let source = Source::new(description.id, description.content.clone(), rosemary_reading::VERSION);
        match self.admit(&mut suggestion, &screening)? {
            Kept::New => {
                screening.apply(&mut suggestion);
                suggestion.hold(HeldReason::Photo);
                suggestion.sources.push(source);
                self.db.add(&suggestion, Actor::Extractor, self.now)?;
                self.db.put_job(&Job::new(Subject::Memory(suggestion.id), false))?;
            }
            // Deleting or erasing the memory must reach this copy too.
            Kept::Known(known) => {
                self.db
                    .change(known.id, (Action::Sourced, Actor::Extractor, self.now), |it| it.sources.push(source))?;
            }
            Kept::Refused(_) => {}
        }
        Ok(description)
    }
}
