//! Notes and diaries, as text or Markdown: the user's own words, to be extracted from.
//!
//! Each section is a conversation. An article that was clipped into a note is kept under its author's name.

mod author;
mod section;

use std::io::BufRead;
use std::sync::LazyLock;

pub use author::other_author;
use regex::Regex;
use section::{Block, Sections};

use crate::importer::{Head, Importer, Out};
use crate::json::keys;
use crate::plain::{self, Dated, Fence, Line, Lines, MARKDOWN, Speech, pattern};
use crate::{Error, Found, Result};

/// A dated entry lies below every heading, as if it had one more `#` than Markdown allows.
const ENTRY_LEVEL: usize = 7;
/// The keys under which front matter says when a note was written, best first.
const DATE_KEYS: [&str; 6] = ["date", "created", "created_at", "date created", "creation date", "day"];

static HEADING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(#{1,6})(?:\s+(.*?))?(?:\s+#+)?$"));
/// A rule, the line under a table's header, a link's definition, or tags alone.
static SILENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[-=_*+\s]{3,}|\|[-:|\s]+|\[[^\]^]+\]:\s+\S+(?:\s+[\x22'(].*)?|(?:#[\w/-]+\s*)+)$"));

pub struct Notes;

impl Importer for Notes {
    fn name(&self) -> &'static str {
        "Notes"
    }

    fn description(&self) -> &'static str {
        "notes or a diary, as text or Markdown"
    }

    fn recognises(&self, head: &Head) -> bool {
        let Ok(lines) = lines_outside_code(head) else { return false };
        let lines: Vec<&str> = lines.iter().map(|line| line.text.trim()).collect();
        // Markdown is a note whatever fields, tasks or links it has, but JSON may be saved under any name.
        let is_json = keys(head.text.as_bytes()).next().is_some() || head.text.trim_start().starts_with("[{");
        let is_markdown = head.has_extension(MARKDOWN) && !is_json && !plain::is_transcript(&lines);
        is_markdown || other_author(head).is_some() || plain::is_prose(head, &lines)
    }

    fn read(&self, head: &Head, text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        let mut lines = Lines::new(text);
        let settings = plain::take_front_matter(&mut lines)?;
        let set = DATE_KEYS.iter().filter_map(|key| settings.iter().find(|(own, _)| own == key));
        out.give("", Found::Note(None))?;
        let mut sections = Sections::new(out, Dated::order_in(head.text), other_author(head));
        sections.date_file(set.map(|(_, date)| date.as_str()).chain(Dated::within(head.name)));
        let (mut fence, mut speech) = (None::<Fence>, Speech::default());
        let mut last_spoken = 0;
        while let Some(line) = lines.read()? {
            last_spoken = if speech.is_in_comment() { last_spoken } else { line.number };
            if line.is_too_long {
                sections.skip(line.number, Line::too_long())?;
            } else if let Some(open) = &fence {
                sections.add_code(line.number, &line.text, open)?;
                if fence.take_if(|open| open.is_closed_by(&line.text)).is_some() {
                    sections.end_block()?;
                }
            } else if let Some(opened) = Fence::opened_by(&line.text).filter(|_| !speech.is_in_comment()) {
                sections.end_block()?;
                sections.add_code(line.number, &line.text, fence.insert(opened))?;
            } else {
                let underline = take_underline(&mut lines, &line)?;
                add_line(&mut sections, &line, underline, &mut speech)?;
            }
        }
        if speech.is_in_comment() {
            sections
                .skip(last_spoken, Error::of("A comment starts here and is never closed, so it hides the rest."))?;
        }
        sections.finish(speech.images)?;
        out.give("", Found::EndOfNote)
    }
}

fn lines_outside_code(head: &Head) -> Result<Vec<Line>> {
    let (mut lines, mut outside, mut fence) = (Lines::new(head.text.as_bytes()), Vec::new(), None::<Fence>);
    plain::take_front_matter(&mut lines)?;
    while let Some(line) = lines.read()? {
        if fence.is_some() {
            fence.take_if(|open| open.is_closed_by(&line.text));
        } else if let Some(opened) = Fence::opened_by(&line.text) {
            fence = Some(opened);
        } else if !line.text.trim().is_empty() {
            outside.push(line);
        }
    }
    Ok(outside)
}

/// The level of the heading that `line` is, if the next line underlines it.
fn take_underline(lines: &mut Lines<impl BufRead>, line: &Line) -> Result<Option<usize>> {
    let text = line.text.trim();
    if text.is_empty() || plain::ends_sentence(text) || plain::bullet_end(text) > 0 || SILENT.is_match(text) {
        return Ok(None);
    }
    let Some(next) = lines.read()? else { return Ok(None) };
    let marks = next.text.trim();
    let level = ['=', '-'].iter().position(|mark| marks.len() >= 3 && marks.chars().all(|own| own == *mark));
    if level.is_none() {
        lines.put_back(vec![next]);
    }
    Ok(level.map(|at| at + 1))
}

fn add_line(sections: &mut Sections, line: &Line, underline: Option<usize>, speech: &mut Speech) -> Result<()> {
    let text = speech.without_comments(&line.text);
    let text = text.trim();
    if text.is_empty() || SILENT.is_match(text) {
        // The line under a table's header does not end the table.
        return if text.starts_with('|') { Ok(()) } else { sections.end_paragraph() };
    }
    let marked = HEADING.captures(text).map(|found| (found[1].len(), found.get(2).map_or("", |title| title.as_str())));
    if let Some((level, title)) = marked.or(underline.map(|level| (level, text))) {
        let title = speech.of(title);
        let words = Dated::leading(&title).map_or(title.as_str(), |dated| dated.rest);
        sections.start(level, Dated::within(&title))?;
        return sections.add(line.number, Block::Heading, words);
    }
    let item = &text[plain::bullet_end(text)..];
    let mut words = speech.of(item);
    if let Some(dated) = Dated::leading(&words).filter(|dated| sections.may_start_entry(dated.date)) {
        sections.start(ENTRY_LEVEL, Some(dated.date))?;
        words = dated.rest.to_owned();
    }
    let block = if item.len() < text.len() || text.starts_with('|') { Block::Items } else { Block::Paragraph };
    let is_indented = line.text.starts_with(char::is_whitespace);
    sections.add(line.number, if block == Block::Paragraph && is_indented { Block::Indented } else { block }, &words)
}
