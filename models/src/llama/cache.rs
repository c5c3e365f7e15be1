//! The keys and values of a sequence's tokens, appended in place.

use super::attention::Heads;

pub struct Cache {
    tokens: Vec<u32>,
    /// One for each key head of each layer, so that attention reads memory in order.
    lanes: Vec<Lane>,
    lanes_per_layer: usize,
}

pub(super) struct Lane {
    pub keys: Vec<f32>,
    pub values: Vec<f32>,
}

impl Cache {
    /// Room that is never written costs no memory, so `tokens` can be generous.
    pub(super) fn new(layers: usize, heads: &Heads, tokens: usize) -> Self {
        let room = || Vec::with_capacity(tokens * heads.width);
        let lanes = (0..layers * heads.keys).map(|_| Lane { keys: room(), values: room() }).collect();
        Self { tokens: Vec::new(), lanes, lanes_per_layer: heads.keys }
    }

    pub fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    /// Goes back to an earlier position; the next step writes over what followed it.
    pub fn truncate(&mut self, tokens: usize) {
        self.tokens.truncate(tokens);
    }

    pub(super) fn advance(&mut self, tokens: &[u32]) {
        self.tokens.extend(tokens);
    }

    pub(super) fn lane(&self, layer: usize, head: usize) -> &Lane {
        &self.lanes[layer * self.lanes_per_layer + head]
    }

    /// Writes rows of keys and values, one row a token, after the tokens that the cache holds.
    pub(super) fn write(&mut self, layer: usize, width: usize, keys: &[f32], values: &[f32]) {
        let row = self.lanes_per_layer * width;
        let lanes = &mut self.lanes[layer * self.lanes_per_layer..][..self.lanes_per_layer];
        for (head, lane) in lanes.iter_mut().enumerate() {
            for (stored, new) in [(&mut lane.keys, keys), (&mut lane.values, values)] {
                stored.truncate(self.tokens.len() * width);
                new.chunks_exact(row).for_each(|token| stored.extend_from_slice(&token[head * width..][..width]));
            }
        }
    }
}
