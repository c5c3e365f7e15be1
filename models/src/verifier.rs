//! Judges whether one text follows from another, with a DeBERTa cross-encoder.

use std::path::Path;

use tokenizers::Tokenizer;

use crate::bert::{Bert, Published};
use crate::kernel::{Input, Matrix, floats};
use crate::{Cancel, Entailment, Result, batches, weights};

/// The model's context. A longer pair is not judged, since a part of it could mean something else.
const PAIR_TOKENS: usize = 512;
// The order of `id2label` in the model's configuration.
const LABELS: usize = 3;
const CONTRADICTION: usize = 0;
const ENTAILMENT: usize = 1;

pub struct Verifier {
    model: Bert,
    pooler: Matrix,
    classifier: Matrix,
    tokenizer: Tokenizer,
}

impl Verifier {
    pub fn load(folder: &Path) -> Result<Self> {
        let published = Published::open(folder)?;
        Ok(Self {
            model: published.encoder("deberta.")?,
            pooler: published.matrix("pooler.dense")?,
            classifier: published.matrix("classifier")?,
            tokenizer: weights::tokenizer(folder)?,
        })
    }

    pub fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>> {
        let rows = pairs
            .iter()
            .map(|&pair| Ok(self.tokenizer.encode_fast(pair, true)?.get_ids().to_vec()))
            .collect::<Result<Vec<_>>>()?;
        let fits = |row: &Vec<u32>| row.len() <= PAIR_TOKENS;
        let fitting: Vec<Vec<u32>> = rows.iter().filter(|row| fits(row)).cloned().collect();
        let mut judged = batches::in_batches(&fitting, cancel, |batch| self.judge(batch))?.into_iter();
        Ok(rows.iter().map(|row| fits(row).then(|| judged.next()).flatten().unwrap_or_default()).collect())
    }

    fn judge(&self, rows: &[Vec<u32>]) -> Result<Vec<Entailment>> {
        let mut pooled = self.pooler.apply(&Input::new(&self.model.firsts(rows, usize::MAX)?))?;
        pooled.iter_mut().for_each(|x| *x = floats::gelu(*x));
        let judgement = |chances: &mut [f32]| {
            floats::softmax(chances, 1.0);
            Entailment { follows: chances[ENTAILMENT], contradicts: chances[CONTRADICTION] }
        };
        Ok(self.classifier.apply(&Input::new(&pooled))?.chunks_exact_mut(LABELS).map(judgement).collect())
    }
}
