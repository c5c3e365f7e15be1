//! Word documents and web pages. Anyone may have written one, so its text is kept under the file's name.

use std::io::{BufRead, Read};

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;

use crate::importer::{Head, Importer, Out};
use crate::plain::intact;
use crate::thread::Thread;
use crate::{Error, Found, Result, Role, Said};

/// A document is held whole.
const MARKUP_BYTES: u64 = 64 << 20;
/// Shorter paragraphs, such as headings and cells, are joined with those after them.
const PASSAGE_BYTES: usize = 300;

/// It is given the XML inside a `.docx`.
pub struct Word;

pub struct Html;

impl Importer for Word {
    fn name(&self) -> &'static str {
        "Word"
    }

    fn description(&self) -> &'static str {
        "Word documents (.docx)"
    }

    fn recognises(&self, head: &Head) -> bool {
        head.text.trim_start().starts_with('<') && head.text.contains("<w:document")
    }

    fn read(&self, head: &Head, text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        let damaged = |cause| Error::of(format!("The document is damaged ({cause}). Save it again in Word."));
        give(head.name, &words_of_xml(&whole(text)?).map_err(damaged)?, out)
    }
}

impl Importer for Html {
    fn name(&self) -> &'static str {
        "HTML"
    }

    fn description(&self) -> &'static str {
        "web pages (.html)"
    }

    fn recognises(&self, head: &Head) -> bool {
        head.has_extension(&["html", "htm", "xhtml"]) && head.text.trim_start().starts_with('<')
    }

    fn read(&self, head: &Head, text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        give(head.name, &nanohtml2text::html2text(&whole(text)?), out)
    }
}

fn whole(text: &mut dyn BufRead) -> Result<String> {
    let mut bytes = Vec::new();
    if text.take(MARKUP_BYTES + 1).read_to_end(&mut bytes)? as u64 > MARKUP_BYTES {
        return Err(Error::of("Its markup is larger than 64 MiB. Split it into smaller documents."));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A line for each paragraph. Words that a tracked change deleted are in another element than `w:t`.
fn words_of_xml(xml: &str) -> quick_xml::Result<String> {
    let (mut reader, mut words, mut is_in_text) = (Reader::from_str(xml), String::new(), false);
    loop {
        match reader.read_event()? {
            // A text box is there twice, and so are words that were moved. The tabs among settings are no text.
            Event::Start(tag) if ["mc:Fallback", "w:moveFrom", "w:pPr"].contains(&tag.name().into_inner()) => {
                reader.read_to_end(tag.name())?;
            }
            Event::Start(tag) => is_in_text = tag.name().into_inner() == "w:t",
            Event::End(tag) => {
                is_in_text = false;
                words.extend((tag.name().into_inner() == "w:p").then_some('\n'));
            }
            Event::Empty(tag) => words.push_str(match tag.name().into_inner() {
                "w:tab" => " ",
                "w:br" | "w:cr" => "\n",
                "w:noBreakHyphen" => "-",
                _ => "",
            }),
            Event::Text(text) if is_in_text => words.push_str(&text),
            Event::GeneralRef(entity) if is_in_text => match entity.resolve_char_ref()? {
                Some(sign) => words.push(sign),
                None => words.push_str(resolve_predefined_entity(&entity).unwrap_or_default()),
            },
            Event::Eof => return Ok(words),
            _ => {}
        }
    }
}

fn give(name: &str, text: &str, out: &mut Out) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::of("It has no text. Pictures and scans are not read."));
    }
    intact(text)?;
    out.give("", Found::Note(None))?;
    let mut thread = Thread::new("", None, None);
    push_passages((name, None), text, &mut thread, out)?;
    thread.flush(out)?;
    out.give("", Found::EndOfNote)
}

pub fn push_passages((name, page): (&str, Option<u32>), text: &str, thread: &mut Thread, out: &mut Out) -> Result<()> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let mut passage = String::new();
    while let Some(line) = lines.next() {
        passage.extend([line, "\n"]);
        if passage.len() >= PASSAGE_BYTES || lines.peek().is_none() {
            let said = Said::new(Role::Other, std::mem::take(&mut passage), None, None);
            thread.push(Said { name: Some(name.to_owned()), page, ..said }, out)?;
        }
    }
    Ok(())
}
