//! What the rest of Rosemary may ask of a model. No candle type crosses this line.

use std::path::PathBuf;

use crate::{Cancel, Network, Result, catalog};

/// Every call blocks until it is done, and answers in the order of its inputs.
pub trait Models: Send + Sync {
    /// A vector of unit length for each text.
    fn embed(&self, embedder: Embedder, kind: Embedding, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>>;

    /// What the frozen selector makes of each sentence.
    fn manner(&self, sentences: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>>;

    /// The network's logits for each row of features.
    fn classify(&self, network: &Network, features: &[Vec<f32>]) -> Result<Vec<Vec<f32>>>;

    /// How well each passage answers the query, as a logit: from about -11 to 11.
    fn rerank(&self, query: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>>;

    /// Whether the second text of each pair follows from the first.
    fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>>;

    /// Answers each request, after the same `examples`, using only the words that it allows.
    /// An answer that does not come to an end is `None`.
    fn complete(&self, examples: &[Turn], requests: &[Bounded], cancel: &Cancel) -> Result<Vec<Option<String>>>;

    /// Streams the assistant's next turn, up to `most_tokens` or the model's own limit. The first turn and the
    /// last always stay; the oldest of the others go until the conversation fits.
    fn reply(
        &self,
        turns: &[Turn],
        most_tokens: usize,
        on_text: &mut dyn FnMut(&str),
        cancel: &Cancel,
    ) -> Result<PromptSize>;

    /// Reads the turns that the user's next message will follow, so that the reply to it starts sooner. It does
    /// nothing unless a reply has been written lately.
    fn read_ahead(&self, turns: &[Turn], cancel: &Cancel) -> Result<()>;

    /// Drops whatever the models keep of a user's text.
    fn forget(&self);
}

/// Vectors of two embedders cannot be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Embedder {
    #[default]
    English,
    Multilingual,
}

impl Embedder {
    pub const ALL: [Self; 2] = [Self::English, Self::Multilingual];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|embedder| embedder.name().eq_ignore_ascii_case(name))
    }

    /// That of its model, which is recorded beside each vector.
    pub fn name(self) -> &'static str {
        match self {
            Self::English => catalog::EMBEDDER.name,
            Self::Multilingual => catalog::MULTILINGUAL.name,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Embedding {
    Query,
    Passage,
}

/// Probabilities; what is left of 1 is "neither".
#[derive(Clone, Copy, Debug, Default)]
pub struct Entailment {
    pub follows: f32,
    pub contradicts: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    System,
    User,
    Assistant,
}

impl Speaker {
    pub(crate) fn role(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::User => "user",
            Self::Assistant => "assistant",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub speaker: Speaker,
    pub text: String,
}

impl Turn {
    pub fn new(speaker: Speaker, text: impl Into<String>) -> Self {
        Self { speaker, text: text.into() }
    }
}

/// A user's turn, and the words that the answer may be made of.
#[derive(Clone, Debug)]
pub struct Bounded {
    pub text: String,
    /// Each may start the answer or follow a space.
    pub words: Vec<String>,
    /// Each may follow a word directly: punctuation, and endings such as `'s`.
    pub suffixes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PromptSize {
    pub tokens: usize,
    /// Those of them that the model had not read before.
    pub new_tokens: usize,
}

#[derive(Debug)]
pub struct Speed {
    pub model_file: PathBuf,
    pub prefill_tokens_per_s: f64,
    pub decode_tokens_per_s: f64,
}
