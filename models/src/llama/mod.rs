//! The forward pass of Llama and its kin: SmolLM3, Qwen, Gemma 3 and Phi.
//!
//! candle's own models read one sequence, copy their cache at every token and give only the last logits.
//! This one reads a batch of sequences of any lengths, appends to their caches in place, lets them share
//! a prefix, and hands back the state of every position.

mod adapter;
mod architecture;
mod attention;
mod cache;
mod gguf;
mod load;
mod published;
mod rates;
mod rotary;
mod table;
mod tape;
mod tuning;

use std::sync::OnceLock;

pub(crate) use adapter::Adapter;
pub(crate) use architecture::Architecture;
pub use cache::Cache;
pub(crate) use gguf::{count, header};
pub(crate) use rates::{ORIGINAL_CONTEXT, SHORT_FACTORS};
pub(crate) use tuning::{Sequence, Tuner};

use crate::kernel::floats::{self, Norm};
use crate::kernel::{Input, Matrix, threads};
use crate::{Cancel, Result};
use adapter::{Part, Patches, patched};
use attention::Heads;
pub(crate) use published::{Config, LAYER_TENSORS};
use rotary::Rotary;
use table::Table;
use tape::{Tape, Trace};

pub struct Llama {
    embeddings: Table,
    embedding_scale: f32,
    layers: Vec<Layer>,
    output_norm: Norm,
    /// The rows of `embeddings`, unless the model has an output matrix of its own.
    output: Table,
    /// `output` as a matrix, made when first needed: a judge scores no token.
    vocabulary: OnceLock<Matrix>,
    /// Logits are bent so that none passes it.
    logit_limit: Option<f32>,
    width: usize,
    heads: Heads,
    rotary: Rotary,
    /// For the layers with a window, if theirs differ.
    window_rotary: Option<Rotary>,
    end_token: u32,
}

struct Layer {
    rotates: bool,
    window: Option<usize>,
    attention_norm: Norm,
    query: Matrix,
    key: Matrix,
    value: Matrix,
    query_norm: Option<Norm>,
    key_norm: Option<Norm>,
    attention_output: Matrix,
    after_attention: Option<Norm>,
    feed_forward_norm: Norm,
    gate: Matrix,
    activation: Activation,
    up: Matrix,
    down: Matrix,
    after_feed_forward: Option<Norm>,
}

enum Activation {
    Silu,
    Gelu,
}

/// New tokens of one sequence, which follow each of `prefixes` and then what `cache` holds.
pub struct Step<'a> {
    pub tokens: &'a [u32],
    pub prefixes: &'a [&'a Cache],
    pub cache: &'a mut Cache,
}

/// The hidden state of every token of a forward pass, in the order of its steps.
pub struct States {
    floats: Vec<f32>,
    width: usize,
}

impl States {
    pub fn row(&self, row: usize) -> &[f32] {
        &self.floats[row * self.width..][..self.width]
    }

    /// Adds to each state, and returns them all after `norm`.
    fn add_and_norm(&mut self, addition: Option<Vec<f32>>, norm: &Norm) -> Vec<f32> {
        let width = self.width;
        let mut normed = addition.unwrap_or_else(|| vec![0.0; self.floats.len()]);
        let floats = threads::rows_per_task(width) * width;
        threads::each(
            self.floats.chunks_mut(floats).zip(normed.chunks_mut(floats)),
            #[inline(always)]
            |(states, normed)| {
                floats::add(states, normed);
                normed.copy_from_slice(states);
                for row in normed.chunks_exact_mut(width) {
                    norm.apply(row);
                }
            },
        );
        normed
    }
}

impl Llama {
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn end_token(&self) -> u32 {
        self.end_token
    }

    /// An empty cache. Room that is never written costs no memory, so `tokens` can be generous.
    pub fn cache(&self, tokens: usize) -> Cache {
        Cache::new(self.layers.len(), &self.heads, tokens)
    }

    /// One for only the lowest layers, where a pass that uses it stops.
    pub fn shallow_cache(&self, layers: usize, tokens: usize) -> Cache {
        Cache::new(layers.min(self.layers.len()), &self.heads, tokens)
    }

    /// Runs as many layers as the caches have. If it fails or is cancelled, each cache stays as it was.
    pub fn forward(&self, steps: &mut [Step], cancel: &Cancel) -> Result<States> {
        let tokens: Vec<u32> = steps.iter().flat_map(|step| step.tokens).copied().collect();
        self.forward_from(self.embed(&tokens)?, steps, cancel)
    }

    /// End to end.
    pub(crate) fn embed(&self, tokens: &[u32]) -> Result<Vec<f32>> {
        let mut rows = self.embeddings.rows(tokens)?;
        rows.iter_mut().for_each(|x| *x *= self.embedding_scale);
        Ok(rows)
    }

    /// As [`Self::forward`], with `embeddings` in place of the tokens' own.
    pub(crate) fn forward_from(&self, embeddings: Vec<f32>, steps: &mut [Step], cancel: &Cancel) -> Result<States> {
        self.run(embeddings, steps, &mut Tape::default(), cancel)
    }

    fn run(&self, embeddings: Vec<f32>, steps: &mut [Step], tape: &mut Tape, cancel: &Cancel) -> Result<States> {
        threads::within(|| self.run_layers(embeddings, steps, tape, cancel))
    }

    fn run_layers(&self, embeddings: Vec<f32>, steps: &mut [Step], tape: &mut Tape, cancel: &Cancel) -> Result<States> {
        let layers = steps.first().map_or(0, |step| step.cache.layers());
        let adapter = steps.first().and_then(|step| step.cache.adapter.clone());
        let mut states = States { floats: embeddings, width: self.width };
        let (heads, rotations, mut addition) = (&self.heads, self.rotary.rotations(steps), None);
        let window_rotations = self.window_rotary.as_ref().map(|rotary| rotary.rotations(steps));
        for (depth, layer) in self.layers[..layers].iter().enumerate() {
            cancel.check()?;
            let patches = adapter.as_ref().and_then(|adapter| adapter.0.get(&depth));
            let normed = states.add_and_norm(addition, &layer.attention_norm);
            let input = Input::new(&normed);
            let mut queries = patched(layer.query.apply(&input)?, &normed, patches, Part::Query);
            let mut keys = layer.key.apply(&input)?;
            let values = patched(layer.value.apply(&input)?, &normed, patches, Part::Value);
            if layer.rotates {
                let rotations = window_rotations.as_ref().filter(|_| layer.window.is_some()).unwrap_or(&rotations);
                rotations.apply(&mut queries, heads.queries, layer.query_norm.as_ref());
                rotations.apply(&mut keys, heads.keys, layer.key_norm.as_ref());
            }
            heads.remember(depth, steps, &keys, &values);
            let mut trace = tape.0.get_mut(&depth);
            if let Some(trace) = &mut trace {
                (trace.before_attention, trace.queries) = (states.floats.clone(), queries.clone());
                (trace.keys, trace.values) = (keys, values);
            }
            let mut attended = queries;
            heads.attend(depth, layer.window, steps, &mut attended);
            let output = layer.attention_output.apply(&Input::new(&attended))?;
            let output =
                after_norm(patched(output, &attended, patches, Part::AttentionOutput), layer.after_attention.as_ref());
            let normed = states.add_and_norm(Some(output), &layer.feed_forward_norm);
            if let Some(trace) = &mut trace {
                (trace.attended, trace.before_feed_forward) = (attended, states.floats.clone());
            }
            addition = Some(layer.feed_forward(&normed, patches, trace)?);
        }
        floats::add(&mut states.floats, &addition.unwrap_or_default());
        steps.iter_mut().for_each(|step| step.cache.advance(step.tokens));
        Ok(states)
    }

    /// The logits of the whole vocabulary at each of `rows`.
    pub fn logits(&self, states: &States, rows: impl IntoIterator<Item = usize>) -> Result<Vec<Vec<f32>>> {
        let mut normed: Vec<f32> = rows.into_iter().flat_map(|row| states.row(row)).copied().collect();
        normed.chunks_exact_mut(self.width).for_each(|row| self.output_norm.apply(row));
        let mut logits = self.vocabulary()?.apply(&Input::new(&normed))?;
        if let Some(limit) = self.logit_limit {
            logits.iter_mut().for_each(|logit| *logit = limit * (*logit / limit).tanh());
        }
        Ok(logits.chunks_exact(self.output.tokens).map(<[f32]>::to_vec).collect())
    }

    pub(crate) fn vocabulary(&self) -> Result<&Matrix> {
        match self.vocabulary.get() {
            Some(matrix) => Ok(matrix),
            None => Matrix::new(self.output.whole()?, None).map(|matrix| self.vocabulary.get_or_init(|| matrix)),
        }
    }
}

impl Layer {
    fn feed_forward(&self, normed: &[f32], patches: Option<&Patches>, trace: Option<&mut Trace>) -> Result<Vec<f32>> {
        let normed = Input::new(normed);
        let (mut gates, ups) = (self.gate.apply(&normed)?, self.up.apply(&normed)?);
        if let Some(trace) = trace {
            (trace.gates, trace.ups) = (gates.clone(), ups.clone());
        }
        self.activation.apply(&mut gates, &ups);
        let output = patched(self.down.apply(&Input::new(&gates))?, &gates, patches, Part::Down);
        Ok(after_norm(output, self.after_feed_forward.as_ref()))
    }
}

impl Activation {
    /// Each gate becomes its activation times its up.
    fn apply(&self, gates: &mut [f32], ups: &[f32]) {
        threads::each(
            gates.chunks_mut(threads::TASK_FLOATS).zip(ups.chunks(threads::TASK_FLOATS)),
            #[inline(always)]
            |(gates, ups)| match self {
                Activation::Silu => {
                    for (gate, up) in gates.iter_mut().zip(ups) {
                        *gate = floats::silu(*gate) * up;
                    }
                }
                Activation::Gelu => {
                    for (gate, up) in gates.iter_mut().zip(ups) {
                        *gate = floats::gelu_tanh(*gate) * up;
                    }
                }
            },
        );
    }
}

fn after_norm(mut rows: Vec<f32>, norm: Option<&Norm>) -> Vec<f32> {
    if let Some(norm) = norm {
        threads::each_row(
            &mut rows,
            norm.weights.len(),
            #[inline(always)]
            |_, row| norm.apply(row),
        );
    }
    rows
}
