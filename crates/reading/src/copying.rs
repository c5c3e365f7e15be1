//! Holds the writer to its source: names and numbers are only copied, and nothing is translated.

use std::collections::BTreeSet;

use rosemary_core::Mention;
use rosemary_core::text::{self, Word, english};

use crate::dates;

/// A fact in another language may have new words this short, for its grammar.
const GLUE_CHARS: usize = 4;
/// Two words that start with so many letters alike are taken for forms of one.
const STEM_CHARS: usize = 4;
const FIRST_PERSON: [&str; 9] = ["I", "I'm", "I've", "i", "my", "me", "we", "our", "us"];
const THIRD_PERSON: [&str; 4] = ["he", "she", "hes", "shes"];

/// What the facts of one sentence may be made of.
pub struct Copying {
    /// Folded, and without possessive endings.
    words: BTreeSet<String>,
    numbers: BTreeSet<String>,
    /// `None` for English. A fact in another language opens with a word of its own sentence, which sets its language.
    openings: Option<BTreeSet<String>>,
    /// The sentence's subject is "he" or "she", and it has no "I". So no fact's subject is the user.
    is_of_another: bool,
    /// Its words for people, such as "brother".
    relations: BTreeSet<String>,
}

impl Copying {
    /// `source` is the sentence, and all that the writer has been shown before it.
    pub fn new(source: &str, sentence: &str, is_english: bool) -> Self {
        let numbers = numbers(source).map(str::to_owned).collect();
        let own = text::words(sentence);
        let is_of_another = own.first().is_some_and(|word| THIRD_PERSON.contains(&word.bare()))
            && !own.iter().any(|word| {
                matches!(word.bare().split('\'').next(), Some("i" | "im" | "ive" | "we" | "me" | "my" | "us" | "our"))
            });
        let openings = (!is_english).then(|| words(sentence));
        Self { words: words(source), numbers, openings, is_of_another, relations: relations(sentence) }
    }

    /// The writer tends to pass over who someone is, as in "Ida (my aunt) keeps bees".
    pub fn lacks(&self, lines: &[String]) -> bool {
        !self.relations.is_subset(&relations(&lines.join(" ")))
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
        // What two people share is two facts, so that the end of one does not take the other with it.
        let has_two_subjects = start.starts_with("User and");
        !start.contains(['?', '？'])
            && !has_two_subjects
            && !(self.is_of_another && start.starts_with("User "))
            && numbers.iter().enumerate().all(is_copied_number)
            && words.iter().enumerate().all(is_allowed)
    }

    fn admits_english(&self, word: &Word, is_first: bool, is_open: bool) -> bool {
        let bare = word.bare();
        if FIRST_PERSON.contains(&word.text) {
            let is_start = |known: &String| known.len() > bare.len() + 2 && known.starts_with(bare);
            return is_open && self.words.iter().any(is_start) && !self.words.contains(bare);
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

/// The line with only the name, where it says "User's friend Joel" and the source has only "Joel".
pub fn without_guessed_relation(line: &str, mentions: &[Mention], source: &str) -> Option<String> {
    let told = text::words(source);
    let is_told = |word: &Word| told.iter().any(|it| english::relation(it.bare()) == english::relation(word.bare()));
    mentions.iter().find_map(|mention| {
        let relation = mention.relation.as_ref().filter(|relation| !text::words(relation).iter().any(is_told))?;
        let phrases = ["User's", "their"].map(|owner| format!("{owner} {relation} {}", mention.name));
        Some(line.replace(phrases.iter().find(|phrase| line.contains(*phrase))?, &mention.name))
    })
}

fn relations(text: &str) -> BTreeSet<String> {
    let words = text::words(text);
    words
        .iter()
        .map(Word::bare)
        .filter(|word| english::is_relation(word))
        .map(|word| english::relation(word).into())
        .collect()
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
    fn what_he_or_she_does_is_not_the_users() {
        let admits = |sentence| Copying::new(sentence, sentence, true).admits("User took");
        assert!(!admits("She's taken up judo") && admits("She and I took up judo"));
    }

    #[test]
    fn a_list_lacks_the_relations_that_it_left_out() {
        let copying = Copying::new("", "Ida (my aunt) keeps bees", true);
        assert!(copying.lacks(&["Ida keeps bees.".into()]) && !copying.lacks(&["User's aunt Ida keeps bees.".into()]));
    }

    #[test]
    fn a_relation_before_a_name_must_have_been_told() {
        let mentions = [Mention { relation: Some("mother".into()), ..Mention::bare("Edda") }];
        let plain = |source| without_guessed_relation("User's mother Edda rows.", &mentions, source);
        assert_eq!((plain("Edda rows").as_deref(), plain("Mum (Edda) rows")), (Some("Edda rows."), None));
    }

    #[test]
    fn another_language_is_not_translated() {
        let copying =
            Copying::new("User: Hallo. Wir wohnen seit Mai in Bremen", "Wir wohnen seit Mai in Bremen", false);
        assert!(copying.admits("Wir wohnen in Bremen."));
        assert!(!copying.admits("User") && !copying.admits("Wir have lived"));
    }
}
