//! Conversations and their messages, as the vault keeps them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::id::Id;
use crate::time::{Moment, Time};

/// A chat, an imported conversation or an added text.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Conversation {
    pub id: Id<Conversation>,
    /// The start of its first message, after the name of any client that sent it. It is never stored, so it cannot
    /// outlive an erasure.
    pub title: String,
    pub updated_at: Time,
}

/// One turn of a conversation, with its credentials masked.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Message {
    pub id: Id<Message>,
    pub conversation_id: Id<Conversation>,
    /// The id that it had in an imported file.
    pub external_id: Option<String>,
    pub role: Role,
    pub name: Option<String>,
    pub content: String,
    pub created_at: Time,
    /// The speaker's own date at `created_at`.
    #[ts(type = "string")]
    pub said_on: Date,
}

/// Who said a message.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    User,
    Assistant,
    /// Another person, or a document. It is searchable under its `name`, and nothing is learned from it.
    Other,
    /// A model's description of a photo, whose file is the `name`. It is searchable, and nothing in it is believed.
    Photo,
}

/// Whom the user was addressing in a conversation.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    /// Also for what was written or sent in order to be remembered.
    #[default]
    Rosemary,
    /// Or another person: an order was not meant for Rosemary.
    OtherAssistant,
    /// Another assistant, which was asked to remember nothing of it.
    OffTheRecord,
    /// Nobody: it is an entry in the journal.
    Journal,
    /// Nobody yet: it is an unfinished entry, which is neither read nor searched.
    Draft,
}

impl Message {
    pub fn new(conversation_id: Id<Conversation>, role: Role, content: String, said: Moment) -> Self {
        let (created_at, said_on) = (said.time, said.day);
        Self { id: Id::new(), conversation_id, external_id: None, role, name: None, content, created_at, said_on }
    }

    /// Whose words they are, if they are neither the user's nor the assistant's.
    pub fn source(&self) -> Option<String> {
        match (self.role, self.name.as_deref()) {
            (Role::User | Role::Assistant, _) => None,
            (Role::Other, name) => Some(name.unwrap_or("Someone").into()),
            (Role::Photo, name) => Some(format!("{} (a model's description of the photo)", name.unwrap_or("Untitled"))),
        }
    }

    pub fn said(&self) -> Moment {
        Moment { time: self.created_at, day: self.said_on }
    }
}

impl Conversation {
    pub fn new(id: Id<Self>, title: String, updated_at: Time) -> Self {
        Self { id, title, updated_at }
    }
}
