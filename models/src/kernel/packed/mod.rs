//! Matrix products in 8-bit integers, for x86 processors with AVX2 or AVX-512, and Arm ones with dot products.
//!
//! A weight is `scale * integer - offset`, with a scale and an offset for each group of 32 inputs. Weights
//! are laid out in panels of 32 outputs, so that a vector holds four inputs of many outputs and no sum ever
//! crosses its lanes. One layout serves a single row, which waits for memory, and many, which wait for arithmetic.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod blocks;
mod instructions;
mod layout;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;
#[allow(unsafe_code)]
mod product;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod tiles;
#[allow(unsafe_code)]
mod vectors;

use candle_core::quantized::QTensor;
use memmap2::MmapMut;

use super::floats::{inverse, largest_magnitude, nearest};
use super::threads;
use crate::Result;
#[cfg(target_arch = "x86_64")]
pub use blocks::BLOCK;
pub use instructions::Instructions;
#[cfg(target_arch = "x86_64")]
pub use tiles::Tiled;

/// Inputs that share a scale.
const GROUP: usize = 32;
/// Outputs that are worked out together.
const PANEL: usize = 32;

pub struct Packed {
    /// Panel by panel and group by group, as `layout` describes. Mapped, so that dropping it frees it at once.
    bytes: MmapMut,
    /// 4 or 8.
    bits: usize,
    groups: usize,
    outputs: usize,
    instructions: Instructions,
}

/// Rows of floats, rounded to 8 bits with a scale for each `N`.
pub struct Rounded<const N: usize = GROUP>(Vec<Group<N>>);

#[derive(Clone, Copy)]
struct Group<const N: usize = GROUP> {
    integers: [i8; N],
    scale: f32,
    /// Of the rounded inputs, for the weights' offset to multiply.
    sum: f32,
}

impl Packed {
    /// `None` if the processor or the width does not suit.
    pub fn new(weights: &QTensor) -> Result<Option<Self>> {
        let (outputs, inputs) = weights.shape().dims2()?;
        let Some(instructions) = Instructions::chosen()?.filter(|_| inputs.is_multiple_of(GROUP)) else {
            return Ok(None);
        };
        let (bytes, bits) = layout::pack(weights)?;
        Ok(Some(Self { bytes, bits, groups: inputs / GROUP, outputs, instructions }))
    }

    /// The encoders' 8-bit weights never do, so that a text's vector does not depend on what shares its batch.
    #[cfg(target_arch = "x86_64")]
    pub fn takes_tiles(&self, rows: usize) -> bool {
        self.instructions == Instructions::Tiles && self.bits == 4 && rows >= tiles::FEWEST_ROWS
    }

    /// Nor do they take blocks.
    #[cfg(target_arch = "x86_64")]
    pub fn takes_blocks(&self, rows: usize) -> bool {
        matches!(self.instructions, Instructions::Vnni | Instructions::AvxVnni)
            && self.bits == 4
            && rows >= blocks::FEWEST_ROWS
            && (self.groups * GROUP).is_multiple_of(BLOCK)
    }
}

impl<const N: usize> Rounded<N> {
    pub fn new(floats: &[f32]) -> Self {
        let floats = floats.as_chunks::<N>().0;
        let mut groups = vec![Group { integers: [0; N], scale: 0.0, sum: 0.0 }; floats.len()];
        let per_task = threads::rows_per_task(N);
        threads::each(
            groups.chunks_mut(per_task).zip(floats.chunks(per_task)),
            #[inline(always)]
            |(groups, floats)| {
                for (group, floats) in groups.iter_mut().zip(floats) {
                    *group = Group::of(floats);
                }
            },
        );
        Self(groups)
    }
}

impl<const N: usize> Group<N> {
    #[inline(always)]
    fn of(floats: &[f32; N]) -> Self {
        let scale = largest_magnitude(floats) / 127.0;
        let (factor, mut rounded, mut integers) = (inverse(scale), [0; N], [0; N]);
        for (rounded, x) in rounded.iter_mut().zip(floats) {
            *rounded = nearest(x * factor);
        }
        for (integer, rounded) in integers.iter_mut().zip(rounded) {
            *integer = rounded as i8;
        }
        Self { integers, scale, sum: scale * rounded.iter().sum::<i32>() as f32 }
    }
}
