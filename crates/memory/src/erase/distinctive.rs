//! The words that would give away what an erased memory said.

use std::collections::HashSet;

use rosemary_core::text::{self, Span, Word, english};
use rosemary_reading::is_common_word;

/// Words in the forms that [`forms`] gives.
#[derive(Default)]
pub struct Distinctive {
    words: HashSet<String>,
    /// Those of `words` of which one makes an echo.
    strong: HashSet<String>,
    /// The others, with how many must come together. Outside English, a word that seems rare may be an everyday one.
    weak: Vec<(HashSet<String>, usize)>,
}

/// A word, or part of one, as it is compared.
pub struct Form {
    pub span: Span,
    pub key: String,
    rank: Rank,
}

/// How much a word gives away. A text's distinctive words are its names and rare words, or else those of the highest
/// rank that it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Nothing,
    Commonplace,
    Relation,
    Rare,
    /// A number, or a rare word with a capital inside a sentence.
    Name,
}

impl Distinctive {
    /// The `speaker` is left out, as "User" is: it says whose memory this was, and not what it said.
    pub fn of(revisions: &[String], speaker: &str) -> Self {
        Self::naming(revisions, speaker, &[])
    }

    /// For a memory whose `names` are known, which capitals do not show in every script.
    pub fn naming(revisions: &[String], speaker: &str, names: &[String]) -> Self {
        let keys = |text: &str| forms(text, |_| true).into_iter().map(|form| form.key);
        let speaker: HashSet<String> = keys(speaker).collect();
        let names: HashSet<String> = names.iter().flat_map(|name| keys(name)).collect();
        let mut all = Self::default();
        for revision in revisions {
            let is_english = is_english(revision);
            let mut forms = forms(revision, |_| true);
            forms.retain(|form| form.rank > Rank::Nothing && !speaker.contains(&form.key));
            for form in forms.iter_mut().filter(|form| form.rank == Rank::Rare && !is_english) {
                let word = text::fold_accents(&revision[form.span.clone()]);
                if word.len() <= 3 {
                    form.rank = Rank::Nothing;
                } else if is_common_word(&word) {
                    form.rank = Rank::Commonplace;
                } else if names.contains(&form.key) {
                    form.rank = Rank::Name;
                }
            }
            let least = forms.iter().map(|form| form.rank).max().map(|rank| rank.clamp(Rank::Commonplace, Rank::Rare));
            forms.retain(|form| Some(form.rank) >= least);
            all.words.extend(forms.iter().map(|form| form.key.clone()));
            let (strong, weak): (Vec<_>, Vec<_>) =
                forms.into_iter().partition(|form| is_english || form.rank == Rank::Name);
            let weak: HashSet<String> = weak.into_iter().map(|form| form.key).collect();
            let needed = weak.len().div_ceil(2).max(if strong.is_empty() && least == Some(Rank::Rare) { 1 } else { 2 });
            all.strong.extend(strong.into_iter().map(|form| form.key));
            all.weak.extend((weak.len() >= needed).then_some((weak, needed)));
        }
        all
    }

    pub fn add(&mut self, other: &Self) {
        self.words.extend(other.words.iter().cloned());
        self.strong.extend(other.strong.iter().cloned());
        self.weak.extend(other.weak.iter().cloned());
    }

    /// Those of these words that a text has.
    pub fn kept_in(&self, text: &str) -> Self {
        let words: HashSet<String> = self.find(text).into_iter().map(|form| form.key).collect();
        let weak = self.weak.iter().map(|(group, needed)| (group & &words, *needed)).collect();
        Self { strong: &self.strong & &words, weak, words }
    }

    pub fn share_in(&self, text: &str) -> f32 {
        self.kept_in(text).words.len() as f32 / self.words.len().max(1) as f32
    }

    pub fn find(&self, text: &str) -> Vec<Form> {
        if self.words.is_empty() {
            return Vec::new();
        }
        forms(text, |key| self.words.contains(key))
    }

    /// Whether a sentence repeats enough of them to give away what they said.
    pub fn are_echoed_by(&self, sentence: &str) -> bool {
        let found: HashSet<String> = self.find(sentence).into_iter().map(|form| form.key).collect();
        let is_enough = |(group, needed): &(HashSet<String>, usize)| group.intersection(&found).count() >= *needed;
        !found.is_empty() && (!found.is_disjoint(&self.strong) || self.weak.iter().any(is_enough))
    }
}

/// A memory in English is about "User", and may have no other common word.
fn is_english(text: &str) -> bool {
    text.starts_with("User") || english::is_english(text) && english::has_english_words(text)
}

/// Ranking a word stems it again, and a preview reads every text, so only those with a wanted key are ranked.
fn forms(text: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Form> {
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
            forms.extend(is_wanted(&key).then_some(Form {
                span: word.span.start..next.span.end,
                key,
                rank: Rank::Rare,
            }));
            continue;
        }
        if previous.is_some_and(|previous| is_run(previous, word)) {
            continue;
        }
        let mut push = |key, rank| forms.push(Form { span: word.span.clone(), key, rank });
        let is_inside = previous.is_some_and(|previous| &text[previous.span.end..word.span.start] == " ");
        let is_name = word.has_digit() || is_inside && word.is_capitalised();
        // Unicode takes "pico_2" for one word.
        let is_number = !word.text.contains(char::is_alphabetic);
        for part in word.bare().split(|c| !is_number && "_.:".contains(c)).filter(|part| !part.is_empty()) {
            let key = text::stem(&text::fold_accents(part));
            if is_wanted(&key) {
                let rank = rank(part);
                push(key, if rank == Rank::Rare && is_name { Rank::Name } else { rank });
            }
        }
        // "Will" and "Hope" are names inside a sentence, and are told from the verbs by their capital.
        if word.is_capitalised() && is_wanted(&word.bare().to_uppercase()) && may_be_name(word.bare()) {
            push(word.bare().to_uppercase(), if is_inside { Rank::Name } else { Rank::Nothing });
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
    fn outside_english_an_echo_takes_a_name_or_half_of_the_rare_words() {
        for (memory, echo, unrelated) in [
            ("Ik woon met mijn zus in Zwolle.", "Zwolle is mooi.", "Ik ga met de fiets naar mijn werk."),
            (
                "Minulla on paha pähkinäallergia ja astma.",
                "Astma ja pähkinäallergia vaativat hoitoa.",
                "Minulla on idea.",
            ),
            ("Je suis bassoniste dans une fanfare.", "Une fanfare, bravo !", "Je suis dans une gare."),
            ("我每天早上吹巴松管", "巴松管很难吹，每天早上都要练。", "每天喝水。"),
        ] {
            let words = Distinctive::of(&[memory.into()], "");
            assert_eq!([echo, unrelated].map(|sentence| words.are_echoed_by(sentence)), [true, false], "{memory}");
        }
        assert!(Distinctive::naming(&["我住在成都".into()], "", &["成都".into()]).are_echoed_by("成都很美。"));
    }

    #[test]
    fn han_characters_count_in_pairs() {
        assert_eq!(found("我住在成都", "我很好。成都很美。"), ["成都"]);
    }
}
