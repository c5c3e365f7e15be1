//! One line of evidence: a memory, or a sentence from an earlier chat.

use crate::text::{self, Span};
use crate::{Memory, Message, Period, Role, State, Time};

/// A prompt is read at some 60 tokens a second, so every line of it is felt.
const NOTE_CHARS: usize = 400;

#[derive(Clone)]
pub struct Note {
    pub text: String,
    pub origin: Origin,
    pub said: Time,
    /// A later fact has replaced it.
    pub is_past: bool,
    /// How well it answers the question, on the cross-encoder's scale.
    pub relevance: f32,
}

#[derive(Clone)]
pub enum Origin {
    Memory(Box<Memory>),
    Excerpt(Box<Message>, Span),
}

impl Note {
    pub fn of_memory(memory: Memory) -> Self {
        Self {
            text: memory.text.clone(),
            said: memory.standing.said_at.unwrap_or(memory.created_at),
            is_past: memory.state == State::Superseded,
            relevance: 0.0,
            origin: Origin::Memory(memory.into()),
        }
    }

    pub fn of_excerpt(message: &Message, span: Span) -> Self {
        let text = message.content[span.clone()].to_owned();
        let origin = Origin::Excerpt(message.clone().into(), span);
        Self { text, said: message.created_at, is_past: false, relevance: 0.0, origin }
    }

    /// Whether one is a memory, and the other the words that it was learned from.
    pub fn repeats(&self, other: &Self) -> bool {
        match (&self.origin, &other.origin) {
            (Origin::Memory(memory), Origin::Excerpt(message, span))
            | (Origin::Excerpt(message, span), Origin::Memory(memory)) => quotes(memory, message, span),
            _ => false,
        }
    }

    /// Dated and capped, and with no angle bracket or line break, so it can neither end its block nor pass for a turn.
    pub fn line(&self) -> String {
        let (date, said) = match &self.origin {
            Origin::Memory(memory) => (memory.valid_from, self.text.clone()),
            Origin::Excerpt(message, _) => {
                let speaker =
                    message.name.as_deref().unwrap_or(if message.role == Role::User { "User" } else { "You" });
                (Some(Period::day(message.said_on)), format!("{speaker} said: \"{}\"", self.text))
            }
        };
        let words: Vec<&str> =
            said.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
        let mut line = words.join(" ").replace('<', "‹").replace('>', "›");
        if let Some((end, _)) = line.char_indices().nth(NOTE_CHARS) {
            line.replace_range(end.., "…");
        }
        let date = date.map(|date| format!("({}) ", date.in_words())).unwrap_or_default();
        format!("- {date}{}{line}\n", if self.is_past { "No longer true: " } else { "" })
    }
}

pub fn quotes(memory: &Memory, message: &Message, span: &Span) -> bool {
    let sources = memory.sources.iter().filter(|source| source.message_id == message.id);
    let mut places = sources.flat_map(|source| text::occurrences(&message.content, &source.quote));
    places.any(|place| place.start < span.end && span.start < place.end)
}
