//! The vector with which a question is compared to stored texts.
//!
//! The embedder's cosines crowd together, and some texts ("User's name is Ada.", "Thanks!") are near every
//! question. Taking away most of an average question leaves what is particular to this one.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{LazyLock, Mutex, PoisonError};

use regex::{Captures, Regex};
use rosemary_models::{Embedder, Embedding, Models};

use crate::extract::{self, Intent};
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
type Averages = HashMap<(Embedder, Phrasing), Vec<f32>>;

pub struct Probe {
    pub vector: Vec<f32>,
    embedder: Embedder,
    /// Before the discount.
    asked: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phrasing {
    /// For messages, which are in the first person too.
    AsAsked,
    /// For memories, which speak of "User".
    OfTheUser,
}

impl Probe {
    pub fn new(
        models: &dyn Models,
        embedder: Embedder,
        query: &str,
        phrasing: Phrasing,
        cancel: &Cancel,
    ) -> Result<Self> {
        let embed = |questions: &[&str]| match phrasing {
            Phrasing::AsAsked => Ok(models.embed(embedder, Embedding::Query, questions, cancel)?),
            Phrasing::OfTheUser => of_the_user(models, embedder, questions, cancel),
        };
        let asked = embed(&[query])?.concat();
        let mut averages = AVERAGES.lock().unwrap_or_else(PoisonError::into_inner);
        let bland = match averages.entry((embedder, phrasing)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(mean(&embed(&BLAND)?)),
        };
        let vector = asked.iter().zip(&*bland).map(|(asked, bland)| asked - DISCOUNT * bland).collect();
        Ok(Self { vector, embedder, asked })
    }

    pub fn intent(&self, models: &dyn Models) -> Result<Intent> {
        extract::query_intent(models, self.embedder, &self.asked)
    }
}

/// Each question's unit vector, phrased as memories are. To the English embedder its bare keywords count as much.
pub fn of_the_user(
    models: &dyn Models,
    embedder: Embedder,
    questions: &[&str],
    cancel: &Cancel,
) -> Result<Vec<Vec<f32>>> {
    let phrased = |question: &&str| match embedder {
        Embedder::English => vec![in_third_person(question), content_words(question)],
        Embedder::Multilingual if english::is_english(question) => vec![in_third_person(question)],
        Embedder::Multilingual => vec![(*question).to_owned()],
    };
    let texts: Vec<String> = questions.iter().flat_map(phrased).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let unit = |vector: Vec<f32>| {
        let length = vector.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::EPSILON);
        vector.into_iter().map(|x| x / length).collect()
    };
    let vectors = models.embed(embedder, Embedding::Query, &texts, cancel)?;
    Ok(vectors.chunks(texts.len() / questions.len()).map(mean).map(unit).collect())
}

/// How well each passage answers the question, on the cross-encoder's scale. That reads only English, so for other
/// languages the multilingual embedder's nearness stands in.
pub fn relevance(models: &dyn Models, question: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
    /// A nearness of nought is the cross-encoder's lowest logit, and that of a good answer is above its nought.
    const LOWEST: f32 = -12.0;
    const SLOPE: f32 = 35.0;
    if passages.is_empty() || english::is_english(question) {
        return Ok(models.rerank(question, passages, cancel)?);
    }
    let probe = Probe::new(models, Embedder::Multilingual, question, Phrasing::AsAsked, cancel)?;
    let nearness = |vector: Vec<f32>| vector.iter().zip(&probe.vector).map(|(a, b)| a * b).sum::<f32>();
    let vectors = models.embed(Embedder::Multilingual, Embedding::Passage, passages, cancel)?;
    Ok(vectors.into_iter().map(|vector| LOWEST + SLOPE * nearness(vector)).collect())
}

fn mean(vectors: &[Vec<f32>]) -> Vec<f32> {
    let sum = |at: usize| vectors.iter().map(|vector| vector[at]).sum::<f32>();
    (0..vectors.first().map_or(0, Vec::len)).map(|at| sum(at) / vectors.len() as f32).collect()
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
