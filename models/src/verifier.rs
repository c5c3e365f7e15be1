//! Judges whether one text follows from another, with a DeBERTa cross-encoder.

use std::path::Path;

use candle_transformers::models::debertav2::DebertaV2SeqClassificationModel;
use tokenizers::Tokenizer;

use crate::catalog::CONFIG;
use crate::{Cancel, Entailment, Result, weights};

/// The model's context. A longer pair is not judged, since a part of it could mean something else.
const PAIR_TOKENS: usize = 512;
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
        Ok(Self { model, tokenizer: weights::tokenizer(folder)? })
    }

    pub fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>> {
        let rows = pairs
            .iter()
            .map(|&pair| Ok(self.tokenizer.encode_fast(pair, true)?.get_ids().to_vec()))
            .collect::<Result<Vec<_>>>()?;
        let fits = |row: &Vec<u32>| row.len() <= PAIR_TOKENS;
        let judged =
            weights::in_batches(&rows.iter().filter(|row| fits(row)).cloned().collect::<Vec<_>>(), cancel, |batch| {
                let (ids, mask) = weights::padded(batch)?;
                let logits = self.model.forward(&ids, None, Some(mask))?;
                let chances = candle_nn::ops::softmax_last_dim(&logits)?.to_vec2::<f32>()?;
                Ok(chances
                    .iter()
                    .map(|p| Entailment { follows: p[ENTAILMENT], contradicts: p[CONTRADICTION] })
                    .collect())
            })?;
        let mut judged = judged.into_iter();
        Ok(rows.iter().map(|row| fits(row).then(|| judged.next()).flatten().unwrap_or_default()).collect())
    }
}
