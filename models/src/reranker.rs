//! Scores how well a passage answers a query, with a BERT cross-encoder.

use std::path::Path;

use tokenizers::Tokenizer;

use crate::bert::{Bert, Published};
use crate::kernel::{Input, Matrix};
use crate::{Cancel, Result, batches, weights};

const QUERY_TOKENS: usize = 64;
/// A longer passage is read in windows, and scores as its best one does.
const WINDOW_TOKENS: usize = 192;
const WINDOWS: usize = 4;

pub struct Reranker {
    model: Bert,
    pooler: Matrix,
    classifier: Matrix,
    tokenizer: Tokenizer,
}

impl Reranker {
    pub fn load(folder: &Path) -> Result<Self> {
        let published = Published::open(folder)?;
        Ok(Self {
            model: published.encoder("bert.")?,
            pooler: published.matrix("bert.pooler.dense")?,
            classifier: published.matrix("classifier")?,
            tokenizer: weights::tokenizer(folder)?,
        })
    }

    pub fn rerank(&self, query: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
        let framed = self.tokenizer.encode_fast(query, true)?;
        let (asked, separator) = framed.get_ids().split_at(framed.len() - 1);
        let opening = [&asked[..asked.len().min(QUERY_TOKENS)], separator].concat();
        let (rows, owners) =
            batches::windows(&self.tokenizer, passages, (&opening, separator), WINDOW_TOKENS, WINDOWS)?;

        let logits = batches::in_batches(&rows, cancel, |batch| {
            let mut pooled = self.pooler.apply(&Input::new(&self.model.firsts(batch, opening.len())?))?;
            pooled.iter_mut().for_each(|x| *x = x.tanh());
            self.classifier.apply(&Input::new(&pooled))
        })?;
        let mut best = vec![f32::MIN; passages.len()];
        owners.into_iter().zip(logits).for_each(|(owner, logit)| best[owner] = best[owner].max(logit));
        Ok(best)
    }
}
