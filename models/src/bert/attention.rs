//! Attention among all the tokens of a row.

use crate::kernel::floats::{dot, softmax};
use crate::kernel::{BUNDLE, Bundle, Lane, threads};

/// DeBERTa's query and key for each bucket of distances. They depend on no text, so they are worked out once.
pub struct Distances {
    pub queries: Vec<f32>,
    pub keys: Vec<f32>,
    /// The bucket of each distance from key to query, from the most negative up.
    pub buckets: Vec<usize>,
}

impl Distances {
    /// Near distances have a bucket each, and far ones share theirs by a logarithm.
    pub fn buckets(per_side: usize, positions: usize) -> Vec<usize> {
        let (near, farthest) = ((per_side / 2) as f32, positions as isize - 1);
        let bucket = |distance: isize| {
            let length = distance.abs() as f32;
            let far = ((length / near).ln() / (farthest as f32 / near).ln() * (near - 1.0)).ceil() + near;
            let signed = if length <= near { distance } else { far as isize * distance.signum() };
            per_side.saturating_add_signed(signed).min(2 * per_side - 1)
        };
        (-farthest..=farthest).map(bucket).collect()
    }

    #[inline(always)]
    fn bucket(&self, query: usize, key: usize) -> usize {
        self.buckets[(self.buckets.len() / 2 + query).saturating_sub(key).min(self.buckets.len() - 1)]
    }
}

/// Replaces each query with what it attends to.
pub fn attend(
    (state_width, heads): (usize, usize),
    lengths: &[usize],
    queries: &mut [f32],
    keys: &[f32],
    values: &[f32],
    distances: Option<&Distances>,
) {
    let width = state_width / heads;
    // With distances, a score is the sum of three products.
    let scale = ((width * if distances.is_some() { 3 } else { 1 }) as f32).sqrt().recip();
    let distances = distances.map(|distances| (distances, queries.to_vec()));
    threads::each(
        threads::by_head(queries, heads, width).into_iter().enumerate(),
        #[inline(always)]
        |(head, mut queries)| {
            let part = |row: usize| row * state_width + head * width..row * state_width + (head + 1) * width;
            let (mut lane, mut bundle, mut first) = (Lane::new(width, 0), Bundle::default(), 0);
            for &length in lengths {
                for at in 0..length {
                    lane.write(at, &keys[part(first + at)], &values[part(first + at)]);
                }
                for (queries, at) in queries[first..][..length].chunks_mut(BUNDLE).zip((0..).step_by(BUNDLE)) {
                    bundle.take(queries);
                    lane.score(&mut bundle, length);
                    for (weights, at) in bundle.weights[..queries.len()].iter_mut().zip(at..) {
                        if let Some((distances, asked)) = &distances {
                            for (other, weight) in weights.iter_mut().enumerate() {
                                let bucket = part(distances.bucket(at, other));
                                *weight += dot(&asked[part(first + at)], &distances.keys[bucket.clone()])
                                    + dot(&keys[part(first + other)], &distances.queries[bucket]);
                            }
                        }
                        softmax(weights, scale);
                    }
                    lane.mix(&mut bundle, length, queries);
                }
                first += length;
            }
        },
    );
}
