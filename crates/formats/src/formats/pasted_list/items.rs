//! A list's lines without headings and fences, each joined with those that continue it.

use std::io::BufRead;
use std::sync::LazyLock;

use regex::Regex;

use crate::Result;
use crate::plain::{self, Dated, Fence, LINE_BYTES, Line, Lines, ends_sentence, pattern};

/// The lengths of a line that reached a margin.
const FULL_LINE: std::ops::RangeInclusive<usize> = 55..=125;

/// A heading, a line that introduces others, or a rule.
static HEADING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^#{1,6}\s|[:：]\**$|^\*\*[^*.]+\*\*$|^[-=_*\s]{3,}$"));
/// What stands in a date's place without being a whole one.
static NO_DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\[\s*(?:(?i:unknown|no date|undated|n/a)|\d{4}(?:-\d\d)?)\s*\]\s*(?:[-–—:.](?:\s+|$))?")
});
static QUOTED_CELL: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^"((?:[^"]|"")*)"[,;]*$"#));
static NAMES_USER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\**(?i:(?:the )?user)\b"));

pub struct Items<R> {
    lines: Lines<R>,
    is_in_paragraphs: bool,
    fence: Option<Fence>,
    /// The item that the next line may continue.
    open: Option<Item>,
    /// The line before, unless it was blank or no part of an item.
    previous: Option<String>,
    follows_heading: bool,
    /// An item that ends in a colon, without which those indented under it say nothing.
    lead_in: Option<String>,
}

#[derive(Default)]
pub struct Item {
    pub number: usize,
    /// Without its bullet, number or date.
    pub text: String,
    pub date: Option<String>,
    pub is_marked: bool,
    /// Its date, or the lack of one, is in square brackets, as assistants list memories.
    pub is_stamped: bool,
    pub has_tick_box: bool,
    pub is_fenced: bool,
    pub follows_blank: bool,
    pub is_wrapped: bool,
    pub is_too_long: bool,
}

impl<R: BufRead> Items<R> {
    pub fn new(text: R, is_in_paragraphs: bool) -> Result<Self> {
        let mut lines = Lines::new(text);
        plain::take_front_matter(&mut lines)?;
        Ok(Self {
            lines,
            is_in_paragraphs,
            fence: None,
            open: None,
            previous: None,
            follows_heading: true,
            lead_in: None,
        })
    }

    pub fn read(&mut self) -> Result<Option<Item>> {
        while let Some(line) = self.lines.read()? {
            if let Some(item) = self.take(&line) {
                return Ok(Some(item));
            }
        }
        Ok(self.open.take())
    }

    /// Gives the item that this line shows to be complete.
    fn take(&mut self, line: &Line) -> Option<Item> {
        let (written, previous) = (line.text.trim(), self.previous.take());
        if written.is_empty() && !line.is_too_long {
            return None;
        }
        let follows_heading = std::mem::replace(&mut self.follows_heading, true);
        if self.fence.take_if(|fence| fence.is_closed_by(written)).is_some() {
            return None;
        }
        if let Some(fence) = Fence::opened_by(written) {
            self.fence = Some(fence);
            return None;
        }
        if previous.is_some() && written.len() >= 3 && written.bytes().all(|byte| byte == b'=') {
            self.open.take_if(|title| !title.is_marked && !ends_sentence(&title.text));
        }
        let mut item = Item::new(line);
        let is_indented = line.text.starts_with(char::is_whitespace);
        self.lead_in.take_if(|_| !is_indented);
        if !line.is_too_long && (item.text.is_empty() || HEADING.is_match(written)) {
            let leads_in = item.is_marked && item.text.ends_with(':') && item.text.len() <= *FULL_LINE.end();
            self.lead_in = leads_in.then_some(item.text);
            return None;
        }
        if let Some(lead_in) = self.lead_in.as_ref().filter(|_| item.is_marked) {
            item.text = format!("{lead_in} {}", item.text);
        }
        (item.is_fenced, item.follows_blank) = (self.fence.is_some(), previous.is_none() && !follows_heading);
        (self.previous, self.follows_heading) = (Some(written.to_owned()), false);
        match (&mut self.open, previous) {
            (Some(open), Some(previous)) if open.goes_on(&previous, line, &item, self.is_in_paragraphs) => {
                open.is_wrapped = true;
                if open.text.len() <= LINE_BYTES {
                    open.text.extend([" ", &item.text]);
                }
                None
            }
            _ => self.open.replace(item),
        }
    }
}

impl Item {
    fn new(line: &Line) -> Self {
        // A column saved from a spreadsheet has its cells quoted, and may have empty ones beside them.
        let cell = QUOTED_CELL.captures(line.text.trim()).map(|cell| cell[1].replace("\"\"", "\""));
        let written = cell.as_deref().unwrap_or(&line.text).trim();
        let (bullet, after_bullet) = written.split_at(plain::bullet_end(written));
        let (date, text) = match (Dated::leading(after_bullet), NO_DATE.find(after_bullet)) {
            (Some(dated), _) => (Some(dated.date.to_owned()), dated.rest),
            (None, no_date) => (None, &after_bullet[no_date.map_or(0, |found| found.end())..]),
        };
        Self {
            number: line.number,
            text: if text.trim_matches([',', ';']).is_empty() { String::new() } else { plain::without_bold(text) },
            date,
            is_marked: text.len() < written.len(),
            is_stamped: text.len() < after_bullet.len() && after_bullet.starts_with('['),
            has_tick_box: bullet.contains('['),
            is_too_long: line.is_too_long,
            ..Self::default()
        }
    }

    pub fn names_user(&self) -> bool {
        NAMES_USER.is_match(&self.text)
    }

    fn goes_on(&self, previous: &str, line: &Line, next: &Item, is_in_paragraphs: bool) -> bool {
        let is_indented = self.is_marked && line.text.starts_with(char::is_whitespace);
        let fills_line = is_in_paragraphs && FULL_LINE.contains(&previous.chars().count()) && !next.names_user();
        !next.is_marked && !next.is_too_long && (is_indented || fills_line || plain::wraps(previous, &next.text))
    }
}
