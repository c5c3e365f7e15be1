//! The two forms of an English verb in the present: "lives" and "live".

use crate::text::english;

const IRREGULAR: [(&str, &str); 6] =
    [("is", "are"), ("was", "were"), ("has", "have"), ("does", "do"), ("focuses", "focus"), ("quizzes", "quiz")];
/// Their last "e" is their own.
const ENDING_IN_E: [&str; 7] = ["aches", "caches", "canoes", "tiptoes", "snowshoes", "unties", "hoes"];

/// Any other word stays as it is.
pub fn plain(verb: &str) -> String {
    let (word, negation) = split_negation(verb);
    let plain = if let Some((_, plain)) = IRREGULAR.iter().find(|(third, _)| *third == word) {
        (*plain).to_owned()
    } else if !ends_in_s(word) {
        word.to_owned()
    } else if ENDING_IN_E.contains(&word) {
        word[..word.len() - 1].to_owned()
    } else if let Some(stem) = word.strip_suffix("ies").filter(|stem| stem.len() > 1) {
        format!("{stem}y")
    } else if ["sses", "shes", "ches", "xes", "zzes", "oes"].iter().any(|ending| word.ends_with(ending)) {
        word[..word.len() - 2].to_owned()
    } else {
        word[..word.len() - 1].to_owned()
    };
    plain + negation
}

/// A past tense, "can" and "will" stay as they are.
pub fn third_person(verb: &str) -> String {
    let (word, negation) = split_negation(verb);
    let third = if let Some((third, _)) = IRREGULAR.iter().find(|(_, plain)| *plain == word) {
        (*third).to_owned()
    } else if english::is_function_word(verb) || english::is_past_tense(word) || ends_in_s(word) {
        word.to_owned()
    } else if let Some(stem) = word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        format!("{stem}ies")
    } else if ["ss", "sh", "ch", "x", "zz", "o"].iter().any(|ending| word.ends_with(ending)) {
        format!("{word}es")
    } else {
        format!("{word}s")
    };
    third + negation
}

/// As a plural does, or a verb after "she".
pub fn ends_in_s(word: &str) -> bool {
    word.len() > 2
        && word.ends_with('s')
        && !["ss", "'s", "us"].iter().any(|ending| word.ends_with(ending))
        && !english::is_function_word(word)
        && !matches!(word, "always" | "sometimes" | "perhaps" | "nowadays" | "besides" | "towards")
}

fn split_negation(verb: &str) -> (&str, &str) {
    verb.strip_suffix("n't").map_or((verb, ""), |word| (word, "n't"))
}
