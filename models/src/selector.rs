//! Describes a sentence by the hidden states of a small language model, for classifier heads to read.

use std::path::Path;

use tokenizers::Tokenizer;

use crate::catalog::GGUF;
use crate::llama::{Cache, Llama, Step};
use crate::{Cancel, Result, batches, weights};

/// A longer text is read in windows, whose tokens all count.
const WINDOW_TOKENS: usize = 160;

pub struct Selector {
    model: Llama,
    tokenizer: Tokenizer,
}

impl Selector {
    pub fn load(folder: &Path) -> Result<Self> {
        Ok(Self { model: Llama::load(&folder.join(GGUF))?, tokenizer: weights::tokenizer(folder)? })
    }

    /// The mean of the tokens' states, each scaled to one length first so that no token drowns the rest.
    pub fn features(&self, sentences: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        let (mut rows, mut owners) = (Vec::new(), Vec::new());
        for (owner, sentence) in sentences.iter().enumerate() {
            for window in self.tokenizer.encode_fast(format!(" {sentence}"), false)?.get_ids().chunks(WINDOW_TOKENS) {
                rows.push(window.to_vec());
                owners.push(owner);
            }
        }
        // The first position of a language model soaks up attention and says nothing of the text.
        let mut opening = self.model.cache(1);
        let start = [self.model.start_token()];
        self.model.forward(&mut [Step { tokens: &start, prefix: None, cache: &mut opening }], cancel)?;

        let sums = batches::in_batches(&rows, cancel, |batch| {
            let mut caches: Vec<Cache> = batch.iter().map(|row| self.model.cache(row.len())).collect();
            let mut steps: Vec<Step> = (batch.iter().zip(&mut caches))
                .map(|(tokens, cache)| Step { tokens, prefix: Some(&opening), cache })
                .collect();
            let states = self.model.forward(&mut steps, cancel)?;
            let mut states = states.rows().map(<[f32]>::to_vec);
            Ok(batch.iter().map(|row| sum_of_directions(states.by_ref().take(row.len()))).collect())
        })?;
        Ok(batches::pooled(sentences.len(), owners, sums))
    }
}

fn sum_of_directions(states: impl Iterator<Item = Vec<f32>>) -> Vec<f32> {
    let mut sum = Vec::new();
    for mut state in states {
        batches::normalise(&mut state);
        batches::add(&mut sum, &state);
    }
    sum
}
