//! What a forward pass leaves for the backward pass of training.

use std::collections::BTreeMap;

/// By default it keeps nothing.
#[derive(Default)]
pub(super) struct Tape(pub BTreeMap<usize, Trace>);

/// The rows of one layer, for every token of the pass.
#[derive(Default)]
pub(super) struct Trace {
    pub before_attention: Vec<f32>,
    /// They and the keys are turned already.
    pub queries: Vec<f32>,
    pub keys: Vec<f32>,
    pub values: Vec<f32>,
    pub attended: Vec<f32>,
    pub before_feed_forward: Vec<f32>,
    pub gates: Vec<f32>,
    pub ups: Vec<f32>,
}

impl Tape {
    pub fn of(depths: impl Iterator<Item = usize>) -> Self {
        Self(depths.map(|depth| (depth, Trace::default())).collect())
    }
}
