//! Which erased sentences leave a digest. Ordinary speech must not, or it would be masked in every later chat.

use rosemary_core::text::{self, Word, english};
use rosemary_reading::is_common_word;

/// Nobody repeats so many words by chance, however common each is.
const LONG_SENTENCE: usize = 16;
/// Fewer words are a set phrase. Outside English more are asked, since more of its everyday words pass for rare.
const FEWEST_WORDS: (usize, usize) = (4, 7);

/// Whether a sentence would hardly be said again, but to tell the same thing: it is long, or it has a name, a number
/// or two rare words.
pub fn is_telling(sentence: &str) -> bool {
    let words = text::words(sentence);
    // Where each character is a word, about two make one of ours.
    let characters = words.iter().filter(|word| word.text.len() >= 3 && word.text.chars().count() == 1).count();
    let length = words.len() - characters / 2;
    let weight = |(at, word): (usize, &Word)| match is_rare(word) {
        true if word.has_digit() || at > 0 && word.is_capitalised() => 2,
        is_rare => usize::from(is_rare),
    };
    let fewest = if english::has_english_words(sentence) { FEWEST_WORDS.0 } else { FEWEST_WORDS.1 };
    length >= LONG_SENTENCE || length >= fewest && words.iter().enumerate().map(weight).sum::<usize>() >= 2
}

pub fn has_rare_word(text: &str) -> bool {
    text::words(text).iter().any(is_rare)
}

fn is_rare(word: &Word) -> bool {
    let folded = text::fold_accents(word.bare());
    folded.chars().count() > 2 && !english::is_commonplace(&folded) && !is_common_word(&folded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_talk_is_not_telling_in_any_language() {
        let ordinary = [
            "That was very helpful, thank you.",
            "Can you make it shorter?",
            "Vielen Dank für die Hilfe!",
            "Kiitos paljon avusta!",
            "你能帮我把这段话翻译成英文吗",
        ];
        assert_eq!(ordinary.map(is_telling), [false; 5]);
        let telling = [
            "My lawyer is Hannelore Quist.",
            "The safe is in room 4471.",
            "Ich habe gestern mit Hannelore über die Scheidung gesprochen.",
        ];
        assert_eq!(telling.map(is_telling), [true; 3]);
    }
}
