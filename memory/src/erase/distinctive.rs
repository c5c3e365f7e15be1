//! The words that would give away what an erased memory said.

use std::collections::HashSet;

use crate::text::{self, Span, Word, english};

/// Words in the forms that [`forms`] gives.
#[derive(Default)]
pub struct Distinctive(HashSet<String>);

/// A word, or part of one, as it is compared.
pub struct Form {
    pub span: Span,
    pub key: String,
    rank: Rank,
}

/// How much a word gives away. A text's distinctive words are those of the highest rank that it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Nothing,
    Commonplace,
    Relation,
    Rare,
}

impl Distinctive {
    /// The `speaker` is left out, as "User" is: it says whose memory this was, and not what it said.
    pub fn of(revisions: &[String], speaker: &str) -> Self {
        let speaker: HashSet<String> = forms(speaker).into_iter().map(|form| form.key).collect();
        let mut keys = HashSet::new();
        for revision in revisions {
            let mut forms = forms(revision);
            forms.retain(|form| form.rank > Rank::Nothing && !speaker.contains(&form.key));
            let highest = forms.iter().map(|form| form.rank).max();
            keys.extend(forms.into_iter().filter(|form| Some(form.rank) == highest).map(|form| form.key));
        }
        Self(keys)
    }

    pub fn add(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    /// Those of these words that a text has.
    pub fn kept_in(&self, text: &str) -> Self {
        Self(self.find(text).into_iter().map(|form| form.key).collect())
    }

    pub fn share_in(&self, text: &str) -> f32 {
        self.kept_in(text).0.len() as f32 / self.0.len().max(1) as f32
    }

    pub fn find(&self, text: &str) -> Vec<Form> {
        if self.0.is_empty() {
            return Vec::new();
        }
        forms(text).into_iter().filter(|form| self.0.contains(&form.key)).collect()
    }
}

pub fn has_rare_word(text: &str) -> bool {
    forms(text).iter().any(|form| form.rank == Rank::Rare)
}

fn forms(text: &str) -> Vec<Form> {
    let is_marker = |word: &Word| {
        let bracketed = text.get(word.span.start.saturating_sub(1)..word.span.end + 1);
        matches!(bracketed, Some(text::ERASED | text::SECRET | text::DELETED))
    };
    let mut words = text::words(text);
    words.retain(|word| word.text.contains(char::is_alphanumeric) && !is_marker(word));
    let mut forms = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let previous = at.checked_sub(1).map(|before| &words[before]);
        // Where each character is a word, one says too little: it is compared with its neighbour.
        let is_run = |a: &Word, b: &Word| a.span.end == b.span.start && is_character(a) && is_character(b);
        if let Some(next) = words.get(at + 1).filter(|next| is_run(word, next)) {
            let key = format!("{}{}", word.folded, next.folded);
            forms.push(Form { span: word.span.start..next.span.end, key, rank: Rank::Rare });
            continue;
        }
        if previous.is_some_and(|previous| is_run(previous, word)) {
            continue;
        }
        let mut push = |key, rank| forms.push(Form { span: word.span.clone(), key, rank });
        // Unicode takes "pico_2" for one word.
        let is_number = !word.text.contains(char::is_alphabetic);
        for part in word.bare().split(|c| !is_number && "_.:".contains(c)).filter(|part| !part.is_empty()) {
            push(text::stem(part), rank(part));
        }
        // "Will" and "Hope" are names inside a sentence, and are told from the verbs by their capital.
        if word.is_capitalised() && may_be_name(word.bare()) {
            let is_inside = previous.is_some_and(|previous| &text[previous.span.end..word.span.start] == " ");
            push(word.bare().to_uppercase(), if is_inside { Rank::Rare } else { Rank::Nothing });
        }
    }
    forms
}

fn rank(folded: &str) -> Rank {
    match folded {
        _ if english::is_function_word(folded) => Rank::Nothing,
        _ if english::is_relation(folded) => Rank::Relation,
        _ if english::is_commonplace(folded) => Rank::Commonplace,
        _ => Rank::Rare,
    }
}

fn may_be_name(folded: &str) -> bool {
    english::is_auxiliary(folded) || matches!(rank(folded), Rank::Commonplace | Rank::Relation)
}

fn is_character(word: &Word) -> bool {
    word.text.chars().filter(|c| c.is_alphabetic()).count() <= 2
        && !word.text.contains(|c: char| c.is_lowercase() || c.is_uppercase() || c.is_numeric())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'a>(memory: &str, text: &'a str) -> Vec<&'a str> {
        let forms = Distinctive::of(&[memory.into()], "Marta").find(text);
        forms.into_iter().map(|form| &text[form.span]).collect()
    }

    #[test]
    fn rare_words_are_found_in_any_form() {
        let text = "A dog called PICO's friend. See pico_2.jpg. She collects stamps.";
        assert_eq!(found("User's dog is called Pico.", text), ["PICO's", "pico_2"]);
        assert_eq!(found("User collected a stamp.", text), ["collects", "stamps"]);
    }

    #[test]
    fn a_name_may_be_a_common_word() {
        assert_eq!(found("User's son is called Will.", "Will is a son who will call."), ["Will"]);
    }

    #[test]
    fn a_memory_of_common_words_has_its_least_common() {
        assert_eq!(found("User likes cats.", "You like your cat."), ["cat"]);
    }

    #[test]
    fn the_speaker_and_markers_give_nothing_away() {
        assert_eq!(found("Marta's locker is [secret].", "Marta keeps a secret locker."), ["locker"]);
    }

    #[test]
    fn han_characters_count_in_pairs() {
        assert_eq!(found("我住在成都", "我很好。成都很美。"), ["成都"]);
    }
}
