//! What the rest of Rosemary may ask of a model. No candle type crosses this line.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::{Bookmark, Cancel, Network, Result, catalog};

/// In pixels, each way.
pub const PICTURE_SIDE: usize = 512;

/// Every call blocks until it is done, and answers in the order of its inputs.
pub trait Models: Send + Sync {
    /// A vector of unit length for each text.
    fn embed(&self, embedder: Embedder, kind: Embedding, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>>;

    /// Reads each inquiry after the primer, partway up the built-in model. Each gives the impression of its passage,
    /// and then one for each question.
    fn consider(&self, primer: Primer, inquiries: &[Inquiry], cancel: &Cancel) -> Result<Vec<Vec<Impression>>>;

    /// The network's logits for each row of features.
    fn classify(&self, network: &Network, features: &[Vec<f32>]) -> Result<Vec<Vec<f32>>>;

    /// How well each passage answers the query, as a logit: from about -11 to 11.
    fn rerank(&self, query: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>>;

    /// Whether the second text of each pair follows from the first.
    fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>>;

    /// Goes on from the primer with each script, and gives what the built-in model wrote after each of its cues.
    fn write(&self, primer: Primer, scripts: &[Script], cancel: &Cancel) -> Result<Vec<Vec<Written>>>;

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

    /// What a picture shows, in a sentence or two of English. It is a square of [`PICTURE_SIDE`], row by row, with a
    /// byte each of red, green and blue.
    fn describe(&self, picture: &[u8], cancel: &Cancel) -> Result<String>;

    /// Fails as [`Self::describe`] would for lack of its model, and loads nothing.
    fn check_describer(&self) -> Result<()>;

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

/// Instructions and examples that many texts are read after. The model's reading of them is kept on disk, which is
/// why they cannot be a user's text.
#[derive(Clone, Copy, Debug)]
pub struct Primer {
    pub name: &'static str,
    pub text: &'static str,
    /// How far up the model it and what follows it are read. Writing takes all the layers, and a judge far fewer.
    pub layers: usize,
    /// The file of an adapter, with which the lists that follow it are written.
    pub adapter: Option<&'static [u8]>,
}

impl Primer {
    pub const fn judging(name: &'static str, text: &'static str, layers: usize) -> Self {
        Self { name, text, layers, adapter: None }
    }

    pub const fn writing(name: &'static str, text: &'static str) -> Self {
        Self::judging(name, text, usize::MAX)
    }
}

/// A text, and the stretches of it whose states are wanted.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub text: String,
    pub spans: Vec<Range<usize>>,
}

/// A passage is read once. Each question follows it, and sees no other question.
#[derive(Clone, Debug)]
pub struct Inquiry {
    pub passage: Passage,
    pub questions: Vec<Passage>,
    /// Inquiries that share one must have the same passage and primer.
    pub bookmark: Option<Bookmark>,
}

impl Inquiry {
    pub fn new(passage: Passage, questions: Vec<Passage>) -> Self {
        Self { passage, questions, bookmark: None }
    }
}

/// For each span of a passage, the direction of its tokens' hidden states.
pub type Impression = Vec<Vec<f32>>;

/// A text that is given to the model a cue at a time. After each cue it writes a list, whose lines open with `- `.
pub struct Script<'a> {
    /// Each ends with a line break.
    pub cues: Vec<String>,
    /// The text that the lines are expected to copy from. Its tokens are favoured.
    pub source: String,
    /// A list ends after so many.
    pub most_lines: usize,
    /// Whether a line of the list after this cue may start so.
    pub admits: &'a (dyn Fn(usize, &str) -> bool + Sync),
    /// For each cue, what is added to the logit of its list's first dash. A list without one is never empty.
    pub eagerness: Vec<f32>,
}

/// The cues of a script, each with the lines that should be written after it.
pub struct Exercise(pub Vec<(String, Vec<String>)>);

/// One round of an adapter's training.
pub struct Tuning<'a> {
    pub exercises: &'a [Exercise],
    /// They are only scored.
    pub held_out: &'a [Exercise],
    /// The adapter of the round before, if there was one.
    pub start: Option<&'a Path>,
    pub target: &'a Path,
}

/// One list.
#[derive(Clone, Debug, Default)]
pub struct Written {
    /// Where it may be empty, the model's own chance that it is not.
    pub chance: f32,
    /// Whole ones only, without their dashes.
    pub lines: Vec<String>,
    /// A line or the list ran on far past the length of its cue, and the rest of the list was given up.
    pub ran_on: bool,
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
