//! Conversations as `role` and `content` messages: the plain format, and the shapes of OpenAI's API.

use serde_json::Value;

use super::{Contents, Entry, Importer, Record, Said, sample};
use crate::intake::{MESSAGE_CHARS, bounded};
use crate::transfer::document::Document;
use crate::transfer::fields::{Fields, Stated};
use crate::{Error, Result, Role, Scope, text};

pub struct Conversations;

/// A conversation that is being read.
#[derive(Default)]
struct Thread {
    id: Option<String>,
    time: Option<Stated>,
    messages: Vec<Said>,
}

impl Importer for Conversations {
    fn name(&self) -> &'static str {
        r#"conversations as JSON or JSON Lines ({"messages": [{"role": …, "content": …}]})"#
    }

    fn read(&self, document: &Document, _: &Scope) -> Result<Option<Contents>> {
        let items = document.items(&["conversations"])?;
        let holds_messages = |value: &Value| messages_of(value).is_some_and(|messages| messages.iter().any(is_message));
        if !sample(&items).any(|value| is_message(&value) || holds_messages(&value)) {
            return Ok(None);
        }
        // Messages that stand alone, a line or an item each, are one conversation.
        let (mut entries, mut loose) = (Vec::new(), Thread::default());
        for item in items {
            let read = item.value().and_then(|value| match messages_of(&value) {
                Some(messages) => read_conversation(&value, messages, &item.place, &mut entries),
                None if value.field(&["role"]).is_some() => loose.push(&value),
                None => Err(Error::invalid("It has neither a list of messages nor a role.")),
            });
            entries.extend(read.err().map(|error| Entry { place: item.place, record: Err(error) }));
        }
        if !loose.messages.is_empty() {
            entries.push(loose.into_entry(""));
        }
        Ok(Some(Contents::Records(entries)))
    }
}

fn messages_of(value: &Value) -> Option<&Vec<Value>> {
    value.field(&["messages"]).unwrap_or(value).as_array()
}

fn is_message(value: &Value) -> bool {
    value.field(&["role"]).is_some() && value.field(&["content"]).is_some() && value.field(&["memory"]).is_none()
}

fn read_conversation(conversation: &Value, messages: &[Value], place: &str, entries: &mut Vec<Entry>) -> Result<()> {
    let mut thread = Thread { id: conversation.label(&["id"])?, time: conversation.time()?, messages: Vec::new() };
    let before = entries.len();
    for (number, message) in (1..).zip(messages) {
        if let Err(error) = thread.push(message) {
            entries.push(Entry { place: format!("{place}, message {number}"), record: Err(error) });
        }
    }
    if !thread.messages.is_empty() {
        entries.push(thread.into_entry(place));
    } else if entries.len() == before {
        return Err(Error::invalid("It has no text from a user or an assistant."));
    }
    Ok(())
}

impl Thread {
    /// Passes over a message in which neither side speaks: a system prompt, a tool's call or its result.
    fn push(&mut self, message: &Value) -> Result<()> {
        let role = match text::fold(&message.label(&["role"])?.unwrap_or_default()).as_str() {
            "user" | "human" => Role::User,
            "assistant" | "ai" | "model" => Role::Assistant,
            "system" | "developer" | "tool" | "function" => return Ok(()),
            _ => return Err(Error::invalid("Its role must be user, assistant, system or tool.")),
        };
        let content = message.field(&["content"]).map(speech).transpose()?.unwrap_or_default();
        if content.trim().is_empty() && message.field(&["tool_calls", "function_call"]).is_some() {
            return Ok(());
        }
        let content = bounded(&content, "message", MESSAGE_CHARS)?.to_owned();
        let (name, id) = (message.label(&["name"])?, message.label(&["id"])?);
        self.time = message.time()?.or(self.time.take());
        self.messages.push(Said { role, content, name, id, time: self.time.clone() });
        Ok(())
    }

    fn into_entry(self, place: &str) -> Entry {
        Entry { place: place.to_owned(), record: Ok(Record::Conversation { id: self.id, messages: self.messages }) }
    }
}

fn speech(content: &Value) -> Result<String> {
    match content {
        Value::String(text) => Ok(text.clone()),
        Value::Array(parts) => Ok(parts.iter().filter_map(text_of_part).collect::<Vec<_>>().join("\n")),
        _ => text_of_part(content)
            .map(str::to_owned)
            .ok_or_else(|| Error::invalid("Its content must be text, or a list of parts with text.")),
    }
}

/// Images, audio, reasoning and tool results have none.
fn text_of_part(part: &Value) -> Option<&str> {
    let kind = part.field(&["type"]).and_then(Value::as_str).map_or("text".into(), text::fold);
    let text = part.field(&["text"]).unwrap_or(part);
    text.as_str().filter(|_| matches!(kind.trim(), "text" | "input_text" | "output_text"))
}
