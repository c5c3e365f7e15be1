//! The first three gates: limits, the masking of credentials and erased words, and tombstones.

use rosemary_core::limits::bounded_memory;
use rosemary_core::text::{self, Span, Word};
use rosemary_core::{Conversation, Error, ErrorCode, Id, Memory, Message, Metadata, Result, Role, procedure};
use rosemary_vault::{Buried, Cause, Db, Provenance, Tombstone};

use crate::policy::Forbidden;

const METADATA_BYTES: usize = 16_000;
const FILE_NAME_CHARS: usize = 255;

/// Words at which a clause may start or end with no punctuation.
const JOINTS: [&str; 10] = ["and", "but", "so", "because", "since", "though", "although", "while", "plus", "that"];

pub struct Intake {
    user: String,
    erased: Buried,
    pub forbidden: Forbidden,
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
        let mut before = conversation.map(|conversation| db.last_message(conversation)).transpose()?.flatten();
        // A photo may stand between a question and its answer.
        while let Some(photo) = before.take_if(|before| before.role == Role::Photo) {
            before = db.messages_before(&photo, 1)?.pop();
        }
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
            Value::Number(number) if text::mask_secrets(&format!("{key}: {number}")).ends_with(text::SECRET) => {
                text::SECRET.into()
            }
            Value::Array(items) => items.into_iter().map(|item| self.clean_value(key, item)).collect(),
            Value::Object(map) => {
                map.into_iter().map(|(key, item)| (self.clean(&key), self.clean_value(&key, item))).collect()
            }
            other => other,
        }
    }

    /// The speaker's name, and the id that the message had in a file.
    pub fn clean_labels(&self, message: Message) -> Message {
        // One long number in ten would pass for that of a card.
        let clean_id = |id: String| if id.bytes().all(|byte| byte.is_ascii_digit()) { id } else { self.clean(&id) };
        Message {
            name: message.name.map(|name| self.clean(&name)),
            external_id: message.external_id.map(clean_id),
            ..message
        }
    }

    /// A file's name is the user's text too. One that was erased is not stored again.
    pub fn clean_provenance(&self, provenance: &Provenance) -> Provenance {
        let clean = |name: &String| self.clean(name).chars().take(FILE_NAME_CHARS).collect::<String>();
        let file = provenance.file.as_ref().map(clean).filter(|name| text::says_something(name));
        Provenance { file, ..provenance.clone() }
    }

    /// A memory's text, within its limit and masked.
    pub fn clean_memory(&self, text: &str, memory: &Memory) -> Result<String> {
        Ok(self.clean(bounded_memory(text, memory)?))
    }

    /// Why no memory may have this clean text, whoever writes it.
    pub fn bars(&self, text: &str) -> Option<&'static str> {
        if !text.contains(char::is_alphanumeric) {
            return Some("It has no words, only punctuation or symbols.");
        }
        if !text::says_something(text) {
            return Some("Nothing is left of it once credentials and erased words are taken out.");
        }
        self.forbidden.is_named_in(text).then_some(Forbidden::REASON)
    }

    /// Why these words are not to be learned again, if the user deleted, corrected or erased them.
    pub fn tombstone(&self, db: &Db, text: &str) -> Result<Option<String>> {
        Ok(db.tombstone(&self.user, text)?.map(|tombstone| why_buried(&tombstone).into()))
    }

    /// Other clients read metadata too, and the mark of a procedure would lift a memory's limits.
    pub fn check_clients_metadata(&self, metadata: &Metadata) -> Result<()> {
        if metadata.contains_key(procedure::MARK.0) {
            return Err(Error::invalid("memory_type is a parameter of an add, and cannot be given as metadata."));
        }
        match self.forbidden.is_named_in(&serde_json::json!(metadata).to_string()) {
            true => {
                Err(Error::new(ErrorCode::NotAllowed, "The user's rules refuse this metadata. Nothing was changed."))
            }
            false => Ok(()),
        }
    }

    /// Runs of words, from one sentence or clause boundary to another, whose digest was left by an erasure.
    fn erased_spans(&self, text: &str) -> Vec<Span> {
        if self.erased.is_empty() {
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
        let runs = self.erased.runs(&words, is_boundary).into_iter();
        runs.map(|run| words[run.start].span.start..words[run.end - 1].span.end).collect()
    }
}

pub(super) fn why_buried(tombstone: &Tombstone) -> &'static str {
    match (tombstone.cause, tombstone.memory_id) {
        (Cause::Deleted, Some(_)) => "You deleted this memory. Restore it to have it back.",
        (Cause::Corrected, Some(_)) => "You corrected these words. Correct that memory again to have them back.",
        (Cause::Deleted | Cause::Corrected, None) => "You deleted or corrected these words.",
        _ => "You erased these words, so they are not stored again.",
    }
}
