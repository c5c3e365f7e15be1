//! Turns text into a vector of its meaning, with a BERT encoder.

use std::path::Path;

use tokenizers::Tokenizer;

use crate::bert::{Bert, Published};
use crate::{Cancel, Result, batches, weights};

/// A longer text is read in windows, whose tokens all count toward one vector.
const WINDOW_TOKENS: usize = 256;
/// More windows only blur the vector. Keyword search still sees the whole text.
const WINDOWS: usize = 4;

pub struct Encoder {
    model: Bert,
    tokenizer: Tokenizer,
}

impl Encoder {
    pub fn load(folder: &Path) -> Result<Self> {
        Ok(Self { model: Published::open(folder)?.encoder("")?, tokenizer: weights::tokenizer(folder)? })
    }

    /// `prefix` opens each window.
    pub fn embed(&self, prefix: &str, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        let frame = self.tokenizer.encode_fast(prefix, true)?;
        let frame = frame.get_ids().split_at(frame.len() - 1);
        let (rows, owners) = batches::windows(&self.tokenizer, texts, frame, WINDOW_TOKENS, WINDOWS)?;
        let sums = batches::in_batches(&rows, cancel, |batch| self.model.sums(batch))?;
        Ok(batches::pooled(texts.len(), owners, sums))
    }
}
