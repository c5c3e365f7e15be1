//! One record's JSON, in which any field may be missing, null or spelled in another case.
//!
//! A `serde_json::Value` can take eighty times the size of its text. This is the text and twelve bytes a value.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer as _;
use serde::de::Visitor;

use crate::{Error, Result, Stated};

const MOST_VALUES: usize = 5_000_000;
const LONGEST_LABEL: usize = 256;
const TIME_FIELDS: &[&str] = &["created_at", "timestamp", "create_time", "date"];

pub struct Tree {
    text: String,
    /// Keys and values in the order in which they start.
    spans: Vec<Span>,
}

/// A record is far smaller than 4 GiB.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    /// The first span that is not inside this one.
    next: u32,
}

/// A value, or the lack of one, so that a path can be followed without a check at each step.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    tree: &'a Tree,
    at: usize,
}

impl Tree {
    /// `bytes` are one value whose syntax has been checked.
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        let text = String::from_utf8(bytes).map_err(|_| Error::not_utf8())?;
        let (bytes, mut spans, mut open, mut start) = (text.as_bytes(), Vec::<Span>::new(), Vec::new(), 0);
        while let Some(&byte) = bytes.get(start) {
            let mut end = start + 1;
            match byte {
                b',' | b':' | ..=b' ' => {}
                b'}' | b']' => {
                    let next = spans.len() as u32;
                    if let Some(span) = open.pop().and_then(|at: u32| spans.get_mut(at as usize)) {
                        (span.end, span.next) = (end as u32, next);
                    }
                }
                _ if spans.len() == MOST_VALUES => {
                    return Err(Error::of("It has more than 5,000,000 values. Split it into smaller records."));
                }
                _ => {
                    match byte {
                        b'{' | b'[' => open.push(spans.len() as u32),
                        b'"' => end = end_of_string(bytes, end),
                        _ => {
                            end +=
                                bytes[end..].iter().take_while(|b| !matches!(b, b',' | b'}' | b']' | ..=b' ')).count()
                        }
                    }
                    spans.push(Span { start: start as u32, end: end as u32, next: spans.len() as u32 + 1 });
                }
            }
            start = end;
        }
        Ok(Self { text, spans })
    }

    pub fn root(&self) -> Json<'_> {
        Json { tree: self, at: 0 }
    }
}

fn end_of_string(bytes: &[u8], mut at: usize) -> usize {
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if bytes[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + 2;
    }
    bytes.len()
}

impl<'a> Json<'a> {
    /// As the file has it.
    pub fn written(self) -> &'a str {
        let span = self.tree.spans.get(self.at);
        span.and_then(|span| self.tree.text.get(span.start as usize..span.end as usize)).unwrap_or("null")
    }

    pub fn exists(self) -> bool {
        self.written() != "null"
    }

    pub fn is_object(self) -> bool {
        self.written().starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.written().starts_with('[')
    }

    pub fn is_text(self) -> bool {
        self.written().starts_with('"')
    }

    /// Whether a flag is set, however its program writes one.
    pub fn is_set(self) -> bool {
        !matches!(self.written(), "null" | "false" | "0" | r#""""# | r#""false""#)
    }

    /// Whether this is the keyword, in any spelling.
    pub fn is(self, keyword: &str) -> bool {
        self.is_text() && is_named(self.written().as_bytes(), keyword)
    }

    pub fn get(self, name: &str) -> Self {
        self.first_of(&[name])
    }

    /// The first of `names` that is there and not null.
    pub fn first_of(self, names: &[&str]) -> Self {
        let named = |name: &&str| self.fields().find(|(key, value)| key.is(name) && value.exists());
        names.iter().find_map(named).map_or(Self { at: usize::MAX, ..self }, |(_, value)| value)
    }

    /// This if it exists.
    pub fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.children(self.is_list())
    }

    pub fn fields(self) -> impl Iterator<Item = (Self, Self)> {
        let mut children = self.children(self.is_object());
        std::iter::from_fn(move || children.next().zip(children.next()))
    }

    fn children(self, has_any: bool) -> impl Iterator<Item = Self> {
        let next = move |at: usize| self.tree.spans.get(at).map_or(0, |span| span.next as usize);
        let end = if has_any { next(self.at) } else { 0 };
        std::iter::successors(Some(self.at.saturating_add(1)), move |&at| Some(next(at)))
            .take_while(move |&at| at < end)
            .map(move |at| Self { at, ..self })
    }

    pub fn text(self) -> Option<Cow<'a, str>> {
        let inside = self.written().strip_prefix('"')?.strip_suffix('"')?;
        if !inside.contains('\\') {
            return Some(inside.into());
        }
        // Only as bytes does serde_json take half of a surrogate pair.
        serde_json::Deserializer::from_str(self.written()).deserialize_bytes(WholeCharacters).ok().map(Cow::Owned)
    }

    /// A short text or a number, such as an id or a name.
    pub fn label(self) -> Option<String> {
        let is_number = self.written().starts_with(|c: char| c == '-' || c.is_ascii_digit());
        let label = if is_number { self.written().into() } else { self.text()? };
        let label = label.trim();
        (!label.is_empty() && label.chars().nth(LONGEST_LABEL).is_none()).then(|| label.to_owned())
    }

    /// For files that people write, where a field of the wrong kind is a mistake to point out.
    pub fn checked_label(self, names: &[&str]) -> Result<Option<String>> {
        let field = self.first_of(names);
        match field.label() {
            None if field.exists() && !field.text().is_some_and(|text| text.trim().is_empty()) => {
                let name = names.join(" or ");
                Err(Error::of(format!("Its {name} must be text of up to {LONGEST_LABEL} characters.")))
            }
            label => Ok(label),
        }
    }

    pub fn checked_time(self) -> Result<Option<Stated>> {
        Ok(self.checked_label(TIME_FIELDS)?.map(|written| written.parse()).transpose()?)
    }

    /// For vendors' files, which nobody can mend: a time such as 0 stands for none.
    pub fn time(self) -> Option<Stated> {
        self.first_of(TIME_FIELDS).as_time()
    }

    pub fn as_time(self) -> Option<Stated> {
        self.label()?.parse().ok()
    }
}

/// `createdAt`, `Created At` and `created_at` are one name.
pub fn is_named(key: &[u8], name: &str) -> bool {
    fn letters(text: &[u8]) -> impl Iterator<Item = u8> {
        text.iter().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()).map(u8::to_ascii_lowercase)
    }
    letters(key).eq(letters(name.as_bytes()))
}

/// Drops the half of an emoji that is left where a program cut a text.
struct WholeCharacters;

impl Visitor<'_> for WholeCharacters {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> std::result::Result<String, E> {
        let whole = |_| bytes.utf8_chunks().map(|chunk| chunk.valid()).collect();
        Ok(str::from_utf8(bytes).map_or_else(whole, str::to_owned))
    }
}
