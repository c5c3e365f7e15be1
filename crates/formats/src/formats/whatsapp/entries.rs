//! Gathers the lines of a WhatsApp chat into entries, and tells what people wrote in them from what WhatsApp added.

use std::io::BufRead;
use std::sync::LazyLock;

use regex::Regex;

use super::stamp::Stamp;
use crate::Result;
use crate::plain::{LINE_BYTES, Lines, pattern};

/// An iPhone puts this mark before its own words, in any language, and before a line that has an attachment.
const OWN_WORDS: char = '\u{200e}';
const PLACEHOLDERS: [&str; 4] =
    ["This message was deleted", "You deleted this message", "Waiting for this message", "null"];

/// A notice has no speaker, but may quote a subject that has a colon.
static SPEAKER: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^~?\s*(?<name>[^:"“„«]+):(?:\s|$)"#));
/// `<attached: 01-PHOTO.jpg>` on an iPhone, and `IMG-01.jpg (file attached)` or `<Media omitted>` on Android.
static ATTACHMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) \x{200e}?<[^<>:]+:\x20(?<attached>[^<>/]+\.[[:alnum:]]+)>$
        | ^\x{200e}?(?<file> [A-Z]{3}-[0-9]{8}-WA[0-9]+\.[[:alnum:]]*
            | [^/]+\.(?:vcf|pdf|txt|md|csv|json|html?|zip|(?:doc|xls|ppt)x?|jpe?g|png|mp[34]) ) \x20\([^()]+\)$
        | ^<[^<>]+>$",
    )
});
/// `<This message was edited>`.
static EDITED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s(?:\x{200e}<[^<>]+>|<\pL+(?:\x20\pL+)+\.?>)$"));

pub struct Entries<R> {
    lines: Lines<R>,
    open: Option<Entry>,
    /// Whether the chat's stamps are in brackets. One of the other kind was pasted into a message.
    is_bracketed: Option<bool>,
    /// The first line with words that came before any entry.
    pub stray_line: Option<usize>,
}

pub struct Entry {
    pub line: usize,
    pub stamp: Stamp,
    /// A notice has none.
    pub speaker: Option<String>,
    /// Empty if the speaker wrote nothing.
    pub text: String,
    /// The file's name, which is empty if the export has left the file out.
    pub attachment: Option<String>,
    pub is_too_long: bool,
}

impl<R: BufRead> Entries<R> {
    pub fn new(text: R) -> Self {
        Self { lines: Lines::new(text), open: None, is_bracketed: None, stray_line: None }
    }

    pub fn read(&mut self) -> Result<Option<Entry>> {
        while let Some(line) = self.lines.read()? {
            let text = plain(&line.text);
            let stamped = Stamp::leading(&text)
                .filter(|(stamp, _)| *self.is_bracketed.get_or_insert(stamp.is_bracketed) == stamp.is_bracketed);
            if let Some((stamp, rest)) = stamped {
                let entry = Entry::new(line.number, stamp, rest, text.starts_with(OWN_WORDS));
                if let Some(ended) = self.open.replace(entry) {
                    return Ok(Some(ended.finished()));
                }
            } else if let Some(open) = &mut self.open {
                open.is_too_long |= line.is_too_long || open.text.len() > LINE_BYTES;
                if !open.is_too_long {
                    open.text.extend(["\n", &text]);
                }
            } else if line.is_too_long || !text.trim().is_empty() {
                self.stray_line.get_or_insert(line.number);
            }
        }
        Ok(self.open.take().map(Entry::finished))
    }
}

impl Entry {
    fn new(line: usize, stamp: Stamp, rest: &str, is_marked: bool) -> Self {
        let mut entry = Self { line, stamp, speaker: None, text: String::new(), attachment: None, is_too_long: false };
        let Some(found) = SPEAKER.captures(rest) else { return entry };
        let name = found["name"].replace(OWN_WORDS, "");
        entry.speaker = Some(name.trim().chars().take(256).collect());
        let mut text = rest[found.get_match().end()..].trim_end();
        if let Some(found) = ATTACHMENT.captures(text) {
            let file = found.name("attached").or(found.name("file"));
            entry.attachment = Some(file.map_or("", |file| file.as_str()).to_owned());
            text = &text[..found.get_match().start()];
        } else if is_marked && let Some((caption, _)) = text.rsplit_once(OWN_WORDS) {
            entry.attachment = Some(String::new());
            // What stands before that mark is the document's name, and no words of the sender.
            text = if text.ends_with("document omitted") { "" } else { caption };
        } else if text.starts_with(OWN_WORDS) || PLACEHOLDERS.contains(&text.trim_end_matches('.')) {
            entry.speaker = None;
        }
        entry.text = text.to_owned();
        entry
    }

    fn finished(self) -> Self {
        Self { text: EDITED.replace(self.text.trim_end(), "").replace(OWN_WORDS, "").trim().to_owned(), ..self }
    }
}

/// Without the other marks of direction, and with ordinary spaces.
fn plain(line: &str) -> String {
    let is_mark =
        |sign: &char| matches!(sign, '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
    let spaced = |sign| if matches!(sign, '\u{a0}' | '\u{202f}') { ' ' } else { sign };
    line.chars().filter(|sign| !is_mark(sign)).map(spaced).collect()
}
