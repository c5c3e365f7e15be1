//! Sentences, words and spans: the reading of text that extraction, recall and erasure share.

pub mod english;
pub mod secrets;

mod folding;
mod letters;
mod sentences;
mod voice;
mod words;

use std::ops::Range;

use regex::Regex;

pub use folding::fold_accents;
pub use letters::{Gap, Letter, letters, spread};
pub use secrets::{mask_answer, mask_secrets};
pub use sentences::sentences;
pub use voice::{addressed, stored_voice};
pub use words::{Word, compose, fold, normalise, stem, terms, words};

/// What stands where text was taken out.
pub const SECRET: &str = "[secret]";
pub const ERASED: &str = "[erased]";
pub const DELETED: &str = "[deleted]";

/// Byte offsets into a text.
pub type Span = Range<usize>;

/// Compiles a pattern that is written in Rosemary's own code.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("every built-in pattern is compiled by a test")
}

/// Sorts spans, and joins those that overlap or have only spaces between them.
pub fn merge(text: &str, mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| span.start);
    let mut merged: Vec<Span> = Vec::new();
    for span in spans {
        match merged.last_mut() {
            Some(last) if span.start <= last.end || text[last.end..span.start].bytes().all(|byte| byte == b' ') => {
                last.end = last.end.max(span.end);
            }
            _ => merged.push(span),
        }
    }
    merged
}

pub fn replace(text: &str, spans: Vec<Span>, marker: &str) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for span in merge(text, spans) {
        result.extend([&text[copied..span.start], marker]);
        copied = span.end;
    }
    result + &text[copied..]
}

pub fn occurrences<'a>(text: &'a str, quote: &'a str) -> impl Iterator<Item = Span> + 'a {
    text.match_indices(quote).filter(|_| !quote.is_empty()).map(|(start, found)| start..start + found.len())
}

/// The span without the characters at its ends that `is_edge` accepts.
pub fn trim(text: &str, span: Span, is_edge: impl Fn(char) -> bool + Copy) -> Span {
    let start = span.end - text[span.clone()].trim_start_matches(is_edge).len();
    start..start + text[start..span.end].trim_end_matches(is_edge).len()
}

/// Whether anything is left of a text but markers and punctuation.
pub fn says_something(text: &str) -> bool {
    [SECRET, ERASED, DELETED]
        .iter()
        .fold(text.to_owned(), |text, marker| text.replace(marker, ""))
        .contains(char::is_alphanumeric)
}
