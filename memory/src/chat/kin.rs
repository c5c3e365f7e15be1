//! Whether a text is about the relative or animal that a question asks about. The models take one for another.

use crate::text::{self, english};

/// Wider words, and the relations that they cover.
const KINDS: [(&str, &str); 5] = [
    ("kid child children baby toddler twin", "son daughter stepson stepdaughter"),
    ("parent", "mother father stepmother stepfather"),
    ("sibling twin", "brother sister"),
    ("grandparent", "grandmother grandfather"),
    ("partner spouse", "wife husband girlfriend boyfriend fiance fiancé fiancee fiancée"),
];

/// The question is about one relative or animal, and the text only about others.
pub fn is_of_another(question: &str, text: &str) -> bool {
    let (asked, told) = (relations(question), relations(text));
    !asked.is_empty() && !told.is_empty() && !any_fits(&asked, &told)
}

/// The question is about someone whom the text does not mention. An animal is exempt, since its breed may stand for it.
pub fn leaves_out(question: &str, text: &str) -> bool {
    let mut asked = relations(question);
    asked.retain(|relation| !english::is_animal(relation));
    !asked.is_empty() && !any_fits(&asked, &relations(text))
}

fn relations(text: &str) -> Vec<String> {
    let words = text::words(text).into_iter().filter(|word| english::is_relation(word.bare()));
    words.map(|word| english::relation(word.bare()).to_owned()).collect()
}

fn any_fits(asked: &[String], told: &[String]) -> bool {
    asked.iter().any(|one| told.iter().any(|other| covers(one, other) || covers(other, one)))
}

fn covers(wide: &str, narrow: &str) -> bool {
    let has = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    wide == narrow
        || wide == "pet" && english::is_animal(narrow)
        || KINDS.iter().any(|(kinds, members)| has(kinds, wide) && (has(kinds, narrow) || has(members, narrow)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_relative_is_not_another_but_a_wider_word_covers_both() {
        assert!(is_of_another("What is my brother called?", "My sister Ida rows."));
        assert!(is_of_another("How old is my son?", "My daughter is six."));
        assert!(!is_of_another("Where is my mother from?", "My mum and my sister are from Ghent."));
        assert!(!is_of_another("How old are my kids?", "My daughter is six."));
        assert!(!is_of_another("What is my pet called?", "My rabbit is Bram."));
        assert!(!is_of_another("Where is my brother?", "Bram is in Ghent."));
    }

    #[test]
    fn a_person_must_be_mentioned_and_an_animal_need_not() {
        assert!(leaves_out("What is my uncle called?", "User is called Bram."));
        assert!(!leaves_out("What is my dog called?", "User's whippet is called Bram."));
    }
}
