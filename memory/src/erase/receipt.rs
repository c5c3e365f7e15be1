//! The end of every erasure: the scrub, the check of the bytes, and the receipt.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::Engine;
use crate::{Id, Result, Time};

const OUT_OF_REACH: [&str; 4] = [
    "earlier exports and backups, and the files that you imported",
    "what other programs hold, such as a terminal's history",
    "a disk's own remnants, such as freed blocks and swap",
    "the same fact in other words",
];

/// Counts only: nothing in it says what was erased, or whose it was.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Receipt {
    pub id: Id<Receipt>,
    pub erased_at: Time,
    pub memories: usize,
    pub revisions: usize,
    pub messages: usize,
    pub conversations: usize,
    /// `None` if the erasure was interrupted: a later start finishes the scrub, but no longer knows what to look for.
    /// Also for an encrypted vault of more than 2 GiB, which is scrubbed but not searched.
    pub checked: Option<ByteCheck>,
    pub out_of_reach: Vec<String>,
}

/// After the scrub, all the vault's `bytes` were searched for so many of the erased `texts`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct ByteCheck {
    pub bytes: usize,
    pub texts: usize,
    /// Those that something which stays, such as another user's message, says too. No other was found.
    pub elsewhere: usize,
}

impl Receipt {
    pub(super) fn new(erased_at: Time) -> Self {
        let out_of_reach = OUT_OF_REACH.map(String::from).into();
        let (memories, revisions, messages, conversations) = Default::default();
        Self { id: Id::new(), erased_at, memories, revisions, messages, conversations, checked: None, out_of_reach }
    }

    /// Follows the transaction that erased `texts`.
    pub(super) fn complete(mut self, engine: &Engine, texts: &[String]) -> Result<Self> {
        engine.forget();
        self.checked = engine.vault.scrub_and_check(texts)?;
        engine.vault.write(|db| db.complete_receipt(&self)).map(|()| self)
    }
}
