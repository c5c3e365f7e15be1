//! Says what a picture shows, with SmolVLM: a vision tower makes tokens of it, and a small Llama goes on from those.

mod tower;

use std::path::Path;

use serde::Deserialize;
use tokenizers::Tokenizer;

use crate::catalog::{CONFIG, SAFETENSORS};
use crate::chat_model::{likeliest, next_logits};
use crate::llama::{self, Llama, Step};
use crate::{Cancel, Error, Result, weights};
use tower::Tower;

/// Asked to be brief, it says little more than "we can see some objects".
const REQUEST: &str = "Can you describe this image?";
/// The longer it goes on, the more it makes up.
const SENTENCES: usize = 2;
const MOST_TOKENS: usize = 72;

pub struct Describer {
    tower: Tower,
    model: Llama,
    tokenizer: Tokenizer,
    /// The prompt on either side of the picture, as the model's own template and processor put it for one tile.
    before: Vec<u32>,
    after: Vec<u32>,
    /// It holds the place of each of the picture's tokens.
    image_token: u32,
}

#[derive(Deserialize)]
struct Config {
    image_token_id: u32,
    scale_factor: usize,
    text_config: llama::Config,
    vision_config: tower::Config,
}

impl Describer {
    pub fn load(folder: &Path) -> Result<Self> {
        let config: Config = weights::read_json(&folder.join(CONFIG))?;
        let (file, tokenizer) = (folder.join(SAFETENSORS), weights::tokenizer(folder)?);
        let marker = |name: &str| tokenizer.token_to_id(name).ok_or(Error::Inference(format!("it has no {name}")));
        let encode = |text: &str| tokenizer.encode_fast(text, false).map(|it| it.get_ids().to_vec());
        let (edge, end) = (marker("<fake_token_around_image>")?, marker("<end_of_utterance>")?);
        Ok(Self {
            tower: Tower::load(&file, config.vision_config, config.scale_factor)?,
            model: Llama::published(&file, "model.text_model.", &config.text_config, end)?,
            before: [vec![marker("<|im_start|>")?], encode("User:")?, vec![edge, marker("<global-img>")?]].concat(),
            after: [vec![edge], encode(REQUEST)?, vec![end], encode("\nAssistant:")?].concat(),
            image_token: config.image_token_id,
            tokenizer,
        })
    }

    pub fn describe(&self, picture: &[u8], cancel: &Cancel) -> Result<String> {
        let (model, seen) = (&self.model, self.tower.tokens(picture, cancel)?);
        let tokens = [self.before.clone(), vec![self.image_token; seen.len() / model.width()]].concat();
        let mut cache = model.cache(tokens.len() + self.after.len() + MOST_TOKENS);
        let embeddings = [model.embed(&self.before)?, seen].concat();
        model.forward_from(embeddings, &mut [Step { tokens: &tokens, prefixes: &[], cache: &mut cache }], cancel)?;

        let (mut unread, mut written, mut text) = (self.after.clone(), Vec::new(), String::new());
        while written.len() < MOST_TOKENS
            && sentence_ends(&text).count() < SENTENCES
            && !text.trim_start().contains('\n')
        {
            let token = likeliest(next_logits(model, &unread, &mut cache, cancel)?, &written);
            if token == model.end_token() {
                return Ok(text.trim().to_owned());
            }
            written.push(token);
            (unread, text) = (vec![token], self.tokenizer.decode(&written, true)?);
        }
        Ok(text[..sentence_ends(&text).last().unwrap_or(text.len())].trim().to_owned())
    }
}

/// Only the space after a full stop tells it from a decimal point.
fn sentence_ends(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('.').map(|(stop, _)| stop + 1).filter(|&end| text[end..].starts_with(char::is_whitespace))
}
