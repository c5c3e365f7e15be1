//! Holds the writer to its source: names and numbers are only copied, and nothing is translated.

use std::collections::BTreeSet;

use rosemary_core::text::{self, Word, english};

use crate::dates;

/// A fact in another language may have new words this short, for its grammar.
const GLUE_CHARS: usize = 4;
/// Two words that start with so many letters alike are taken for forms of one.
const STEM_CHARS: usize = 4;
const THIRD_PERSON: [&str; 4] = ["he", "she", "hes", "shes"];

/// What the facts of one sentence may be made of.
pub struct Copying {
    /// Folded.
    source: String,
    /// Folded, and without possessive endings.
    words: BTreeSet<String>,
    numbers: BTreeSet<String>,
    /// `None` for English. A fact in another language opens with a word of its own sentence, which sets its language.
    openings: Option<BTreeSet<String>>,
    /// Where the sentence's subject is "he" or "she" and it has no "I", no fact's subject is the user. These are then
    /// the words that may follow "User's".
    others: Option<BTreeSet<String>>,
    /// The sentence's words for the user's own people, such as "brother".
    relations: Vec<String>,
}

impl Copying {
    /// `source` is the sentence, and all that the writer has been shown before it.
    pub fn new(source: &str, sentence: &str, is_english: bool) -> Self {
        let opens_with_another = text::words(sentence).first().is_some_and(|it| THIRD_PERSON.contains(&it.bare()));
        Self {
            source: text::fold(source),
            words: words(source),
            numbers: numbers(source).map(str::to_owned).collect(),
            openings: (!is_english).then(|| words(sentence)),
            others: (opens_with_another && !has_first_person(sentence)).then(|| people(source)),
            relations: if is_english { own_relations(sentence) } else { Vec::new() },
        }
    }

    /// The start of a line on a relation that these leave out. The writer passes over the aunt of "Ida (aunt) rows".
    pub fn lacks(&self, lines: &[String]) -> Option<String> {
        let is_told = |relation: &str| lines.iter().any(|line| has_relation(line, relation));
        self.relations.iter().find(|relation| !is_told(relation)).map(|relation| format!("User's {relation}"))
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
            match &self.openings {
                None => self.admits_english(word, at == 0, is_open),
                Some(openings) if at == 0 => has(openings, word.bare(), is_open),
                Some(_) => self.admits_other(word, is_open),
            }
        };
        let is_wrongly_users = self.others.as_ref().is_some_and(|others| {
            let owned = words.get(1).filter(|_| start.starts_with("User's "));
            start.starts_with("User ")
                || owned.is_some_and(|word| !has(others, word.bare(), is_open && words.len() == 2))
        });
        // What two people share is two facts, so that the end of one does not take the other with it.
        let has_two_subjects = start.starts_with("User and");
        // So is a list after a colon.
        let is_copied_colon = |(at, _): (usize, &str)| {
            let word = start[..at].rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            word.is_empty() || self.source.contains(&format!("{}:", text::fold(word)))
        };
        // And so is "User has two sons, Ib who is 4 and Bo who is 2".
        let lists_people = start.starts_with("User has ")
            && words.get(2).is_some_and(|count| english::is_number(count.bare()) || count.has_digit())
            && words
                .iter()
                .any(|word| !word.is_capitalised() && !word.has_digit() && start[word.span.end..].starts_with(','));
        !start.contains(['?', '？'])
            && !lists_people
            && start.match_indices(':').all(is_copied_colon)
            && !has_two_subjects
            && !is_wrongly_users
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
        !leans && (has(&self.words, bare, is_open) || self.words.iter().any(|known| dates::abbreviates(known, bare)))
    }

    fn admits_other(&self, word: &Word, is_open: bool) -> bool {
        let stem: String = word.bare().chars().take(STEM_CHARS).collect();
        let is_glue = word.text.chars().count() <= GLUE_CHARS && !english::is_commonplace(word.bare());
        is_glue || has(&self.words, word.bare(), is_open) || has(&self.words, &stem, true)
    }
}

pub fn has_first_person(sentence: &str) -> bool {
    text::words(sentence).iter().any(is_first_person)
}

fn is_first_person(word: &Word) -> bool {
    matches!(word.bare().split('\'').next(), Some("i" | "im" | "ive" | "me" | "my" | "we" | "us" | "our"))
}

pub fn has_relation(text: &str, relation: &str) -> bool {
    text::words(text).iter().any(|word| english::relation(word.bare()) == english::relation(relation))
}

/// The words with which it may speak of someone: a relation, the word before one, and whatever follows "my".
fn people(source: &str) -> BTreeSet<String> {
    let words = text::words(source);
    let is_relation = |at: usize| words.get(at).is_some_and(|word| english::is_relation(word.bare()));
    let is_owned = |at: usize| at > 0 && matches!(words[at - 1].bare(), "my" | "our");
    let places = (0..words.len()).filter(|&at| is_relation(at) || is_relation(at + 1) || is_owned(at));
    places.map(|at| words[at].bare().to_owned()).collect()
}

/// Only those just after "my", or in brackets after a name. "Coach" and "fish" are also things to do and to eat.
fn own_relations(sentence: &str) -> Vec<String> {
    let words = text::words(sentence);
    let opens_brackets = |at: usize| {
        at > 0 && words[at - 1].is_capitalised() && sentence[words[at - 1].span.end..words[at].span.start].contains('(')
    };
    let is_own = |&at: &usize| {
        let closes_brackets = sentence[words[at].span.end..].starts_with(')');
        at > 0 && (words[at - 1].bare() == "my" || closes_brackets && (opens_brackets(at) || opens_brackets(at - 1)))
    };
    let own = (0..words.len()).filter(is_own).map(|at| words[at].bare().to_owned());
    own.filter(|word| english::is_relation(word)).collect()
}

fn words(text: &str) -> BTreeSet<String> {
    let pieces = text.split(|c: char| !c.is_alphanumeric()).map(text::fold);
    text::words(text).iter().map(|word| word.bare().to_owned()).chain(pieces).collect()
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
        let copying = Copying::new("my niece odile turned 12 on thurs, she lives in nantes", "", true);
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
    fn a_line_does_not_open_a_list() {
        let copying = Copying::new("two cats, Ib and Bo. saw Dune: Part Two at 7:30", "", true);
        assert!(copying.admits("User saw Dune: Part Two at 7:30") && !copying.admits("User has two cats:"));
        assert!(copying.admits("User has two cats called Ib,") && !copying.admits("User has two cats,"));
    }

    #[test]
    fn what_he_or_she_does_is_not_the_users() {
        let admits = |sentence, start| Copying::new("Rang my niece. Judo, she's deaf", sentence, true).admits(start);
        assert!(!admits("She's taken up judo", "User took") && admits("She and I took up judo", "User took"));
        assert!(!admits("she's deaf", "User's deaf") && admits("she's deaf", "User's niece is"));
    }

    #[test]
    fn a_list_lacks_the_users_relations_that_it_left_out() {
        let lacks = |sentence, line: &str| Copying::new("", sentence, true).lacks(&[line.into()]);
        assert_eq!(lacks("Ida (aunt) rows", "Ida rows.").as_deref(), Some("User's aunt"));
        assert_eq!(
            [lacks("Ida (aunt) rows", "User's aunt Ida rows."), lacks("Ida's aunt rows", "Ida rows.")],
            [None, None]
        );
    }

    #[test]
    fn another_language_is_not_translated() {
        let copying =
            Copying::new("User: Hallo. Wir wohnen seit Mai in Bremen", "Wir wohnen seit Mai in Bremen", false);
        assert!(copying.admits("Wir wohnen in Bremen."));
        assert!(!copying.admits("User") && !copying.admits("Wir have lived"));
    }
}
