//! Small questions about English clauses that several steps of extraction ask.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::{self, Span, Word, english};

/// "I" or "we", alone or contracted.
pub fn is_own_subject(word: &str) -> bool {
    matches!(word, "i" | "i'm" | "i've" | "i'd" | "i'll" | "im" | "ive" | "we" | "we're" | "we've" | "we'd" | "we'll")
}

pub fn is_own_possessive(word: &str) -> bool {
    matches!(word, "my" | "our")
}

pub fn is_first_person(word: &str) -> bool {
    is_own_subject(word) || is_own_possessive(word) || matches!(word, "me" | "us" | "mine" | "ours" | "myself")
}

pub fn is_determiner(word: &str) -> bool {
    is_own_possessive(word) || matches!(word, "a" | "an" | "the" | "some" | "two" | "three" | "his" | "her" | "their")
}

pub fn is_preposition(word: &str) -> bool {
    const PREPOSITIONS: &str =
        "of in on at to from by with without for about into as near since until till before after during up out";
    PREPOSITIONS.split(' ').any(|preposition| preposition == word)
}

/// A word that says something by itself, as a name or a number does.
pub fn is_telling(word: &Word) -> bool {
    english::is_number(&word.folded) || !english::is_commonplace(word.bare())
}

/// Whether the word at `at` takes the place of a noun, as in "I have one" and "I hate the stuff".
pub fn is_stand_in(words: &[Word], at: usize) -> bool {
    let next = words.get(at + 1).map(|word| word.folded.as_str());
    match words[at].folded.as_str() {
        "one" => next
            .is_none_or(|next| is_preposition(next) && next != "of" || english::is_adverb(next) || next == "anymore"),
        "stuff" => at > 0 && matches!(&*words[at - 1].folded, "the" | "that"),
        _ => false,
    }
}

/// "We are called…" names a band or a firm, and not the speaker.
pub fn names_a_group(clause: &str) -> bool {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(r"(?i)^we(?:(?: are|['’]re) (?:called|named|known as)| call ourselves| go by) ")
    });
    NAMES.is_match(clause)
}

/// The first word that is no adverb.
pub fn verb_of<'a, 'b>(words: &'a [Word<'b>]) -> Option<&'a Word<'b>> {
    words.iter().find(|word| !english::is_adverb(&word.folded))
}

pub fn has_verb(words: &[Word]) -> bool {
    words.iter().enumerate().any(|(at, word)| {
        english::is_finite_verb(&word.folded)
            || matches!(&*word.folded, "it's" | "she's" | "he's" | "that's" | "there's" | "they're")
            || is_own_subject(&word.folded) && at + 1 < words.len()
    })
}

/// "Ida rows", but not "Dogs bark" or "Work is busy".
pub fn opens_with_name(words: &[Word]) -> bool {
    let [name, rest @ ..] = words else { return false };
    let is_singular_verb = |verb: &Word| {
        !verb.is_capitalised()
            && verb.folded.ends_with('s')
            && (english::is_finite_verb(&verb.folded) || is_telling(verb))
    };
    name.is_capitalised()
        && is_telling(name)
        && !english::is_finite_verb(&name.folded)
        && !name.folded.ends_with("ing")
        && verb_of(rest).is_some_and(is_singular_verb)
}

pub fn is_question(sentence: &str) -> bool {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?ix)^\W*(?: (?:can|could|would|will|should|do|does|did|is|are)\ (?:you|i|we|it|there)\b
              | (?:what|how|why|where|which|who)(?:'?s|\ (?:is|are|do|does|can|could|should|would|much|many|long))\b )
              | ,\ (?:how|what|where)\ (?:do|can|should)\ i\b",
        )
    });
    sentence.trim_end_matches(['!', ' ']).ends_with(['?', '？']) || OPENING.is_match(sentence)
}

/// The spans in quotation marks, with their marks. An apostrophe opens none.
pub fn quoted(text: &str) -> Vec<Span> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(r#"\B"\S[^"]*"|“[^”]*”|„[^“”]*[“”]|«[^»]*»|「[^」]*」|\B['‘]\w(?:[^'‘’\n]|\w['’]\w)*['’]\B"#)
    });
    QUOTED.find_iter(text).map(|found| found.range()).collect()
}

/// Whether an offset is inside one of `spans`, which are in order.
pub fn is_inside(spans: &[Span], offset: usize) -> bool {
    spans.get(spans.partition_point(|span| span.end <= offset)).is_some_and(|span| span.start < offset)
}

pub fn capitalise(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Lowers the first letter, unless the first word is "I" or has other capitals.
pub fn decapitalise(text: &str) -> String {
    let (first, rest) = text.split_at(text.find([' ', '\'', '’']).unwrap_or(text.len()));
    if first == "I" || first.chars().skip(1).any(char::is_uppercase) {
        text.to_owned()
    } else {
        first.to_lowercase() + rest
    }
}
