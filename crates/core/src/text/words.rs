//! Words, and the forms in which two texts are compared.

use frostem::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::{Span, english};

#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub span: Span,
    pub text: &'a str,
    pub folded: String,
}

impl Word<'_> {
    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(char::is_numeric)
    }

    /// Folded, and without a possessive ending.
    pub fn bare(&self) -> &str {
        self.folded.strip_suffix("'s").unwrap_or(&self.folded)
    }
}

/// Unicode's words, and the symbols that change their meaning: "C++" is not "C#". Each Han character is a word.
pub fn words(text: &str) -> Vec<Word<'_>> {
    const PUNCTUATION: &str = ".,;:!?¿¡'\"`´‘’“”„«»()[]{}<>*_~|/\\-–—…•·。、，；：！？「」『』（）\u{feff}\u{200b}";
    text.split_word_bound_indices()
        .filter(|(_, piece)| {
            piece.contains(|c: char| !c.is_whitespace() && !c.is_control() && !PUNCTUATION.contains(c))
        })
        .map(|(start, text)| Word { span: start..start + text.len(), text, folded: fold(text) })
        .collect()
}

/// One spelling for letter case, apostrophes and Unicode's equivalent forms.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain = |c| match c {
        '’' | 'ʼ' => '\'',
        'ς' => 'σ',
        c => c,
    };
    text.nfkc().flat_map(char::to_lowercase).map(plain).collect()
}

/// One spelling for the ways in which keyboards compose an accented letter. Letter case stays.
pub fn compose(text: &str) -> String {
    text.nfc().collect()
}

/// The form that the first release digested. Stored digests depend on it, so it must never change.
pub fn normalise(words: &[Word]) -> String {
    words.iter().map(|word| word.folded.as_str()).collect::<Vec<_>>().join(" ")
}

pub fn stem(folded: &str) -> String {
    let word = folded.strip_suffix("'s").unwrap_or(folded);
    Stemmer::new(Algorithm::English).stem(english::present_tense(word)).into_owned()
}

/// The stems of the words that carry a text's meaning.
pub fn terms(text: &str) -> Vec<String> {
    words(text).iter().filter(|word| !english::is_function_word(word.bare())).map(|word| stem(&word.folded)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digested_form_is_that_of_the_first_release() {
        for (text, digested) in [
            ("User’s CAFÉ, in Tromsø!", "user's café in tromsø"),
            ("Cafe\u{301} ﬁve Ｗｉｄｅ", "café five wide"),
            ("Straße ΟΔΟΣ οδος İzmir", "straße οδοσ οδοσ i\u{307}zmir"),
            ("C++ 東京", "c + + 東 京"),
        ] {
            assert_eq!(normalise(&words(text)), digested);
        }
    }

    fn normal(text: &str) -> String {
        normalise(&words(text))
    }

    #[test]
    fn case_spacing_and_punctuation_do_not_count() {
        assert_eq!(normal("  User’s CAFE\u{301} is shut!"), normal("user's café, is shut"));
        assert_eq!(normal("I’m 3.5 km from 厦门 (C++)."), "i'm 3.5 km from 厦 门 c + +");
    }

    #[test]
    fn symbols_count() {
        assert_ne!(normal("User writes C++"), normal("User writes C#"));
        assert_ne!(normal("It cost $5"), normal("It cost €5"));
    }

    #[test]
    fn terms_meet_across_inflections() {
        assert_eq!(terms("Where did I buy the bikes?"), terms("User bought a bike."));
    }
}
