//! A session of Claude Code: a record a line, of which few are anybody speaking.

use super::claude::{BLOCKS, count_files};
use super::injected::without_injected;
use super::unknown::Unknown;
use crate::importer::Out;
use crate::json::{Json, JsonFormat};
use crate::thread::Thread;
use crate::{Audience, Result, Role, Said};

const NAME: &str = "Claude Code";
/// The program wrote these, or an agent that it started.
const UNSPOKEN: [&str; 5] =
    ["isMeta", "isSidechain", "isCompactSummary", "isVisibleInTranscriptOnly", "isApiErrorMessage"];
const INTERRUPTION: &str = "[Request interrupted by user";

#[derive(Default)]
pub struct ClaudeCode {
    thread: Option<Thread>,
    unknown: Unknown,
}

impl JsonFormat for ClaudeCode {
    fn name(&self) -> &'static str {
        NAME
    }

    fn description(&self) -> &'static str {
        "Claude Code's sessions"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn claims(&self, record: Json) -> bool {
        record.first_of(&["sessionId", "parentUuid", "uuid"]).exists()
            && record.get("type").is_text()
            && record.get("message").get("role").exists()
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        let Some((role, content)) = turn(record) else { return Ok(()) };
        // A resumed session repeats earlier messages under their own ids, so the session's id must not count.
        let new = || Thread::new(place, Some(NAME.into()), None).held_with(Audience::OtherAssistant);
        let thread = self.thread.get_or_insert_with(new);
        thread.attachments += count_files(content, &mut self.unknown);
        let blocks = content.items().filter(|block| block.get("type").is("text")).map(|block| block.get("text"));
        let texts = blocks.chain([content]).filter_map(Json::text).filter(|text| !text.starts_with(INTERRUPTION));
        let texts = texts.map(|text| if role == Role::User { without_injected(&text) } else { text.into_owned() });
        let text = texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n");
        thread.push(Said::new(role, text, record.get("uuid").label(), record.time()), out)
    }

    fn end_file(&mut self, out: &mut Out) -> Result<()> {
        self.thread.take().map_or(Ok(()), |mut thread| thread.flush(out))?;
        self.unknown.report(BLOCKS, "", out)
    }
}

/// Who speaks in a record, if anyone does, and its text or blocks.
fn turn(record: Json<'_>) -> Option<(Role, Json<'_>)> {
    let (kind, message, queued) = (record.get("type"), record.get("message"), record.get("attachment"));
    let origin = record.get("origin").or(queued.get("origin")).get("kind");
    if UNSPOKEN.iter().any(|flag| record.get(flag).is_set()) || origin.exists() && !origin.is("human") {
        None
    } else if kind.is("user") {
        Some((Role::User, message.get("content")))
    } else if kind.is("assistant") && !message.get("model").is("<synthetic>") {
        Some((Role::Assistant, message.get("content")))
    } else {
        // What is typed while the assistant works is recorded apart.
        queued.get("type").is("queued_command").then(|| (Role::User, queued.get("prompt")))
    }
}
