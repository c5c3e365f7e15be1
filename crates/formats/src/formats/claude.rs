//! Claude's conversations: a list of messages each, which newer exports link into a tree.

use super::unknown::Unknown;
use crate::branch::{Node, live_branch};
use crate::importer::Out;
use crate::json::{Json, JsonFormat};
use crate::thread::Thread;
use crate::{Audience, Error, Result, Role, Said};

const ROOT: &str = "00000000-0000-4000-8000-000000000000";
/// What a message's `text` has in place of a tool's block.
const PLACEHOLDER: &str = "```\nThis block is not supported on your current device yet.\n```";
pub const BLOCKS: &str = "blocks of the type";
const SPEECH: [&str; 2] = ["text", "voice_note"];
const FILES: [&str; 2] = ["image", "document"];
/// Blocks in which nobody speaks.
const UNSPOKEN: [&str; 6] =
    ["thinking", "redacted_thinking", "tool_use", "tool_result", "injected_prompt_block", "token_budget"];

pub struct Claude;

impl JsonFormat for Claude {
    fn name(&self) -> &'static str {
        "Claude"
    }

    fn description(&self) -> &'static str {
        "Claude's conversations"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn claims(&self, record: Json) -> bool {
        record.get("chat_messages").is_list()
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        if !self.claims(record) {
            return Err(Error::of("It has no list named chat_messages. Export it again."));
        }
        let branch = live_branch(nodes(record.get("chat_messages")), record.get("current_leaf_message_uuid").label())?;
        let mut thread = Thread::new(place, record.first_of(&["uuid", "id"]).label(), record.time())
            .held_with(Audience::OtherAssistant);
        let mut unknown = Unknown::default();
        for Node { message, .. } in branch {
            thread.attachments += count_files(message.get("content"), &mut unknown);
            thread.attachments += ["attachments", "files"].iter().flat_map(|list| message.get(list).items()).count();
            let (text, id) = (words(message), message.get("uuid").label());
            match speaker(message) {
                Some(role) => thread.push(Said::new(role, text, id, message.time()), out)?,
                None if text.trim().is_empty() => {}
                None => out.report(place, Err(Error::of("A message in it is from neither human nor assistant.")))?,
            }
        }
        thread.flush(out)?;
        unknown.report(BLOCKS, place, out)
    }
}

/// A message whose parent is not stated, or is not in the export, follows the one before it.
fn nodes(messages: Json<'_>) -> impl Iterator<Item = Node<'_>> {
    let ids: std::collections::HashSet<&str> = messages.items().map(|message| message.get("uuid").written()).collect();
    // A reply cannot be a root, so links that say otherwise were never filled in.
    let is_root = |message: Json| message.get("parent_message_uuid").is(ROOT);
    let is_tree = messages.items().any(|message| message.get("parent_message_uuid").exists())
        && !messages.items().skip(1).any(|message| is_root(message) && speaker(message) == Some(Role::Assistant));
    let mut previous = None;
    messages.items().enumerate().map(move |(at, message)| {
        let id = Some(message.get("uuid").label().unwrap_or_else(|| format!("#{at}")));
        let (stated, before) = (message.get("parent_message_uuid"), std::mem::replace(&mut previous, id.clone()));
        let parent = stated.label().filter(|_| is_root(message) || ids.contains(stated.written())).or(before);
        Node { id, parent: parent.filter(|_| is_tree), message }
    })
}

fn speaker(message: Json) -> Option<Role> {
    let sender = message.first_of(&["sender", "role"]);
    let roles = [("human", Role::User), ("user", Role::User), ("assistant", Role::Assistant)];
    roles.into_iter().find(|(name, _)| sender.is(name)).map(|(_, role)| role)
}

/// Of a message's blocks. Those of an unknown type are counted apart.
pub fn count_files(content: Json, unknown: &mut Unknown) -> usize {
    let is_known = |block: Json| is_among(block, &SPEECH) || is_among(block, &FILES) || is_among(block, &UNSPOKEN);
    content.items().filter(|block| !is_known(*block)).for_each(|block| unknown.add(block.get("type")));
    content.items().filter(|block| is_among(*block, &FILES)).count()
}

fn is_among(block: Json, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| block.get("type").is(kind))
}

fn words(message: Json) -> String {
    let content = message.get("content");
    let blocks = content.items().filter(|block| is_among(*block, &SPEECH)).filter_map(|block| block.get("text").text());
    let text = blocks.filter(|text| !text.trim().is_empty()).collect::<Vec<_>>().join("\n\n");
    if !text.is_empty() {
        return text;
    }
    // `text` runs all the blocks together, thinking included.
    let whole = message.get("text").or(content).text().unwrap_or_default().replace(PLACEHOLDER, "");
    let unspoken = content.items().take(100).filter_map(|block| block.first_of(&["thinking", "prompt", "text"]).text());
    unspoken.filter(|block| !block.trim().is_empty()).fold(whole, |rest, block| rest.replacen(&*block, "", 1))
}
