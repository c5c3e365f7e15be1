//! What is typed in a search field, found as it is typed: inside words too, whatever the letter case and accents.

use rosemary_core::limits::QUERY_CHARS;
use rosemary_core::text::{Span, addressed, fold_accents};
use rosemary_core::{Error, Result};

/// Each takes a pass over every text.
const MOST_WORDS: usize = 32;
const QUOTATION_MARKS: [char; 8] = ['"', '“', '”', '„', '«', '»', '「', '」'];
const SINGLE_MARKS: [char; 3] = ['\'', '‘', '‚'];

/// Words between quotation marks are sought together, as one.
pub struct Words(Vec<String>);

impl Words {
    pub fn new(typed: &str) -> Result<Self> {
        if typed.chars().nth(QUERY_CHARS).is_some() || typed.split_whitespace().nth(MOST_WORDS).is_some() {
            return Err(Error::invalid(format!(
                "That search is too long. Use at most {MOST_WORDS} words and {QUERY_CHARS} characters."
            )));
        }
        let folded = fold_accents(typed);
        let parts: Vec<&str> = folded.split(QUOTATION_MARKS).collect();
        let mut sought = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            let words = part.split_whitespace().map(|word| word.trim_matches(SINGLE_MARKS));
            // A mark that has not been closed yet makes no phrase.
            if at % 2 == 1 && at + 1 < parts.len() {
                sought.push(part.split_whitespace().collect::<Vec<_>>().join(" "));
            } else {
                sought.extend(words.map(str::to_owned));
            }
        }
        sought.retain(|word| !word.is_empty());
        Ok(Self(sought))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn each(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub(super) fn without(&self, is_found: impl Fn(usize) -> bool) -> Self {
        Self(self.0.iter().enumerate().filter(|(place, _)| !is_found(*place)).map(|(_, word)| word.clone()).collect())
    }

    pub fn are_in(&self, text: &str) -> bool {
        let text = fold_accents(text);
        self.0.iter().all(|word| text.contains(word))
    }

    /// A memory is also found by the words in which the window says it, such as "your sister".
    pub fn are_in_memory(&self, text: &str) -> bool {
        // Turning every text would slow each search, so that waits for a word which turning can bring.
        let may_be_turned = |word: &String| {
            ["you", "are", "were", "have", "don"].iter().any(|it| word.starts_with(it))
                || word.ends_with('y')
                || word.contains(' ')
        };
        self.are_in(text) || self.0.iter().any(may_be_turned) && self.are_in(&addressed(text))
    }

    /// Where the first of them is.
    pub fn find(&self, text: &str) -> Option<Span> {
        // For each byte of the plain text, the character that it came from.
        let (mut flat, mut origins) = (String::new(), Vec::new());
        for (at, letter) in text.char_indices() {
            let span = at..at + letter.len_utf8();
            flat += &fold_accents(&text[span.clone()]);
            origins.resize(flat.len(), span);
        }
        let word = self.0.first()?;
        flat.find(word).map(|at| origins[at].start..origins[at + word.len() - 1].end)
    }
}
