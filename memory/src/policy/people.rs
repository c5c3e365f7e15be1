//! Recognises the names that are never to be remembered, from their digests alone.

use crate::Result;
use crate::text::{self, Word, english};
use crate::vault::{Buried, Cause, Db};

pub struct Forbidden(Buried);

impl Forbidden {
    pub const REASON: &str = "It names someone whom you asked Rosemary never to remember.";

    pub fn read(db: &Db, user: &str) -> Result<Self> {
        db.buried(user, Cause::Forbidden).map(Self)
    }

    pub fn count(&self) -> usize {
        self.0.count()
    }

    pub fn is_named_in(&self, text: &str) -> bool {
        if self.0.lengths.is_empty() {
            return false;
        }
        let words = text::words(text);
        let is_forbidden = |run: &[Word]| {
            // Forbidding Will must not forbid "will".
            let is_ordinary = run.iter().all(|word| !word.is_capitalised() && english::is_commonplace(word.bare()));
            let name = text::normalise(run);
            let bare = name.strip_suffix("'s").unwrap_or(&name);
            !is_ordinary && self.0.holds(bare)
        };
        self.0.lengths.iter().any(|&length| words.windows(length).any(is_forbidden))
    }
}
