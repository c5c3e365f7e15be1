//! Causal attention with rotary positions, read straight from the caches.

use super::Step;
use crate::kernel::floats::{Norm, softmax};
use crate::kernel::threads;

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
        let scale = (self.width as f32).sqrt().recip();
        threads::each(
            threads::by_head(queries, self.queries, self.width).into_iter().enumerate(),
            #[inline(always)]
            |(head, queries)| {
                let (head, mut queries, mut weights) =
                    (head / (self.queries / self.keys), queries.into_iter(), Vec::new());
                for step in steps {
                    let own = &step.cache.lanes(layer)[head];
                    for (query, seen) in queries.by_ref().take(step.tokens.len()).zip(step.cache.tokens().len() + 1..) {
                        weights.clear();
                        for prefix in step.prefixes {
                            prefix.lanes(layer)[head].score(query, prefix.tokens().len(), &mut weights);
                        }
                        own.score(query, seen, &mut weights);
                        softmax(&mut weights, scale);
                        query.fill(0.0);
                        let mut later = &weights[..];
                        for prefix in step.prefixes {
                            let shared;
                            (shared, later) = later.split_at(prefix.tokens().len());
                            prefix.lanes(layer)[head].mix(shared, query);
                        }
                        own.mix(later, query);
                    }
                }
            },
        );
    }
}
