//! Decides whether the evidence bears out an answer: by its words first, and then by their meaning.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::answer::Answering;
use super::note::Note;
use super::{kin, voice};
use crate::text::{self, Word, english};
use crate::{Result, Role, extract, recall};

/// The relevance from which a text is about what was asked. The entailment model misses many a paraphrase, so the words
/// of such a text are taken without it.
pub const CLOSE: f32 = -6.0;
/// The same for an answer that is a name or a number, since a question seldom has the words that stood around one. Each
/// is a point above where unrelated notes lie: memories, and the assistant's sentences.
const NEAR: f32 = -9.3;
const NEAR_REPLY: f32 = -10.3;
const FOLLOWS: f32 = 0.8;
/// The sentences of the conversation that are weighed.
const SENTENCES: usize = 4;

pub fn is_borne_out(answering: &Answering, answer: &str, notes: &[Note]) -> Result<bool> {
    static YES_OR_NO: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"(?i)^\W*(?:yes|no)\b\W*"));
    static DECLINES: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?i)\b(?:unknown|(?:the|your|provided) notes|not (?:mentioned|specified|stated|provided)|no information|I don.t (?:know|have access))\b",
        )
    });
    let Answering { models, question, cancel, .. } = *answering;
    let lines: Vec<String> = notes.iter().map(Note::line).collect();
    let known = keys(lines.iter().map(String::as_str).chain(answering.in_view.iter().copied()));
    let Some(news) = grounded_news(question, answer, &known).filter(|_| !DECLINES.is_match(answer)) else {
        return Ok(false);
    };
    let is_polar = YES_OR_NO.is_match(answer);
    let sought = if is_polar { keys([question]) } else { news };
    let shared = |text: &str| keys([text]).intersection(&sought).count();

    let mut said: Vec<&str> = answering
        .in_view
        .iter()
        .rev()
        .flat_map(|turn| text::sentences(turn).into_iter().map(|span| &turn[span]))
        .collect();
    said.retain(|sentence| shared(sentence) > 0 && !sentence.ends_with('?'));
    said.sort_by_cached_key(|sentence| std::cmp::Reverse(shared(sentence)));
    said.truncate(SENTENCES);
    let mut sources: Vec<(&str, f32)> =
        said.iter().copied().zip(recall::relevance(models, question, &said, cancel)?).collect();
    let noted = notes.iter().zip(&lines).filter(|(_, line)| shared(line) > 0);
    sources.extend(noted.map(|(note, _)| (note.text.as_str(), note.relevance)));
    let near = if answering.of == Role::User { NEAR } else { NEAR_REPLY };
    let bears_out = |&(text, relevance): &(&str, f32)| {
        let is_near = relevance >= near && specifies(text, answer, &sought) && !kin::leaves_out(question, text);
        (relevance >= CLOSE || is_near) && !kin::is_of_another(question, text)
    };
    // Only the entailment model can tell a right yes from a wrong one.
    if !is_polar && sources.iter().any(bears_out) {
        return Ok(true);
    }
    let claim = YES_OR_NO.replace(answer, "");
    // A bare name or a copied note follows from its source, whatever was asked.
    if keys([&*claim]).is_disjoint(&keys([question])) {
        return Ok(false);
    }
    let claim = voice::as_one_person(&claim);
    let premises: Vec<String> = sources.iter().map(|(text, _)| voice::as_one_person(text)).collect();
    let pairs: Vec<(&str, &str)> = premises.iter().map(|premise| (premise.as_str(), claim.as_str())).collect();
    Ok(models.entail(&pairs, cancel)?.iter().any(|it| it.follows >= FOLLOWS))
}

/// Whether the answer repeats words of the text that the question does not have.
pub fn draws_on(question: &str, answer: &str, text: &str) -> bool {
    const FEWEST: usize = 2;
    let (asked, told) = (keys([question]), keys([text]));
    let words = text::words(answer).into_iter().filter(|word| !english::is_commonplace(word.bare()));
    words.flat_map(|word| keys_of(&word)).filter(|key| told.contains(key) && !asked.contains(key)).count() >= FEWEST
}

/// Whether one of `news` is a name or a number in the text, other than its date.
fn specifies(text: &str, answer: &str, news: &HashSet<String>) -> bool {
    let text = extract::without_dates(text);
    let specifics = |text: &str| -> Vec<String> {
        let words = text::words(text).into_iter().enumerate().filter(|(at, word)| is_specific(*at, word));
        words.flat_map(|(_, word)| keys_of(&word)).collect()
    };
    let told = keys([text.as_str()]);
    // The model puts a capital on a name that was typed without one.
    [specifics(&text), specifics(answer)].concat().iter().any(|key| news.contains(key) && told.contains(key))
}

fn is_specific(at: usize, word: &Word) -> bool {
    word.has_digit() || english::is_number(word.bare()) || at > 0 && word.is_capitalised()
}

/// The words that the answer adds to the question and has from the evidence. `None` if it has a name or a number from
/// nowhere, or if most of what it adds is from nowhere.
fn grounded_news(question: &str, answer: &str, known: &HashSet<String>) -> Option<HashSet<String>> {
    let (asked, mut grounded, mut invented) = (keys([question]), HashSet::new(), 0);
    for (at, word) in text::words(answer).iter().enumerate() {
        let is_specific = is_specific(at, word);
        let is_telling = is_specific || english::is_relation(word.bare()) || !english::is_commonplace(word.bare());
        for key in keys_of(word).into_iter().filter(|key| !asked.contains(key)) {
            match known.contains(&key) {
                true => drop(is_telling.then(|| grounded.insert(key))),
                false if is_specific => return None,
                false => invented += usize::from(is_telling),
            }
        }
    }
    (invented <= grounded.len() + 1).then_some(grounded)
}

fn keys<'a>(texts: impl IntoIterator<Item = &'a str>) -> HashSet<String> {
    texts.into_iter().flat_map(text::words).flat_map(|word| keys_of(&word)).collect()
}

/// The forms in which a word is compared: "four", "4th" and "4:00" are all "4".
fn keys_of(word: &Word) -> Vec<String> {
    let bare = word.bare();
    if word.has_digit() {
        let plain = bare.replace(',', "").replace(":00", "");
        return plain
            .split(|c: char| !c.is_numeric())
            .filter(|run| !run.is_empty() && *run != "00")
            .map(String::from)
            .collect();
    }
    match english::number(bare) {
        Some(number) => vec![number.to_string()],
        None if english::is_function_word(bare) || matches!(bare, "yes" | "pm") => Vec::new(),
        None => vec![text::stem(english::relation(bare))],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn news(answer: &str) -> Option<Vec<String>> {
        let known = keys(["I rowed four times with Ida, at 9 on the 18th."]);
        let mut news: Vec<String> = grounded_news("When did I row?", answer, &known)?.into_iter().collect();
        news.sort();
        Some(news)
    }

    #[test]
    fn names_and_numbers_must_come_from_the_evidence() {
        assert_eq!(news("You rowed 4 times with Ida at 9:00 AM on day 18.").unwrap(), ["18", "4", "9", "ida"]);
        assert_eq!(news("You did row."), Some(Vec::new()));
        for invented in ["You rowed with Eva.", "You rowed five times.", "At 9, past swans, barges and willows."] {
            assert_eq!(news(invented), None, "{invented}");
        }
    }

    #[test]
    fn a_date_or_a_common_word_is_not_specific() {
        let said = "User rowed a skiff with Ida on 18 May 2024.";
        let specifies = |answer| specifies(said, answer, &keys([answer]));
        assert!(specifies("Ida"));
        assert!(!specifies("A skiff") && !specifies("It is 18."));
    }
}
