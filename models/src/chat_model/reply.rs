//! Streams the assistant's next turn.

use std::sync::PoisonError;

use super::{ChatModel, highest};
use crate::{Cancel, Error, Result, Speaker, Turn};

const PROMPT_TOKENS: usize = 3072;
const REPLY_TOKENS: usize = 768;
/// Greedy decoding keeps facts exact, but a small model then loops unless its recent tokens cost a little.
const REPEAT_PENALTY: f32 = 1.1;
const REPEAT_WINDOW: usize = 96;

impl ChatModel {
    pub fn reply(
        &self,
        turns: &[Turn],
        most_tokens: usize,
        on_text: &mut dyn FnMut(&str),
        cancel: &Cancel,
    ) -> Result<()> {
        let prompt = self.fitted_prompt(turns)?;
        let mut conversation = self.conversation.lock().unwrap_or_else(PoisonError::into_inner);
        let cache = conversation.get_or_insert_with(|| self.model.cache(PROMPT_TOKENS + REPLY_TOKENS));
        let known = cache.tokens().iter().zip(&prompt[..prompt.len() - 1]).take_while(|(a, b)| a == b).count();
        cache.truncate(known);

        let markers = self.tokenizer.get_added_tokens_decoder();
        let mut decoder = self.tokenizer.decode_stream(true);
        let mut unread = prompt[known..].to_vec();
        let mut written: Vec<u32> = Vec::new();
        while written.len() < most_tokens.min(REPLY_TOKENS) {
            let mut logits = self.next_logits(&unread, cache, cancel)?;
            let mut recent = written[written.len().saturating_sub(REPEAT_WINDOW)..].to_vec();
            recent.sort_unstable();
            recent.dedup();
            for token in recent {
                let logit = &mut logits[token as usize];
                *logit = (*logit / REPEAT_PENALTY).min(*logit * REPEAT_PENALTY);
            }
            let token = highest(&logits) as u32;
            if markers.contains_key(&token) {
                break;
            }
            if let Some(text) = decoder.step(token)? {
                on_text(&text);
            }
            written.push(token);
            unread = vec![token];
        }
        Ok(())
    }

    fn fitted_prompt(&self, turns: &[Turn]) -> Result<Vec<u32>> {
        let mut parts = turns.iter().map(|turn| self.turn(turn)).collect::<Result<Vec<_>>>()?;
        parts.push(self.opening(Speaker::Assistant)?);
        let mut tokens: usize = parts.iter().map(Vec::len).sum();
        while tokens > PROMPT_TOKENS {
            if parts.len() <= 3 {
                return Err(Error::TooLong { tokens, limit: PROMPT_TOKENS });
            }
            tokens -= parts.remove(1).len();
        }
        Ok(parts.concat())
    }
}
