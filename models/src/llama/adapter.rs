//! A low-rank adapter (LoRA): small trained additions to four matrices of each upper layer.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use candle_core::{DType, Device, Tensor, safetensors};

use crate::kernel::{floats, threads};
use crate::{Error, Result};

pub(super) const RANK: usize = 4;

/// The matrices that get a patch, in the order of [`Patches`].
#[derive(Clone, Copy)]
pub(super) enum Part {
    Query,
    Value,
    AttentionOutput,
    Down,
}

const PART_NAMES: [&str; 4] = ["attn_q", "attn_v", "attn_output", "ffn_down"];

pub(super) type Patches = [Patch; 4];

/// By the depth of the layer.
#[derive(Clone, Default)]
pub struct Adapter(pub(super) BTreeMap<usize, Patches>);

/// Each side is [`RANK`] directions, end to end. An input's length along one that it reads is added along the one that it writes.
#[derive(Clone)]
pub(super) struct Patch {
    pub reads: Vec<f32>,
    pub writes: Vec<f32>,
}

impl Adapter {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let named = safetensors::load_buffer(bytes, &Device::Cpu)?;
        let side = |name: String| -> Result<Vec<f32>> {
            let tensor = named.get(&name).ok_or_else(|| Error::Inference(format!("the adapter lacks {name}")))?;
            Ok(tensor.to_dtype(DType::F32)?.flatten_all()?.to_vec1()?)
        };
        let mut layers = BTreeMap::new();
        for depth in named.keys().filter_map(|name| name.strip_suffix(".attn_q.reads")?.parse::<usize>().ok()) {
            let [query, value, output, down] = PART_NAMES.map(|part| -> Result<Patch> {
                Ok(Patch {
                    reads: side(format!("{depth}.{part}.reads"))?,
                    writes: side(format!("{depth}.{part}.writes"))?,
                })
            });
            layers.insert(depth, [query?, value?, output?, down?]);
        }
        Ok(Self(layers))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut named = HashMap::new();
        for (depth, patches) in &self.0 {
            for (part, patch) in PART_NAMES.iter().zip(patches) {
                for (side, floats) in [("reads", &patch.reads), ("writes", &patch.writes)] {
                    let tensor = Tensor::from_slice(floats, (RANK, ()), &Device::Cpu)?.to_dtype(DType::F16)?;
                    named.insert(format!("{depth}.{part}.{side}"), tensor);
                }
            }
        }
        Ok(safetensors::save(&named, path)?)
    }
}

/// A matrix's `product` with `inputs`, and what its patch adds if its layer has them.
pub(super) fn patched(mut product: Vec<f32>, inputs: &[f32], patches: Option<&Patches>, part: Part) -> Vec<f32> {
    if let Some(patches) = patches {
        let Patch { reads, writes } = &patches[part as usize];
        spread(&lengths(inputs, reads), writes, &mut product);
    }
    product
}

/// Of each row, along each of the directions.
pub(super) fn lengths(rows: &[f32], directions: &[f32]) -> Vec<[f32; RANK]> {
    let width = directions.len() / RANK;
    let mut lengths = vec![[0.0; RANK]; rows.len() / width];
    threads::each(
        lengths.iter_mut().zip(rows.chunks_exact(width)),
        #[inline(always)]
        |(lengths, row)| {
            for (length, direction) in lengths.iter_mut().zip(directions.chunks_exact(width)) {
                *length = floats::dot(row, direction);
            }
        },
    );
    lengths
}

/// Adds to each row its lengths of the directions.
pub(super) fn spread(lengths: &[[f32; RANK]], directions: &[f32], rows: &mut [f32]) {
    let width = directions.len() / RANK;
    threads::each_row(
        rows,
        width,
        #[inline(always)]
        |at, row| {
            for (&length, direction) in lengths[at].iter().zip(directions.chunks_exact(width)) {
                floats::add_scaled(row, length, direction);
            }
        },
    );
}
