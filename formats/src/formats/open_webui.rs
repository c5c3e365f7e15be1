//! Open WebUI's chats: a tree of messages each, with a flat copy of it that may be empty.

use std::sync::LazyLock;

use regex::Regex;

use super::messages::speech;
use crate::branch::{Node, keyed, live_branch};
use crate::importer::Out;
use crate::json::{Json, JsonFormat};
use crate::plain::pattern;
use crate::thread::Thread;
use crate::{Error, Result, Role, Said};

/// Reasoning and tool calls are written into a reply's text. One that was interrupted is never closed.
static UNSPOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?xs) <details\b[^>]*\btype=["'](?:reasoning|tool_calls|code_interpreter)["'].*?(?:</details>|\z)
            | \A\s*<think>.*?(?:</think>|\z)"#,
    )
});

pub struct OpenWebUi;

impl JsonFormat for OpenWebUi {
    fn name(&self) -> &'static str {
        "Open WebUI"
    }

    fn description(&self) -> &'static str {
        "Open WebUI's chats"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn claims(&self, record: Json) -> bool {
        let chat = record.get("chat");
        chat.or(record).get("history").get("messages").exists()
            || chat.get("messages").is_list()
            || record.get("models").is_list() && record.get("messages").is_list()
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        let chat = record.get("chat").or(record);
        let (history, flat) = (chat.get("history"), chat.get("messages"));
        let tree = history.get("messages");
        if !tree.or(flat).exists() {
            return Err(Error::of("It has neither a history nor a list of messages. Export it again."));
        }
        let has_tree = keyed(tree).next().is_some();
        let nodes = keyed(if has_tree { tree } else { flat }).map(|(id, message)| Node {
            id,
            parent: message.get("parentId").label().filter(|_| has_tree),
            message,
        });
        let id = record.get("id").label().or_else(|| chat.get("id").label());
        let mut thread = Thread::new(place, id, record.time().or_else(|| chat.time()));
        for Node { id, message, .. } in live_branch(nodes, history.get("currentId").label())? {
            thread.attachments += message.get("files").items().count();
            let (role, text) = match message.get("role") {
                role if role.is("user") => (Role::User, words(message)),
                role if role.is("assistant") => (Role::Assistant, reply(message)),
                _ => continue,
            };
            thread.push(Said::new(role, text, id, message.time()), out)?;
        }
        thread.flush(out)
    }
}

fn words(message: Json) -> String {
    speech(message.get("content")).unwrap_or_default()
}

fn reply(message: Json) -> String {
    let text = UNSPOKEN.replace_all(&words(message), "").into_owned();
    if !text.trim().is_empty() {
        return text;
    }
    let is_spoken = |item: &Json| !item.get("type").exists() || item.get("type").is("message");
    message.get("output").items().filter(is_spoken).map(words).collect::<Vec<_>>().join("\n\n")
}
