//! The keys and values of one attention head, as 16-bit integers with a scale for each token.

use super::floats::{LANES, inverse, largest_magnitude, nearest};

/// Queries that are worked on together, so that a key or a value is turned into floats once for all of them.
pub const BUNDLE: usize = 8;
/// Those whose sums fit in the registers, unless vectors are wide.
const HALF: usize = BUNDLE / 2;

pub struct Lane {
    width: usize,
    /// Blocks of `LANES` tokens, a dimension at a time, so that one product scores a whole block.
    keys: Vec<[i16; LANES]>,
    /// A token at a time, padded to whole runs of `LANES`.
    values: Vec<[i16; LANES]>,
    key_scales: Vec<f32>,
    value_scales: Vec<f32>,
}

/// Up to [`BUNDLE`] queries on their way through some lanes.
#[derive(Default)]
pub struct Bundle {
    count: usize,
    /// A dimension at a time.
    queries: Vec<[f32; BUNDLE]>,
    /// For each query, one for each token that has been scored.
    pub weights: [Vec<f32>; BUNDLE],
    /// How many of those have been mixed.
    mixed: usize,
    factors: Vec<[f32; BUNDLE]>,
}

impl Bundle {
    /// Starts again with these queries, and leaves noughts in their place for the mixtures.
    #[inline(always)]
    pub fn take(&mut self, queries: &mut [&mut [f32]]) {
        self.queries.resize(queries[0].len(), [0.0; BUNDLE]);
        for (place, query) in queries.iter_mut().enumerate() {
            self.queries.iter_mut().zip(query.iter_mut()).for_each(|(all, x)| all[place] = std::mem::take(x));
        }
        self.weights.iter_mut().for_each(Vec::clear);
        (self.count, self.mixed) = (queries.len(), 0);
    }
}

impl Lane {
    /// Room that is never written costs no memory, so `tokens` can be generous.
    pub fn new(width: usize, tokens: usize) -> Self {
        Self {
            width,
            keys: Vec::with_capacity(tokens.div_ceil(LANES) * width),
            values: Vec::with_capacity(tokens * width.div_ceil(LANES)),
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
        self.values.resize(tokens * self.width.div_ceil(LANES), [0; LANES]);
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
        let (key_scale, value_scale, spans) = (scale(key), scale(value), self.width.div_ceil(LANES));
        for (scales, scale) in [(&mut self.key_scales, key_scale), (&mut self.value_scales, value_scale)] {
            scales.truncate(at);
            scales.push(scale);
        }
        let (to_key, to_value) = (inverse(key_scale), inverse(value_scale));
        self.keys.resize((at / LANES + 1) * self.width, [0; LANES]);
        for (dimension, x) in self.keys[at / LANES * self.width..].iter_mut().zip(key) {
            dimension[at % LANES] = nearest(x * to_key) as i16;
        }
        self.values.resize((at + 1) * spans, [0; LANES]);
        for (stored, x) in self.values[at * spans..].as_flattened_mut().iter_mut().zip(value) {
            *stored = nearest(x * to_value) as i16;
        }
    }

    /// Appends each query's product with each of the first `tokens` keys to its weights.
    #[inline(always)]
    pub fn score(&self, bundle: &mut Bundle, tokens: usize) {
        let first = bundle.weights[0].len();
        for block in self.keys.chunks_exact(self.width).take(tokens.div_ceil(LANES)) {
            let products = weighted_sums(bundle.queries.iter().zip(block), bundle.count);
            for (scores, products) in bundle.weights[..bundle.count].iter_mut().zip(&products) {
                scores.extend_from_slice(products);
            }
        }
        for scores in &mut bundle.weights[..bundle.count] {
            scores.truncate(first + tokens);
            for (score, scale) in scores[first..].iter_mut().zip(&self.key_scales) {
                *score *= scale;
            }
        }
    }

    /// Adds the first `tokens` values to each sum, times the next of its query's weights.
    #[inline(always)]
    pub fn mix(&self, bundle: &mut Bundle, tokens: usize, sums: &mut [&mut [f32]]) {
        bundle.factors.resize(tokens, [0.0; BUNDLE]);
        for (place, weights) in bundle.weights[..bundle.count].iter().enumerate() {
            for ((all, weight), scale) in
                bundle.factors.iter_mut().zip(&weights[bundle.mixed..]).zip(&self.value_scales)
            {
                all[place] = weight * scale;
            }
        }
        bundle.mixed += tokens;
        let spans = self.width.div_ceil(LANES);
        for span in 0..spans {
            let values = self.values.chunks_exact(spans).map(|value| &value[span]);
            for (sum, mixed) in sums.iter_mut().zip(&weighted_sums(bundle.factors.iter().zip(values), bundle.count)) {
                super::floats::add(&mut sum[span * LANES..], mixed);
            }
        }
    }
}

pub(super) type Term<'a> = (&'a [f32; BUNDLE], &'a [i16; LANES]);

/// Only the first `count` are sure to be worked out.
#[inline(always)]
fn weighted_sums<'a>(terms: impl Iterator<Item = Term<'a>> + Clone, count: usize) -> [[f32; LANES]; BUNDLE] {
    #[cfg(target_arch = "x86_64")]
    if count > HALF
        && let Some(sums) = super::wide::weighted_sums(terms.clone())
    {
        return sums;
    }
    let first = half_sums::<0>(terms.clone());
    bytemuck::cast([first, if count > HALF { half_sums::<HALF>(terms) } else { first }])
}

#[inline(always)]
fn half_sums<'a, const FIRST: usize>(terms: impl Iterator<Item = Term<'a>>) -> [[f32; LANES]; HALF] {
    let mut sums = [[0.0; LANES]; HALF];
    for (factors, integers) in terms {
        for place in 0..HALF {
            for at in 0..LANES {
                sums[place][at] = factors[FIRST + place].mul_add(f32::from(integers[at]), sums[place][at]);
            }
        }
    }
    // Stored first, or the compiler narrows the loop above to suit what follows.
    std::hint::black_box(sums)
}

#[cfg(test)]
mod tests {
    use super::super::random_floats;
    use super::*;

    #[test]
    fn scores_and_mixtures_agree_with_plain_sums_after_any_rewriting() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut bundle = Bundle::default();
        for width in [2, 32, 64, 100] {
            let (mut lane, mut plain) = (Lane::new(width, 4), Vec::<[Vec<f32>; 2]>::new());
            for _ in 0..150 {
                if random.u8(..40) == 0 {
                    plain.truncate(random.usize(..=plain.len()));
                }
                let [key, value] = [(); 2].map(|()| random_floats(&mut random, width));
                lane.write(plain.len(), &key, &value);
                plain.push([key, value]);

                let (seen, count) = (random.usize(..=plain.len()), random.usize(1..=BUNDLE));
                let queries: Vec<_> = (0..count).map(|_| random_floats(&mut random, width)).collect();
                let mut mixed = queries.clone();
                let mut sums: Vec<_> = mixed.iter_mut().map(Vec::as_mut_slice).collect();
                bundle.take(&mut sums);
                lane.score(&mut bundle, seen);
                lane.mix(&mut bundle, seen, &mut sums);
                for ((query, weights), mixed) in queries.iter().zip(&bundle.weights).zip(&mixed) {
                    let products = plain[..seen].iter().map(|[key, _]| key.iter().zip(query).map(|(a, b)| a * b).sum());
                    let sums =
                        (0..width).map(|at| plain.iter().zip(weights).map(|([_, value], w)| value[at] * w).sum());
                    let (expected, found) =
                        (Vec::<f32>::from_iter(products.chain(sums)), [&weights[..], mixed].concat());
                    assert_eq!(found.len(), expected.len());
                    assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 5e-3), "{found:?} {expected:?}");
                }
            }
        }
    }
}
