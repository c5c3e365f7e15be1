//! Files that people take for an export, and how to get the real one.

use crate::importer::Head;
use crate::json::{is_named, keys};

const CLAUDE_LINKS: &str = "It is Claude's list of download links, not the export itself. Open it, download \
    conversations-000.zip and memories-000.zip from its links while signed in to Claude, and import those.";
const TAKEOUT_PAGE: &str = "It is Google's activity as HTML, and Rosemary reads Gemini's only as JSON. At \
    takeout.google.com, select My Activity, narrow it to Gemini Apps, choose JSON under \"Multiple formats\", and \
    export again.";
const TELEGRAM_PAGE: &str = "It is Telegram's export as HTML, and Rosemary reads it only as JSON. Export again in \
    Telegram Desktop, with JSON as the format.";
const OWN_MARKDOWN: &str = "It is Rosemary's export for reading. As notes, it would give the assistant's words, and what \
    you deleted, as yours. Import a JSON export instead.";

pub fn advice_for(head: &Head) -> Option<&'static str> {
    match head {
        _ if is_claudes_manifest(head) => Some(CLAUDE_LINKS),
        _ if is_takeout_page(head) => Some(TAKEOUT_PAGE),
        _ if is_telegram_page(head) => Some(TELEGRAM_PAGE),
        _ if head.text.lines().next() == Some(crate::MARKDOWN_EXPORT_TITLE) => Some(OWN_MARKDOWN),
        _ => None,
    }
}

fn is_claudes_manifest(head: &Head) -> bool {
    let is_named_so = head.name.starts_with("manifest") && head.has_extension(&["json"]);
    (is_named_so || keys(head.text.as_bytes()).any(|key| is_named(key.name, "data_files")))
        && ["export_url", "conversations-000.zip", "claude.ai/"].iter().any(|sign| head.text.contains(sign))
}

/// The page starts with a long style sheet, so the activity itself may lie beyond the head.
fn is_takeout_page(head: &Head) -> bool {
    let has = |sign: &str| head.text.contains(sign);
    head.text.trim_start().starts_with('<')
        && (head.name.replace(' ', "").eq_ignore_ascii_case("MyActivity.html")
            || has("<title>My Activity")
            || has("Gemini Apps<")
            || has("mdl-") && (has("outer-cell") || has("Material Design")))
}

fn is_telegram_page(head: &Head) -> bool {
    head.text.trim_start().starts_with('<')
        && ["<title>Exported Data</title>", "class=\"page_wrap\""].iter().all(|sign| head.text.contains(sign))
}
