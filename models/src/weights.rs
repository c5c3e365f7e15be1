//! Reads the files of a published model, and batches the input of an encoder.

use std::path::Path;

use candle_core::safetensors::MmapedSafetensors;
use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use serde::de::DeserializeOwned;
use tokenizers::Tokenizer;

use crate::catalog::{SAFETENSORS, TOKENIZER};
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

pub fn variables(folder: &Path) -> Result<VarBuilder<'static>> {
    Ok(VarBuilder::from_backend(Box::new(map_tensors(&folder.join(SAFETENSORS))?), DType::F32, Device::Cpu))
}

/// A tokenizer that neither pads nor truncates, and reads `<|im_end|>` or `[SEP]` in a text as plain characters.
pub fn tokenizer(folder: &Path) -> Result<Tokenizer> {
    let mut tokenizer = Tokenizer::from_file(folder.join(TOKENIZER))?;
    tokenizer.with_padding(None).with_truncation(None)?;
    tokenizer.set_encode_special_tokens(true);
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

/// Tokens in one batch, padding included.
const BATCH_TOKENS: usize = 1024;

/// Runs rows of like length together, and returns one result for each row, in the order of the rows.
pub fn in_batches<T>(
    rows: &[Vec<u32>],
    cancel: &Cancel,
    mut run: impl FnMut(&[&[u32]]) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by_key(|&row| std::cmp::Reverse(rows[row].len()));
    let mut results = Vec::with_capacity(rows.len());
    let mut rest = order.as_slice();
    while let Some(&longest) = rest.first() {
        cancel.check()?;
        let size = (BATCH_TOKENS / rows[longest].len().max(1)).clamp(1, rest.len());
        let alike = rest[..size].partition_point(|&row| rows[row].len() * 3 >= rows[longest].len() * 2);
        let (batch, later) = rest.split_at(alike);
        let tokens: Vec<&[u32]> = batch.iter().map(|&row| rows[row].as_slice()).collect();
        results.extend(batch.iter().zip(run(&tokens)?));
        rest = later;
    }
    results.sort_by_key(|(row, _)| **row);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// Token ids padded with 0, and the mask that says which are real.
pub fn padded(rows: &[&[u32]]) -> Result<(Tensor, Tensor)> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let grid = |cell: fn(Option<&u32>) -> u32| {
        let cells = rows.iter().flat_map(|row| (0..width).map(|at| cell(row.get(at)))).collect();
        Tensor::from_vec(cells, (rows.len(), width), &Device::Cpu)
    };
    Ok((grid(|id| id.copied().unwrap_or(0))?, grid(|id| id.is_some().into())?))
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
    sum.iter_mut().zip(vector).for_each(|(total, x)| *total += x);
}
