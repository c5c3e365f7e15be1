//! Holds the writer to its source: names and numbers are only copied, and nothing is translated.

use std::collections::BTreeSet;

use rosemary_core::text::{self, Word, english};

use crate::dates;

/// A fact in another language may have new words this short, for its grammar.
const GLUE_CHARS: usize = 4;
/// Two words that start with so many letters alike are taken for forms of one.
const STEM_CHARS: usize = 4;

/// What the facts of one sentence may be made of.
pub struct Copying {
    /// As [`spelling`] has them.
    words: BTreeSet<String>,
    numbers: BTreeSet<String>,
    is_english: bool,
}

impl Copying {
    /// `source` is the sentence, and all that the writer has been shown before it.
    pub fn new(source: &str, is_english: bool) -> Self {
        let spelled_out = text::words(source).into_iter().filter_map(|word| english::number(word.bare()));
        let numbers = numbers(source).map(str::to_owned).chain(spelled_out.map(|number| number.to_string()));
        Self { words: words(source), numbers: numbers.collect(), is_english }
    }

    /// Whether a fact may start so. Its last word may be unfinished.
    pub fn admits(&self, start: &str) -> bool {
        let is_open = start.ends_with(char::is_alphanumeric);
        let (words, numbers): (_, Vec<&str>) = (text::words(start), numbers(start).collect());
        let is_copied_number = |(at, number): (usize, &&str)| {
            let is_open = at + 1 == numbers.len() && start.ends_with(|c: char| c.is_ascii_digit());
            has(&self.numbers, number, is_open)
        };
        let is_allowed = |(at, word): (usize, &Word)| {
            let is_open = is_open && at + 1 == words.len();
            if self.is_english {
                self.admits_english(word, at == 0, is_open)
            } else {
                self.admits_other(word, at == 0, is_open)
            }
        };
        !start.contains(['?', '？'])
            && numbers.iter().enumerate().all(is_copied_number)
            && words.iter().enumerate().all(is_allowed)
    }

    fn admits_english(&self, word: &Word, is_first: bool, is_open: bool) -> bool {
        let bare = word.bare();
        // With a capital, it may open a title.
        if is_first_person(word) && (!word.is_capitalised() || bare.split('\'').next() == Some("i")) {
            let is_start = |known: &String| known.len() > bare.len() + 2 && known.starts_with(bare);
            let may_go_on =
                matches!(bare, "im" | "ive") || self.words.iter().any(is_start) && !self.words.contains(bare);
            return is_open && may_go_on;
        }
        if bare == "user" || !word.is_capitalised() && !is_first {
            return true;
        }
        // A pronoun at the start would lean on another sentence.
        let leans = is_first && english::is_function_word(bare);
        let spelled = spelling(bare);
        let is_copied = has(&self.words, &spelled, is_open) || self.words.contains(singular(&spelled));
        !leans && (is_copied || self.words.iter().any(|known| dates::abbreviates(known, singular(&spelled))))
    }

    fn admits_other(&self, word: &Word, is_first: bool, is_open: bool) -> bool {
        let spelled = spelling(word.bare());
        let stem: String = spelled.chars().take(STEM_CHARS).collect();
        // A line that opens in the middle of a character is soon nonsense, so only "Ich" and its like may be added there.
        let may_be_added = !is_first || word.text.is_ascii();
        let is_glue = may_be_added && word.text.chars().count() <= GLUE_CHARS && !english::is_commonplace(word.bare());
        word.bare() != "user" && (is_glue || has(&self.words, &spelled, is_open) || has(&self.words, &stem, true))
    }
}

pub fn has_first_person(sentence: &str) -> bool {
    text::words(sentence).iter().any(is_first_person)
}

fn is_first_person(word: &Word) -> bool {
    matches!(word.bare().split('\'').next(), Some("i" | "im" | "ive" | "me" | "my" | "we" | "us" | "our"))
}

/// Each also without a last "s", since "luchos room" names Lucho.
fn words(text: &str) -> BTreeSet<String> {
    let whole = text::words(text).into_iter().map(|word| word.text);
    let spellings = whole.chain(text.split(|c: char| !c.is_alphanumeric())).map(spelling);
    spellings.flat_map(|word| [singular(&word).to_owned(), word]).collect()
}

/// Without what people leave out when they type, and the writer puts back: capitals, accents and apostrophes.
fn spelling(word: &str) -> String {
    text::fold_accents(word).replace('\'', "")
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word)
}

/// Each run of digits.
pub fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty())
}

fn has(known: &BTreeSet<String>, word: &str, is_open: bool) -> bool {
    known.range(word.to_owned()..).next().is_some_and(|next| next == word || is_open && next.starts_with(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_numbers_are_only_copied() {
        let copying = Copying::new("my niece odile turned 12 on thurs, she lives in nantes", true);
        for start in
            ["User's niece Od", "User's niece Odile turned 1", "Odile lives in Nantes.", "User came on Thursday"]
        {
            assert!(copying.admits(start), "{start}");
        }
        for start in ["User's niece Odette", "User's niece Od ", "Odile is 1.", "Odile is 13", "She ", "User met my"] {
            assert!(!copying.admits(start), "{start}");
        }
    }

    #[test]
    fn a_name_may_gain_or_lose_its_apostrophe_and_its_accents() {
        let copying = Copying::new("luchos dad has parkinsons, sees rene on weds", true);
        assert!(copying.admits("Lucho's dad has Parkinson's.") && copying.admits("Lucho sees René on Wednesdays."));
        assert!(!copying.admits("Lucho sees Renée."));
    }

    #[test]
    fn another_language_is_not_translated() {
        let copying = Copying::new("User: Hallo. Wir wohnen seit Mai in Bremen", false);
        assert!(copying.admits("Wir wohnen in Bremen.") && copying.admits("Ich wohne in Bremen."));
        assert!(!copying.admits("User") && !copying.admits("Wir have lived"));
    }
}
