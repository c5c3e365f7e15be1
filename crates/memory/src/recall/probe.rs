//! The vector with which a question is compared to stored texts.
//!
//! The embedder's cosines crowd together, and some texts ("User's name is Ada.", "Thanks!") are near every
//! question. Taking away most of an average question leaves what is particular to this one.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{LazyLock, Mutex, PoisonError};

use rosemary_core::Result;
use rosemary_core::text::english;
use rosemary_models::{Cancel, Embedder, Embedding, Models};
use rosemary_reading::Intent;
use rosemary_reading::model_error;
use rosemary_reading::question::{mean, of_the_user};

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
            Phrasing::AsAsked => models.embed(embedder, Embedding::Query, questions, cancel).map_err(model_error),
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
        rosemary_reading::query_intent(models, self.embedder, &self.asked)
    }
}

/// How well each passage answers the question, on the cross-encoder's scale. That reads only English, so for other
/// languages the multilingual embedder's nearness stands in.
pub fn relevance(models: &dyn Models, question: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
    /// A nearness of nought is the cross-encoder's lowest logit, and that of a good answer is above its nought.
    const LOWEST: f32 = -12.0;
    const SLOPE: f32 = 35.0;
    if passages.is_empty() || english::is_english(question) {
        return models.rerank(question, passages, cancel).map_err(model_error);
    }
    Ok(nearness(models, question, passages, cancel)?.into_iter().map(|it| LOWEST + SLOPE * it).collect())
}

/// Of each passage to the question, by the embedder for the question's language.
pub fn nearness(models: &dyn Models, question: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
    let embedder = if english::is_english(question) { Embedder::English } else { Embedder::Multilingual };
    let probe = Probe::new(models, embedder, question, Phrasing::AsAsked, cancel)?;
    let vectors = models.embed(embedder, Embedding::Passage, passages, cancel).map_err(model_error)?;
    Ok(vectors.iter().map(|vector| vector.iter().zip(&probe.vector).map(|(a, b)| a * b).sum()).collect())
}
