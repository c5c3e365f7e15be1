//! The backward pass of attention. The primer is frozen, so its keys and values get no slopes.

use crate::kernel::{floats, threads};
use crate::llama::attention::Heads;
use crate::llama::tape::Trace;

/// The slopes by the queries, keys and values, from those by what was attended to. `lengths` are those of the sequences.
pub fn backward(heads: &Heads, primer: &Trace, own: &Trace, lengths: &[usize], by_attended: &[f32]) -> [Vec<f32>; 3] {
    let (width, sharing) = (heads.width, heads.queries / heads.keys);
    let mut slopes = [&own.queries, &own.keys, &own.values].map(|rows| vec![0.0; rows.len()]);
    let [by_queries, by_keys, by_values] = &mut slopes;
    let tasks = (threads::by_head(by_queries, heads.keys, sharing * width).into_iter())
        .zip(threads::by_head(by_keys, heads.keys, width))
        .zip(threads::by_head(by_values, heads.keys, width));
    let firsts =
        Vec::from_iter(lengths.iter().scan(0, |end, length| Some((std::mem::replace(end, *end + length), length))));
    threads::each(
        tasks.enumerate(),
        #[inline(always)]
        |(head, ((mut by_queries, mut by_keys), mut by_values))| {
            let [primer_keys, primer_values, keys, values] = [&primer.keys, &primer.values, &own.keys, &own.values]
                .map(|rows| Vec::from_iter(rows.chunks_exact(width).skip(head).step_by(heads.keys)));
            for (first, row) in
                firsts.iter().flat_map(|&(first, length)| (first..first + length).map(move |row| (first, row)))
            {
                let keys = [&primer_keys, &keys[first..=row]].concat();
                let values = [&primer_values, &values[first..=row]].concat();
                for (member, by_query) in by_queries[row].chunks_exact_mut(width).enumerate() {
                    let start = (row * heads.queries + head * sharing + member) * width;
                    let (query, by_mix) = (&own.queries[start..][..width], &by_attended[start..][..width]);
                    let mut weights = vec![0.0; keys.len()];
                    for (weight, key) in weights.iter_mut().zip(&keys) {
                        *weight = floats::dot(query, key);
                    }
                    floats::softmax(&mut weights, heads.scale);
                    let mean = floats::dot(by_mix, &own.attended[start..][..width]);
                    for (at, &weight) in weights.iter().enumerate() {
                        let by_score = heads.scale * weight * (floats::dot(by_mix, values[at]) - mean);
                        floats::add_scaled(by_query, by_score, keys[at]);
                        if let Some(past) = at.checked_sub(primer_keys.len()) {
                            floats::add_scaled(by_keys[first + past], by_score, query);
                            floats::add_scaled(by_values[first + past], weight, by_mix);
                        }
                    }
                }
            }
        },
    );
    slopes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::llama::{Cache, Step};

    const HEADS: Heads = Heads { queries: 4, keys: 2, width: 16, scale: 0.25 };

    /// By the forward pass, for a sequence of two tokens and one of three.
    fn attended(primer: &Trace, [queries, keys, values]: &[Vec<f32>; 3]) -> Vec<f32> {
        let [mut shared, mut short, mut long] = [0; 3].map(|_| Cache::new(1, &HEADS, 8));
        HEADS.remember(
            0,
            &mut [Step { tokens: &[0; 2], prefixes: &[], cache: &mut shared }],
            &primer.keys,
            &primer.values,
        );
        shared.advance(&[0; 2]);
        let (prefixes, mut mixed) = (&[&shared], queries.clone());
        let steps = &mut [
            Step { tokens: &[0; 2], prefixes, cache: &mut short },
            Step { tokens: &[0; 3], prefixes, cache: &mut long },
        ];
        HEADS.remember(0, steps, keys, values);
        HEADS.attend(0, None, steps, &mut mixed);
        mixed
    }

    #[test]
    fn the_slopes_foretell_what_a_nudge_does_to_the_forward_pass() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut draw = |count: usize| Vec::from_iter((0..count).map(|_| 2.0 * random.f32() - 1.0));
        let primer = Trace { keys: draw(64), values: draw(64), ..Trace::default() };
        let (inputs, by_attended) = ([320, 160, 160].map(&mut draw), draw(320));
        let [queries, keys, values] = inputs.clone();
        let own = Trace { queries, keys, values, attended: attended(&primer, &inputs), ..Trace::default() };
        for (at, slope) in backward(&HEADS, &primer, &own, &[2, 3], &by_attended).iter().enumerate() {
            let nudge = draw(slope.len());
            let [up, down] = [0.1, -0.1].map(|step| {
                let mut inputs = inputs.clone();
                floats::add_scaled(&mut inputs[at], step, &nudge);
                floats::dot(&attended(&primer, &inputs), &by_attended)
            });
            let (found, foretold) = ((up - down) / 0.2, floats::dot(slope, &nudge));
            assert!((found - foretold).abs() < 0.02 && foretold.abs() > 0.1, "{at}: {found} {foretold}");
        }
    }
}
