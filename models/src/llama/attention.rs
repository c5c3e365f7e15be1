//! Causal attention with rotary positions, read straight from the caches.

use super::Step;
use crate::kernel::floats::{Norm, softmax};
use crate::kernel::{BUNDLE, Bundle, threads};

/// The most queries in a task, which all share one key head.
const TASK_QUERIES: usize = 16 * BUNDLE;

pub(super) struct Heads {
    pub queries: usize,
    pub keys: usize,
    pub width: usize,
    /// How far each pair of dimensions turns from one position to the next.
    pub rates: Vec<f32>,
    /// Qwen pairs each dimension with the one half a head on. In GGUF, Llama pairs neighbours.
    pub pairs_halves: bool,
}

impl Heads {
    /// The sine and cosine of each pair of dimensions, for each new token.
    pub fn rotations(&self, steps: &[Step]) -> Vec<(f32, f32)> {
        let positions = steps.iter().flat_map(|step| {
            let first =
                step.prefixes.iter().map(|prefix| prefix.tokens().len()).sum::<usize>() + step.cache.tokens().len();
            first..first + step.tokens.len()
        });
        positions.flat_map(|at| self.rates.iter().map(move |rate| (at as f32 * rate).sin_cos())).collect()
    }

    /// Turns each of a row's `heads` by its token's position, after `norm` if the model has one.
    pub fn rotate(&self, rows: &mut [f32], heads: usize, norm: Option<&Norm>, rotations: &[(f32, f32)]) {
        let turn =
            |x: &mut f32, y: &mut f32, (sin, cos): (f32, f32)| (*x, *y) = (*x * cos - *y * sin, *x * sin + *y * cos);
        threads::each_row(
            rows,
            heads * self.width,
            #[inline(always)]
            |row, floats| {
                let rotation = &rotations[row * self.rates.len()..][..self.rates.len()];
                for head in floats.chunks_exact_mut(self.width) {
                    if let Some(norm) = norm {
                        norm.apply(head);
                    }
                    if self.pairs_halves {
                        let (xs, ys) = head.split_at_mut(self.width / 2);
                        xs.iter_mut().zip(ys).zip(rotation).for_each(|((x, y), &by)| turn(x, y, by));
                    } else {
                        head.as_chunks_mut().0.iter_mut().zip(rotation).for_each(|([x, y], &by)| turn(x, y, by));
                    }
                }
            },
        );
    }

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
    pub fn attend(&self, layer: usize, steps: &[Step], queries: &mut [f32]) {
        let (scale, sharing) = ((self.width as f32).sqrt().recip(), self.queries / self.keys);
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
                        softmax(&mut weights[..visible], scale);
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
