//! Finds a phrase or a name, whatever its letter case and spacing.

use crate::intake::{MEMORY_CHARS, bounded};
use crate::text::{self, Span};
use crate::{Error, Result};

/// A phrase this short is often part of an unrelated word, as "Ann" is of "planning".
const SHORT_CHARS: usize = 4;

#[derive(Clone)]
pub struct Phrase {
    /// It is found in any of these.
    spellings: Vec<String>,
    whole_words: bool,
}

/// Folded text with single spaces, and each sentence's span in it beside its span in the original.
struct Flat {
    text: String,
    sentences: Vec<(Span, Span)>,
}

impl Phrase {
    pub fn text(phrase: &str) -> Result<Self> {
        let flat = flatten(phrase, "phrase")?;
        Ok(Self { whole_words: flat.chars().count() <= SHORT_CHARS, spellings: vec![flat] })
    }

    pub fn name(name: &str, aliases: &[String]) -> Result<Self> {
        let names = aliases.iter().map(String::as_str).chain([name]);
        Ok(Self { spellings: names.map(|name| flatten(name, "name")).collect::<Result<_>>()?, whole_words: true })
    }

    /// The same letters, inside other words too.
    pub fn anywhere(&self) -> Self {
        Self { whole_words: false, ..self.clone() }
    }

    pub fn is_in(&self, text: &str) -> bool {
        !self.sentences(text).is_empty()
    }

    /// The sentences that hold the phrase, or a part of it where it runs over their ends.
    pub fn sentences(&self, text: &str) -> Vec<Span> {
        let flat = Flat::new(text);
        let stands_alone = |found: &Span| !splits_word(&flat.text, found.start) && !splits_word(&flat.text, found.end);
        let mut held = Vec::new();
        let occurrences = self.spellings.iter().flat_map(|spelling| text::occurrences(&flat.text, spelling));
        for found in occurrences.filter(|found| !self.whole_words || stands_alone(found)) {
            let rest = &flat.sentences[flat.sentences.partition_point(|(span, _)| span.end <= found.start)..];
            held.extend(
                rest.iter().take_while(|(span, _)| span.start < found.end).map(|(_, original)| original.clone()),
            );
        }
        held.sort_by_key(|span: &Span| span.start);
        held.dedup();
        held
    }
}

impl Flat {
    fn new(original: &str) -> Self {
        let (mut text, mut sentences) = (String::new(), Vec::new());
        for sentence in text::sentences(original) {
            let start = text.len();
            // The capitals of "ß" are "SS".
            for piece in text::fold(&original[sentence.clone()]).replace('ß', "ss").split_whitespace() {
                text.extend([piece, " "]);
            }
            sentences.push((start..text.len(), sentence));
        }
        Self { text, sentences }
    }
}

fn flatten(phrase: &str, what: &str) -> Result<String> {
    let phrase = bounded(phrase, &format!("{what} to erase"), MEMORY_CHARS)?;
    if text::words(phrase).is_empty() {
        return Err(Error::invalid(format!("The {what} to erase is only punctuation. Give it at least one word.")));
    }
    Ok(Flat::new(phrase).text.trim_end().to_owned())
}

/// Scripts without letter case join words and particles with no space, so only cased letters and digits count.
fn splits_word(folded: &str, at: usize) -> bool {
    let on_both_sides = |is: fn(char) -> bool| folded[..at].ends_with(is) && folded[at..].starts_with(is);
    on_both_sides(char::is_lowercase) || on_both_sides(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'a>(phrase: &str, text: &'a str) -> Vec<&'a str> {
        Phrase::text(phrase).unwrap().sentences(text).into_iter().map(|span| &text[span]).collect()
    }

    #[test]
    fn case_spacing_and_accent_forms_do_not_hide_a_phrase() {
        assert_eq!(found("café ôde", "Hi. At CAFE\u{301}\u{a0} ÔDE now. Bye."), ["At CAFE\u{301}\u{a0} ÔDE now."]);
        assert_eq!(found("Rosenstraße", "ROSENSTRASSE 4"), ["ROSENSTRASSE 4"]);
        assert_eq!(found("Ines Varga", "Hi. I met Ines\nVarga today. Bye."), ["I met Ines", "Varga today."]);
    }

    #[test]
    fn only_a_short_phrase_must_be_a_whole_word() {
        assert_eq!(found("Ann", "I am planning. Ann's here. Mail ann_77."), ["Ann's here.", "Mail ann_77."]);
        assert_eq!(found("Varga", "See #TheVargas."), ["See #TheVargas."]);
        assert_eq!(found("成都", "我住在成都。你呢？"), ["我住在成都。"]);
        assert!(!Phrase::name("Varga", &[]).unwrap().is_in("See #TheVargas."));
    }

    #[test]
    fn a_pattern_is_only_text() {
        assert!(found("a.*%", "a plain sentence").is_empty());
    }
}
