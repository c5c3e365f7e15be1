//! Streams the assistant's next turn, and keeps what the model has read, so that the turn after pays only for what is new.

use std::sync::Mutex;

use tokenizers::Tokenizer;

use super::{highest, next_logits, read};
use crate::llama::{Cache, Llama};
use crate::lock::lock;
use crate::{Cancel, Error, PromptSize, Result, Speaker, Turn};

const PROMPT_TOKENS: usize = 3072;
const REPLY_TOKENS: usize = 768;
/// A pass that is interrupted is lost, and reading ahead often is.
const AHEAD_PASS_TOKENS: usize = 64;
/// Greedy decoding keeps facts exact, but a small model then loops unless its recent tokens cost a little.
const REPEAT_PENALTY: f32 = 1.1;
const REPEAT_WINDOW: usize = 96;

/// How a model wants a conversation put, and what its tokens mean.
pub trait Format {
    /// The turns, and the opening of the assistant's next.
    fn prompt(&self, turns: &[Turn]) -> Result<Vec<u32>>;

    fn tokenizer(&self) -> &Tokenizer;

    fn meaning(&self, token: u32) -> Meaning<'_>;

    /// The tokens that the model was trained to read.
    fn context(&self) -> usize {
        PROMPT_TOKENS + REPLY_TOKENS
    }
}

pub enum Meaning<'a> {
    Text,
    End,
    /// It is no part of the reply, and nor are these tokens, which are put after it.
    Hidden(&'a [u32]),
}

/// It outlives the model's weights, which may make way for another's between two turns.
#[derive(Default)]
pub struct Conversation(Mutex<Option<Cache>>);

pub struct Replying<'a> {
    pub model: &'a Llama,
    pub format: &'a dyn Format,
    pub conversation: &'a Conversation,
}

impl Conversation {
    pub fn is_begun(&self) -> bool {
        lock(&self.0).is_some()
    }

    pub fn forget(&self) {
        *lock(&self.0) = None;
    }
}

impl Replying<'_> {
    pub fn reply(
        &self,
        turns: &[Turn],
        most_tokens: usize,
        on_text: &mut dyn FnMut(&str),
        cancel: &Cancel,
    ) -> Result<PromptSize> {
        let mut kept = lock(&self.conversation.0);
        let cache = kept.get_or_insert_with(|| self.model.cache(PROMPT_TOKENS + REPLY_TOKENS));
        let mut unread = self.unread(turns, cache)?;
        let size = PromptSize { tokens: cache.tokens().len() + unread.len(), new_tokens: unread.len() };
        let end = size.tokens + most_tokens.min(self.reply_tokens());

        let mut decoder = self.format.tokenizer().decode_stream(true);
        let (mut written, mut has_begun) = (Vec::new(), false);
        while cache.tokens().len() + unread.len() < end {
            let token = likeliest(next_logits(self.model, &unread, cache, cancel)?, &written);
            unread = vec![token];
            match self.format.meaning(token) {
                Meaning::End => break,
                Meaning::Hidden(more) => unread.extend(more),
                Meaning::Text => {
                    // It fails only on bytes that are no character.
                    let text = decoder.step(token).unwrap_or_else(|_| {
                        decoder = self.format.tokenizer().decode_stream(true);
                        Some(char::REPLACEMENT_CHARACTER.into())
                    });
                    let text = text.as_deref().map(|text| if has_begun { text } else { text.trim_start() });
                    if let Some(text) = text.filter(|text| !text.is_empty()) {
                        has_begun = true;
                        on_text(text);
                    }
                    written.push(token);
                }
            }
        }
        Ok(size)
    }

    /// Reads the turns that the user's next message will follow, unless they have been forgotten.
    pub fn read_ahead(&self, turns: &[Turn], cancel: &Cancel) -> Result<()> {
        let Some(cache) = &mut *lock(&self.conversation.0) else { return Ok(()) };
        let unread = self.unread(&[turns, &[Turn::new(Speaker::User, "")]].concat(), cache)?;
        unread.chunks(AHEAD_PASS_TOKENS).try_for_each(|tokens| read(self.model, tokens, cache, cancel).map(drop))
    }

    /// Cuts the cache back to what it shares with the prompt, and returns the rest of the prompt.
    fn unread(&self, turns: &[Turn], cache: &mut Cache) -> Result<Vec<u32>> {
        let limit = PROMPT_TOKENS.min(self.format.context() - self.reply_tokens());
        let mut prompt = fitted(&|turns| self.format.prompt(turns), turns, limit, cache.tokens())?;
        // The last token is always read, for its logits.
        let known = shared(cache.tokens(), &prompt).min(prompt.len().saturating_sub(1));
        cache.truncate(known);
        Ok(prompt.split_off(known))
    }

    fn reply_tokens(&self) -> usize {
        REPLY_TOKENS.min(self.format.context() / 4)
    }
}

/// The first turn and the last always stay. To drop another is to read all that follows it again, so a prompt starts
/// where the `known` one did for as long as that fits, and then drops enough to leave room for some turns more.
fn fitted(
    prompt_of: &dyn Fn(&[Turn]) -> Result<Vec<u32>>,
    turns: &[Turn],
    limit: usize,
    known: &[u32],
) -> Result<Vec<u32>> {
    let (mut turns, mut whole, mut is_whole) = (turns.to_vec(), None, true);
    loop {
        let prompt = prompt_of(&turns)?;
        let (tokens, is_shortest) = (prompt.len(), turns.len() <= 2);
        if tokens <= limit {
            if shared(known, &prompt) > tokens / 2 {
                return Ok(prompt);
            } else if is_shortest || tokens <= limit / 4 * 3 {
                return Ok(whole.unwrap_or(prompt));
            } else if is_whole {
                whole = Some(prompt);
            }
        } else if is_shortest {
            return Err(Error::TooLong { tokens, limit });
        }
        turns.remove(1);
        is_whole = false;
    }
}

fn shared(a: &[u32], b: &[u32]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

pub fn likeliest(mut logits: Vec<f32>, written: &[u32]) -> u32 {
    let mut recent = written[written.len().saturating_sub(REPEAT_WINDOW)..].to_vec();
    recent.sort_unstable();
    recent.dedup();
    for token in recent {
        let logit = &mut logits[token as usize];
        *logit = (*logit / REPEAT_PENALTY).min(*logit * REPEAT_PENALTY);
    }
    highest(&logits) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A token for each byte.
    fn fit(texts: &[String], known: &[u32]) -> Result<Vec<u32>> {
        let turns: Vec<Turn> = texts.iter().map(|text| Turn::new(Speaker::User, text)).collect();
        let prompt_of = |turns: &[Turn]| Ok(turns.iter().flat_map(|turn| turn.text.bytes().map(u32::from)).collect());
        fitted(&prompt_of, &turns, 200, known)
    }

    #[test]
    fn a_conversation_past_the_limit_is_read_again_only_now_and_then() {
        let (mut texts, mut known, mut read_again) = (vec!["system".to_owned()], Vec::new(), 0);
        for turn in 1..=79 {
            texts.push(format!("<{turn:08}>"));
            let prompt = fit(&texts, &known).unwrap();
            let text: String = prompt.iter().map(|&token| token as u8 as char).collect();
            assert!(text.starts_with("system<") && text.ends_with(&texts[turn]) && text.len() <= 200, "{text}");
            assert!(text.len() >= 146.min(6 + 10 * turn), "{text}");
            read_again += usize::from(shared(&known, &prompt) < known.len());
            known = prompt;
        }
        assert_eq!(read_again, 10);
    }

    #[test]
    fn no_turn_is_dropped_from_a_new_conversation_that_fits_and_never_the_last() {
        assert_eq!(fit(&["a".repeat(10), "b".repeat(90), "c".repeat(100)], &[]).unwrap().len(), 200);
        let too_long = fit(&["a".repeat(10), "b".repeat(90), "c".repeat(191)], &[]);
        assert!(matches!(too_long, Err(Error::TooLong { tokens: 201, limit: 200 })));
    }
}
