//! Causal attention with rotary positions, read straight from the caches.

use std::sync::{Mutex, PoisonError};

use super::Step;

/// Floats summed side by side, so that the compiler can use the widest vectors of the processor.
const LANES: usize = 16;

pub(super) struct Heads {
    pub queries: usize,
    pub keys: usize,
    pub width: usize,
    pub rope_base: f32,
}

impl Heads {
    /// The sine and cosine of each pair of dimensions, for each new token.
    pub fn rotations(&self, steps: &[Step]) -> Vec<(f32, f32)> {
        let positions = steps.iter().flat_map(|step| {
            let first = step.prefix.map_or(0, |prefix| prefix.tokens().len()) + step.cache.tokens().len();
            first..first + step.tokens.len()
        });
        let rate = |pair: usize| self.rope_base.powf(-2.0 * pair as f32 / self.width as f32);
        positions.flat_map(|at| (0..self.width / 2).map(move |pair| (at as f32 * rate(pair)).sin_cos())).collect()
    }

    /// Adds the new keys and values to the caches, and replaces each query with what it attends to.
    pub fn attend(
        &self,
        layer: usize,
        steps: &mut [Step],
        rotations: &[(f32, f32)],
        mut queries: Vec<f32>,
        mut keys: Vec<f32>,
        values: &[f32],
    ) -> Vec<f32> {
        self.rotate(&mut queries, self.queries, rotations);
        self.rotate(&mut keys, self.keys, rotations);

        // For each new token: its step, and how many tokens of that step's cache it sees.
        let mut sights = Vec::new();
        for (index, step) in steps.iter_mut().enumerate() {
            let row = self.keys * self.width;
            let new = sights.len() * row..(sights.len() + step.tokens.len()) * row;
            step.cache.write(layer, self.width, &keys[new.clone()], &values[new]);
            sights.extend((1..=step.tokens.len()).map(|count| (index, step.cache.tokens().len() + count)));
        }

        let steps = &*steps;
        let slots: Vec<Mutex<&mut [f32]>> = queries.chunks_exact_mut(self.width).map(Mutex::new).collect();
        // candle's pool, because its threads are still spinning from the product just before.
        candle_core::utils::barrier_pool().execute_chunked(slots.len(), |tasks| {
            let mut weights = Vec::new();
            for task in tasks {
                // Head by head, so that one head's keys stay in the processor's cache.
                let (head, row) = (task / sights.len(), task % sights.len());
                let (step, seen) = (&steps[sights[row].0], sights[row].1);
                let shared = step.prefix.map(|prefix| (prefix, prefix.tokens().len()));
                let parts = [shared.unwrap_or((step.cache, 0)), (step.cache, seen)].map(|(cache, tokens)| {
                    let lane = cache.lane(layer, head / (self.queries / self.keys));
                    (&lane.keys[..tokens * self.width], &lane.values[..tokens * self.width])
                });
                let mut query = slots[row * self.queries + head].lock().unwrap_or_else(PoisonError::into_inner);
                pulp::Arch::new().dispatch(Attend { query: &mut query, parts, weights: &mut weights });
            }
        });
        drop(slots);
        queries
    }

    /// GGUF orders each head so that neighbouring dimensions rotate together.
    fn rotate(&self, rows: &mut [f32], heads: usize, rotations: &[(f32, f32)]) {
        for (row, rotation) in rows.chunks_exact_mut(heads * self.width).zip(rotations.chunks_exact(self.width / 2)) {
            for ([x, y], (sin, cos)) in row.as_chunks_mut().0.iter_mut().zip(rotation.iter().cycle()) {
                (*x, *y) = (*x * cos - *y * sin, *x * sin + *y * cos);
            }
        }
    }
}

/// One query against the keys and values of a prefix and of its own sequence.
struct Attend<'a> {
    query: &'a mut [f32],
    parts: [(&'a [f32], &'a [f32]); 2],
    weights: &'a mut Vec<f32>,
}

impl pulp::WithSimd for Attend<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let Self { query, parts, weights } = self;
        let width = query.len();
        let scale = (width as f32).sqrt().recip();
        weights.clear();
        for (keys, _) in parts {
            for key in keys.chunks_exact(width) {
                weights.push(dot(query, key) * scale);
            }
        }
        let highest = weights.iter().copied().fold(f32::MIN, f32::max);
        let mut total = 0.0;
        for weight in weights.iter_mut() {
            *weight = (*weight - highest).exp();
            total += *weight;
        }
        query.fill(0.0);
        let mut weights = weights.iter();
        for (_, values) in parts {
            for (value, weight) in values.chunks_exact(width).zip(weights.by_ref()) {
                let share = weight / total;
                for (sum, x) in query.iter_mut().zip(value) {
                    *sum += share * x;
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let mut half = LANES / 2;
    while half > 0 {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
        half /= 2;
    }
    a_rest.iter().zip(b_rest).fold(sums[0], |sum, (a, b)| sum + a * b)
}
