//! Puts a conversation as a user's own model wants it, and keeps that model from thinking aloud.

use tokenizers::Tokenizer;

use super::Checked;
use super::header::Header;
use super::template::{Part, Template};
use super::vocabulary::{THINK, THOUGHT, Vocabulary};
use crate::chat_model::{Format, Meaning};
use crate::{Error, Result, Speaker, Turn};

/// Enough to pass through every weight, and quick for a large model.
const TRIAL_TOKENS: usize = 8;

pub struct OwnFormat {
    name: String,
    vocabulary: Vocabulary,
    template: Template,
    thinking: Option<Thinking>,
    context: usize,
}

/// Thinking would take minutes on a CPU. A model that is asked not to, and begins all the same, is made to end at once.
struct Thinking {
    opening: u32,
    closing: u32,
    /// What follows the opening of an empty thought.
    nothing: Vec<u32>,
}

impl OwnFormat {
    pub(super) fn new(name: String, header: &Header) -> Checked<Self> {
        let vocabulary = Vocabulary::new(header)?;
        let template = Template::new(header.template()?, &vocabulary.start, &vocabulary.end)?;
        let nothing = vocabulary.encode(&[Part::Markup(format!("\n\n{THOUGHT}\n\n"))])?;
        let markers = vocabulary.marker(THINK).zip(vocabulary.marker(THOUGHT));
        let thinking = markers.map(|(opening, closing)| Thinking { opening, closing, nothing });
        Ok(Self { name, vocabulary, template, thinking, context: header.context() })
    }

    pub(super) fn trial(&self) -> Checked<Vec<u32>> {
        let tokens = self.tokens(&[Turn::new(Speaker::User, "Hello.")])?;
        Ok(tokens.into_iter().take(TRIAL_TOKENS).collect())
    }

    fn tokens(&self, turns: &[Turn]) -> Checked<Vec<u32>> {
        let mut parts = self.template.render(turns)?;
        if let Some(Part::Markup(opening)) = parts.last_mut()
            && opening.trim_end().ends_with(THINK)
        {
            *opening = format!("{}\n\n{THOUGHT}\n\n", opening.trim_end());
        }
        self.vocabulary.prompt(&parts)
    }
}

impl Format for OwnFormat {
    fn prompt(&self, turns: &[Turn]) -> Result<Vec<u32>> {
        self.tokens(turns).map_err(|cause| Error::Unusable { model: self.name.clone(), cause })
    }

    fn tokenizer(&self) -> &Tokenizer {
        &self.vocabulary.tokenizer
    }

    /// Families differ in the marker that ends a turn, and the model has no tools to call, so any other marker does.
    fn meaning(&self, token: u32) -> Meaning<'_> {
        match &self.thinking {
            Some(thinking) if token == thinking.opening => Meaning::Hidden(&thinking.nothing),
            Some(thinking) if token == thinking.closing => Meaning::Hidden(&[]),
            _ if self.tokenizer().id_to_token(token).is_some() => Meaning::Text,
            _ => Meaning::End,
        }
    }

    fn context(&self) -> usize {
        self.context
    }
}
