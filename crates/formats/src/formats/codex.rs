//! A session of Codex: a record a line. Its events only repeat its items, so those alone are read.

use super::injected::without_injected;
use super::unknown::Unknown;
use crate::importer::Out;
use crate::json::{Json, JsonFormat};
use crate::thread::Thread;
use crate::{Audience, Result, Role, Said};

/// An editor puts its open files and selection before one of these.
const REQUEST: [&str; 2] = ["## My request for Codex:", "## My request:"];
const INJECTED: [&str; 6] = [
    "# AGENTS.md instructions",
    "<image",
    "</image>",
    "Warning: apply_patch was requested",
    "Warning: The maximum number of unified exec",
    "Warning: Your account was flagged",
];
/// Early sessions have no wrapper around their items, and start with a record of only these fields.
const BARE_OPENING: [&str; 4] = ["id", "timestamp", "instructions", "git"];

#[derive(Default)]
pub struct Codex {
    thread: Option<Thread>,
    unknown: Unknown,
    /// Another agent stands in the user's place.
    is_delegated: bool,
}

impl JsonFormat for Codex {
    fn name(&self) -> &'static str {
        "Codex"
    }

    fn description(&self) -> &'static str {
        "Codex's sessions"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn claims(&self, record: Json) -> bool {
        let is_wrapper = ["session_meta", "response_item"].iter().any(|kind| record.get("type").is(kind));
        is_wrapper && record.get("payload").is_object() || is_bare_opening(record)
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        let (kind, item) = (record.get("type"), record.get("payload").or(record));
        let is_opening = kind.is("session_meta") || is_bare_opening(record);
        self.is_delegated |= is_opening && item.get("source").get("subagent").exists();
        let id = item.get("id").label().filter(|_| is_opening);
        let new = || Thread::new(place, id, record.time()).held_with(Audience::OtherAssistant);
        let thread = self.thread.get_or_insert_with(new);
        if self.is_delegated || !item.get("role").exists() || kind.is("event_msg") {
            return Ok(());
        }
        let role = match item.get("role") {
            role if role.is("user") => Role::User,
            role if role.is("assistant") => Role::Assistant,
            role if ["developer", "system", "tool"].iter().any(|unspoken| role.is(unspoken)) => return Ok(()),
            role => {
                self.unknown.add(role);
                return Ok(());
            }
        };
        let content = item.get("content");
        thread.attachments += content.items().filter(|part| part.get("type").is("input_image")).count();
        let texts = content.items().map(|part| part.get("text")).chain([content]).filter_map(Json::text);
        let texts = texts.map(|text| if role == Role::User { typed(&text) } else { text.into_owned() });
        let text = texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n");
        thread.push(Said::new(role, text, None, record.time()), out)
    }

    fn end_file(&mut self, out: &mut Out) -> Result<()> {
        self.thread.take().map_or(Ok(()), |mut thread| thread.flush(out))?;
        self.unknown.report("messages with the role", "", out)
    }
}

fn is_bare_opening(record: Json) -> bool {
    record.get("id").is_text()
        && record.get("timestamp").is_text()
        && record.fields().any(|(key, _)| key.is("instructions"))
        && record.fields().all(|(key, _)| BARE_OPENING.iter().any(|name| key.is(name)))
}

fn typed(text: &str) -> String {
    if INJECTED.iter().any(|start| text.trim_start().starts_with(start)) {
        return String::new();
    }
    without_injected(REQUEST.iter().find_map(|mark| text.rsplit_once(mark)).map_or(text, |(_, request)| request))
}
