//! Readings that were made but not yet learned from, so that an interruption does not cost the models' work twice.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rosemary_core::{Id, Message, Result};
use rosemary_reading::{Reading, Utterance};
use rosemary_vault::Vault;

/// Only ever in RAM, and dropped with all else that an erasure makes stale.
#[derive(Default)]
pub struct Unlearned(Mutex<HashMap<Part, Reading>>);

/// A message, where its part starts, and the vault's count of erasures when it was read.
type Part = (Id<Message>, usize, i64);

impl Unlearned {
    pub fn take(&self, utterance: &Utterance, erasures: i64) -> Option<Reading> {
        self.lock().remove(&(utterance.message.id, utterance.read_to, erasures))
    }

    /// Those of one batch take the place of any others.
    pub fn keep<'a>(
        &self,
        vault: &Vault,
        erasures: i64,
        readings: impl Iterator<Item = (&'a Utterance, Reading)>,
    ) -> Result<()> {
        // An erasure clears this after it commits, so none can come between the look and the keeping.
        let mut kept = self.lock();
        if vault.read(|db| Ok(db.erasures))? == erasures {
            *kept = readings.map(|(it, reading)| ((it.message.id, it.read_to, erasures), reading)).collect();
        }
        Ok(())
    }

    pub fn clear(&self) {
        self.lock().clear();
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<Part, Reading>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
