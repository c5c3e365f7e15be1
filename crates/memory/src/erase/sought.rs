//! What an erasure looks for in one place, and how it leaves the labels and metadata that hold it.

use rosemary_core::Metadata;
use rosemary_core::text::{self, ERASED, Span};
use serde_json::Value;

use super::distinctive::Distinctive;
use super::phrase::Phrase;

#[derive(Clone, Copy)]
pub struct Sought<'a> {
    pub phrase: Option<&'a Phrase>,
    pub words: Option<&'a Distinctive>,
}

impl Sought<'_> {
    pub fn is_in(self, text: &str) -> bool {
        !self.sentences(text).is_empty()
    }

    /// The sentences that hold the phrase or one of the words, in order.
    pub fn sentences(self, text: &str) -> Vec<Span> {
        let mut found = self.phrase.map(|phrase| phrase.sentences(text)).unwrap_or_default();
        if let Some(words) = self.words {
            found.extend(text::sentences(text).into_iter().filter(|span| words.are_echoed_by(&text[span.clone()])));
        }
        found.sort_by_key(|span| span.start);
        found.dedup();
        found
    }

    /// A name, an id or an error goes whole. Returns what it was, if it went.
    pub fn clear_label(self, label: &mut String) -> Option<String> {
        self.is_in(label).then(|| std::mem::replace(label, ERASED.into()))
    }

    /// Returns the texts that its values lost.
    pub fn clear_metadata(self, metadata: &mut Metadata) -> Vec<String> {
        metadata.retain(|key, _| !self.is_in(key));
        metadata.values_mut().flat_map(|value| self.clear_value(value)).collect()
    }

    fn clear_value(self, value: &mut Value) -> Vec<String> {
        match value {
            Value::String(text) => {
                let spans = self.sentences(text);
                let lost = spans.iter().map(|span| text[span.clone()].to_owned()).collect();
                *text = text::replace(text, spans, ERASED);
                lost
            }
            Value::Number(number) if self.is_in(&number.to_string()) => {
                vec![std::mem::replace(value, ERASED.into()).to_string()]
            }
            Value::Array(items) => items.iter_mut().flat_map(|item| self.clear_value(item)).collect(),
            Value::Object(map) => self.clear_metadata(map),
            _ => Vec::new(),
        }
    }
}
