//! Cuts JSON into records, whether they are in a list, in a list inside an object, or one after another.

use std::io::Read;

use super::buffer::{Buffer, Fault, LOOKAHEAD};
use super::outline::{Key, Nesting, keys, start_alike};
use super::paging::Paging;
use super::tree::{Tree, is_named};
use crate::{Error, Result};

pub const FENCE: &str = "```";
/// A list in one of these fields holds the records.
const WRAPPERS: &[&str] = &["results", "records", "memories", "conversations", "chats", "data", "items"];
/// An object with one of these fields is a record itself.
const RECORD_FIELDS: &[&str] = &["messages", "mapping", "chat_messages", "chat", "memory", "role"];
/// The search for the record after a broken one goes over the same bytes again. This much of that is always allowed.
const REREAD_BYTES: u64 = 256 << 20;

pub enum Piece {
    /// With its place.
    Record(String, Result<Tree>),
    /// A conversation too large or too damaged to be one record, without its messages. They follow as records.
    Opening(Tree),
    /// The list that follows is inside an object.
    Page(Paging),
    EndOfList,
}

pub struct Records<'a> {
    buffer: Buffer<'a>,
    level: Level,
    is_wrapped: bool,
    /// The line on which the list starts, unless it is the first.
    list_line: Option<usize>,
    item: usize,
    is_first: bool,
    /// How the last sound record of the list starts.
    pattern: Vec<u8>,
    reread: u64,
    /// The name, in quotes, of the only lists that hold records.
    sought: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Top,
    Wrapper,
    List,
    End,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a mut dyn Read, is_fenced: bool) -> Self {
        let (buffer, level, pattern) = (Buffer::new(text), Level::Top, Vec::new());
        let mut records = Self {
            buffer,
            level,
            is_wrapped: false,
            list_line: None,
            item: 0,
            is_first: true,
            pattern,
            reread: 0,
            sought: None,
        };
        if is_fenced {
            records.enter_fence();
        }
        records
    }

    /// Only the items of the lists in fields of this name, however deep those lie.
    pub fn in_lists_named(text: &'a mut dyn Read, name: &str) -> Self {
        Self { sought: Some(format!("\"{name}\"")), ..Self::new(text, false) }
    }

    pub fn next_piece(&mut self) -> Result<Option<Piece>> {
        loop {
            if self.reread > REREAD_BYTES + 4 * self.buffer.consumed {
                return Err(Error::of("It is too damaged to be read any further. Export it again."));
            }
            let piece = match self.level {
                Level::Top if self.sought.is_some() => self.seek_list(),
                Level::Top => self.at_top()?,
                Level::Wrapper => self.in_wrapper(),
                Level::List => Some(self.in_list()),
                Level::End => return self.buffer.failure.take().map_or(Ok(None), |error| Err(error.into())),
            };
            if piece.is_some() {
                return Ok(piece);
            }
        }
    }

    fn next_byte(&mut self) -> Option<u8> {
        self.buffer.skip_until(|byte, _| byte != b',' && !byte.is_ascii_whitespace());
        self.buffer.ahead(1).first().copied()
    }

    fn enter_fence(&mut self) {
        self.buffer.skip_until(|_, ahead| ahead.starts_with(FENCE.as_bytes()));
        self.buffer.skip_until(|byte, _| byte != b'`' && !byte.is_ascii_alphanumeric());
    }

    fn enter_list(&mut self, bracket_at: usize, is_wrapped: bool) {
        self.buffer.consume(bracket_at + 1);
        self.list_line = (!std::mem::take(&mut self.is_first)).then_some(self.buffer.line);
        (self.level, self.is_wrapped, self.item) = (Level::List, is_wrapped, 0);
    }

    /// Inside a string, the name's quotes would be escaped.
    fn seek_list(&mut self) -> Option<Piece> {
        let (name, mut list_at, mut last) = (self.sought.as_deref()?.as_bytes(), None, b'}');
        self.buffer.skip_until(|byte, ahead| {
            let value = ahead.strip_prefix(name).and_then(|rest| rest.trim_ascii_start().strip_prefix(b":"));
            let list = value.map(<[u8]>::trim_ascii_start).filter(|value| value.starts_with(b"["));
            list_at = list.map(|list| ahead.len() - list.len());
            last = if byte.is_ascii_whitespace() { last } else { byte };
            list_at.is_some()
        });
        if let Some(at) = list_at {
            self.enter_list(at, false);
            return None;
        }
        self.level = Level::End;
        (last != b'}').then(|| Piece::Record(format!("line {}", self.buffer.line), Err(Fault::CutShort.into())))
    }

    fn at_top(&mut self) -> Result<Option<Piece>> {
        match self.next_byte() {
            None => self.level = Level::End,
            Some(b'[') => self.enter_list(0, false),
            Some(b'`') => {
                self.buffer.skip_until(|byte, _| byte != b'`');
                self.enter_fence();
            }
            Some(_) => return self.top_value(),
        }
        Ok(None)
    }

    fn top_value(&mut self) -> Result<Option<Piece>> {
        let place = format!("line {}", self.buffer.line);
        let (length, fault) = self.buffer.measure();
        let is_too_large = matches!(fault, Some(Fault::TooLarge));
        let is_partial = is_too_large || self.is_first && matches!(fault, Some(Fault::CutShort));
        let seen = &self.buffer.ahead(0)[..length];
        let is_telling = |key: &Key| wraps(key) || RECORD_FIELDS.iter().any(|name| is_named(key.name, name));
        let telling = keys(seen).find(is_telling);
        match telling {
            Some(key) if wraps(&key) => {
                let (at, paging) = (length - key.value.len(), Paging::of(seen));
                self.enter_list(at, true);
                return Ok(Some(Piece::Page(paging)));
            }
            Some(key) if is_partial && is_named(key.name, "messages") && key.value.starts_with(b"[") => {
                let at = length - key.value.len();
                let opening = Tree::new([&seen[..at], b"[]}"].concat())?;
                self.enter_list(at, true);
                return Ok(Some(Piece::Opening(opening)));
            }
            None if is_too_large && seen.starts_with(b"{") => {
                self.buffer.consume(1);
                let has_list = self.in_wrapper().is_none() && self.level == Level::List;
                return Ok((!has_list).then(|| Piece::Record(place, Err(Fault::TooLarge.into()))));
            }
            _ => self.is_first = false,
        }
        let Some(fault) = fault else {
            return Ok(Some(Piece::Record(place, Tree::new(self.buffer.take(length)))));
        };
        self.reread += length as u64;
        // The inner lines of a value that is laid out for reading are indented.
        let starts_value = |byte: &u8| !byte.is_ascii_whitespace() && !b"}]\"".contains(byte);
        self.buffer.skip_until(|byte, ahead| matches!(byte, b'\n' | b'\r') && ahead.get(1).is_some_and(starts_value));
        Ok(Some(Piece::Record(place, Err(fault.into()))))
    }

    /// Looks for a list of records among the object's remaining fields.
    fn in_wrapper(&mut self) -> Option<Piece> {
        let (mut nesting, mut list_at) = (Nesting::inside_object(), None);
        self.buffer.skip_until(|byte, ahead| {
            list_at = nesting.key(ahead).filter(wraps).map(|key| ahead.len() - key.value.len());
            nesting.step(byte);
            list_at.is_some() || nesting.depth == 0
        });
        match list_at {
            Some(at) => self.enter_list(at, true),
            None if nesting.depth == 0 => {
                self.buffer.consume(1);
                self.level = Level::Top;
            }
            None => {
                self.level = Level::End;
                return Some(Piece::Record(format!("line {}", self.buffer.line), Err(Fault::CutShort.into())));
            }
        }
        None
    }

    fn in_list(&mut self) -> Piece {
        let first = self.next_byte();
        if first == Some(b']') {
            self.buffer.consume(1);
            self.level = if self.is_wrapped { Level::Wrapper } else { Level::Top };
            return Piece::EndOfList;
        }
        self.item += 1;
        let place = match self.list_line {
            Some(line) => format!("line {line}, item {}", self.item),
            None => format!("item {}", self.item),
        };
        let (length, fault) = if first.is_some() { self.buffer.measure() } else { (0, Some(Fault::CutShort)) };
        let ahead = self.buffer.ahead(0);
        let start = &ahead[..length.min(LOOKAHEAD)];
        if self.pattern.is_empty() && fault.is_some() || fault.is_none() && start.len() > "{}".len() {
            start.clone_into(&mut self.pattern);
        }
        match fault {
            None => return Piece::Record(place, Tree::new(self.buffer.take(length))),
            Some(Fault::CutShort) => self.level = Level::End,
            Some(_) => self.skip_item(first == Some(b'"')),
        }
        self.reread += length as u64;
        Piece::Record(place, Err(fault.unwrap_or(Fault::CutShort).into()))
    }

    /// The next item starts where the brackets balance or, if they never do, where an object starts like the others.
    fn skip_item(&mut self, is_text: bool) {
        let (mut nesting, mut is_past_start, mut is_new_list) = (Nesting::default(), false, false);
        let is_found = self.buffer.skip_until(|byte, ahead| {
            let opener: &[u8] = if is_text { b"\"" } else { b"{" };
            let is_balanced = byte == b',' && nesting.is_at(0) && ahead[1..].trim_ascii_start().starts_with(opener);
            is_new_list = ahead.starts_with(b"\n[");
            nesting.step(byte);
            std::mem::replace(&mut is_past_start, true)
                && (is_balanced || is_new_list || byte == b'{' && start_alike(ahead, &self.pattern))
        });
        if is_new_list || !is_found {
            self.level = Level::Top;
        }
    }
}

fn wraps(key: &Key) -> bool {
    key.value.starts_with(b"[") && WRAPPERS.iter().any(|name| is_named(key.name, name))
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::of(match fault {
            Fault::Syntax(cause) => format!("It is not valid JSON: {cause}. Mend it and import the file again."),
            Fault::CutShort => "It is not valid JSON: the file is cut short. Download or export it again.".into(),
            Fault::TooLarge => "It is larger than 64 MiB. Split it into smaller records.".into(),
        })
    }
}
