//! A window on JSON text that grows to hold one value and no more.

use std::io::{self, Read};

use serde::de::IgnoredAny;

const RECORD_BYTES: usize = 64 << 20;
const CHUNK: usize = 1 << 18;
/// How much a search can see from each place that it tries.
pub const LOOKAHEAD: usize = 512;

pub struct Buffer<'a> {
    text: &'a mut dyn Read,
    bytes: Vec<u8>,
    start: usize,
    is_over: bool,
    pub line: usize,
    pub consumed: u64,
    /// Kept until the records before it have been read.
    pub failure: Option<io::Error>,
}

/// Why there is no value here.
pub enum Fault {
    Syntax(String),
    CutShort,
    TooLarge,
}

impl<'a> Buffer<'a> {
    pub fn new(text: &'a mut dyn Read) -> Self {
        Self { text, bytes: Vec::new(), start: 0, is_over: false, line: 1, consumed: 0, failure: None }
    }

    /// At least `count` bytes, unless the text ends first.
    pub fn ahead(&mut self, count: usize) -> &[u8] {
        let held = self.bytes.len() - self.start;
        if held < count && !self.is_over {
            self.bytes.drain(..std::mem::take(&mut self.start));
            let wanted = (count - held).max(CHUNK);
            self.bytes.reserve_exact(wanted);
            self.failure = (&mut self.text).take(wanted as u64).read_to_end(&mut self.bytes).err();
            self.is_over = self.bytes.len() < held + wanted;
        }
        &self.bytes[self.start..]
    }

    pub fn consume(&mut self, count: usize) {
        let end = self.bytes.len().min(self.start + count);
        self.line += memchr::memchr_iter(b'\n', &self.bytes[self.start..end]).count();
        self.consumed += count as u64;
        self.start = end;
    }

    pub fn take(&mut self, count: usize) -> Vec<u8> {
        let start = self.start;
        self.consume(count);
        if count < CHUNK.max(self.bytes.len() / 2) {
            return self.bytes[start..self.start].to_vec();
        }
        // A large value takes the buffer with it, so that it is never in memory twice.
        let rest = self.bytes.split_off(std::mem::take(&mut self.start));
        let mut value = std::mem::replace(&mut self.bytes, rest);
        value.drain(..start);
        value.shrink_to_fit();
        value
    }

    /// Moves on to the first place where `stops` holds for what lies ahead, and says whether there is one.
    pub fn skip_until(&mut self, mut stops: impl FnMut(u8, &[u8]) -> bool) -> bool {
        while !self.ahead(2 * LOOKAHEAD).is_empty() {
            let rest = &self.bytes[self.start..];
            let sure = if self.is_over { rest.len() } else { rest.len() - LOOKAHEAD };
            let found = (0..sure).find(|&at| stops(rest[at], &rest[at..rest.len().min(at + LOOKAHEAD)]));
            self.consume(found.unwrap_or(sure));
            if found.is_some() {
                return true;
            }
        }
        false
    }

    /// The length of the value that starts here, or how far it gets and why no further.
    pub fn measure(&mut self) -> (usize, Option<Fault>) {
        loop {
            let rest = &self.bytes[self.start..];
            let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
            let error = values.next().and_then(Result::err);
            let length = error.as_ref().map_or(values.byte_offset(), |error| offset_of(error, rest));
            if length > RECORD_BYTES {
                return (length, Some(Fault::TooLarge));
            }
            // At the window's edge, a number or an error may be only the start of something else.
            if length < rest.len() || self.is_over {
                return (length, error.map(|error| self.fault(&error, length == rest.len())));
            }
            self.ahead((2 * length).clamp(1, RECORD_BYTES + 1));
        }
    }

    fn fault(&self, error: &serde_json::Error, is_at_end: bool) -> Fault {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        match error.line() {
            _ if error.is_eof() || is_at_end && cause == "invalid number" => Fault::CutShort,
            ..=1 => Fault::Syntax(format!("{cause}, {} bytes in", error.column())),
            line => Fault::Syntax(format!("{cause} at line {}", self.line + line - 1)),
        }
    }
}

fn offset_of(error: &serde_json::Error, bytes: &[u8]) -> usize {
    if error.is_eof() {
        return bytes.len();
    }
    let line_break = error.line().checked_sub(2).and_then(|before| memchr::memchr_iter(b'\n', bytes).nth(before));
    (line_break.map_or(0, |at| at + 1) + error.column()).min(bytes.len())
}
