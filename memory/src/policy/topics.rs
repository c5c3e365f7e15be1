//! Decides whether a fact falls under a topic that the user wrote.
//!
//! No one model can tell, so three signs are added up: nearness in meaning, entailment, and a shared category.

use std::sync::OnceLock;

use rosemary_models::{Cancel, Embedder, Embedding, Models};

use crate::engine::Engine;
use crate::{Category, Result, extract, text};

/// Topics that name nothing. A fact's nearness to these is the level from which its nearness to a topic counts.
const BLAND: [&str; 12] = [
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

/// The vectors of [`BLAND`], once they have been needed.
#[derive(Default)]
pub struct Bland(OnceLock<Vec<Vec<f32>>>);

impl Bland {
    fn vectors(&self, models: &dyn Models, cancel: &Cancel) -> Result<&[Vec<f32>]> {
        if let Some(vectors) = self.0.get() {
            return Ok(vectors);
        }
        let vectors = models.embed(Embedder::English, Embedding::Query, &BLAND, cancel)?;
        Ok(self.0.get_or_init(|| vectors))
    }
}

pub fn covers(engine: &Engine, topic: &str, statement: &str, category: Category, cancel: &Cancel) -> Result<bool> {
    let (sought, said) = (text::terms(topic), text::terms(statement));
    if !sought.is_empty() && sought.iter().all(|term| said.contains(term)) {
        return Ok(true);
    }
    let models = &*engine.models;
    let bland = engine.bland.vectors(models, cancel)?;
    let vectors = models.embed(Embedder::English, Embedding::Query, &[statement, topic], cancel)?;
    let cosine = |other: &Vec<f32>| vectors[0].iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
    let nearness = cosine(&vectors[1]) - bland.iter().map(cosine).sum::<f32>() / BLAND.len() as f32;

    let judgements = models.entail(&[(statement, &format!("I am talking about {topic}."))], cancel)?;
    let odds: f32 = judgements.iter().map(|it| it.follows / (1.0 - it.follows)).sum();
    let is_same = extract::labels(models, &[topic], cancel)?.iter().any(|label| label.category == category);
    Ok(NEARNESS * nearness + ENTAILMENT * odds.ln() + SAME_CATEGORY * f32::from(is_same) >= BAR)
}
