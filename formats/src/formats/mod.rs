//! The formats that can be imported, a file each, in the order in which they are tried: the surest signs come first.

mod advice;
mod chatgpt;
mod claude;
mod claude_memories;
mod gemini;
mod mcp_memory;
mod mem0;
mod messages;
mod notes;
mod open_webui;
mod own_export;
mod pasted_list;
pub mod table;

pub use advice::advice_for;

use crate::importer::{Head, Importer};
use crate::json::{AnyJson, JsonFormat};

const IMPORTERS: &[&dyn Importer] =
    &[&own_export::OwnExport, &AnyJson, &table::Table, &pasted_list::PastedList, &notes::Notes];

pub fn json_formats() -> Vec<Box<dyn JsonFormat>> {
    vec![
        Box::new(chatgpt::ChatGpt),
        Box::new(claude::Claude),
        Box::new(claude_memories::ClaudeMemories),
        Box::new(gemini::Gemini::default()),
        Box::new(open_webui::OpenWebUi),
        Box::new(mcp_memory::McpMemory),
        Box::new(messages::Messages::default()),
        Box::new(mem0::OpenMemory),
        Box::new(mem0::Mem0::default()),
    ]
}

pub fn importer_for(head: &Head, is_in_archive: bool, vendors_only: bool) -> Option<&'static dyn Importer> {
    // Among a vault's notes, one that happens to be all bullets is no list of memories to believe.
    let note = (is_in_archive && head.has_extension(&["md", "markdown"])).then_some(&notes::Notes as &dyn Importer);
    let mut importers = note.into_iter().chain(IMPORTERS.iter().copied());
    importers.find(|importer| (importer.is_vendors() || !vendors_only) && importer.recognises(head))
}

/// A sentence for a file that is in none of them.
pub fn listing() -> String {
    let formats = IMPORTERS.iter().map(|importer| importer.description());
    format!("Rosemary reads: {}; and zips or folders of these.", formats.collect::<Vec<_>>().join("; "))
}
