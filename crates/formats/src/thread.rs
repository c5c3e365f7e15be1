//! Gathers a conversation's messages, and gives a long one in parts so that it is never held whole.

use crate::importer::Out;
use crate::{Audience, Conversation, Found, Result, Role, Said, Stated};

const PART_MESSAGES: usize = 1_000;
const PART_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Thread {
    place: String,
    part: Conversation,
    bytes: usize,
    /// The last one stated.
    time: Option<Stated>,
    pub attachments: usize,
}

impl Thread {
    pub fn new(place: &str, id: Option<String>, time: Option<Stated>) -> Self {
        Self { place: place.to_owned(), part: Conversation { id, ..Conversation::default() }, time, ..Self::default() }
    }

    pub fn held_with(mut self, audience: Audience) -> Self {
        self.part.audience = audience;
        self
    }

    pub fn is_empty(&self) -> bool {
        self.part.messages.is_empty() && !self.part.is_continued
    }

    /// Passes over a message without text.
    pub fn push(&mut self, mut said: Said, out: &mut Out) -> Result<()> {
        self.time = said.time.or(self.time.take());
        said.time = self.time.clone();
        said.content.truncate(said.content.trim_end().len());
        said.content.drain(..said.content.len() - said.content.trim_start().len());
        if said.content.is_empty() {
            return Ok(());
        }
        self.bytes += said.content.len();
        self.part.messages.push(said);
        if self.part.messages.len() < PART_MESSAGES && self.bytes < PART_BYTES { Ok(()) } else { self.flush(out) }
    }

    /// Gives what has not been given yet.
    pub fn flush(&mut self, out: &mut Out) -> Result<()> {
        if !self.part.messages.is_empty() {
            let messages = std::mem::take(&mut self.part.messages);
            out.give(&self.place, Found::Conversation(Conversation { messages, ..self.part.clone() }))?;
            (self.part.is_continued, self.bytes) = (true, 0);
        }
        match std::mem::take(&mut self.attachments) {
            0 => Ok(()),
            count => out.give(&self.place, Found::Attachments(count)),
        }
    }
}

impl Said {
    pub(crate) fn new(role: Role, content: String, id: Option<String>, time: Option<Stated>) -> Self {
        Self { role, content, name: None, id, time, page: None }
    }
}
