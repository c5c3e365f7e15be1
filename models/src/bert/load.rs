//! Reads an encoder from its published files.

use std::path::{Path, PathBuf};

use candle_core::quantized::{GgmlDType, QTensor};
use candle_core::safetensors::MmapedSafetensors;
use candle_core::{DType, Device};
use serde::Deserialize;

use super::{Bert, Distances, Layer};
use crate::catalog::{CONFIG, SAFETENSORS};
use crate::kernel::floats::{LayerNorm, Norm};
use crate::kernel::{Input, Matrix};
use crate::{Error, Result, weights};

pub struct Published {
    path: PathBuf,
    tensors: MmapedSafetensors,
    config: Config,
}

#[derive(Deserialize)]
struct Config {
    hidden_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    max_position_embeddings: usize,
    layer_norm_eps: f32,
    /// Only DeBERTa has them.
    position_buckets: Option<usize>,
}

/// Embeddings that stay in their file, so that only the rows in use take memory.
pub(super) struct Table {
    /// A map of its own, which holds none of the pages that loading read.
    tensors: MmapedSafetensors,
    name: String,
}

impl Published {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(SAFETENSORS);
        Ok(Self { tensors: weights::map_tensors(&[&path])?, config: weights::read_json(&folder.join(CONFIG))?, path })
    }

    /// `root` starts the names of its tensors.
    pub fn encoder(&self, root: &str) -> Result<Bert> {
        let Config { hidden_size: width, num_attention_heads: heads, num_hidden_layers, position_buckets, .. } =
            self.config;
        let table = |name| self.table(format!("{root}embeddings.{name}_embeddings.weight"));
        Ok(Bert {
            words: table("word")?,
            positions: position_buckets.is_none().then(|| table("position")).transpose()?,
            segments: position_buckets.is_none().then(|| table("token_type")).transpose()?,
            embedding_norm: self.norm(&format!("{root}embeddings.LayerNorm"))?,
            layers: (0..num_hidden_layers).map(|depth| self.layer(root, depth)).collect::<Result<_>>()?,
            width,
            heads,
        })
    }

    pub fn matrix(&self, name: &str) -> Result<Matrix> {
        let weights = QTensor::quantize(&self.tensors.load(&format!("{name}.weight"), &Device::Cpu)?, GgmlDType::F32)?;
        Matrix::new(weights, Some(self.floats(&format!("{name}.bias"))?))
    }

    fn layer(&self, root: &str, depth: usize) -> Result<Layer> {
        let name = |part: &str| format!("{root}encoder.layer.{depth}.{part}");
        let suffix = if self.config.position_buckets.is_some() { "_proj" } else { "" };
        let projection = |part: &str| self.matrix(&name(&format!("attention.self.{part}{suffix}")));
        let (query, key) = (projection("query")?, projection("key")?);
        Ok(Layer {
            distances: self
                .config
                .position_buckets
                .map(|count| self.distances(root, count, &query, &key))
                .transpose()?,
            query,
            key,
            value: projection("value")?,
            attention_output: self.matrix(&name("attention.output.dense"))?,
            attention_norm: self.norm(&name("attention.output.LayerNorm"))?,
            up: self.matrix(&name("intermediate.dense"))?,
            down: self.matrix(&name("output.dense"))?,
            output_norm: self.norm(&name("output.LayerNorm"))?,
        })
    }

    fn distances(&self, root: &str, buckets: usize, query: &Matrix, key: &Matrix) -> Result<Distances> {
        let mut embeddings = self.floats(&format!("{root}encoder.rel_embeddings.weight"))?;
        let norm = self.norm(&format!("{root}encoder.LayerNorm"))?;
        embeddings.chunks_exact_mut(self.config.hidden_size).for_each(|row| norm.apply(row));
        let input = Input::new(&embeddings);
        let buckets = Distances::buckets(buckets, self.config.max_position_embeddings);
        Ok(Distances { queries: query.apply(&input)?, keys: key.apply(&input)?, buckets })
    }

    fn norm(&self, name: &str) -> Result<LayerNorm> {
        let norm = Norm { weights: self.floats(&format!("{name}.weight"))?, epsilon: self.config.layer_norm_eps };
        Ok(LayerNorm { norm, bias: self.floats(&format!("{name}.bias"))? })
    }

    fn floats(&self, name: &str) -> Result<Vec<f32>> {
        Ok(self.tensors.load(name, &Device::Cpu)?.flatten_all()?.to_vec1()?)
    }

    fn table(&self, name: String) -> Result<Table> {
        match DType::try_from(self.tensors.get(&name)?.dtype())? {
            DType::F32 => Ok(Table { tensors: weights::map_tensors(&[&self.path])?, name }),
            other => Err(Error::Inference(format!("its `{name}` holds {other:?}, not 32-bit floats"))),
        }
    }
}

impl Table {
    /// End to end.
    pub fn rows(&self, rows: impl Iterator<Item = usize>) -> Result<Vec<f32>> {
        let (table, mut floats) = (self.tensors.get(&self.name)?, Vec::new());
        let bytes = 4 * table.shape().last().unwrap_or(&0);
        for row in rows {
            let missing = || Error::Inference(format!("`{}` has no row {row}", self.name));
            let row = table.data().get(row * bytes..(row + 1) * bytes).ok_or_else(missing)?;
            floats.extend(row.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)));
        }
        Ok(floats)
    }
}
