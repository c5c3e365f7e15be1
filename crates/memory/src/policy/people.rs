//! Recognises the names that are never to be remembered, from their digests alone.

use rosemary_core::text::{self, Word, english};
use rosemary_core::{Mention, Result};
use rosemary_vault::{Buried, Cause, Db};

pub struct Forbidden {
    names: Buried,
    first_names: Buried,
}

impl Forbidden {
    pub const REASON: &str = "It names someone whom you asked Rosemary never to remember.";

    pub fn read(db: &Db, user: &str) -> Result<Self> {
        Ok(Self { names: db.buried(user, Cause::Forbidden)?, first_names: db.buried(user, Cause::ForbiddenFirstName)? })
    }

    pub fn count(&self) -> usize {
        self.names.count()
    }

    pub fn is_named_in(&self, text: &str) -> bool {
        !self.names.is_empty() && (self.is_written_in(text) || self.is_written_in(&text::spread(text)))
    }

    /// Whether a new memory with these mentions may be linked to someone who is forbidden, as "my mum" may to Rosa.
    pub fn is_meant_by(&self, db: &Db, user: &str, mentions: &[Mention]) -> Result<bool> {
        for mention in mentions.iter().filter(|_| !self.names.is_empty()) {
            if db.names_meant_by(user, mention)?.iter().any(|name| self.is_whole_name(name)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_whole_name(&self, name: &str) -> bool {
        let words = text::words(name);
        !self.names.runs(&words, |at| at == 0 || at == words.len()).is_empty()
    }

    fn is_written_in(&self, text: &str) -> bool {
        let words = text::words(text);
        let bare: Vec<Word> =
            words.iter().map(|word| Word { folded: word.bare().to_owned(), ..word.clone() }).collect();
        // Forbidding Will must not forbid "will".
        let is_name =
            |run: &[Word]| run.iter().any(|word| word.is_capitalised() || !english::is_commonplace(word.bare()));
        // Nor does forbidding one Daniel forbid a Daniel with another surname.
        let has_surname = |end: usize| {
            let is_surname = |next: &Word| next.is_capitalised() && next.text.len() > 1;
            words
                .get(end)
                .is_some_and(|next| &text[words[end - 1].span.end..next.span.start] == " " && is_surname(next))
        };
        let names = [&words, &bare].into_iter().flat_map(|words| self.names.runs(words, |_| true));
        let first_names = self.first_names.runs(&bare, |_| true).into_iter().filter(|run| !has_surname(run.end));
        names.chain(first_names).any(|run| is_name(&words[run]))
    }
}
