//! How long queued work will take on this machine, judged by the extraction that it has done.

use std::time::Duration;

use rosemary_core::Result;
use rosemary_vault::Db;

/// The seconds that a typical message takes on two cores, until this machine has shown its own pace.
const ASSUMED: f64 = 1.3;
/// What the latest batch counts for. Messages differ widely, so the pace moves slowly.
const LATEST_SHARE: f64 = 0.1;
/// Other work, in messages: giving a memory its claim, and embedding a text and each of its bytes.
const CLAIM: f64 = 0.3;
const TEXT: f64 = 0.000_6;
const BYTE: f64 = 0.000_04;
/// The embedder reads about this much of a text.
pub const EMBEDDED_BYTES: usize = 2_000;
/// That of a chat's messages, as far as they are read.
const TYPICAL_BYTES: usize = 900;

#[derive(Clone, Copy)]
pub struct Pace(f64);

impl Pace {
    pub fn read(db: &Db) -> Result<Self> {
        Ok(Self(db.pace()?.unwrap_or(ASSUMED)))
    }

    pub fn note(db: &Db, messages: usize, took: Duration) -> Result<()> {
        let Self(before) = Self::read(db)?;
        db.set_pace(before + LATEST_SHARE * (took.as_secs_f64() / messages as f64 - before))
    }

    pub fn extraction_seconds(self, messages: usize, claims: usize) -> u64 {
        self.seconds(messages as f64 + CLAIM * claims as f64)
    }

    /// Without `bytes`, the texts are taken to be typical.
    pub fn embedding_seconds(self, texts: usize, bytes: Option<usize>) -> u64 {
        self.seconds(TEXT * texts as f64 + BYTE * bytes.unwrap_or(texts * TYPICAL_BYTES) as f64)
    }

    fn seconds(self, messages: f64) -> u64 {
        (self.0 * messages).ceil() as u64
    }
}
