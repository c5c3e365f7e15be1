//! Checks an answer against its notes by its words: names and numbers can only be copied.

use std::collections::HashSet;

use rosemary_core::text::{self, Word, english};

use super::note::Note;

/// The notes that the answer draws on. There are none if it has a name or a number from nowhere, or if most of what it
/// adds to the question is from nowhere.
pub fn behind(question: &str, answer: &str, notes: Vec<Note>) -> Vec<Note> {
    let lines: Vec<String> = notes.iter().map(Note::line).collect();
    let news = grounded_news(question, answer, &keys(lines.iter().map(String::as_str)));
    news.map_or_else(Vec::new, |news| with_news(&news, answer, notes))
}

/// The same, of an answer that has been checked.
pub fn drawn_on(question: &str, answer: &str, notes: Vec<Note>) -> Vec<Note> {
    let drawn = behind(question, answer, notes.clone());
    if drawn.is_empty() { notes } else { drawn }
}

fn with_news(news: &HashSet<String>, answer: &str, mut notes: Vec<Note>) -> Vec<Note> {
    // A plain yes adds nothing, and rests on all that bears on its question.
    if !news.is_empty() || !text::says_something(answer) {
        let taken = |note: &Note| &keys([note.line().as_str()]) & news;
        notes.retain(|note| !taken(note).is_empty());
        // A memory stands for its own sentence, unless the answer has more from that.
        let memories: Vec<Note> = notes.iter().filter(|note| note.memory().is_some()).cloned().collect();
        notes.retain(|note| {
            note.memory().is_some() || !memories.iter().any(|it| it.repeats(note) && taken(note).is_subset(&taken(it)))
        });
    }
    notes
}

/// The first of those that share most words with the answer.
pub fn main_source<'a>(answer: &str, notes: &'a [Note]) -> Option<&'a Note> {
    let said = keys([answer]);
    notes.iter().rev().max_by_key(|note| keys([note.text.as_str()]).intersection(&said).count())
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
        let is_telling = is_specific || !english::is_commonplace(word.bare());
        for key in keys_of(word).into_iter().filter(|key| !asked.contains(key)) {
            match known.contains(&key) {
                true => drop(is_telling.then(|| grounded.insert(key))),
                false if is_specific => return None,
                false => invented += usize::from(is_telling),
            }
        }
    }
    (invented <= 2 * grounded.len()).then_some(grounded)
}

fn keys<'a>(texts: impl IntoIterator<Item = &'a str>) -> HashSet<String> {
    // "16GB" may be given as "16 GB".
    let unit = |word: &Word| {
        word.has_digit().then(|| text::stem(word.bare().trim_start_matches(|c: char| !c.is_alphabetic())))
    };
    texts.into_iter().flat_map(text::words).flat_map(|word| keys_of(&word).into_iter().chain(unit(&word))).collect()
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
        None => vec![text::stem(bare)],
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
}
