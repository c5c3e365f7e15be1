//! Scores how well a passage answers a query, with a BERT cross-encoder.

use std::path::Path;

use candle_core::{IndexOp, Module, Tensor};
use candle_nn::{Linear, linear};
use candle_transformers::models::bert::{BertModel, Config};
use tokenizers::Tokenizer;

use crate::catalog::CONFIG;
use crate::{Cancel, Result, weights};

const QUERY_TOKENS: usize = 64;
/// A longer passage is read in windows, and scores as its best one does.
const WINDOW_TOKENS: usize = 192;
const WINDOWS: usize = 4;

pub struct Reranker {
    model: BertModel,
    pooler: Linear,
    classifier: Linear,
    tokenizer: Tokenizer,
}

impl Reranker {
    pub fn load(folder: &Path) -> Result<Self> {
        let (variables, config): (_, Config) = (weights::variables(folder)?, weights::read_json(&folder.join(CONFIG))?);
        Ok(Self {
            model: BertModel::load(variables.pp("bert"), &config)?,
            pooler: linear(config.hidden_size, config.hidden_size, variables.pp("bert.pooler.dense"))?,
            classifier: linear(config.hidden_size, 1, variables.pp("classifier"))?,
            tokenizer: weights::tokenizer(folder)?,
        })
    }

    pub fn rerank(&self, query: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
        let framed = self.tokenizer.encode_fast(query, true)?;
        let (asked, separator) = framed.get_ids().split_at(framed.len() - 1);
        let opening = [&asked[..asked.len().min(QUERY_TOKENS)], separator].concat();
        let (rows, owners) =
            weights::windows(&self.tokenizer, passages, (&opening, separator), WINDOW_TOKENS, WINDOWS)?;

        let logits = weights::in_batches(&rows, cancel, |batch| {
            let (ids, mask) = weights::padded(batch)?;
            let is_passage = (0..ids.dim(1)?).map(|at| u32::from(at >= opening.len()));
            let segments = Tensor::from_iter(is_passage, ids.device())?.broadcast_as(ids.shape())?.contiguous()?;
            let first = self.model.forward(&ids, &segments, Some(&mask))?.i((.., 0))?.contiguous()?;
            Ok(self.classifier.forward(&self.pooler.forward(&first)?.tanh()?)?.flatten_all()?.to_vec1::<f32>()?)
        })?;
        let mut best = vec![f32::MIN; passages.len()];
        owners.into_iter().zip(logits).for_each(|(owner, logit)| best[owner] = best[owner].max(logit));
        Ok(best)
    }
}
