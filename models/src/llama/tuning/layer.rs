//! The backward pass of one layer. `by_x` is the slope of the loss by `x`.

use super::attention;
use crate::Result;
use crate::kernel::floats::{self, Norm};
use crate::kernel::{Input, Matrix, threads};
use crate::llama::Layer;
use crate::llama::adapter::{Patch, Patches, RANK, lengths, spread};
use crate::llama::attention::Heads;
use crate::llama::gguf::Gguf;
use crate::llama::rotary::Rotations;
use crate::llama::tape::Trace;

/// A layer's matrices, from their outputs to their inputs.
pub struct Transposed {
    query: Matrix,
    key: Matrix,
    value: Matrix,
    attention_output: Matrix,
    gate: Matrix,
    up: Matrix,
    down: Matrix,
}

pub struct Backward<'a> {
    pub layer: &'a Layer,
    pub transposed: &'a Transposed,
    pub patches: &'a Patches,
    pub heads: &'a Heads,
    pub unturning: &'a Rotations<'a>,
    pub primer: &'a Trace,
    pub trace: &'a Trace,
    /// Of the sequences.
    pub lengths: &'a [usize],
}

impl Transposed {
    pub fn load(file: &mut Gguf, depth: usize) -> Result<Self> {
        let mut load = |part: &str| file.transposed(&format!("blk.{depth}.{part}"));
        Ok(Self {
            query: load("attn_q")?,
            key: load("attn_k")?,
            value: load("attn_v")?,
            attention_output: load("attn_output")?,
            gate: load("ffn_gate")?,
            up: load("ffn_up")?,
            down: load("ffn_down")?,
        })
    }
}

impl Backward<'_> {
    /// Takes `by_state` from the layer's output to its input, and gives the slopes by its patches.
    pub fn run(&self, by_state: &mut [f32]) -> Result<Patches> {
        let down = self.feed_forward(by_state)?;
        let [query, value, output] = self.attention(by_state)?;
        Ok([query, value, output, down])
    }

    fn feed_forward(&self, by_state: &mut [f32]) -> Result<Patch> {
        let (Trace { gates, ups, before_feed_forward, .. }, [.., down]) = (self.trace, self.patches);
        let mut inner = gates.clone();
        self.layer.activation.apply(&mut inner, ups);
        let (mut by_gates, by_down) = through(&self.transposed.down, down, &inner, by_state)?;
        // `by_gates` starts as the slope by `inner`, whose room the slope by the ups takes.
        let (mut by_ups, size) = (inner, threads::TASK_FLOATS);
        threads::each(
            by_gates.chunks_mut(size).zip(by_ups.chunks_mut(size)).zip(gates.chunks(size).zip(ups.chunks(size))),
            #[inline(always)]
            |((by_gates, by_ups), (gates, ups))| {
                for ((by_gate, by_up), (&gate, up)) in by_gates.iter_mut().zip(by_ups).zip(gates.iter().zip(ups)) {
                    *by_up = *by_gate * floats::silu(gate);
                    *by_gate *= up * floats::silu_slope(gate);
                }
            },
        );
        let mut by_normed = self.transposed.gate.apply(&Input::new(&by_gates))?;
        floats::add(&mut by_normed, &self.transposed.up.apply(&Input::new(&by_ups))?);
        through_norm(&self.layer.feed_forward_norm, before_feed_forward, &mut by_normed);
        floats::add(by_state, &by_normed);
        Ok(by_down)
    }

    fn attention(&self, by_state: &mut [f32]) -> Result<[Patch; 3]> {
        let (Self { layer, transposed, heads, trace, .. }, [query, value, output, _]) = (self, self.patches);
        let (by_attended, by_output) = through(&transposed.attention_output, output, &trace.attended, by_state)?;
        let [mut by_queries, mut by_keys, by_values] =
            attention::backward(heads, self.primer, trace, self.lengths, &by_attended);
        if layer.rotates {
            self.unturning.apply(&mut by_queries, heads.queries, None);
            self.unturning.apply(&mut by_keys, heads.keys, None);
        }
        let normed = crate::llama::after_norm(trace.before_attention.clone(), Some(&layer.attention_norm));
        let (mut by_normed, by_query) = through(&transposed.query, query, &normed, &by_queries)?;
        let (of_values, by_value) = through(&transposed.value, value, &normed, &by_values)?;
        floats::add(&mut by_normed, &of_values);
        floats::add(&mut by_normed, &transposed.key.apply(&Input::new(&by_keys))?);
        through_norm(&layer.attention_norm, &trace.before_attention, &mut by_normed);
        floats::add(by_state, &by_normed);
        Ok([by_query, by_value, by_output])
    }
}

/// The slopes by a patched matrix's inputs, and by its patch.
fn through(transposed: &Matrix, patch: &Patch, inputs: &[f32], by_outputs: &[f32]) -> Result<(Vec<f32>, Patch)> {
    let (mut by_inputs, by_lengths) = (transposed.apply(&Input::new(by_outputs))?, lengths(by_outputs, &patch.writes));
    spread(&by_lengths, &patch.reads, &mut by_inputs);
    let writes = weighted_sums(by_outputs, &lengths(inputs, &patch.reads));
    Ok((by_inputs, Patch { reads: weighted_sums(inputs, &by_lengths), writes }))
}

fn weighted_sums(rows: &[f32], weights: &[[f32; RANK]]) -> Vec<f32> {
    let width = rows.len() / weights.len();
    let mut sums = vec![0.0; RANK * width];
    threads::each(
        sums.chunks_exact_mut(width).enumerate(),
        #[inline(always)]
        |(rank, sum)| {
            for (row, weights) in rows.chunks_exact(width).zip(weights) {
                floats::add_scaled(sum, weights[rank], row);
            }
        },
    );
    sums
}

/// Takes `slopes` from the norm's outputs to its `inputs`.
pub fn through_norm(norm: &Norm, inputs: &[f32], slopes: &mut [f32]) {
    let width = norm.weights.len();
    threads::each(
        slopes.chunks_exact_mut(width).zip(inputs.chunks_exact(width)),
        #[inline(always)]
        |(slopes, input)| {
            let scale = norm.scale(input);
            for (slope, weight) in slopes.iter_mut().zip(&norm.weights) {
                *slope *= scale * weight;
            }
            let along = floats::dot(slopes, input) * scale * scale / width as f32;
            floats::add_scaled(slopes, -along, input);
        },
    );
}
