//! Which spans one message loses, and what that leaves of the quotes in it.

use std::collections::HashSet;

use rosemary_core::text::{self, ERASED, Span};

use super::distinctive::Distinctive;
use super::phrase::Phrase;
use super::sought::Sought;

/// The quotes that lie in one message.
#[derive(Default)]
pub struct Quotes<'a> {
    pub erased: Vec<&'a str>,
    /// Each with the text of the surviving memory that it supports.
    pub kept: Vec<(&'a str, &'a str)>,
}

pub struct Cut<'a> {
    text: &'a str,
    /// In order, and apart.
    spans: Vec<Span>,
    sentences: Vec<Span>,
}

impl<'a> Cut<'a> {
    /// Takes the erased quotes, and the sentences that hold what is sought except for the kept quotes in them.
    pub fn new(text: &'a str, sought: Sought, quotes: &Quotes) -> Self {
        let sentences = sought.sentences(text);
        if sentences.is_empty() && quotes.erased.is_empty() {
            return Self { text, spans: Vec::new(), sentences };
        }
        let holds_phrase = |text: &str| sought.phrase.is_some_and(|phrase| phrase.is_in(text));
        let spared = quotes.kept.iter().filter(|(quote, _)| !holds_phrase(quote));

        let mut goes = vec![false; text.len()];
        sentences.iter().for_each(|span| goes[span.clone()].fill(true));
        spared.clone().flat_map(|(quote, _)| text::occurrences(text, quote)).for_each(|span| goes[span].fill(false));
        if let Some(words) = sought.words {
            spared.flat_map(|kept| needless_words(text, words, *kept)).for_each(|span| goes[span].fill(true));
        }
        quotes.erased.iter().flat_map(|quote| text::occurrences(text, quote)).for_each(|span| goes[span].fill(true));

        let mut cut = Self { text, spans: runs(text, &goes), sentences };
        // A phrase can lie across two spared quotes.
        if holds_phrase(&cut.left()) {
            cut.spans = text::merge(text, [cut.spans, cut.sentences.clone()].concat());
        }
        cut
    }

    /// The sentences that hold the phrase, lose nothing so far, and are no source of a memory that stays.
    pub fn untouched(&self, phrase: &Phrase, quotes: &Quotes) -> Vec<Span> {
        let mut sentences = phrase.sentences(self.text);
        sentences.retain(|span| {
            let kept = quotes.kept.iter().filter(|(quote, _)| phrase.is_in(quote));
            let mut places = kept.flat_map(|(quote, _)| text::occurrences(self.text, quote));
            self.within(span).next().is_none() && !places.any(|place| place.start < span.end && span.start < place.end)
        });
        sentences
    }

    pub fn take(&mut self, sentences: &[Span]) {
        self.sentences.extend_from_slice(sentences);
        self.spans = text::merge(self.text, [&self.spans[..], sentences].concat());
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn removed(&self) -> impl Iterator<Item = &'a str> {
        self.spans.iter().map(|span| &self.text[span.clone()])
    }

    /// The sentences that lose anything, as they were.
    pub fn sentences(&self) -> impl Iterator<Item = &'a str> {
        self.sentences.iter().filter(|span| self.within(span).next().is_some()).map(|span| &self.text[span.clone()])
    }

    pub fn left(&self) -> String {
        text::replace(self.text, self.spans.clone(), ERASED)
    }

    /// What is left of a quote, which is again a part of what is left of the text.
    pub fn left_of(&self, quote: &str) -> Option<String> {
        let span = text::occurrences(self.text, quote).next()?;
        Some(text::replace(quote, self.within(&span).collect(), ERASED))
    }

    /// The parts of the cut that lie in `outer`, counted from its start.
    fn within(&self, outer: &Span) -> impl Iterator<Item = Span> {
        let (start, end) = (outer.start, outer.end);
        let rest = &self.spans[self.spans.partition_point(|span| span.end <= start)..];
        let overlapping = rest.iter().take_while(move |span| span.start < end);
        overlapping.map(move |span| span.start.max(start) - start..span.end.min(end) - start)
    }
}

/// The erased words in a kept quote. Those that its own memory states stay: cutting them would hide nothing.
fn needless_words(text: &str, words: &Distinctive, (quote, memory): (&str, &str)) -> Vec<Span> {
    let stated: HashSet<String> = words.find(memory).into_iter().map(|form| form.key).collect();
    let mut found = words.find(quote);
    found.retain(|form| !stated.contains(&form.key));
    let at = |quote: Span| found.iter().map(move |form| quote.start + form.span.start..quote.start + form.span.end);
    text::occurrences(text, quote).flat_map(at).collect()
}

/// The marked stretches of a text, without those that are only punctuation or an earlier marker.
fn runs(text: &str, marked: &[bool]) -> Vec<Span> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for run in marked.chunk_by(|a, b| a == b) {
        let span = start..start + run.len();
        start = span.end;
        if run[0] && text::says_something(&text[span.clone()]) {
            spans.push(text::trim(text, span, |c| c.is_whitespace() || ",;".contains(c)));
        }
    }
    text::merge(text, spans)
}
