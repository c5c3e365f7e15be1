//! The formats that can be imported, a file each, in the order in which they are tried: the surest signs come first.

mod advice;
mod any_json;
mod chatgpt;
mod claude;
mod claude_code;
mod claude_memories;
mod codex;
mod day_one;
mod documents;
mod gemini;
mod injected;
mod mcp_memory;
mod mem0;
mod messages;
mod notes;
mod open_webui;
mod own_export;
mod pasted_list;
pub mod pdf;
pub mod table;
mod telegram;
mod unknown;
mod whatsapp;

pub use advice::advice_for;

use crate::Audience;
use crate::importer::{Head, Importer};
use crate::json::JsonFormat;
use crate::plain::MARKDOWN;

const IMPORTERS: &[&dyn Importer] = &[
    &own_export::OwnExport,
    &telegram::Telegram,
    &day_one::DayOne,
    &any_json::AnyJson,
    &whatsapp::WhatsApp,
    &documents::Word,
    &documents::Html,
    &table::Table,
    &pasted_list::PastedList,
    &notes::Notes,
];

fn json_formats() -> Vec<Box<dyn JsonFormat>> {
    vec![
        Box::new(chatgpt::ChatGpt),
        Box::new(claude::Claude),
        Box::new(claude_memories::ClaudeMemories),
        Box::new(gemini::Gemini::default()),
        Box::new(open_webui::OpenWebUi::default()),
        Box::new(claude_code::ClaudeCode::default()),
        Box::new(codex::Codex::default()),
        Box::new(mcp_memory::McpMemory),
        Box::new(messages::Messages::default()),
        Box::new(mem0::OpenMemory),
        Box::new(mem0::Mem0::default()),
    ]
}

/// For a message of which only this is known: the names of its import's formats, and whether the file gave it an id.
pub fn most_careful_audience(formats: &[String], has_id: bool) -> Audience {
    let chat_programs =
        [claude::Claude.name(), gemini::Gemini::default().name(), open_webui::OpenWebUi::default().name()];
    let audience = |format: &String| {
        if format == chatgpt::ChatGpt.name() {
            // Only its custom instructions have none.
            if has_id { Audience::OffTheRecord } else { Audience::Rosemary }
        } else if format == own_export::OwnExport.name() {
            Audience::OffTheRecord
        } else if chat_programs.contains(&format.as_str()) {
            Audience::OtherAssistant
        } else {
            Audience::Rosemary
        }
    };
    formats.iter().map(audience).max().unwrap_or(Audience::OffTheRecord)
}

pub fn importer_for(head: &Head, is_in_archive: bool, vendors_only: bool) -> Option<&'static dyn Importer> {
    // Among a vault's notes, one that happens to be all bullets is no list of memories to believe. Nor is an article.
    let is_note = is_in_archive && head.has_extension(MARKDOWN) || notes::other_author(head).is_some();
    let first: &[&'static dyn Importer] = if is_note { &[&whatsapp::WhatsApp, &notes::Notes] } else { &[] };
    let mut importers = first.iter().chain(IMPORTERS).copied();
    importers.find(|importer| (importer.is_vendors() || !vendors_only) && importer.recognises(head))
}

/// A sentence for a file that is in none of them.
pub fn listing() -> String {
    let formats =
        IMPORTERS.iter().map(|importer| importer.description()).chain([pdf::DESCRIPTION, crate::photo::DESCRIPTION]);
    format!("Rosemary reads: {}; and zips, .tgz files or folders of these.", formats.collect::<Vec<_>>().join("; "))
}
