//! A few words in their place in a message, with what it takes to open the conversation there.

use rosemary_core::text::Span;
use rosemary_core::{Conversation, Id, Message, Result, Role, Time};
use rosemary_vault::{Db, Provenance};
use serde::Serialize;
use ts_rs::TS;

/// How much of a message is shown on each side of a quote.
const CONTEXT_CHARS: usize = 200;

/// With no quote, `after` is the start of the message.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Passage {
    pub conversation_id: Id<Conversation>,
    /// That of the conversation.
    pub title: String,
    pub message_id: Id<Message>,
    pub role: Role,
    pub said_at: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub provenance: Option<Provenance>,
    pub before: String,
    pub quote: String,
    pub after: String,
}

impl Passage {
    pub(crate) fn new(db: &Db, message: &Message, quote: Span) -> Result<Self> {
        let (before, after) = (&message.content[..quote.start], &message.content[quote.end..]);
        let (start, end) = (before.char_indices().nth_back(CONTEXT_CHARS), after.char_indices().nth(CONTEXT_CHARS));
        Ok(Self {
            conversation_id: message.conversation_id,
            title: db.titled(message.conversation_id)?.title,
            message_id: message.id,
            role: message.role,
            said_at: message.created_at,
            provenance: db.provenance(message.id)?,
            before: start.map_or(before.into(), |(at, _)| format!("…{}", &before[at..])),
            quote: message.content[quote].to_owned(),
            after: end.map_or(after.into(), |(at, _)| format!("{}…", &after[..at])),
        })
    }

    pub(crate) fn opening(db: &Db, message: &Message) -> Result<Self> {
        Self::new(db, message, 0..0)
    }
}
