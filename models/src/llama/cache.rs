//! The keys and values of a sequence's tokens, appended in place.

use std::sync::Arc;

use super::Adapter;
use super::attention::Heads;
use crate::kernel::Lane;

pub struct Cache {
    tokens: Vec<u32>,
    /// For each layer, one for each key head.
    lanes: Vec<Vec<Lane>>,
    pub(super) adapter: Option<Arc<Adapter>>,
}

impl Cache {
    pub(super) fn new(layers: usize, heads: &Heads, tokens: usize) -> Self {
        let layer = |_| (0..heads.keys).map(|_| Lane::new(heads.width, tokens)).collect();
        Self { tokens: Vec::new(), lanes: (0..layers).map(layer).collect(), adapter: None }
    }

    /// Its tokens are read with the adapter. All the caches of one pass must have the same.
    pub(crate) fn adapted(self, adapter: Option<Arc<Adapter>>) -> Self {
        Self { adapter, ..self }
    }

    pub(crate) fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    pub(crate) fn layers(&self) -> usize {
        self.lanes.len()
    }

    /// In this machine's byte order, and without the tokens.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.lanes.iter().flatten().flat_map(Lane::parts).collect::<Vec<_>>().concat()
    }

    /// Fills an empty cache from [`Self::to_bytes`] of one that had read `tokens`. `None` if they do not fit.
    pub(crate) fn filled(mut self, tokens: &[u32], mut bytes: &[u8]) -> Option<Self> {
        self.lanes.iter_mut().flatten().try_for_each(|lane| lane.fill(tokens.len(), &mut bytes))?;
        self.advance(tokens);
        bytes.is_empty().then_some(self)
    }

    /// Goes back to an earlier position; the next step writes over what followed it.
    pub fn truncate(&mut self, tokens: usize) {
        self.tokens.truncate(tokens);
    }

    pub(super) fn advance(&mut self, tokens: &[u32]) {
        self.tokens.extend(tokens);
    }

    pub(super) fn lanes(&self, layer: usize) -> &[Lane] {
        &self.lanes[layer]
    }

    pub(super) fn lanes_mut(&mut self, layer: usize) -> &mut [Lane] {
        &mut self.lanes[layer]
    }
}
