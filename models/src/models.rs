//! What the rest of Rosemary may ask of a model. No candle type crosses this line.

use std::path::PathBuf;

use crate::{Cancel, Network, Result};

/// Every call blocks until it is done, and answers in the order of its inputs.
pub trait Models: Send + Sync {
    /// The name that is recorded beside each vector.
    fn embedder(&self) -> &str;

    /// A vector of unit length for each text.
    fn embed(&self, kind: Embedding, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>>;

    /// The network's logits for each sentence, from what the frozen encoders make of it.
    fn classify(&self, network: &Network, sentences: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>>;

    /// Whether the second text of each pair follows from the first.
    fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>>;

    /// Answers each request, after the same `examples`, using only the words that it allows.
    /// An answer that does not come to an end is `None`.
    fn complete(&self, examples: &[Turn], requests: &[Bounded], cancel: &Cancel) -> Result<Vec<Option<String>>>;

    /// Streams the assistant's next turn. The first turn and the last always stay; the oldest of the
    /// others go until the conversation fits.
    fn reply(&self, turns: &[Turn], on_text: &mut dyn FnMut(&str), cancel: &Cancel) -> Result<()>;

    /// Drops whatever the models keep of a user's text.
    fn forget(&self);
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

#[derive(Debug)]
pub struct Speed {
    pub model_file: PathBuf,
    pub prefill_tokens_per_s: f64,
    pub decode_tokens_per_s: f64,
}
