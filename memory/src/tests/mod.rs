//! Tests that cross modules, on a real vault with a scripted model.

mod closed;
mod queue;
mod review;
mod scopes;
mod scripted;
mod sequences;

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub use scripted::Scripted;

use crate::engine::Engine;
use crate::vault::Vault;
use crate::{Action, Actor, Addition, Cancel, Id, Memory, Message, Moment, Role, Rosemary, Scope, Source, extract};

/// Settings for a property test that runs the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub struct Fixture {
    pub engine: Arc<Engine>,
    pub app: Rosemary,
    pub models: Arc<Scripted>,
    pub folder: TempDir,
}

impl Fixture {
    pub fn new() -> Self {
        Self::open(TempDir::new().unwrap())
    }

    fn open(folder: TempDir) -> Self {
        let models = Arc::new(Scripted::default());
        let engine =
            Arc::new(Engine::new(Vault::open(folder.path(), None).unwrap(), models.clone(), Box::new(Moment::now)));
        Self { app: Rosemary { engine: engine.clone() }, engine, models, folder }
    }

    pub fn reopen(self) -> Self {
        drop((self.app, self.engine));
        Self::open(self.folder)
    }

    pub fn remember(&self, text: &str) -> Memory {
        self.remember_in(&Scope::default(), text)
    }

    pub fn remember_in(&self, scope: &Scope, text: &str) -> Memory {
        let addition = Addition { keeping: crate::Keeping::Verbatim, ..Addition::new(text.into(), scope.clone()) };
        self.app.add(addition, &Cancel::default()).unwrap().results.remove(0)
    }

    pub fn change(&self, memory: &Memory, edit: impl FnOnce(&mut Memory)) {
        let event = (Action::Held, Actor::User, self.engine.now().time);
        self.engine.vault.write(|db| db.change(memory.id, event, edit)).unwrap();
    }

    /// Stores a message in a new conversation, and a memory that quotes it.
    pub fn learn(&self, message: &str, quote: &str, memory: &str) -> Memory {
        let now = self.engine.now();
        let message = Message::new(Id::new(), Role::User, message.into(), now);
        let mut memory = Memory::new(memory.into(), Scope::default(), now, now.time);
        memory.entities = extract::entities(&memory.text);
        memory.sources.push(Source { message_id: message.id, quote: quote.into(), extractor: extract::VERSION });
        let stored = self.engine.vault.write(|db| {
            db.add_conversation(message.conversation_id, &memory.scope)?;
            db.add_message(&message)?;
            db.add(&memory, Actor::Extractor, now.time)?;
            db.memory(memory.id)
        });
        stored.unwrap()
    }
}
