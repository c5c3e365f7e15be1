//! Causal attention, read straight from the caches.

use super::Step;
use crate::kernel::floats::softmax;
use crate::kernel::{BUNDLE, Bundle, threads};

/// The most queries in a task, which all share one key head.
const TASK_QUERIES: usize = 8 * BUNDLE;

pub(super) struct Heads {
    pub queries: usize,
    pub keys: usize,
    pub width: usize,
    /// What a query's product with a key is multiplied by.
    pub scale: f32,
}

impl Heads {
    /// Adds a row of keys and one of values to the caches, for each new token.
    pub fn remember(&self, layer: usize, steps: &mut [Step], keys: &[f32], values: &[f32]) {
        let (mut tasks, mut first_row) = (Vec::new(), 0);
        for step in steps {
            let (rows, held) = (first_row..first_row + step.tokens.len(), step.cache.tokens().len());
            first_row = rows.end;
            tasks.extend(step.cache.lanes_mut(layer).iter_mut().enumerate().map(|lane| (lane, rows.clone(), held)));
        }
        threads::each(
            tasks.into_iter(),
            #[inline(always)]
            |((head, lane), rows, held)| {
                for (row, at) in rows.zip(held..) {
                    let start = (row * self.keys + head) * self.width;
                    lane.write(at, &keys[start..][..self.width], &values[start..][..self.width]);
                }
            },
        );
    }

    /// Replaces each query with what it attends to. Head by head, so that its keys stay in the processor's cache.
    /// With a `window`, a query sees only so many tokens, its own among them.
    pub fn attend(&self, layer: usize, window: Option<usize>, steps: &[Step], queries: &mut [f32]) {
        let (scale, sharing) = (self.scale, self.queries / self.keys);
        let mut heads: Vec<Vec<&mut [f32]>> = (threads::by_head(queries, self.keys, sharing * self.width).into_iter())
            .map(|rows| rows.into_iter().flat_map(|row| row.chunks_exact_mut(self.width)).collect())
            .collect();
        let mut tasks = Vec::new();
        for (head, queries) in heads.iter_mut().enumerate() {
            let mut later = &mut queries[..];
            for step in steps {
                let own;
                (own, later) = later.split_at_mut(step.tokens.len() * sharing);
                let runs = own.chunks_mut(TASK_QUERIES).zip((0..).step_by(TASK_QUERIES));
                tasks.extend(runs.map(|(queries, first)| (head, step, queries, first)));
            }
        }
        threads::each(
            tasks.into_iter(),
            #[inline(always)]
            |(head, step, queries, first): (usize, &Step, &mut [&mut [f32]], usize)| {
                let (own, mut bundle) = (&step.cache.lanes(layer)[head], Bundle::default());
                let sees = |query: usize| step.cache.tokens().len() + 1 + query / sharing;
                for (queries, first) in queries.chunks_mut(BUNDLE).zip((first..).step_by(BUNDLE)) {
                    let most = sees(first + queries.len() - 1);
                    bundle.take(queries);
                    for prefix in step.prefixes {
                        prefix.lanes(layer)[head].score(&mut bundle, prefix.tokens().len());
                    }
                    own.score(&mut bundle, most);
                    for (weights, query) in bundle.weights[..queries.len()].iter_mut().zip(first..) {
                        let visible = weights.len() - (most - sees(query));
                        let passed = window.map_or(0, |window| visible.saturating_sub(window));
                        weights[..passed].fill(0.0);
                        softmax(&mut weights[passed..visible], scale);
                        weights[visible..].fill(0.0);
                    }
                    for prefix in step.prefixes {
                        prefix.lanes(layer)[head].mix(&mut bundle, prefix.tokens().len(), queries);
                    }
                    own.mix(&mut bundle, most, queries);
                }
            },
        );
    }
}
