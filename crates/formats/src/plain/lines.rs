//! Lines of bounded length, whether they end in LF, CRLF or CR.

use std::collections::VecDeque;
use std::io::BufRead;

use crate::{Error, Result};

/// Room for the longest message that the vault takes, in any script.
pub const LINE_BYTES: usize = 4 << 20;

pub struct Lines<R> {
    source: R,
    count: usize,
    put_back: VecDeque<Line>,
}

pub struct Line {
    pub number: usize,
    /// Empty if it is too long.
    pub text: String,
    pub ending: &'static str,
    pub is_too_long: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R) -> Self {
        Self { source, count: 0, put_back: VecDeque::new() }
    }

    pub fn read(&mut self) -> Result<Option<Line>> {
        if let Some(line) = self.put_back.pop_front() {
            return Ok(Some(line));
        }
        let (mut bytes, mut length) = (Vec::new(), 0_usize);
        let ending = loop {
            let chunk = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', chunk).unwrap_or(chunk.len());
            length = length.saturating_add(end);
            if length <= LINE_BYTES {
                bytes.extend(&chunk[..end]);
            }
            let stop = chunk.get(end).copied();
            self.source.consume(end + usize::from(stop.is_some()));
            match stop {
                Some(b'\n') => break "\n",
                Some(_) if self.source.fill_buf()?.starts_with(b"\n") => {
                    self.source.consume(1);
                    break "\r\n";
                }
                Some(_) => break "\r",
                None if length == 0 => return Ok(None),
                None if end == 0 => break "",
                None => {}
            }
        };
        self.count += 1;
        let is_too_long = length > LINE_BYTES;
        let text = if is_too_long { String::new() } else { String::from_utf8_lossy(&bytes).into_owned() };
        Ok(Some(Line { number: self.count, text, ending, is_too_long }))
    }

    /// They are read again next, in this order.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.put_back.push_front(line));
    }
}

impl Line {
    pub fn too_long() -> Error {
        Error::of(format!("It is longer than {} MiB. Split it into shorter parts.", LINE_BYTES >> 20))
    }
}

/// Refuses text in which letters were lost.
pub fn intact(text: &str) -> Result<()> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::not_utf8());
    }
    Ok(())
}
