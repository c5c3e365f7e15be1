//! Reads chat messages as Mem0 takes them, which is as OpenAI's API has them.

use rosemary_memory::client::Said;
use rosemary_memory::{Result, Role};
use serde_json::Value;

use super::params::{Params, invalid, shortened};

/// The turns of the user and the assistant. Those of a system or a tool are nobody's own words, and are left out.
pub fn read(messages: Value) -> Result<Vec<Said>> {
    let messages = match messages {
        Value::Array(messages) => messages,
        Value::String(content) => return Ok(vec![Said { role: Role::User, name: None, content }]),
        one => vec![one],
    };
    let numbered = |(number, message)| turn(message).map_err(|error| invalid(format!("In message {number}: {error}")));
    (1..).zip(messages).map(numbered).filter_map(Result::transpose).collect()
}

fn turn(message: Value) -> Result<Option<Said>> {
    let Value::Object(fields) = message else { return Err(invalid("A message is an object with a role and content.")) };
    let mut fields = Params::new(fields);
    let role = match fields.require::<String>("role")?.as_str() {
        "user" => Role::User,
        "assistant" => Role::Assistant,
        "system" | "developer" | "tool" | "function" => return Ok(None),
        other => return Err(invalid(format!("The role is {:?}. Give user, assistant or system.", shortened(other)))),
    };
    let content = fields.take("content")?.map(text).transpose()?.unwrap_or_default();
    // An assistant's turn may be a tool call and nothing else.
    let is_silent = role == Role::Assistant && content.trim().is_empty();
    let name = fields.take("name")?;
    // An API's reply comes with these, and none of them holds the speaker's words.
    for name in ["tool_calls", "function_call", "refusal", "annotations"] {
        fields.take::<Value>(name)?;
    }
    fields.finish().map(|()| (!is_silent).then_some(Said { role, name, content }))
}

fn text(content: Value) -> Result<String> {
    match content {
        Value::String(text) => Ok(text),
        Value::Array(parts) => Ok(parts.into_iter().map(text).collect::<Result<Vec<_>>>()?.join("\n")),
        Value::Object(mut part) if part.get("type").is_some_and(|kind| kind == "text") => {
            text(part.remove("text").unwrap_or_default())
        }
        _ => Err(invalid("Rosemary reads only text. Leave out images, files and other content.")),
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
        let turns: Vec<_> = said.unwrap().into_iter().map(|said| (said.role, said.name, said.content)).collect();
        assert_eq!(
            turns,
            [(Role::User, Some("Ana".into()), "Hello\nthere".into()), (Role::Assistant, None, "Hi".into())]
        );
    }

    #[test]
    fn an_image_is_refused_with_its_place() {
        let image = json!([{"role": "user", "content": {"type": "image_url", "image_url": {"url": "cat.png"}}}]);
        assert!(read(image).unwrap_err().message.starts_with("In message 1: Rosemary reads only text."));
    }
}
