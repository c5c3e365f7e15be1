//! Judges whether one text follows from another, with a DeBERTa cross-encoder.

use std::path::Path;

use candle_transformers::models::debertav2::DebertaV2SeqClassificationModel;
use tokenizers::{Tokenizer, TruncationParams};

use crate::catalog::CONFIG;
use crate::{Cancel, Entailment, Result, weights};

const PAIR_TOKENS: usize = 384;
// The order of `id2label` in the model's configuration.
const CONTRADICTION: usize = 0;
const ENTAILMENT: usize = 1;

pub struct Verifier {
    model: DebertaV2SeqClassificationModel,
    tokenizer: Tokenizer,
}

impl Verifier {
    pub fn load(folder: &Path) -> Result<Self> {
        let config = weights::read_json(&folder.join(CONFIG))?;
        let model = DebertaV2SeqClassificationModel::load(weights::variables(folder)?.pp("deberta"), &config, None)?;
        let mut tokenizer = weights::tokenizer(folder)?;
        tokenizer.with_truncation(Some(TruncationParams { max_length: PAIR_TOKENS, ..Default::default() }))?;
        Ok(Self { model, tokenizer })
    }

    pub fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>> {
        let rows = pairs
            .iter()
            .map(|&pair| Ok(self.tokenizer.encode_fast(pair, true)?.get_ids().to_vec()))
            .collect::<Result<Vec<_>>>()?;
        weights::in_batches(&rows, cancel, |batch| {
            let (ids, mask) = weights::padded(batch)?;
            let logits = self.model.forward(&ids, None, Some(mask))?;
            let chances = candle_nn::ops::softmax_last_dim(&logits)?.to_vec2::<f32>()?;
            Ok(chances.iter().map(|p| Entailment { follows: p[ENTAILMENT], contradicts: p[CONTRADICTION] }).collect())
        })
    }
}
