//! What the wording of a question says about time, and whom it names.

use std::collections::HashMap;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;
use rosemary_core::{Period, text};
use rosemary_reading::dates;

pub struct Question {
    /// The first date that it gives, as in "last March".
    pub date: Option<Period>,
    /// It asks how things were before.
    pub looks_back: bool,
    pub asks_when: bool,
}

impl Question {
    pub fn read(query: &str, today: Date) -> Self {
        static LOOKS_BACK: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"(?ix)\b(?: used?\ to | previous(?:ly)? | former(?:ly)? | original(?:ly)? | initial(?:ly)? | at\ first | prior
                  | in\ the\ past | back\ (?:then|when) | (?:my|our|the)\ (?:old|first|earlier|ex) | (?:have|did)\ (?:i|we)\ ever
                  | (?:did|was|were|had|have|\w+ed)\b.*\b(?:before|until) | früher | antes | avant | раньше )\b | 以前 | 之前",
            )
        });
        static ASKS_WHEN: LazyLock<Regex> =
            LazyLock::new(|| text::pattern(r"(?i)^\W*when\b|\bhow long\b|\b(?:what|which) (?:year|month|day|date)\b"));
        let date = dates::resolve(query, today, None).1;
        Self { date, looks_back: LOOKS_BACK.is_match(query), asks_when: ASKS_WHEN.is_match(query) }
    }

    /// From 1, within the question's date, down to 0. People tell of a thing after it, more often than before.
    pub fn nearness_to(&self, day: Date) -> f32 {
        const DAYS: f32 = 10.0;
        let days = |from: Date, to: Date| (to - from).get_days().max(0) as f32;
        self.date.map_or(0.0, |date| (-(days(date.last(), day) + 2.0 * days(day, date.first())) / DAYS).exp())
    }
}

/// Tells which names a question holds, whatever their letter case or possessive ending.
pub struct Named<'a> {
    query: String,
    /// Many rows share a name.
    known: HashMap<&'a str, bool>,
}

impl<'a> Named<'a> {
    pub fn in_query(query: &str) -> Self {
        Self { query: Self::spaced(query), known: HashMap::new() }
    }

    pub fn any(&mut self, names: &'a [String]) -> bool {
        // A speaker may be called "me" or "user", which no question means as a name.
        let is_named = |name: &str| self.query.contains(&Self::spaced(name)) && !text::terms(name).is_empty();
        names.iter().any(|name| *self.known.entry(name).or_insert_with(|| is_named(name)))
    }

    fn spaced(text: &str) -> String {
        text::words(text).iter().fold(" ".to_owned(), |spaced, word| spaced + word.bare() + " ")
    }
}
