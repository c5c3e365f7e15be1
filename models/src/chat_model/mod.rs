//! The built-in chat model: its prompt format, free replies, impressions for the judges, and guided lists.

mod consider;
mod primer;
mod reply;
mod timing;
mod tune;
mod write;

use std::path::{Path, PathBuf};

use tokenizers::Tokenizer;

pub use reply::{Conversation, Format, Meaning, Replying, likeliest};

use crate::catalog::GGUF;
use crate::llama::{Cache, Llama, States, Step};
use crate::{Cancel, Error, Result, Speaker, Turn, weights};

/// Tokens of one forward pass over a prompt. More would be no faster, and would delay a cancellation.
const PASS_TOKENS: usize = 256;

/// As the model's own template has it, without the dates.
const SYSTEM_HEADER: &str = "## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n";

pub struct ChatModel {
    model: Llama,
    tokenizer: Tokenizer,
    pub file: PathBuf,
    pub conversation: Conversation,
    primers: primer::Primers,
    /// `<|im_start|>`.
    turn_start: u32,
    /// An empty thought, which opens each of the assistant's turns so that it answers at once.
    no_thought: Vec<u32>,
}

impl ChatModel {
    pub fn load(folder: &Path) -> Result<Self> {
        let file = folder.join(GGUF);
        let (model, tokenizer) = (Llama::load(&file)?, weights::tokenizer(folder)?);
        let marker = |name: &str| tokenizer.token_to_id(name).ok_or(Error::Inference(format!("it has no {name}")));
        let encode = |text: &str| tokenizer.encode_fast(text, false).map(|it| it.get_ids().to_vec());
        let turn_start = marker("<|im_start|>")?;
        let no_thought = [vec![marker("<think>")?], encode("\n\n")?, vec![marker("</think>")?], encode("\n")?].concat();
        let (conversation, primers) = Default::default();
        Ok(Self { model, tokenizer, file, conversation, primers, turn_start, no_thought })
    }

    pub fn replying(&self) -> Replying<'_> {
        Replying { model: &self.model, format: self, conversation: &self.conversation }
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
        let mut tokens = [vec![self.turn_start], self.encode(&format!("{}\n", speaker.role()))?].concat();
        match speaker {
            Speaker::System => tokens.extend(self.encode(SYSTEM_HEADER)?),
            Speaker::Assistant => tokens.extend(&self.no_thought),
            Speaker::User => {}
        }
        Ok(tokens)
    }
}

impl Format for ChatModel {
    fn prompt(&self, turns: &[Turn]) -> Result<Vec<u32>> {
        let parts = turns.iter().map(|turn| self.turn(turn)).chain([self.opening(Speaker::Assistant)]);
        Ok(parts.collect::<Result<Vec<_>>>()?.concat())
    }

    fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    fn meaning(&self, token: u32) -> Meaning<'_> {
        let markers = self.tokenizer.get_added_vocabulary().get_added_tokens_decoder();
        match markers.get(&token).map(|marker| marker.content.as_str()) {
            None => Meaning::Text,
            Some("<code>" | "</code>") => Meaning::Hidden(&[]),
            Some(_) => Meaning::End,
        }
    }
}

/// Reads tokens into a cache, and returns the states of the last pass with its number of rows.
fn read(model: &Llama, tokens: &[u32], cache: &mut Cache, cancel: &Cancel) -> Result<(States, usize)> {
    let mut last = Err(Error::Inference("the prompt is empty".into()));
    for tokens in tokens.chunks(PASS_TOKENS) {
        last = Ok((model.forward(&mut [Step { tokens, prefixes: &[], cache }], cancel)?, tokens.len()));
    }
    last
}

pub fn next_logits(model: &Llama, tokens: &[u32], cache: &mut Cache, cancel: &Cancel) -> Result<Vec<f32>> {
    // Making it takes memory for a moment, which is best spent before the cache has grown.
    model.vocabulary()?;
    let (states, rows) = read(model, tokens, cache, cancel)?;
    Ok(model.logits(&states, rows - 1..rows)?.concat())
}

fn highest(logits: &[f32]) -> usize {
    logits.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).map_or(0, |(index, _)| index)
}
