//! The keys and values of one attention head, as 16-bit integers with a scale for each token.

use super::floats::{LANES, inverse, largest_magnitude, nearest};

/// Dimensions of a value that are summed at once.
const SPAN: usize = 2 * LANES;

pub struct Lane {
    width: usize,
    /// Blocks of `LANES` tokens, a dimension at a time, so that one product scores a whole block.
    keys: Vec<[i16; LANES]>,
    /// A token at a time, padded to whole spans.
    values: Vec<[i16; SPAN]>,
    key_scales: Vec<f32>,
    value_scales: Vec<f32>,
}

impl Lane {
    /// Room that is never written costs no memory, so `tokens` can be generous.
    pub fn new(width: usize, tokens: usize) -> Self {
        Self {
            width,
            keys: Vec::with_capacity(tokens.div_ceil(LANES) * width),
            values: Vec::with_capacity(tokens * width.div_ceil(SPAN)),
            key_scales: Vec::with_capacity(tokens),
            value_scales: Vec::with_capacity(tokens),
        }
    }

    pub fn parts(&self) -> [&[u8]; 4] {
        [
            bytemuck::cast_slice(self.keys.as_flattened()),
            bytemuck::cast_slice(self.values.as_flattened()),
            bytemuck::cast_slice(&self.key_scales),
            bytemuck::cast_slice(&self.value_scales),
        ]
    }

    /// Takes the [`Self::parts`] of a lane of so many tokens off the front of `bytes`.
    pub fn fill(&mut self, tokens: usize, bytes: &mut &[u8]) -> Option<()> {
        self.keys.resize(tokens.div_ceil(LANES) * self.width, [0; LANES]);
        self.values.resize(tokens * self.width.div_ceil(SPAN), [0; SPAN]);
        self.key_scales.resize(tokens, 0.0);
        self.value_scales.resize(tokens, 0.0);
        let parts: [&mut [u8]; 4] = [
            bytemuck::cast_slice_mut(self.keys.as_flattened_mut()),
            bytemuck::cast_slice_mut(self.values.as_flattened_mut()),
            bytemuck::cast_slice_mut(&mut self.key_scales),
            bytemuck::cast_slice_mut(&mut self.value_scales),
        ];
        parts.into_iter().try_for_each(|part| bytes.split_off(..part.len()).map(|taken| part.copy_from_slice(taken)))
    }

    /// Writes the token at a position, and drops any after it.
    #[inline(always)]
    pub fn write(&mut self, at: usize, key: &[f32], value: &[f32]) {
        let scale = |row| largest_magnitude(row) / f32::from(i16::MAX);
        let (key_scale, value_scale, spans) = (scale(key), scale(value), self.width.div_ceil(SPAN));
        for (scales, scale) in [(&mut self.key_scales, key_scale), (&mut self.value_scales, value_scale)] {
            scales.truncate(at);
            scales.push(scale);
        }
        let (to_key, to_value) = (inverse(key_scale), inverse(value_scale));
        self.keys.resize((at / LANES + 1) * self.width, [0; LANES]);
        for (dimension, x) in self.keys[at / LANES * self.width..].iter_mut().zip(key) {
            dimension[at % LANES] = nearest(x * to_key) as i16;
        }
        self.values.resize((at + 1) * spans, [0; SPAN]);
        for (stored, x) in self.values[at * spans..].as_flattened_mut().iter_mut().zip(value) {
            *stored = nearest(x * to_value) as i16;
        }
    }

    /// Appends the query's product with each of the first `tokens` keys. The width must be even.
    #[inline(always)]
    pub fn score(&self, query: &[f32], tokens: usize, scores: &mut Vec<f32>) {
        let first = scores.len();
        for block in self.keys.chunks_exact(self.width).take(tokens.div_ceil(LANES)) {
            let (mut even, mut odd) = ([0.0; LANES], [0.0; LANES]);
            for (keys, query) in block.as_chunks::<2>().0.iter().zip(query.as_chunks::<2>().0) {
                add_scaled(&mut even, query[0], &keys[0]);
                add_scaled(&mut odd, query[1], &keys[1]);
            }
            scores.extend_from_slice(&std::array::from_fn::<f32, LANES, _>(|lane| even[lane] + odd[lane]));
        }
        scores.truncate(first + tokens);
        for (score, scale) in scores[first..].iter_mut().zip(&self.key_scales) {
            *score *= scale;
        }
    }

    /// Adds the first values to `sum`, each times its weight.
    #[inline(always)]
    pub fn mix(&self, weights: &[f32], sum: &mut [f32]) {
        let spans = self.width.div_ceil(SPAN);
        for (span, sum) in sum.chunks_mut(SPAN).enumerate() {
            let mut mixed = [0.0; SPAN];
            for ((value, weight), scale) in self.values.chunks_exact(spans).zip(weights).zip(&self.value_scales) {
                add_scaled(&mut mixed, weight * scale, &value[span]);
            }
            super::floats::add(sum, &{ mixed });
        }
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, integers: &[i16; N]) {
    for at in 0..N {
        sums[at] += factor * f32::from(integers[at]);
    }
}

#[cfg(test)]
mod tests {
    use super::super::random_floats;
    use super::*;

    #[test]
    fn scores_and_mixtures_agree_with_plain_sums_after_any_rewriting() {
        let mut random = fastrand::Rng::with_seed(1);
        for width in [2, 32, 64, 100] {
            let (mut lane, mut plain) = (Lane::new(width, 4), Vec::<[Vec<f32>; 2]>::new());
            for _ in 0..150 {
                if random.u8(..40) == 0 {
                    plain.truncate(random.usize(..=plain.len()));
                }
                let [key, value, query] = [(); 3].map(|()| random_floats(&mut random, width));
                lane.write(plain.len(), &key, &value);
                plain.push([key, value]);

                let seen = random.usize(..=plain.len());
                let (mut scores, mut mixed, weights) = (vec![7.0], vec![0.0; width], random_floats(&mut random, seen));
                lane.score(&query, seen, &mut scores);
                lane.mix(&weights, &mut mixed);
                let products = plain[..seen].iter().map(|[key, _]| key.iter().zip(&query).map(|(a, b)| a * b).sum());
                let sums = (0..width).map(|at| plain.iter().zip(&weights).map(|([_, value], w)| value[at] * w).sum());
                let expected: Vec<f32> = [7.0].into_iter().chain(products).chain(sums).collect();
                let found = [scores, mixed].concat();
                assert_eq!(found.len(), expected.len());
                assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?} {expected:?}");
            }
        }
    }
}
