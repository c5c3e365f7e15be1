//! A memory is stored as "User lives in Ghent", and said as "You live in Ghent". This is grammar alone: where the
//! form of a sentence leaves a doubt, its words stay.

mod sentence;
#[cfg(test)]
mod tests;
mod verbs;

use super::english;
use sentence::Sentence;

/// As it is said to the user. A quotation, and a text in another language, stay as they are.
pub fn addressed(text: &str) -> String {
    if !text.contains("User") && !text.contains("user") {
        return text.to_owned();
    }
    let mut words = Sentence::new(text);
    for at in 0..words.len() {
        let Some(first) = mention_ending_at(&words, at) else { continue };
        let (is_owner, opens) = (words.lower(at).ends_with("'s"), words.opens_at(first));
        if !is_owner && !is_english_after(&words, at) {
            continue;
        }
        words.put(first..at + 1, cased(if is_owner { "your" } else { "you" }, opens));
        if !is_owner && words.is_subject(first..at + 1) {
            agree(&mut words, at);
        }
    }
    words.rewritten()
}

/// What is stored when the user has corrected the [`addressed`] form of `earlier` to `typed`.
pub fn stored_voice(typed: &str, earlier: &str) -> String {
    let is_you = |word: &str| matches!(word.split('\'').next(), Some("you" | "your" | "yourself"));
    let before = Sentence::new(earlier);
    if addressed(earlier) == typed.trim() {
        return earlier.to_owned();
    }
    // It had a "you" of its own, which is someone else.
    let has_own = (0..before.len()).any(|at| is_you(before.lower(at)) && before.is_pronoun(at));
    if has_own && addressed(earlier) == earlier {
        return typed.to_owned();
    }
    let mut words = Sentence::new(typed);
    for at in 0..words.len() {
        if !words.is_pronoun(at) || has_own && !words.opens_at(at) {
            continue;
        }
        let third = match words.lower(at) {
            "you" => "User",
            "your" => "User's",
            "yourself" => "themselves",
            "you're" => "User is",
            "you've" => "User has",
            "you'll" => "User will",
            "you'd" => "User would",
            _ => continue,
        };
        words.put(at..at + 1, third.into());
        if third == "User" && words.is_subject(at..at + 1) {
            inflect(&mut words, at, &before);
        }
    }
    words.rewritten()
}

/// Where "User" or "the user" starts, unless it is part of a name or a term, as in "a User Researcher".
fn mention_ending_at(words: &Sentence, at: usize) -> Option<usize> {
    if !matches!(words.lower(at), "user" | "user's") {
        return None;
    }
    let (previous, next) = (words.lower_before(at), words.lower(at + 1));
    let first = if previous == "the" { at - 1 } else { at };
    let is_owner = words.lower(at) != "user";
    if matches!(previous, "a" | "an") || !is_owner && words.is_name(at + 1) && !words.is_name_after_verb(first) {
        return None;
    }
    let ends_term = !words.is_word(at + 1) || english::is_function_word(next) || english::is_finite_verb(next);
    let is_mention = words.opens_at(first)
        || if previous == "the" { is_owner || ends_term } else { words.text(at).starts_with("Us") };
    is_mention.then_some(first)
}

/// "User" itself counts for English, so the rest must.
fn is_english_after(words: &Sentence, at: usize) -> bool {
    english::is_finite_verb(words.lower(at + 1)) || english::is_english(&words.without(at))
}

/// Turns the verbs and pronouns that follow the user as a subject.
fn agree(words: &mut Sentence, subject: usize) {
    let Some(main) = words.verb_after(subject) else { return };
    for at in words.verbs_from(main) {
        let plain = verbs::plain(words.lower(at));
        if plain != words.lower(at) {
            words.put(at..at + 1, words.with_apostrophe_of(at, &plain));
        }
    }
    for at in main + 1..words.end_from(main) {
        let (stem, rest) = words.lower(at).split_at(words.lower(at).find('\'').unwrap_or(words.lower(at).len()));
        let second = match stem {
            "their" => "your",
            "themselves" | "themself" => "yourself",
            "they" => "you",
            _ => continue,
        };
        if words.is_pronoun(at) && words.is_subjects_pronoun(main, at) {
            words.put(at..at + 1, words.with_apostrophe_of(at, &format!("{second}{rest}")));
        }
    }
}

/// The reverse of [`agree`], which decides which of the later words are verbs.
fn inflect(words: &mut Sentence, subject: usize, before: &Sentence) {
    let Some(main) = words.verb_after(subject) else { return };
    let had = |wanted: &dyn Fn(&str) -> bool| (0..before.len()).map(|at| before.lower(at)).find(|word| wanted(word));
    let verbs_before: Vec<usize> = before.verb_after(0).map(|main| before.verbs_from(main)).unwrap_or_default();
    let mut tried = words.clone();
    for at in main..words.end_from(main) {
        let plain = words.lower(at);
        let known = had(&|word| word != plain && verbs::plain(word) == plain);
        // "Read" and "lit" may be past tenses, which only the earlier text shows.
        let was_past = verbs_before.iter().any(|&verb| before.lower(verb) == plain);
        let looks_like_verb = known.is_some() || english::is_finite_verb(plain) || words.has_object(at);
        let may_be_verb = at == main || words.is_joined(at) && looks_like_verb;
        if may_be_verb && !was_past && !words.is_name(at) {
            tried.reread(at, known.map_or_else(|| verbs::third_person(plain), str::to_owned));
        }
    }
    for at in tried.verbs_from(main) {
        if tried.lower(at) != words.lower(at) {
            words.put(at..at + 1, words.with_apostrophe_of(at, tried.lower(at)));
        }
    }
}

fn cased(word: &str, is_first: bool) -> String {
    if is_first { word.replacen('y', "Y", 1) } else { word.to_owned() }
}
