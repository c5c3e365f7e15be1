//! Recognises the names that are never to be remembered, from their digests alone.

use std::collections::{BTreeSet, HashSet};

use crate::Result;
use crate::text::{self, Word, english};
use crate::vault::{Cause, Db, Digest, Keys};

pub struct Forbidden {
    user: String,
    keys: Keys,
    digests: HashSet<Digest>,
    /// Those of the names, in words.
    lengths: BTreeSet<usize>,
}

impl Forbidden {
    pub const REASON: &str = "It names someone whom you asked Rosemary never to remember.";

    pub fn read(db: &Db, user: &str) -> Result<Self> {
        let tombstones = db.tombstones_for(user, Cause::Forbidden)?;
        Ok(Self {
            user: user.to_owned(),
            keys: db.keys()?,
            digests: tombstones.iter().map(|tombstone| tombstone.digest).collect(),
            lengths: tombstones.iter().map(|tombstone| tombstone.words as usize).filter(|&words| words > 0).collect(),
        })
    }

    pub fn count(&self) -> usize {
        self.digests.len()
    }

    pub fn is_named_in(&self, text: &str) -> bool {
        if self.lengths.is_empty() {
            return false;
        }
        let words = text::words(text);
        let is_forbidden = |run: &[Word]| {
            // Forbidding Will must not forbid "will".
            let is_ordinary = run.iter().all(|word| !word.is_capitalised() && english::is_commonplace(word.bare()));
            let name = text::normalise(run);
            let bare = name.strip_suffix("'s").unwrap_or(&name);
            !is_ordinary && self.keys.candidates(&self.user, bare.as_bytes()).any(|it| self.digests.contains(&it))
        };
        self.lengths.iter().any(|&length| words.windows(length).any(is_forbidden))
    }
}
