//! The gate that all text passes before it is stored: limits, credentials, and words that were erased.

use crate::policy::Forbidden;
use crate::text::{self, Span, Word};
use crate::vault::{Buried, Cause, Db};
use crate::{Actor, Conversation, Error, Id, Memory, Metadata, Result, Time};

pub const MEMORY_CHARS: usize = 4_000;
const PROCEDURE_CHARS: usize = 100_000;
pub const MESSAGE_CHARS: usize = 1_000_000;
const METADATA_BYTES: usize = 16_000;

/// Words at which a clause may start or end with no punctuation.
const JOINTS: [&str; 10] = ["and", "but", "so", "because", "since", "though", "although", "while", "plus", "that"];

pub struct Intake {
    user: String,
    erased: Buried,
    pub forbidden: Forbidden,
}

/// What became of a memory that was to be kept as written.
pub enum Kept {
    New,
    Known(Box<Memory>),
    Refused(String),
}

/// Trims a text, and refuses one that is empty or too long. `what` names it in the error.
pub fn bounded<'a>(text: &'a str, what: &str, limit: usize) -> Result<&'a str> {
    let text = text.trim();
    if text.is_empty() {
        return Err(Error::invalid(format!("The {what} is empty. Give it some text.")));
    }
    if text.len() > limit && text.chars().nth(limit).is_some() {
        return Err(Error::invalid(format!(
            "The {what} is longer than {limit} characters. Split it into smaller parts."
        )));
    }
    Ok(text)
}

/// As [`bounded`], for a text that `memory` is to have.
pub fn bounded_memory<'a>(text: &'a str, memory: &Memory) -> Result<&'a str> {
    match memory.is_procedure() {
        true => bounded(text, "procedure", PROCEDURE_CHARS),
        false => bounded(text, "memory", MEMORY_CHARS),
    }
}

impl Intake {
    /// Valid only inside the transaction that stores the text, since an erasure may come at any time.
    pub fn new(db: &Db, user: &str) -> Result<Self> {
        Ok(Self {
            user: user.to_owned(),
            erased: db.buried(user, Cause::Erased)?,
            forbidden: Forbidden::read(db, user)?,
        })
    }

    pub fn clean(&self, text: &str) -> String {
        let text = text::mask_secrets(text);
        text::replace(&text, self.erased_spans(&text), text::ERASED)
    }

    /// As [`Self::clean`], for the next message of a conversation.
    pub fn clean_turn(&self, db: &Db, conversation: Option<Id<Conversation>>, text: &str) -> Result<String> {
        let before = conversation.map(|conversation| db.last_message(conversation)).transpose()?.flatten();
        Ok(text::mask_answer(before.as_ref().map_or("", |before| &before.content), &self.clean(text)))
    }

    pub fn clean_metadata(&self, metadata: Metadata) -> Result<Metadata> {
        if serde_json::to_vec(&metadata).map_err(Error::internal)?.len() > METADATA_BYTES {
            return Err(Error::invalid(format!("The metadata is larger than {METADATA_BYTES} bytes. Shorten it.")));
        }
        Ok(metadata.into_iter().map(|(key, value)| (self.clean(&key), self.clean_value(&key, value))).collect())
    }

    fn clean_value(&self, key: &str, value: serde_json::Value) -> serde_json::Value {
        use serde_json::Value;
        match value {
            Value::String(text) => {
                // Only its key may show that a value is a credential.
                let labelled = self.clean(&format!("{key}: {text}"));
                labelled.strip_prefix(&format!("{key}: ")).map_or_else(|| self.clean(&text), str::to_owned).into()
            }
            Value::Array(items) => items.into_iter().map(|item| self.clean_value(key, item)).collect(),
            Value::Object(map) => {
                map.into_iter().map(|(key, item)| (self.clean(&key), self.clean_value(&key, item))).collect()
            }
            other => other,
        }
    }

    /// Stores a memory as written, unless it is known already or its words are not to be learned again.
    pub fn keep(&self, db: &Db, memory: &mut Memory, actor: Actor, now: Time) -> Result<Kept> {
        let kept = self.admit(db, memory, actor)?;
        if matches!(kept, Kept::New) {
            memory.find_entities();
            db.add(memory, actor, now)?;
        }
        Ok(kept)
    }

    /// Cleans a memory, and says what [`Self::keep`] would make of it.
    pub fn admit(&self, db: &Db, memory: &mut Memory, actor: Actor) -> Result<Kept> {
        memory.text = self.clean(bounded_memory(&memory.text, memory)?);
        memory.metadata = self.clean_metadata(std::mem::take(&mut memory.metadata))?;
        if !text::says_something(&memory.text) {
            return Ok(Kept::Refused("Nothing is left of it once credentials and erased words are taken out.".into()));
        }
        if self.forbidden.is_named_in(&memory.text) {
            return Ok(Kept::Refused(Forbidden::REASON.into()));
        }
        let equal = db.memories_saying(&self.user, &memory.text)?;
        let is_current = |known: &Memory| known.standing.deleted_at.is_none() && known.standing.superseded_at.is_none();
        let is_known = |known: &Memory| known.scope == memory.scope && (is_current(known) || actor == Actor::Import);
        if let Some(known) = equal.into_iter().find(|known| is_known(known) && known.standing.deleted_at.is_none()) {
            return Ok(Kept::Known(known.into()));
        }
        if let Some(tombstone) = db.tombstone(&self.user, &memory.text)? {
            return Ok(Kept::Refused(match (tombstone.cause, tombstone.memory_id) {
                (Cause::Deleted, Some(id)) => format!("You deleted this memory. Restore {id} to have it back."),
                (Cause::Corrected, Some(id)) => format!("You corrected these words. Correct {id} to have them back."),
                (Cause::Deleted | Cause::Corrected, None) => "You deleted or corrected these words.".into(),
                _ => "You erased these words, so they are not stored again.".into(),
            }));
        }
        Ok(Kept::New)
    }

    /// Runs of words, from one sentence or clause boundary to another, whose digest was left by an erasure.
    fn erased_spans(&self, text: &str) -> Vec<Span> {
        if self.erased.lengths.is_empty() {
            return Vec::new();
        }
        let words = text::words(text);
        let is_joint = |word: &Word| JOINTS.contains(&word.folded.as_str());
        let is_boundary = |at: usize| match (at.checked_sub(1).map(|before| &words[before]), words.get(at)) {
            (Some(before), Some(after)) => {
                let gap = &text[before.span.end..after.span.start];
                gap.contains(|c| c != ' ')
                    || is_joint(before)
                    || is_joint(after)
                    || matches!(&*after.folded, "i" | "my")
            }
            _ => true,
        };
        let mut spans = Vec::new();
        for start in (0..words.len()).filter(|&start| is_boundary(start)) {
            for end in self.erased.lengths.range(..=words.len() - start).map(|length| start + length) {
                if is_boundary(end) && self.erased.holds(&text::normalise(&words[start..end])) {
                    spans.push(words[start].span.start..words[end - 1].span.end);
                }
            }
        }
        spans
    }
}
