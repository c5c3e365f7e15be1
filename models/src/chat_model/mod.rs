//! The instruction-tuned model: its prompt format, free replies, and answers held to given words.

mod bounded;
mod reply;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use tokenizers::Tokenizer;

use crate::catalog::GGUF;
use crate::llama::{Cache, Llama, States, Step};
use crate::{Cancel, Error, Result, Speaker, Speed, Turn, weights};

/// Tokens of one forward pass over a prompt. More would be no faster, and would delay a cancellation.
const PASS_TOKENS: usize = 256;

pub struct ChatModel {
    model: Llama,
    tokenizer: Tokenizer,
    file: PathBuf,
    /// The last conversation, so that its next turn pays only for new tokens.
    conversation: Mutex<Option<Cache>>,
    /// The last examples given to `complete`, which are the same at every call.
    examples: Mutex<Option<Arc<Cache>>>,
}

impl ChatModel {
    pub fn load(folder: &Path) -> Result<Self> {
        let file = folder.join(GGUF);
        let (model, tokenizer) = (Llama::load(&file)?, weights::tokenizer(folder)?);
        Ok(Self { model, tokenizer, file, conversation: Mutex::default(), examples: Mutex::default() })
    }

    pub fn forget(&self) {
        *self.conversation.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    pub fn bench(&self) -> Result<Speed> {
        const DEPTH: usize = 512;
        const DECODED: usize = 32;
        let cancel = Cancel::default();
        let tokens: Vec<u32> = (1000..).take(DEPTH + DECODED).collect();
        let mut cache = self.model.cache(tokens.len());
        // The first passes repack the weights.
        self.next_logits(&tokens[..8], &mut cache, &cancel)?;
        self.next_logits(&tokens[..1], &mut cache, &cancel)?;
        cache.truncate(0);

        let started = Instant::now();
        self.next_logits(&tokens[..DEPTH], &mut cache, &cancel)?;
        let prefill = started.elapsed();
        for token in tokens[DEPTH..].chunks(1) {
            self.next_logits(token, &mut cache, &cancel)?;
        }
        Ok(Speed {
            model_file: self.file.clone(),
            prefill_tokens_per_s: DEPTH as f64 / prefill.as_secs_f64(),
            decode_tokens_per_s: DECODED as f64 / (started.elapsed() - prefill).as_secs_f64(),
        })
    }

    fn encode(&self, text: &str) -> Result<Vec<u32>> {
        Ok(self.tokenizer.encode_fast(text, false)?.get_ids().to_vec())
    }

    /// A turn in ChatML. Its markers go in as ids, and the tokenizer never makes one from text.
    fn turn(&self, turn: &Turn) -> Result<Vec<u32>> {
        let mut tokens = self.opening(turn.speaker)?;
        tokens.extend(self.encode(&turn.text)?);
        tokens.push(self.model.end_token());
        tokens.extend(self.encode("\n")?);
        Ok(tokens)
    }

    fn opening(&self, speaker: Speaker) -> Result<Vec<u32>> {
        let role = match speaker {
            Speaker::System => "system\n",
            Speaker::User => "user\n",
            Speaker::Assistant => "assistant\n",
        };
        Ok([vec![self.model.start_token()], self.encode(role)?].concat())
    }

    /// Reads tokens into a cache, and returns the states of the last pass with its number of rows.
    fn read(&self, tokens: &[u32], cache: &mut Cache, cancel: &Cancel) -> Result<(States, usize)> {
        let mut last = Err(Error::Inference("the prompt is empty".into()));
        for tokens in tokens.chunks(PASS_TOKENS) {
            last = Ok((self.model.forward(&mut [Step { tokens, prefix: None, cache }], cancel)?, tokens.len()));
        }
        last
    }

    fn next_logits(&self, tokens: &[u32], cache: &mut Cache, cancel: &Cancel) -> Result<Vec<f32>> {
        let (states, rows) = self.read(tokens, cache, cancel)?;
        Ok(self.model.logits(&states, rows - 1..rows)?.concat())
    }
}

fn highest(logits: &[f32]) -> usize {
    logits.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).map_or(0, |(index, _)| index)
}
