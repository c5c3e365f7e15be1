//! Memories pasted as text, a line each: perhaps bulleted, numbered or dated, perhaps with a title or chatter.
//!
//! Text has no signature, so this format comes last, and declines whatever looks like a table, markup or code.

use std::sync::LazyLock;

use regex::Regex;

use super::{Contents, Entry, Importer, Listed, Record};
use crate::text::{pattern, words};
use crate::transfer::document::{Document, FENCE, Source};
use crate::{Error, Moment, Result, Scope};

/// A line of at least this many characters that stops in mid-sentence was wrapped.
const WRAPPED_AT: usize = 60;

static BULLET: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:(?:[-*+–—]|\(?\d{1,5}[.)])(?:\s+|$)|[•◦▪‣·●・]\s*)(?:\[[ xX]\]\s+)?"));
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?: \[\s* (?: (?<bracketed>\d{4}[-/][^\]]+) | (?i:unknown) ) \s*\] \s* (?:[-–—:.](?:\s+|$))?
            | (?<bare>\d{4}[-/]\d\d[-/]\d\d) (?: \s*[-–—:.]\s+ | \ +(?<capital>\p{Lu}) ) )",
    )
});
/// A heading, a line that introduces others, or a rule.
static HEADING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^#{1,6}\s|[:：]\**$|^\*\*[^*.]+\*\*$|^[-=_*\s]{3,}$"));
/// Signs of JSON, markup, code, settings, a row of a table, or a transcript.
static NOT_PROSE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x) ^(?:[{}<|%\]]|\[\s*(?:$|[\[{"])|//) | [{};,]$ | ": | \t | = | \S\|\S | ;\S | \D,\S | ,[^\s\d]
            | ^[a-z_]+:\s | ^(?i:user|assistant|human|ai|you|chatgpt|claude):"#,
    )
});

pub struct PastedList;

struct Line {
    number: usize,
    /// Without its bullet, number or date.
    text: String,
    is_marked: bool,
    is_fenced: bool,
    follows_blank: bool,
    date: Option<Result<Moment>>,
}

impl Importer for PastedList {
    fn name(&self) -> &'static str {
        "memories as text, one a line (.txt or .md, unless they are bulleted, numbered or dated)"
    }

    fn read(&self, document: &Document, _: &Scope) -> Result<Option<Contents>> {
        let source = document.source;
        if document.is_json() || source.text.trim_start().starts_with(['{', '<', '%']) {
            return Ok(None);
        }
        let mut lines = logical_lines(source)?;
        let has_fence = lines.iter().any(|line| line.is_fenced);
        let listed: Vec<&Line> = lines.iter().filter(|line| line.is_fenced == has_fence).collect();
        let count = |is: &dyn Fn(&Line) -> bool| listed.iter().filter(|line| is(line)).count();
        let is_marked_list = 2 * count(&|line| line.is_marked) >= listed.len();
        let is_prose = 2 * count(&|line| !NOT_PROSE.is_match(&line.text)) > listed.len();
        let has_sentences = 2 * count(&|line| words(&line.text).len() > 1) >= listed.len();
        if !(is_prose && (is_marked_list || has_sentences && is_named_as_text(source))) {
            return Ok(None);
        }
        let has_title = starts_with_title(&lines);
        if has_title && is_marked_list {
            lines.remove(0);
        }
        let entry = |(at, line): (usize, Line)| {
            let place = format!("line {}", line.number);
            let record = if line.is_fenced != has_fence || (is_marked_list && !line.is_marked) {
                Err(Error::invalid("It is not part of the list. Make it one of the items to import it."))
            } else if at == 0 && has_title && !is_marked_list {
                Err(Error::invalid("It was taken for a title. End it with a full stop to import it."))
            } else {
                line.into_record(source)
            };
            Entry { place, record }
        };
        Ok(Some(Contents::Records(lines.into_iter().enumerate().map(entry).collect())))
    }
}

/// The lines without headings and fences, each joined with those that continue it.
fn logical_lines(source: &Source) -> Result<Vec<Line>> {
    let (mut lines, mut is_fenced, mut previous) = (Vec::<Line>::new(), false, None);
    for (number, written) in source.lines()? {
        let mut line = Line::new(number, written.trim(), is_fenced);
        line.follows_blank = previous.is_some_and(|previous| previous + 1 < number);
        let is_adjacent = previous.replace(number) == Some(number - 1);
        match lines.last_mut() {
            _ if written.trim_start().starts_with(FENCE) => (is_fenced, previous) = (!is_fenced, None),
            _ if line.text.is_empty() || HEADING.is_match(written.trim()) => previous = None,
            Some(last) if is_adjacent && !line.is_marked && last.is_continued_by(written) => {
                last.text.extend([" ", &line.text]);
            }
            _ => lines.push(line),
        }
    }
    Ok(lines)
}

impl Line {
    fn new(number: usize, written: &str, is_fenced: bool) -> Self {
        let mut text = &written[BULLET.find(written).map_or(0, |bullet| bullet.end())..];
        let mut date = None;
        if let Some(found) = DATE.captures(text) {
            date = found.name("bracketed").or(found.name("bare")).map(|date| date.as_str().parse());
            text = &text[found.name("capital").map_or(found.get_match().end(), |capital| capital.start())..];
        }
        let is_marked = text.len() < written.len();
        Self { number, text: text.to_owned(), is_marked, is_fenced, follows_blank: false, date }
    }

    fn is_continued_by(&self, next: &str) -> bool {
        let is_wrapped = self.text.len() >= WRAPPED_AT && !self.ends_sentence() && next.starts_with(char::is_lowercase);
        is_wrapped || (self.is_marked && next.starts_with(char::is_whitespace))
    }

    fn ends_sentence(&self) -> bool {
        self.text.trim_end_matches(['"', '”', ')', '*']).ends_with(['.', '!', '?', '。', '！', '？'])
    }

    fn into_record(self, source: &Source) -> Result<Record> {
        source.intact(&self.text)?;
        Ok(Record::Memory(Listed { text: self.text, created: self.date.transpose()?, ..Listed::default() }))
    }
}

/// A title is no sentence, and is unlike the lines under it.
fn starts_with_title(lines: &[Line]) -> bool {
    let [first, rest @ ..] = lines else { return false };
    let Some((second, others)) = rest.split_first() else { return false };
    let stands_apart = second.follows_blank && others.first().is_some_and(|third| !third.follows_blank);
    let is_unlike = second.is_marked || stands_apart || rest.iter().all(Line::ends_sentence);
    !first.is_marked && !first.ends_sentence() && is_unlike
}

/// Only its name tells unmarked lines from a table of one column.
fn is_named_as_text(source: &Source) -> bool {
    let extension = source.path.extension();
    extension.is_none_or(|extension| {
        ["txt", "text", "md", "markdown"].iter().any(|text| extension.eq_ignore_ascii_case(text))
    })
}
