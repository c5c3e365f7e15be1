//! Times a chat model on a prompt of 512 tokens, and on the tokens after it.

use std::path::Path;
use std::time::Instant;

use super::{Replying, next_logits};
use crate::{Cancel, Result, Speed};

const DEPTH: usize = 512;
const DECODED: usize = 32;

impl Replying<'_> {
    pub fn bench(&self, file: &Path) -> Result<Speed> {
        let (model, cancel) = (self.model, Cancel::default());
        let vocabulary = self.format.tokenizer().get_vocab_size(false).max(1) as u32;
        let tokens: Vec<u32> = (1000..).take(DEPTH + DECODED).map(|token| token % vocabulary).collect();
        let mut cache = model.cache(tokens.len());
        // The first passes bring the weights into memory.
        next_logits(model, &tokens[..8], &mut cache, &cancel)?;
        next_logits(model, &tokens[..1], &mut cache, &cancel)?;
        cache.truncate(0);

        let started = Instant::now();
        next_logits(model, &tokens[..DEPTH], &mut cache, &cancel)?;
        let prefill = started.elapsed();
        for token in tokens[DEPTH..].chunks(1) {
            next_logits(model, token, &mut cache, &cancel)?;
        }
        Ok(Speed {
            model_file: file.to_owned(),
            prefill_tokens_per_s: DEPTH as f64 / prefill.as_secs_f64(),
            decode_tokens_per_s: DECODED as f64 / (started.elapsed() - prefill).as_secs_f64(),
        })
    }
}
