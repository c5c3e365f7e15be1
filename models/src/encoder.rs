//! Turns text into a vector of its meaning, with a BERT encoder.

use std::path::Path;

use candle_core::DType;
use candle_transformers::models::bert::BertModel;
use tokenizers::Tokenizer;

use crate::catalog::CONFIG;
use crate::{Cancel, Result, weights};

/// A longer text is read in windows, whose tokens all count toward one vector.
const WINDOW_TOKENS: usize = 256;
/// More windows only blur the vector. Keyword search still sees the whole text.
const WINDOWS: usize = 4;

pub struct Encoder {
    model: BertModel,
    tokenizer: Tokenizer,
}

impl Encoder {
    pub fn load(folder: &Path) -> Result<Self> {
        let model = BertModel::load(weights::variables(folder)?, &weights::read_json(&folder.join(CONFIG))?)?;
        Ok(Self { model, tokenizer: weights::tokenizer(folder)? })
    }

    /// `prefix` opens each window.
    pub fn embed(&self, prefix: &str, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        let frame = self.tokenizer.encode_fast(prefix, true)?;
        let frame = frame.get_ids().split_at(frame.len() - 1);
        let (rows, owners) = weights::windows(&self.tokenizer, texts, frame, WINDOW_TOKENS, WINDOWS)?;

        let sums = weights::in_batches(&rows, cancel, |batch| {
            let (ids, mask) = weights::padded(batch)?;
            let hidden = self.model.forward(&ids, &ids.zeros_like()?, Some(&mask))?;
            Ok(mask.to_dtype(DType::F32)?.unsqueeze(1)?.matmul(&hidden)?.squeeze(1)?.to_vec2::<f32>()?)
        })?;

        Ok(weights::pooled(texts.len(), owners, sums))
    }
}
