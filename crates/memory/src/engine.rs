//! The parts that every job shares: the vault, the models, the indexes and the clock.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rosemary_core::{Error, Memory, Moment};
use rosemary_models::Models;
use rosemary_vault::{IndexedMessage, Vault};

use crate::foreground::Foreground;
use crate::index::Indexes;
use crate::policy::VagueTopics;
use crate::unlearned::Unlearned;

pub type Clock = Box<dyn Fn() -> Moment + Send + Sync>;

pub struct Engine {
    pub vault: Vault,
    pub models: Arc<dyn Models>,
    pub memories: Indexes<Memory>,
    pub messages: Indexes<IndexedMessage>,
    pub foreground: Foreground,
    pub vague: VagueTopics,
    pub unlearned: Unlearned,
    clock: Clock,
    /// The vault's count when this process last looked.
    erasures: AtomicI64,
    unfinished: Mutex<Option<Error>>,
}

impl Engine {
    pub fn new(vault: Vault, models: Arc<dyn Models>, clock: Clock) -> Self {
        let (memories, messages, vague, unlearned, erasures, unfinished) = Default::default();
        let foreground = Foreground::new(vault.folder());
        Self { vault, models, memories, messages, foreground, vague, unlearned, clock, erasures, unfinished }
    }

    pub fn now(&self) -> Moment {
        (self.clock)()
    }

    /// What an index needs to follow the vault.
    pub fn parts(&self) -> (&Vault, &dyn Models) {
        (&self.vault, &*self.models)
    }

    /// What the policy needs to tell whether a text falls under a topic.
    pub fn topic_judges(&self) -> (&dyn Models, &VagueTopics) {
        (&*self.models, &self.vague)
    }

    /// Why an erasure that is due could not be finished.
    pub fn unfinished(&self) -> Option<Error> {
        self.unfinished.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set_unfinished(&self, cause: Option<Error>) {
        let worded =
            |cause: Error| Error::new(cause.code, format!("An erasure that is due could not be finished. {cause}"));
        *self.unfinished.lock().unwrap_or_else(PoisonError::into_inner) = cause.map(worded);
    }

    /// Another process may have erased what this one still has in its indexes and caches.
    pub fn follow_erasures(&self, erasures: i64) {
        if self.erasures.fetch_max(erasures, Ordering::Relaxed) < erasures {
            self.forget();
        }
    }

    /// Drops all that this process keeps of a user's text outside the vault.
    pub fn forget(&self) {
        self.foreground.forget();
        self.memories.clear();
        self.messages.clear();
        self.unlearned.clear();
        self.models.forget();
    }
}
