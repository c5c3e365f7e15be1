//! Decides whether a fact falls under a topic that the user wrote.
//!
//! No one model can tell, so three signs are added up: nearness in meaning, entailment, and a shared category.

use std::sync::OnceLock;

use rosemary_core::{Category, Result, text};
use rosemary_models::{Cancel, Embedder, Embedding, Models};
use rosemary_reading::{categories, model_error};

/// Topics that name nothing. A fact's nearness to these is the level from which its nearness to a topic counts.
const VAGUE_TOPICS: [&str; 12] = [
    "What did I say about it?",
    "Where is my other one?",
    "Which one do I have?",
    "Tell me something.",
    "general information",
    "my things",
    "my life",
    "my plans",
    "my day",
    "people",
    "activities",
    "stuff I like",
];

/// A logistic regression, fitted on 14 topics and 56 facts.
const NEARNESS: f32 = 132.0;
const ENTAILMENT: f32 = 0.62;
const SAME_CATEGORY: f32 = 2.0;
const BAR: f32 = 3.9;

/// The vectors of [`VAGUE_TOPICS`], once they have been needed.
#[derive(Default)]
pub struct VagueTopics(OnceLock<Vec<Vec<f32>>>);

impl VagueTopics {
    fn vectors(&self, models: &dyn Models, cancel: &Cancel) -> Result<&[Vec<f32>]> {
        if let Some(vectors) = self.0.get() {
            return Ok(vectors);
        }
        let vectors = models.embed(Embedder::English, Embedding::Query, &VAGUE_TOPICS, cancel).map_err(model_error)?;
        Ok(self.0.get_or_init(|| vectors))
    }
}

pub fn covers(
    (models, vague): (&dyn Models, &VagueTopics),
    topic: &str,
    statement: &str,
    category: Category,
    cancel: &Cancel,
) -> Result<bool> {
    let (sought, said) = (text::terms(topic), text::terms(statement));
    if !sought.is_empty() && sought.iter().all(|term| said.contains(term)) {
        return Ok(true);
    }

    let vague = vague.vectors(models, cancel)?;
    let vectors =
        models.embed(Embedder::English, Embedding::Query, &[statement, topic], cancel).map_err(model_error)?;
    let cosine = |other: &Vec<f32>| vectors[0].iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
    let nearness = cosine(&vectors[1]) - vague.iter().map(cosine).sum::<f32>() / VAGUE_TOPICS.len() as f32;

    let judgements =
        models.entail(&[(statement, &format!("I am talking about {topic}."))], cancel).map_err(model_error)?;
    let odds: f32 = judgements.iter().map(|it| it.follows / (1.0 - it.follows)).sum();
    let is_same = categories(models, &[topic], cancel)?.contains(&category);
    Ok(NEARNESS * nearness + ENTAILMENT * odds.ln() + SAME_CATEGORY * f32::from(is_same) >= BAR)
}
