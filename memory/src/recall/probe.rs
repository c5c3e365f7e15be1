//! The vector with which a question is compared to stored texts.
//!
//! The embedder's cosines crowd together, and some texts ("User's name is Ada.", "Thanks!") are near every
//! question. Taking away most of an average question leaves what is particular to this one.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use regex::{Captures, Regex};
use rosemary_models::{Embedding, Models};

use crate::text::{self, english};
use crate::{Cancel, Result};

/// Questions about nothing in particular. The bar in `ranking` was measured with these and with `DISCOUNT`.
const BLAND: [&str; 16] = [
    "What did I say about it?",
    "Where is my other one?",
    "How do I do that?",
    "When was I there?",
    "Who is my contact?",
    "Which one do I have?",
    "Am I ready?",
    "What is my number?",
    "What is the difference between them?",
    "How does it work?",
    "Why did that happen?",
    "Tell me something.",
    "Can you give me some advice?",
    "How much does it cost?",
    "general information",
    "Good evening!",
];
const DISCOUNT: f32 = 0.75;

/// The average bland question, for each embedder and phrasing. It holds nothing of any user's.
static AVERAGES: LazyLock<Mutex<Averages>> = LazyLock::new(Mutex::default);
type Averages = HashMap<(String, Phrasing), Vec<f32>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phrasing {
    /// For messages, which are in the first person too.
    AsAsked,
    /// For memories, which speak of "User".
    OfTheUser,
}

pub fn probe(models: &dyn Models, query: &str, phrasing: Phrasing, cancel: &Cancel) -> Result<Vec<f32>> {
    let asked = average(models, &[query], phrasing, cancel)?;
    let mut averages = AVERAGES.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (models.embedder().to_owned(), phrasing);
    if !averages.contains_key(&key) {
        averages.insert(key.clone(), average(models, &BLAND, phrasing, cancel)?);
    }
    Ok(asked.iter().zip(&averages[&key]).map(|(asked, bland)| asked - DISCOUNT * bland).collect())
}

/// The mean over questions of each one's unit vector, in which its phrasings count alike.
fn average(models: &dyn Models, questions: &[&str], phrasing: Phrasing, cancel: &Cancel) -> Result<Vec<f32>> {
    let phrased = |question: &&str| match phrasing {
        Phrasing::AsAsked => vec![(*question).to_owned()],
        Phrasing::OfTheUser => vec![in_third_person(question), content_words(question)],
    };
    let texts: Vec<String> = questions.iter().flat_map(phrased).collect();
    let vectors = models.embed(Embedding::Query, &texts.iter().map(String::as_str).collect::<Vec<_>>(), cancel)?;
    let mut mean = vec![0.0; vectors.first().map_or(0, Vec::len)];
    for phrasings in vectors.chunks(texts.len() / questions.len()) {
        let sum: Vec<f32> = (0..mean.len()).map(|at| phrasings.iter().map(|vector| vector[at]).sum()).collect();
        let length = sum.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::EPSILON);
        mean.iter_mut().zip(sum).for_each(|(mean, x)| *mean += x / length / questions.len() as f32);
    }
    Ok(mean)
}

fn in_third_person(question: &str) -> String {
    static FIRST_PERSON: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)\b(?:(?:do|am|have) I|I(?:['’](?:m|ve))?|my|me)\b"));
    let rewritten = FIRST_PERSON.replace_all(question, |found: &Captures| match text::fold(&found[0]).as_str() {
        "do i" => "does the user",
        "am i" => "is the user",
        "have i" => "has the user",
        "i'm" => "the user is",
        "i've" => "the user has",
        "my" => "the user's",
        _ => "the user",
    });
    rewritten.into_owned()
}

fn content_words(question: &str) -> String {
    // Unicode's words would put a space between Han characters, so the rest is cut from the text as it stands.
    let is_function_word = |piece: &&str| text::words(piece).iter().all(|word| english::is_function_word(word.bare()));
    let pieces = question.split_whitespace().filter(|piece| !is_function_word(piece));
    let kept: Vec<&str> = pieces.map(|piece| piece.trim_end_matches(['?', '!', '.', ','])).collect();
    if kept.is_empty() { question.to_owned() } else { kept.join(" ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_phrased_as_memories_are() {
        assert_eq!(in_third_person("Where do I keep my skis?"), "Where does the user keep the user's skis?");
        assert_eq!(in_third_person("I’m in Miami"), "the user is in Miami");
        assert_eq!(content_words("What's my dog's name?"), "dog's name");
        assert_eq!(content_words("Who am I?"), "Who am I?");
    }
}
