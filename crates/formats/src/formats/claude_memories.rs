//! What Claude wrote down about its user, in Markdown. These are an assistant's claims, so each is held for review.

use std::sync::LazyLock;

use regex::Regex;

use crate::importer::Out;
use crate::json::{Json, JsonFormat};
use crate::plain::{Fence, Lines, bullet_end, ends_sentence, pattern, take_front_matter, without_bold, wraps};
use crate::{Found, Listed, Result, Stated};

const FIELDS: &[&str] = &["conversations_memory", "project_memories", "memory_files"];
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: &str = "Dr Mr Mrs Ms Prof St Mt Jr Sr Inc Ltd Co vs etc approx No";

/// A heading, a line all in bold or italics, one that introduces others, or a rule.
static HEADING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:#{1,6}\s.*|[*_]{1,3}[^*_.\s][^*_.]*[*_]{1,3}:?|[^.]*[:：][*_]*|[-=_*\s]{3,})$"));
/// Claude's own tags on an item, and the brackets of its links between files.
static MARKS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\[(?:stated|inferred|observed)\]\s*|\s*\[s:\w+\]|\[\[|\]\]"));
static SENTENCE_END: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?<word>[\pL\d.]*)[.!?]["”)]*\s+(?<next>["“]?\p{Lu})|[。！？]"#));

pub struct ClaudeMemories;

/// One text of Markdown.
struct Page<'a> {
    place: String,
    /// Whom or what it is about, if its items leave that out.
    subject: Option<String>,
    updated: Option<Stated>,
    markdown: Json<'a>,
}

impl JsonFormat for ClaudeMemories {
    fn name(&self) -> &'static str {
        "Claude memories"
    }

    fn description(&self) -> &'static str {
        "Claude's memories"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn claims(&self, record: Json) -> bool {
        record.first_of(FIELDS).exists()
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        for field in FIELDS {
            let value = record.get(field);
            let entries =
                value.items().chain(value.fields().map(|(_, entry)| entry)).chain(value.is_text().then_some(value));
            for entry in entries {
                let path = entry.get("path").label();
                let page = Page {
                    place: format!("{place}, {}", path.as_deref().unwrap_or(field)),
                    subject: path.as_deref().and_then(subject),
                    updated: entry.first_of(&["updated_at", "created_at"]).as_time(),
                    markdown: entry.first_of(&["content", "memory", "text"]).or(entry),
                };
                page.give(out)?;
            }
        }
        Ok(())
    }
}

/// `/people/aunt-may.md` is about "Aunt may", while `/profile.md` is about the user.
fn subject(path: &str) -> Option<String> {
    let name = path.trim_start_matches('/').rsplit_once('/')?.1.trim_end_matches(".md").replace(['-', '_'], " ");
    let mut letters = name.chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

impl Page<'_> {
    fn give(&self, out: &mut Out) -> Result<()> {
        let markdown = self.markdown.text().unwrap_or_default();
        let mut lines = Lines::new(markdown.as_bytes());
        take_front_matter(&mut lines)?;
        let (mut block, mut is_item) = (String::new(), false);
        while let Some(line) = lines.read()? {
            let text = line.text.trim();
            let start = bullet_end(text);
            let is_silent = text.is_empty() || HEADING.is_match(text) || Fence::opened_by(text).is_some();
            let is_indented = is_item && line.text.starts_with(char::is_whitespace);
            if is_silent || start > 0 || !(is_indented || wraps(&block, text)) {
                self.give_block(&std::mem::take(&mut block), is_item, out)?;
                is_item = start > 0;
            }
            if !is_silent {
                block.extend([if block.is_empty() { "" } else { " " }, &text[start..]]);
            }
        }
        self.give_block(&block, is_item, out)
    }

    fn give_block(&self, block: &str, is_item: bool, out: &mut Out) -> Result<()> {
        let block = without_bold(&MARKS.replace_all(block, ""));
        let statements = if is_item { vec![&*block] } else { sentences(&block) };
        for statement in statements.into_iter().map(str::trim).filter(|text| text.contains(char::is_alphanumeric)) {
            let text = match &self.subject {
                Some(subject) if !statement.to_lowercase().contains(&subject.to_lowercase()) => {
                    format!("{subject}: {statement}")
                }
                _ => statement.to_owned(),
            };
            let memory = Listed { text, created: self.updated.clone(), is_held: true, ..Listed::default() };
            out.give(&self.place, Found::Memory(memory))?;
        }
        Ok(())
    }
}

fn sentences(paragraph: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for found in SENTENCE_END.captures_iter(paragraph) {
        let word = found.name("word").map_or("", |word| word.as_str());
        // As in "J. Moss" and "U.S. Navy".
        let last = word.rsplit('.').next().unwrap_or_default();
        let is_initial = last.chars().count() == 1 && last.starts_with(char::is_alphabetic);
        let end = found.name("next").map_or(found.get_match().end(), |next| next.start());
        if !is_initial
            && !ABBREVIATIONS.split(' ').any(|short| short == word)
            && ends_sentence(paragraph[..end].trim_end())
        {
            sentences.push(&paragraph[start..end]);
            start = end;
        }
    }
    sentences.push(&paragraph[start..]);
    sentences
}
