//! The SigLIP encoder that reads a picture's patches, and the connector that makes the decoder's tokens of them.

use std::path::Path;

use candle_core::quantized::{GgmlDType, QTensor};
use candle_core::safetensors::MmapedSafetensors;
use candle_core::{DType, Device, Tensor};
use serde::Deserialize;

use crate::bert::attend;
use crate::kernel::floats::{self, LayerNorm, Norm};
use crate::kernel::{Input, Matrix, threads};
use crate::{Cancel, Error, PICTURE_SIDE, Result, weights};

const COLOURS: usize = 3;
const ROOT: &str = "model.vision_model";

#[derive(Deserialize)]
pub struct Config {
    hidden_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    patch_size: usize,
    layer_norm_eps: f32,
}

pub struct Tower {
    config: Config,
    /// So many patches each way make one token.
    merged: usize,
    patches: Matrix,
    positions: Vec<f32>,
    layers: Vec<Layer>,
    output_norm: LayerNorm,
    connector: Matrix,
}

/// Unlike BERT's, its norms come before its two halves.
struct Layer {
    attention_norm: LayerNorm,
    query: Matrix,
    key: Matrix,
    value: Matrix,
    attention_output: Matrix,
    feed_forward_norm: LayerNorm,
    up: Matrix,
    down: Matrix,
}

struct Published {
    tensors: MmapedSafetensors,
    epsilon: f32,
}

impl Tower {
    pub fn load(file: &Path, config: Config, merged: usize) -> Result<Self> {
        let published = Published { tensors: weights::map_tensors(&[file])?, epsilon: config.layer_norm_eps };
        Ok(Self {
            patches: published.matrix(&format!("{ROOT}.embeddings.patch_embedding"))?,
            positions: published.floats(&format!("{ROOT}.embeddings.position_embedding.weight"))?,
            layers: (0..config.num_hidden_layers).map(|depth| published.layer(depth)).collect::<Result<_>>()?,
            output_norm: published.norm(&format!("{ROOT}.post_layernorm"))?,
            connector: Matrix::new(published.weights("model.connector.modality_projection.proj")?, None)?,
            config,
            merged,
        })
    }

    /// The embeddings that stand for the picture, end to end.
    pub fn tokens(&self, picture: &[u8], cancel: &Cancel) -> Result<Vec<f32>> {
        if picture.len() != PICTURE_SIDE * PICTURE_SIDE * COLOURS {
            return Err(Error::Inference(format!("{} bytes are no square of {PICTURE_SIDE} pixels", picture.len())));
        }
        threads::within(|| {
            let Config { hidden_size: width, patch_size, .. } = self.config;
            let mut states = self.patches.apply(&Input::new(&patches(picture, PICTURE_SIDE, patch_size)))?;
            floats::add(&mut states, &self.positions);
            for layer in &self.layers {
                cancel.check()?;
                self.run(layer, &mut states)?;
            }
            let states = self.normed(&states, &self.output_norm);
            self.connector.apply(&Input::new(&by_squares(&states, PICTURE_SIDE / patch_size, self.merged, width)))
        })
    }

    fn run(&self, layer: &Layer, states: &mut [f32]) -> Result<()> {
        let Config { hidden_size: width, num_attention_heads: heads, .. } = self.config;
        let normed = self.normed(states, &layer.attention_norm);
        let input = Input::new(&normed);
        let (mut queries, keys, values) =
            (layer.query.apply(&input)?, layer.key.apply(&input)?, layer.value.apply(&input)?);
        attend((width, heads), &[states.len() / width], &mut queries, &keys, &values, None);
        floats::add(states, &layer.attention_output.apply(&Input::new(&queries))?);

        let mut inner = layer.up.apply(&Input::new(&self.normed(states, &layer.feed_forward_norm)))?;
        threads::each(
            inner.chunks_mut(threads::TASK_FLOATS),
            #[inline(always)]
            |inner| {
                for x in inner {
                    *x = floats::gelu_tanh(*x);
                }
            },
        );
        floats::add(states, &layer.down.apply(&Input::new(&inner))?);
        Ok(())
    }

    fn normed(&self, states: &[f32], norm: &LayerNorm) -> Vec<f32> {
        let mut normed = states.to_vec();
        threads::each_row(
            &mut normed,
            self.config.hidden_size,
            #[inline(always)]
            |_, state| norm.apply(state),
        );
        normed
    }
}

/// Patch by patch and, as the convolution's weights are, colour by colour. Each value is from -1 to 1.
fn patches(picture: &[u8], side: usize, patch: usize) -> Vec<f32> {
    let pixels = by_squares(picture, side, patch, COLOURS);
    let planes = pixels
        .chunks_exact(patch * patch * COLOURS)
        .flat_map(|patch| (0..COLOURS).flat_map(|colour| patch[colour..].iter().step_by(COLOURS)));
    planes.map(|&byte| f32::from(byte) / 127.5 - 1.0).collect()
}

/// Reorders a grid of `side` cells each way, and `width` values a cell, so that each square's cells lie together. Over
/// the patches' states, this is the pixel shuffle.
fn by_squares<T: Copy>(grid: &[T], side: usize, square: usize, width: usize) -> Vec<T> {
    let mut squares = Vec::with_capacity(grid.len());
    for band in grid.chunks_exact(square * side * width) {
        for left in (0..side).step_by(square) {
            band.chunks_exact(side * width).for_each(|row| squares.extend(&row[left * width..][..square * width]));
        }
    }
    squares
}

impl Published {
    fn layer(&self, depth: usize) -> Result<Layer> {
        let name = |part: &str| format!("{ROOT}.encoder.layers.{depth}.{part}");
        Ok(Layer {
            attention_norm: self.norm(&name("layer_norm1"))?,
            query: self.matrix(&name("self_attn.q_proj"))?,
            key: self.matrix(&name("self_attn.k_proj"))?,
            value: self.matrix(&name("self_attn.v_proj"))?,
            attention_output: self.matrix(&name("self_attn.out_proj"))?,
            feed_forward_norm: self.norm(&name("layer_norm2"))?,
            up: self.matrix(&name("mlp.fc1"))?,
            down: self.matrix(&name("mlp.fc2"))?,
        })
    }

    fn matrix(&self, name: &str) -> Result<Matrix> {
        Matrix::new(self.weights(name)?, Some(self.floats(&format!("{name}.bias"))?))
    }

    fn weights(&self, name: &str) -> Result<QTensor> {
        Ok(QTensor::quantize(&self.tensor(&format!("{name}.weight"))?.flatten_from(1)?, GgmlDType::F32)?)
    }

    fn norm(&self, name: &str) -> Result<LayerNorm> {
        let norm = Norm { weights: self.floats(&format!("{name}.weight"))?, epsilon: self.epsilon };
        Ok(LayerNorm { norm, bias: self.floats(&format!("{name}.bias"))? })
    }

    fn floats(&self, name: &str) -> Result<Vec<f32>> {
        Ok(self.tensor(name)?.flatten_all()?.to_vec1()?)
    }

    fn tensor(&self, name: &str) -> Result<Tensor> {
        Ok(self.tensors.load(name, &Device::Cpu)?.to_dtype(DType::F32)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pixel_shuffle_is_the_published_one() -> Result<()> {
        let states: Vec<f32> = (0..8 * 8 * 3).map(|at| at as f32).collect();
        let columns = Tensor::from_slice(&states, (8, 2, 4 * 3), &Device::Cpu)?.permute((1, 0, 2))?;
        let shuffled = columns.reshape((2, 2, 16 * 3))?.permute((1, 0, 2))?;
        assert_eq!(by_squares(&states, 8, 4, 3), shuffled.flatten_all()?.to_vec1::<f32>()?);
        Ok(())
    }

    #[test]
    fn a_product_with_the_patches_is_the_convolution() -> Result<()> {
        let picture: Vec<u8> = (0..4 * 4 * 3).map(|at| at * 5).collect();
        let kernel = Tensor::arange(0f32, 12.0, &Device::Cpu)?;
        let planes = Tensor::from_slice(&picture, (1, 4, 4, 3), &Device::Cpu)?.permute((0, 3, 1, 2))?;
        let planes = planes.to_dtype(DType::F32)?.affine(2.0 / 255.0, -1.0)?.contiguous()?;
        let theirs = planes.conv2d(&kernel.reshape((1, 3, 2, 2))?, 0, 2, 1, 1)?.flatten_all()?.to_vec1::<f32>()?;
        for (patch, theirs) in patches(&picture, 4, 2).chunks(12).zip(theirs) {
            assert!((floats::dot(patch, &kernel.to_vec1()?) - theirs).abs() < 1e-3);
        }
        Ok(())
    }
}
