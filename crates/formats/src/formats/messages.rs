//! Conversations as `role` and `content` messages: the plain format, and the shapes of OpenAI's API.

use std::borrow::Cow;

use crate::importer::Out;
use crate::json::{Json, JsonFormat};
use crate::thread::Thread;
use crate::{Error, Result, Role, Said};

const CONTENT_FIELDS: &[&str] = &["content", "parts"];
const MEDIA: &[&str] = &["image", "image_url", "input_image", "audio", "input_audio", "file", "input_file", "document"];

#[derive(Default)]
pub struct Messages {
    /// Messages that stand alone, a line or an item each, are one conversation.
    loose: Option<Thread>,
}

impl JsonFormat for Messages {
    fn name(&self) -> &'static str {
        "Messages"
    }

    fn description(&self) -> &'static str {
        r#"conversations as JSON or JSON Lines ({"messages": [{"role": …, "content": …}]})"#
    }

    fn claims(&self, record: Json) -> bool {
        is_message(record) || messages_of(record).items().any(is_message)
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        let messages = messages_of(record);
        if !messages.is_list() {
            if !record.get("role").exists() {
                return Err(Error::of("It has neither a list of messages nor a role."));
            }
            return push(self.loose.get_or_insert_with(|| Thread::new(place, None, None)), record, out);
        }
        self.end_list(out)?;
        let (mut thread, mut is_reported) = (thread_of(place, record)?, false);
        for (number, message) in (1..).zip(messages.items()) {
            if let pushed @ Err(_) = push(&mut thread, message, out) {
                is_reported = true;
                out.report(&format!("{place}, message {number}"), pushed)?;
            }
        }
        thread.flush(out)?;
        if thread.is_empty() && !is_reported {
            return Err(Error::of("It has no text from a user or an assistant."));
        }
        Ok(())
    }

    fn open(&mut self, conversation: Json, out: &mut Out) -> Result<()> {
        self.end_list(out)?;
        self.loose = Some(thread_of("", conversation)?);
        Ok(())
    }

    fn end_list(&mut self, out: &mut Out) -> Result<()> {
        self.loose.take().map_or(Ok(()), |mut thread| thread.flush(out))
    }
}

fn messages_of(record: Json) -> Json {
    record.get("messages").or(record)
}

/// Mem0 notes the role of whoever a memory came from.
fn is_message(value: Json) -> bool {
    value.get("role").exists() && value.first_of(CONTENT_FIELDS).exists() && !value.get("memory").exists()
}

fn thread_of(place: &str, conversation: Json) -> Result<Thread> {
    Ok(Thread::new(place, conversation.checked_label(&["id"])?, conversation.checked_time()?))
}

/// Passes over a message in which neither side speaks: a system prompt, a tool's call or its result.
fn push(thread: &mut Thread, message: Json, out: &mut Out) -> Result<()> {
    let role = match message.checked_label(&["role"])?.unwrap_or_default().to_lowercase().as_str() {
        "user" | "human" => Role::User,
        "assistant" | "ai" | "model" => Role::Assistant,
        "system" | "developer" | "tool" | "function" => return Ok(()),
        _ => return Err(Error::of("Its role must be user, assistant, system or tool.")),
    };
    let content = message.first_of(CONTENT_FIELDS);
    let text = speech(content).ok_or_else(|| Error::of("Its content must be text, or a list of parts with text."))?;
    let said = Said::new(role, text, message.checked_label(&["id"])?, message.checked_time()?);
    thread.attachments += content.items().filter(|part| MEDIA.iter().any(|kind| part.get("type").is(kind))).count();
    thread.push(Said { name: message.checked_label(&["name"])?, ..said }, out)
}

/// Nothing if `content` is of a kind that cannot hold text.
pub fn speech(content: Json) -> Option<String> {
    if content.is_list() || !content.exists() {
        return Some(content.items().filter_map(text_of_part).collect::<Vec<_>>().join("\n"));
    }
    text_of_part(content).map(Cow::into_owned)
}

/// Images, audio, reasoning and tool results have none.
fn text_of_part(part: Json<'_>) -> Option<Cow<'_, str>> {
    let kind = part.get("type");
    let is_text = !kind.exists() || ["text", "input_text", "output_text"].iter().any(|text| kind.is(text));
    let text = part.get("text").or(part);
    text.get("value").or(text).text().filter(|_| is_text && !part.get("thought").is_set())
}
