//! Reads the files of a published model, and batches the input of an encoder.

use std::path::Path;

use candle_core::safetensors::MmapedSafetensors;
use serde::de::DeserializeOwned;
use tokenizers::{ModelWrapper, Tokenizer};

use crate::catalog::TOKENIZER;
use crate::kernel::floats;
use crate::{Cancel, Error, Result};

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = std::fs::read(path).map_err(Error::file(path))?;
    serde_json::from_slice(&bytes).map_err(|error| Error::Inference(format!("{}: {error}", path.display())))
}

#[allow(unsafe_code)]
pub fn map_tensors(path: &Path) -> Result<MmapedSafetensors> {
    // SAFETY: a mapped file must not change. The store only ever replaces a file by renaming another over it.
    Ok(unsafe { MmapedSafetensors::new(path) }?)
}

/// A tokenizer that neither pads nor truncates, and reads `<|im_end|>` or `[SEP]` in a text as plain characters.
pub fn tokenizer(folder: &Path) -> Result<Tokenizer> {
    let mut tokenizer = Tokenizer::from_file(folder.join(TOKENIZER))?;
    tokenizer.with_padding(None).with_truncation(None)?;
    tokenizer.set_encode_special_tokens(true);
    // Its cache of words belongs to the thread, and would keep users' text after the model has gone.
    if let ModelWrapper::BPE(model) = tokenizer.get_model() {
        let mut model = model.clone();
        model.resize_cache(0);
        tokenizer.with_model(model);
    }
    Ok(tokenizer)
}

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

/// Tokens in one batch: few enough that their states stay in the processor's cache.
const BATCH_TOKENS: usize = 256;

/// Runs rows together, and returns one result for each.
pub fn in_batches<T>(
    mut rows: &[Vec<u32>],
    cancel: &Cancel,
    mut run: impl FnMut(&[Vec<u32>]) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let mut results = Vec::with_capacity(rows.len());
    while !rows.is_empty() {
        cancel.check()?;
        let mut tokens = 0;
        let fitting = rows.iter().take_while(|row| {
            tokens += row.len();
            tokens <= BATCH_TOKENS
        });
        let (batch, later) = rows.split_at(fitting.count().max(1));
        results.extend(run(batch)?);
        rows = later;
    }
    Ok(results)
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
