//! Describes a sentence by the hidden states of a small language model, for classifier heads to read.

use std::path::Path;

use tokenizers::Tokenizer;

use crate::catalog::GGUF;
use crate::llama::{Cache, Llama, Step};
use crate::{Cancel, Result, weights};

const SENTENCE_TOKENS: usize = 160;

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
        let mut rows = Vec::new();
        for sentence in sentences {
            let encoding = self.tokenizer.encode_fast(format!(" {sentence}"), false)?;
            rows.push(encoding.get_ids().iter().copied().take(SENTENCE_TOKENS).collect::<Vec<_>>());
        }
        // The first position of a language model soaks up attention and says nothing of the text.
        let mut opening = self.model.cache(1);
        let start = [self.model.start_token()];
        self.model.forward(&mut [Step { tokens: &start, prefix: None, cache: &mut opening }], cancel)?;

        weights::in_batches(&rows, cancel, |batch| {
            let mut caches: Vec<Cache> = batch.iter().map(|row| self.model.cache(row.len())).collect();
            let mut steps: Vec<Step> = (batch.iter().zip(&mut caches))
                .map(|(tokens, cache)| Step { tokens, prefix: Some(&opening), cache })
                .collect();
            let mut states = self.model.forward(&mut steps, cancel)?.to_vectors()?.into_iter();
            Ok(batch.iter().map(|row| mean_direction(states.by_ref().take(row.len()))).collect())
        })
    }
}

fn mean_direction(states: impl Iterator<Item = Vec<f32>>) -> Vec<f32> {
    let mut sum = Vec::new();
    for mut state in states {
        weights::normalise(&mut state);
        sum.resize(state.len(), 0.0);
        sum.iter_mut().zip(state).for_each(|(total, x)| *total += x);
    }
    weights::normalise(&mut sum);
    sum
}
