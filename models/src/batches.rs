//! Cuts texts into rows of tokens, runs those in batches, and pools what comes back for each text.

use tokenizers::Tokenizer;

use crate::kernel::floats;
use crate::{Cancel, Result};

/// Tokens in one batch: few enough that their states stay in the processor's cache.
const BATCH_TOKENS: usize = 256;

/// Cuts each text into at most `count` rows of `tokens`, each inside `frame`. Also returns the text that owns each row.
pub fn windows(
    tokenizer: &Tokenizer,
    texts: &[&str],
    (opening, closing): (&[u32], &[u32]),
    tokens: usize,
    count: usize,
) -> Result<(Vec<Vec<u32>>, Vec<usize>)> {
    let (mut rows, mut owners) = (Vec::new(), Vec::new());
    for (owner, text) in texts.iter().enumerate() {
        let encoding = tokenizer.encode_fast(*text, false)?;
        let ids = encoding.get_ids();
        for window in ids.chunks(tokens).take(count).chain(ids.is_empty().then_some(ids)) {
            rows.push([opening, window, closing].concat());
            owners.push(owner);
        }
    }
    Ok((rows, owners))
}

/// Runs rows together, and returns one result for each.
pub fn in_batches<T>(
    rows: &[Vec<u32>],
    cancel: &Cancel,
    mut run: impl FnMut(&[Vec<u32>]) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let mut results = Vec::with_capacity(rows.len());
    for batch in of(rows, BATCH_TOKENS) {
        cancel.check()?;
        results.extend(run(batch)?);
    }
    Ok(results)
}

/// Runs of rows with at most so many tokens, or of one row that has more.
pub fn of(mut rows: &[Vec<u32>], most_tokens: usize) -> impl Iterator<Item = &[Vec<u32>]> {
    std::iter::from_fn(move || {
        let mut tokens = 0;
        let fitting = rows.iter().take_while(|row| {
            tokens += row.len();
            tokens <= most_tokens
        });
        rows.split_off(..fitting.count().max(1))
    })
}

pub fn normalise(vector: &mut [f32]) {
    let length = vector.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::EPSILON);
    vector.iter_mut().for_each(|x| *x /= length);
}

/// A unit vector for each of `count` texts, from the sums of the windows that it owns.
pub fn pooled(count: usize, owners: Vec<usize>, sums: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
    let mut vectors = vec![Vec::new(); count];
    owners.into_iter().zip(sums).for_each(|(owner, sum)| add(&mut vectors[owner], &sum));
    vectors.iter_mut().for_each(|vector| normalise(vector));
    vectors
}

/// An empty `sum` takes the length of `vector`.
pub fn add(sum: &mut Vec<f32>, vector: &[f32]) {
    sum.resize(vector.len(), 0.0);
    floats::add(sum, vector);
}
