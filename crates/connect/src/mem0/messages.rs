//! Reads chat messages as Mem0 takes them, which is as OpenAI's API has them.

use rosemary_memory::internal::client::Said;
use rosemary_memory::{Result, Role};
use serde_json::Value;

use super::images;
use super::params::{Params, invalid, shortened};

/// The words of the user and the assistant. Those of a system or a tool are nobody's own.
#[derive(Debug, Default)]
pub struct Turns {
    pub said: Vec<Said>,
    /// The files of the user's images.
    pub photos: Vec<Vec<u8>>,
    pub left_out: LeftOut,
}

#[derive(Debug, Default)]
pub struct LeftOut {
    /// The reason for each of the user's images.
    pub photos: Vec<String>,
    /// The other parts that are not text.
    pub attachments: usize,
}

pub fn read(messages: Value) -> Result<Turns> {
    let mut turns = Turns::default();
    let messages = match messages {
        Value::Array(messages) if messages.is_empty() => return Err(invalid("The list of messages is empty.")),
        Value::Array(messages) => messages,
        Value::String(content) => {
            turns.said.push(Said { role: Role::User, name: None, content });
            Vec::new()
        }
        one => vec![one],
    };
    for (number, message) in (1..).zip(messages) {
        turns.add(message).map_err(|error| invalid(format!("In message {number}: {error}")))?;
    }
    Ok(turns)
}

impl Turns {
    /// As in Mem0, a message's other keys are ignored. One with no words, such as a tool's call, is no turn.
    fn add(&mut self, message: Value) -> Result<()> {
        let Value::Object(mut fields) = message else {
            return Err(invalid("A message is an object with a role and content."));
        };
        // Vercel's messages have their words under `parts`.
        let content = fields.remove("content").filter(|it| !it.is_null()).or_else(|| fields.remove("parts"));
        let mut fields = Params::new(fields);
        let role = match fields.require::<String>("role")?.as_str() {
            "user" => Role::User,
            "assistant" => Role::Assistant,
            "system" | "developer" | "tool" | "function" => return Ok(()),
            other => {
                return Err(invalid(format!("The role is {:?}. Give user, assistant or system.", shortened(other))));
            }
        };
        if content.is_none() && role == Role::User && fields.take::<Value>("text")?.is_some() {
            return Err(invalid("Its words must be under content."));
        }
        let name = fields.take::<String>("name")?.filter(|name| !name.trim().is_empty());
        let content = self.texts(content.unwrap_or_default(), role)?.join("\n");
        if !content.trim().is_empty() {
            self.said.push(Said { role, name, content });
        }
        Ok(())
    }

    fn texts(&mut self, content: Value, role: Role) -> Result<Vec<String>> {
        match content {
            Value::Null => Ok(Vec::new()),
            Value::String(text) => Ok(vec![text]),
            Value::Array(parts) => {
                Ok(parts.into_iter().map(|it| self.texts(it, role)).collect::<Result<Vec<_>>>()?.concat())
            }
            Value::Object(mut part) => match part.get("type").and_then(Value::as_str) {
                Some("text" | "input_text" | "output_text") => {
                    self.texts(part.remove("text").unwrap_or_default(), role)
                }
                Some(_) => {
                    match images::in_part(&part.into()).filter(|_| role == Role::User) {
                        Some(Ok(photo)) => self.photos.push(photo),
                        Some(Err(reason)) => self.left_out.photos.push(reason.into()),
                        None => self.left_out.attachments += 1,
                    }
                    Ok(Vec::new())
                }
                None => Err(invalid("A part of its content has no type.")),
            },
            _ => Err(invalid("Its content is neither a text nor a list of parts.")),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_words_of_the_user_and_the_assistant_are_read() {
        let said = read(json!([
            {"role": "system", "content": "Be brief."},
            {"role": "user", "name": "Ana", "content": [{"type": "text", "text": "Hello"}, {"type": "text", "text": "there"}]},
            {"role": "assistant", "content": null, "tool_calls": []},
            {"role": "tool", "content": "42"},
            {"role": "assistant", "content": "Hi"},
        ]));
        let turns: Vec<_> = said.unwrap().said.into_iter().map(|said| (said.role, said.name, said.content)).collect();
        assert_eq!(
            turns,
            [(Role::User, Some("Ana".into()), "Hello\nthere".into()), (Role::Assistant, None, "Hi".into())]
        );
    }

    #[test]
    fn images_are_counted_and_empty_turns_and_other_keys_ignored() {
        let image = json!({"type": "image_url", "image_url": {"url": "cat.png"}});
        let turns = read(json!([
            {"role": "user", "content": image},
            {"role": "user", "content": " ", "id": 7},
            {"role": "user", "parts": [image, {"type": "text", "text": "My cat"}], "createdAt": "2025-01-01"},
        ]));
        let Turns { said, left_out, .. } = turns.unwrap();
        assert_eq!((said.len(), said[0].content.as_str(), left_out.photos.len()), (1, "My cat", 2));
    }

    #[test]
    fn words_that_would_be_lost_are_refused_with_their_place() {
        for message in [json!({"role": "user", "content": {"words": "Hi"}}), json!({"role": "user", "text": "Hi"})] {
            assert!(read(json!([message])).unwrap_err().message.starts_with("In message 1: "));
        }
    }
}
