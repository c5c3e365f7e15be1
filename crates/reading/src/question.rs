//! Puts a question as memories are put, so that the two can be compared.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rosemary_core::Result;
use rosemary_core::text::{self, english};
use rosemary_models::{Cancel, Embedder, Embedding, Models};

use crate::error::model_error;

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
    let vectors = models.embed(embedder, Embedding::Query, &texts, cancel).map_err(model_error)?;
    Ok(vectors.chunks(texts.len() / questions.len()).map(mean).map(unit).collect())
}

pub fn mean(vectors: &[Vec<f32>]) -> Vec<f32> {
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
