//! A Llama forward pass over candle's quantized tensors.
//!
//! candle's own model reads one sequence, copies its cache at every token and gives only the last logits.
//! This one reads a batch of sequences of any lengths, appends to their caches in place, lets them share
//! a prefix, and hands back the state of every position.

mod attention;
mod cache;
mod load;

use candle_core::quantized::{QMatMul, QTensor};
use candle_core::{Device, Module, Tensor};
use candle_nn::RmsNorm;
use std::sync::Arc;

pub use cache::Cache;

use crate::{Cancel, Result};
use attention::Heads;

pub struct Llama {
    embeddings: Arc<QTensor>,
    layers: Vec<Layer>,
    output_norm: RmsNorm,
    /// The rows of `embeddings`, unless the model has an output matrix of its own.
    output: Arc<QTensor>,
    heads: Heads,
    start_token: u32,
    end_token: u32,
}

struct Layer {
    attention_norm: RmsNorm,
    query: QMatMul,
    key: QMatMul,
    value: QMatMul,
    attention_output: QMatMul,
    feed_forward_norm: RmsNorm,
    gate: QMatMul,
    up: QMatMul,
    down: QMatMul,
}

/// New tokens of one sequence, which follow `prefix` and then what `cache` holds.
pub struct Step<'a> {
    pub tokens: &'a [u32],
    pub prefix: Option<&'a Cache>,
    pub cache: &'a mut Cache,
}

/// The hidden state of every token of a forward pass, in the order of its steps.
pub struct States(Tensor);

impl States {
    pub fn to_vectors(&self) -> Result<Vec<Vec<f32>>> {
        Ok(self.0.to_vec2()?)
    }
}

impl Llama {
    pub fn start_token(&self) -> u32 {
        self.start_token
    }

    pub fn end_token(&self) -> u32 {
        self.end_token
    }

    /// An empty cache with room for `tokens`.
    pub fn cache(&self, tokens: usize) -> Cache {
        Cache::new(self.layers.len(), &self.heads, tokens)
    }

    /// Runs every layer. If it fails or is cancelled, each cache stays as it was.
    pub fn forward(&self, steps: &mut [Step], cancel: &Cancel) -> Result<States> {
        self.forward_to(self.layers.len(), steps, cancel)
    }

    /// The states after the first `layers` layers. The caches can go on only to the same depth.
    pub fn forward_to(&self, layers: usize, steps: &mut [Step], cancel: &Cancel) -> Result<States> {
        let tokens: Vec<u32> = steps.iter().flat_map(|step| step.tokens).copied().collect();
        let mut x = self.embeddings.embedding(&Tensor::new(tokens.as_slice(), &Device::Cpu)?)?;
        let rotations = self.heads.rotations(steps);
        for (depth, layer) in self.layers.iter().take(layers).enumerate() {
            cancel.check()?;
            let normed = layer.attention_norm.forward(&x)?;
            let project = |weights: &QMatMul| weights.forward(&normed)?.flatten_all()?.to_vec1::<f32>();
            let (queries, keys, values) = (project(&layer.query)?, project(&layer.key)?, project(&layer.value)?);
            let attended = self.heads.attend(depth, steps, &rotations, queries, keys, &values);
            let attended = Tensor::from_vec(attended, (tokens.len(), ()), &Device::Cpu)?;
            x = (x + layer.attention_output.forward(&attended)?)?;

            let normed = layer.feed_forward_norm.forward(&x)?;
            let gated = (layer.gate.forward(&normed)?.silu()? * layer.up.forward(&normed)?)?;
            x = (x + layer.down.forward(&gated)?)?;
        }
        steps.iter_mut().for_each(|step| step.cache.advance(step.tokens));
        Ok(States(x))
    }

    /// The logits of the whole vocabulary at each of `rows`.
    pub fn logits(&self, states: &States, rows: std::ops::Range<usize>) -> Result<Vec<Vec<f32>>> {
        let normed = self.output_norm.forward(&states.0.narrow(0, rows.start, rows.len())?)?;
        Ok(QMatMul::QTensor(self.output.clone()).forward(&normed)?.to_vec2()?)
    }

    /// The logits of the `allowed` tokens at one row: a mask that never computes what it would hide.
    pub fn logits_among(&self, states: &States, row: usize, allowed: &[u32]) -> Result<Vec<f32>> {
        let normed = self.output_norm.forward(&states.0.narrow(0, row, 1)?)?.flatten_all()?.to_vec1::<f32>()?;
        let weights = self.output.embedding(&Tensor::new(allowed, &Device::Cpu)?)?.flatten_all()?.to_vec1::<f32>()?;
        Ok(weights.chunks_exact(normed.len()).map(|token| attention::dot(token, &normed)).collect())
    }
}
