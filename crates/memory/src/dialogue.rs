//! What a chat is asked, and what it gives back.

use std::path::PathBuf;

use rosemary_core::{Conversation, Id, Memory, Message, Role, Scope, Used};
use serde::Serialize;
use ts_rs::TS;

/// What [`crate::Rosemary::chat`] is given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChatRequest {
    pub text: String,
    /// With any of these, the text may be empty. They need [`crate::Installer::photo_model`].
    pub photos: Vec<PathBuf>,
    pub scope: Scope,
    /// `None` starts a conversation.
    pub conversation_id: Option<Id<Conversation>>,
    /// Recalls, but stores nothing.
    pub private: bool,
    pub use_memory: bool,
    /// The conversation's last message of the user's is answered in place of `text`.
    pub(crate) again: bool,
    /// The turns of a private conversation so far, which the vault does not have, each with the vault's count of
    /// erasures at the time. One from before an erasure may repeat the erased words, and is no longer read.
    pub(crate) earlier: Vec<(Role, String, i64)>,
}

/// A step of a reply that is being written.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChatEvent {
    /// May come first, and says what a slow answer is waiting for.
    Working {
        step: &'static str,
    },
    /// What a model saw in the request's photos.
    Described {
        photos: Vec<Message>,
    },
    /// Comes once, before any text, with what the reply rests on.
    Started {
        conversation_id: Option<Id<Conversation>>,
        memories: Vec<Memory>,
        /// Each holds only the words that were given.
        excerpts: Vec<Message>,
    },
    Text {
        text: String,
    },
}

/// A reply that has ended, and what it drew on.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Reply {
    /// All that was written, if the reply was stopped.
    pub reply: String,
    /// It was cut short. Such a reply never takes the place of an earlier one.
    pub stopped: bool,
    pub used: Vec<Used>,
    /// The memories that match a request to forget. None has been deleted.
    pub offered: Vec<Memory>,
    /// `None` in a private chat.
    pub conversation_id: Option<Id<Conversation>>,
    #[serde(skip)]
    pub(crate) erasures: i64,
    /// Those of the request's photos.
    #[serde(skip)]
    pub(crate) descriptions: Vec<String>,
}

impl ChatRequest {
    pub fn new(text: impl Into<String>, scope: Scope) -> Self {
        Self {
            text: text.into(),
            photos: Vec::new(),
            scope,
            conversation_id: None,
            private: false,
            use_memory: true,
            again: false,
            earlier: Vec::new(),
        }
    }

    /// Answers the user's last message of a stored conversation again. The reply takes the place of any that it has.
    pub fn retry(conversation: Id<Conversation>, scope: Scope) -> Self {
        Self { conversation_id: Some(conversation), again: true, ..Self::new("", scope) }
    }

    /// Makes this the request for the turn after `reply`, once it is given that turn's text.
    pub fn follow(&mut self, reply: &Reply) {
        (self.conversation_id, self.again) = (reply.conversation_id, false);
        self.photos.clear();
        if self.private {
            let photos = reply.descriptions.iter().map(|description| (Role::Photo, description.clone()));
            let asked = Some(std::mem::take(&mut self.text)).filter(|text| !text.is_empty());
            let turns =
                photos.chain(asked.map(|text| (Role::User, text))).chain([(Role::Assistant, reply.reply.clone())]);
            self.earlier.retain(|&(.., erasures)| erasures == reply.erasures);
            self.earlier.extend(turns.map(|(role, text)| (role, text, reply.erasures)));
        }
    }
}
