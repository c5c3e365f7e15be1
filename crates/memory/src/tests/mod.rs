//! Tests that cross modules, on a real vault with a scripted model.

mod about;
mod adding;
mod closed;
mod entities;
mod journal;
mod photos;
mod queue;
mod review;
mod scopes;
mod scripted;
mod sequences;

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use rosemary_core::{Action, Actor, Id, Memory, Message, Moment, Role, Scope, Source, Time};
use rosemary_models::Cancel;
use rosemary_vault::{Passphrase, Vault};
use tempfile::TempDir;

use crate::engine::{Clock, Engine};
use crate::facade::{Addition, App, Rosemary};

pub use scripted::{Described, Meant, Scripted, Told};

/// Settings for a property test that runs the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub struct Fixture {
    pub engine: Arc<Engine>,
    pub app: App,
    pub models: Arc<Scripted>,
    pub folder: TempDir,
}

impl Fixture {
    pub fn new() -> Self {
        Self::open(TempDir::new().unwrap(), None)
    }

    pub fn open(folder: TempDir, passphrase: Option<&Passphrase>) -> Self {
        Self::open_with(folder, passphrase, Box::new(Moment::now))
    }

    fn open_with(folder: TempDir, passphrase: Option<&Passphrase>, clock: Clock) -> Self {
        let models = Arc::new(Scripted::default());
        let engine = Arc::new(Engine::new(Vault::open(folder.path(), passphrase).unwrap(), models.clone(), clock));
        Self { app: App(Rosemary { engine: engine.clone() }), engine, models, folder }
    }

    pub fn reopen(self) -> Self {
        drop((self.app, self.engine));
        Self::open(self.folder, None)
    }

    /// With a clock that is so many days ahead.
    pub fn reopen_in(self, days: i32) -> Self {
        drop((self.app, self.engine));
        let clock = move || {
            let time = Time::from_micros(Moment::now().time.micros() + i64::from(days) * 86_400_000_000).unwrap();
            Moment { time, day: time.day() }
        };
        Self::open_with(self.folder, None, Box::new(clock))
    }

    pub fn remember(&self, text: &str) -> Memory {
        self.remember_in(&Scope::default(), text)
    }

    pub fn remember_in(&self, scope: &Scope, text: &str) -> Memory {
        let addition =
            Addition { keeping: crate::facade::Keeping::Verbatim, ..Addition::new(text.into(), scope.clone()) };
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
        memory.entities = rosemary_reading::names_by_shape(&memory.text);
        memory.sources.push(Source::new(message.id, quote.into(), rosemary_reading::VERSION));
        let stored = self.engine.vault.write(|db| {
            db.add_conversation(message.conversation_id, &memory.scope)?;
            db.add_message(&message)?;
            db.add(&memory, Actor::Extractor, now.time)?;
            db.memory(memory.id)
        });
        stored.unwrap()
    }
}
