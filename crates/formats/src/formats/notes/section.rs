//! Gathers the lines of notes into messages, and those into a conversation for each section.

use rosemary_core::DateOrder;

use crate::importer::Out;
use crate::plain::{Fence, ends_sentence, intact, is_own_voice, wraps};
use crate::{Conversation, Error, Found, Result, Role, Said, Stated};

/// A longer section is cut at a paragraph, and a longer paragraph at the end of a sentence or an item.
const LONG_BYTES: usize = 4_000;
/// Past this, a cut waits for no better place.
const LONGEST_BYTES: usize = 4 * LONG_BYTES;

#[derive(Clone, Copy, PartialEq)]
pub enum Block {
    Heading,
    Paragraph,
    /// A paragraph, unless it continues an item.
    Indented,
    /// A run of bullets, or a table's rows.
    Items,
    Code,
}

pub struct Sections<'o, 'a, 'b> {
    out: &'o mut Out<'a, 'b>,
    order: DateOrder,
    /// Who wrote it, if not the user.
    author: Option<String>,
    /// The dates in force, each with the level of its heading, or why it cannot be read. The file's is at level 0.
    dates: Vec<(usize, std::result::Result<Stated, String>)>,
    /// The section's messages so far, each with the number of its first line.
    messages: Vec<(usize, Block, String)>,
    size: usize,
    open: Option<(usize, Block, String)>,
    /// The last line of the open block, until a blank one follows.
    previous: Option<String>,
}

impl<'o, 'a, 'b> Sections<'o, 'a, 'b> {
    pub fn new(out: &'o mut Out<'a, 'b>, order: DateOrder, author: Option<String>) -> Self {
        Self { out, order, author, dates: Vec::new(), messages: Vec::new(), size: 0, open: None, previous: None }
    }

    /// Dates the whole file by the first of these that is a time.
    pub fn date_file<'d>(&mut self, dates: impl Iterator<Item = &'d str>) {
        let date = dates.filter_map(|date| self.order.read_if_time(date)).min_by_key(|date| date.is_err());
        self.dates.extend(date.map(|date| (0, date.map_err(|fault| fault.to_string()))));
    }

    /// A date in mid-sentence starts no entry, though a wrapped line may begin with it.
    pub fn may_start_entry(&self, date: &str) -> bool {
        !self.previous.as_ref().is_some_and(|line| wraps(line, date)) && self.order.read_if_time(date).is_some()
    }

    pub fn start(&mut self, level: usize, date: Option<&str>) -> Result<()> {
        self.end_block()?;
        self.end_section()?;
        self.dates.retain(|(own, _)| *own < level);
        let date = date.and_then(|date| self.order.read_if_time(date));
        self.dates.extend(date.map(|date| (level, date.map_err(|fault| fault.to_string()))));
        Ok(())
    }

    pub fn add(&mut self, number: usize, block: Block, words: &str) -> Result<()> {
        if words.is_empty() {
            return Ok(());
        }
        let previous = self.previous.take();
        let is_wrapped = previous.as_ref().is_some_and(|line| wraps(line, words));
        let joint = match (self.open.as_ref().map(|open| open.1), block, &previous) {
            (Some(Block::Items), Block::Items, _) => Some('\n'),
            (Some(Block::Items), Block::Indented, Some(_)) => Some(' '),
            (Some(Block::Items), Block::Paragraph, _) if is_wrapped => Some(' '),
            (Some(Block::Paragraph | Block::Indented), Block::Paragraph | Block::Indented, Some(line)) => {
                Some(if (is_wrapped || ends_sentence(line)) && !(line.starts_with('>') || words.starts_with('>')) {
                    ' '
                } else {
                    '\n'
                })
            }
            _ => None,
        };
        let has_room = |text: &str| text.len() < if is_wrapped { LONGEST_BYTES } else { LONG_BYTES };
        match (&mut self.open, joint) {
            (Some((_, _, text)), Some(joint)) if has_room(text) => {
                text.push(joint);
                text.push_str(words);
            }
            _ => {
                self.end_block()?;
                self.open = Some((number, block, words.to_owned()));
            }
        }
        self.previous = (block != Block::Heading).then(|| words.to_owned());
        Ok(())
    }

    /// Code that is cut is fenced again, so that no part of it passes for speech.
    pub fn add_code(&mut self, number: usize, line: &str, fence: &Fence) -> Result<()> {
        let Some((_, _, code)) = &mut self.open else {
            self.open = Some((number, Block::Code, line.to_owned()));
            return Ok(());
        };
        if code.len() < LONGEST_BYTES || fence.is_closed_by(line) {
            code.extend(["\n", line]);
            return Ok(());
        }
        code.extend(["\n", fence.marks()]);
        self.end_block()?;
        self.open = Some((number, Block::Code, format!("{}\n{line}", fence.marks())));
        Ok(())
    }

    pub fn skip(&mut self, number: usize, fault: Error) -> Result<()> {
        self.out.give_line(number, Err(fault))
    }

    /// Blank lines between bullets do not end their run.
    pub fn end_paragraph(&mut self) -> Result<()> {
        self.previous = None;
        if matches!(self.open, Some((_, Block::Items, _))) { Ok(()) } else { self.end_block() }
    }

    pub fn end_block(&mut self) -> Result<()> {
        self.previous = None;
        let Some((number, block, text)) = self.open.take() else { return Ok(()) };
        if let Err(fault) = intact(&text) {
            return self.skip(number, fault);
        }
        self.size += text.len();
        // The paragraph itself decides on a cut, so an edit further up leaves most later cuts where they were.
        let is_cut = self.size >= LONGEST_BYTES || self.size >= LONG_BYTES && text.len().is_multiple_of(4);
        self.messages.push((number, block, text));
        if is_cut { self.end_section() } else { Ok(()) }
    }

    pub fn finish(mut self, images: usize) -> Result<()> {
        self.start(0, None)?;
        if images > 0 { self.out.give("", Found::Attachments(images)) } else { Ok(()) }
    }

    fn end_section(&mut self) -> Result<()> {
        self.size = 0;
        let messages = std::mem::take(&mut self.messages);
        let number = match &messages[..] {
            [] => return Ok(()),
            [(_, Block::Heading, title)] if !(is_own_voice(title) && ends_sentence(title)) => return Ok(()),
            [(number, ..), ..] => *number,
        };
        let time = self.dates.last().map(|(_, date)| date.clone().map_err(Error::Unreadable)).transpose();
        let conversation = time.map(|time| {
            let said = |(_, _, text): (_, _, String)| Said {
                role: if self.author.is_some() { Role::Other } else { Role::User },
                content: text.trim().to_owned(),
                name: self.author.clone(),
                id: None,
                time: time.clone(),
                page: None,
            };
            Conversation { messages: messages.into_iter().map(said).collect(), ..Conversation::default() }
        });
        self.out.give_line(number, conversation.map(Found::Conversation))
    }
}
