//! Lays a GGUF tensor out in panels. 4-bit and 8-bit integers are kept; other weights are rounded to 8 bits.
//!
//! Each group of a panel is 32 scales and 32 offsets as 16-bit floats, then 8 steps. A step holds four inputs
//! of each output. With 4 bits, outputs 0 to 15 are the low halves of its bytes, and the rest the high.

use std::sync::OnceLock;

use candle_core::quantized::{GgmlDType, QTensor};
use candle_core::{Device, Tensor};
use half::f16;
use memmap2::MmapMut;

use super::{GROUP, PANEL};
use crate::kernel::floats::{fold, higher, inverse, lower, nearest};
use crate::kernel::threads;
use crate::{Error, Result};

pub const OFFSETS_AT: usize = 2 * PANEL;
pub const STEPS_AT: usize = 4 * PANEL;

pub const fn step_bytes(bits: usize) -> usize {
    4 * PANEL * bits / 8
}

pub const fn group_bytes(bits: usize) -> usize {
    STEPS_AT + GROUP / 4 * step_bytes(bits)
}

/// One group of one output.
struct Weights {
    scale: f16,
    offset: f16,
    integers: [u8; GROUP],
}

/// The panels, and the bits of their integers.
pub fn pack(tensor: &QTensor) -> Result<(MmapMut, usize)> {
    let ((outputs, inputs), kind, data) = (tensor.shape().dims2()?, tensor.dtype(), tensor.data()?);
    let bits = if matches!(kind, GgmlDType::Q4K | GgmlDType::Q4_0) { 4 } else { 8 };
    let (panel_bytes, row_bytes) = (inputs / GROUP * group_bytes(bits), data.len() / outputs);
    let mut bytes = MmapMut::map_anon(outputs.div_ceil(PANEL) * panel_bytes)
        .map_err(|cause| Error::Inference(format!("there is no memory for its weights ({cause})")))?;
    // Only a hint, which saves page faults. A kernel without huge pages refuses it.
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);

    let fault = OnceLock::new();
    threads::each(
        bytes.chunks_exact_mut(panel_bytes).enumerate(),
        #[inline(always)]
        |(index, panel)| {
            for output in index * PANEL..outputs.min((index + 1) * PANEL) {
                let row = &data[output * row_bytes..][..row_bytes];
                let floats = match kind {
                    GgmlDType::Q4K | GgmlDType::Q4_0 | GgmlDType::Q8_0 => Vec::new(),
                    _ => match floats(tensor, output) {
                        Ok(floats) => floats,
                        Err(error) => return drop(fault.set(error)),
                    },
                };
                for (group, target) in panel.chunks_exact_mut(group_bytes(bits)).enumerate() {
                    let weights = match kind {
                        GgmlDType::Q4K => Weights::of_q4_k(&row.as_chunks().0[group / 8], group % 8),
                        GgmlDType::Q4_0 => Weights::of_q4_0(&row.as_chunks().0[group]),
                        GgmlDType::Q8_0 => Weights::of_q8_0(&row.as_chunks().0[group]),
                        _ => Weights::of_floats(&floats.as_chunks().0[group]),
                    };
                    weights.write(target, output % PANEL, bits);
                }
            }
        },
    );
    fault.into_inner().map_or(Ok((bytes, bits)), Err)
}

fn floats(tensor: &QTensor, row: usize) -> Result<Vec<f32>> {
    Ok(tensor.embedding(&Tensor::new(row as u32, &Device::Cpu)?)?.to_vec1()?)
}

#[inline(always)]
fn half_at(bytes: &[u8], at: usize) -> f32 {
    f16::from_le_bytes([bytes[at], bytes[at + 1]]).to_f32()
}

/// `array::from_fn` is not inlined, and so would get no vectors.
#[inline(always)]
fn integers(integer: impl Fn(usize) -> u8) -> [u8; GROUP] {
    let mut integers = [0; GROUP];
    for (at, slot) in integers.iter_mut().enumerate() {
        *slot = integer(at);
    }
    integers
}

impl Weights {
    /// A block of eight groups: two 16-bit factors, 6-bit scales and offsets in 12 bytes, then pairs of groups.
    #[inline(always)]
    fn of_q4_k(block: &[u8; 144], group: usize) -> Self {
        let six = &block[4..16];
        let (scale, offset) = match group {
            0..4 => (six[group] & 63, six[group + 4] & 63),
            _ => (six[group + 4] & 15 | six[group - 4] >> 6 << 4, six[group + 4] >> 4 | six[group] >> 6 << 4),
        };
        let pair = &block[16 + group / 2 * GROUP..][..GROUP];
        Self {
            scale: f16::from_f32(half_at(block, 0) * f32::from(scale)),
            offset: f16::from_f32(half_at(block, 2) * f32::from(offset)),
            integers: integers(|at| pair[at] >> (group % 2 * 4) & 15),
        }
    }

    #[inline(always)]
    fn of_q4_0(block: &[u8; 18]) -> Self {
        Self::centred(half_at(block, 0), 8.0, integers(|at| block[2 + at % 16] >> (at / 16 * 4) & 15))
    }

    #[inline(always)]
    fn of_q8_0(block: &[u8; 34]) -> Self {
        Self::centred(half_at(block, 0), 128.0, integers(|at| block[2 + at] ^ 128))
    }

    #[inline(always)]
    fn centred(scale: f32, zero: f32, integers: [u8; GROUP]) -> Self {
        Self { scale: f16::from_f32(scale), offset: f16::from_f32(scale * zero), integers }
    }

    #[inline(always)]
    fn of_floats(floats: &[f32; GROUP]) -> Self {
        let offset = f16::from_f32(-fold(floats, f32::MAX, lower));
        let scale = f16::from_f32((fold(floats, f32::MIN, higher) + offset.to_f32()) / 255.0);
        let (shift, factor) = (offset.to_f32(), inverse(scale.to_f32()));
        let integers = integers(|at| nearest(lower(higher((floats[at] + shift) * factor, 0.0), 255.0)) as u8);
        Self { scale, offset, integers }
    }

    #[inline(always)]
    fn write(&self, group: &mut [u8], output: usize, bits: usize) {
        group[2 * output..][..2].copy_from_slice(&self.scale.to_le_bytes());
        group[OFFSETS_AT + 2 * output..][..2].copy_from_slice(&self.offset.to_le_bytes());
        let (across, shift) = if bits == 4 { (PANEL / 2, output / (PANEL / 2) * 4) } else { (PANEL, 0) };
        let slots = group[STEPS_AT..].as_chunks_mut::<4>().0;
        for (step, four) in self.integers.as_chunks::<4>().0.iter().enumerate() {
            let slot = &mut slots[step * across + output % across];
            *slot = (u32::from_le_bytes(*slot) | u32::from_le_bytes(*four) << shift).to_le_bytes();
        }
    }
}
