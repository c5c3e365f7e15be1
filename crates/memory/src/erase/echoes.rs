//! Where the words of what is erased were repeated: for each conversation, the words to look for in it.

use std::collections::{HashMap, HashSet};

use rosemary_core::{Conversation, Id, Memory, Message, Result};
use rosemary_vault::Db;

use super::distinctive::Distinctive;

#[derive(Default)]
pub struct Echoes(HashMap<Id<Conversation>, Distinctive>);

impl Echoes {
    pub fn words_in(&self, conversation: Id<Conversation>) -> Option<&Distinctive> {
        self.0.get(&conversation)
    }

    /// Into the conversations that it was learned from or given to, but for those that are `going` whole.
    pub fn follow_memory(
        &mut self,
        db: &Db,
        memory: Id<Memory>,
        words: &Distinctive,
        going: &HashSet<Id<Conversation>>,
    ) -> Result<()> {
        let touched: HashSet<_> = db.messages_touching(memory)?.iter().map(|message| message.conversation_id).collect();
        touched.difference(going).for_each(|id| self.0.entry(*id).or_default().add(words));
        Ok(())
    }

    /// A reply elsewhere that was given an excerpt of this message may repeat it.
    pub fn follow_excerpts(&mut self, db: &Db, message: &Message) -> Result<()> {
        for reply in db.replies_given(message.id)? {
            self.0.entry(reply.conversation_id).or_default().add(&words_of(message).kept_in(&reply.content));
        }
        Ok(())
    }

    /// The later replies in its own conversation had it in view.
    pub fn follow_onward(&mut self, message: &Message) {
        self.0.entry(message.conversation_id).or_default().add(&words_of(message));
    }
}

fn words_of(message: &Message) -> Distinctive {
    Distinctive::of(std::slice::from_ref(&message.content), "")
}
