//! Multiplies many rows at once on Intel's tile unit, AMX, in 16-bit brain floats.
//!
//! A tile's integer sums would have to be scaled group by group, which takes longer than making them. So a block of
//! weights is scaled once, and every row then passes it with nothing left to scale.

use std::arch::asm;
use std::arch::x86_64::*;
use std::sync::LazyLock;

use super::layout::{OFFSETS_AT, STEPS_AT, group_bytes};
use super::{GROUP, PANEL};
use crate::kernel::threads;

/// For fewer rows, scaling the weights costs more than the tiles save.
pub const FEWEST_ROWS: usize = 24;
/// Rows that are worked out together, as two tiles.
pub const ROWS: usize = 32;
/// Of the weights that the tiles take.
const BITS: usize = 4;
/// Groups whose scaled weights stay in the first cache while every row passes them.
const BLOCK: usize = 12;

/// Whether the processor has the unit, and the system lets this process use it.
pub static ARE_USABLE: LazyLock<bool> = LazyLock::new(|| {
    const TILES_AND_BRAIN_FLOATS: u32 = 1 << 24 | 1 << 22;
    is_x86_feature_detected!("avx512bw")
        && __cpuid_count(7, 0).edx & TILES_AND_BRAIN_FLOATS == TILES_AND_BRAIN_FLOATS
        && is_permitted()
});

#[cfg(target_os = "linux")]
fn is_permitted() -> bool {
    const REQUEST_PERMISSION: libc::c_long = 0x1023;
    const TILE_DATA: libc::c_long = 18;
    // SAFETY: the call takes two integers, and only enlarges the state that the kernel saves for this process.
    unsafe { libc::syscall(libc::SYS_arch_prctl, REQUEST_PERMISSION, TILE_DATA) == 0 }
}

#[cfg(not(target_os = "linux"))]
fn is_permitted() -> bool {
    false
}

/// Rows of floats, cut to 16 bits and laid out in tiles.
pub struct Tiled {
    pub(super) inputs: Vec<Inputs>,
    pub(super) rows: usize,
}

impl Tiled {
    /// `width` is whole groups. The last run of rows is filled up with noughts.
    pub fn new(floats: &[f32], width: usize) -> Self {
        let (rows, groups) = (floats.len() / width, width / GROUP);
        let mut inputs = vec![Inputs::default(); rows.div_ceil(ROWS) * groups];
        threads::each(
            inputs.chunks_mut(groups).zip(floats.chunks(ROWS * width)),
            #[inline(always)]
            |(inputs, floats)| {
                for (row, floats) in floats.chunks_exact(width).enumerate() {
                    for (inputs, floats) in inputs.iter_mut().zip(floats.as_chunks::<GROUP>().0) {
                        for (input, &x) in inputs.0[row].iter_mut().zip(floats) {
                            *input = brain_float(x);
                        }
                    }
                }
            },
        );
        Self { inputs, rows }
    }
}

/// One group of `ROWS` rows.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Inputs(pub [[u16; GROUP]; ROWS]);

/// One group of a panel: for each half of its outputs, a vector for each pair of inputs.
type Weights = [[__m512i; GROUP / 2]; 2];

/// The products of `ROWS` rows with a panel.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Totals(pub [[f32; PANEL]; ROWS]);

/// Eight tiles of sixteen rows of 64 bytes.
#[repr(C, align(64))]
struct Shapes {
    palette: [u8; 16],
    row_bytes: [[u16; 8]; 2],
    rows: [[u8; 8]; 2],
}

static SHAPES: Shapes = Shapes { palette: 1u128.to_le_bytes(), row_bytes: [[64; 8], [0; 8]], rows: [[16; 8], [0; 8]] };

/// The upper half of a float, to the nearest.
#[inline(always)]
fn brain_float(x: f32) -> u16 {
    (x.to_bits().wrapping_add(0x8000) >> 16) as u16
}

/// `inputs` has `groups` for each run of rows. For each of the panels, the result has a total for each run.
///
/// # Safety
/// The tiles must be usable.
#[target_feature(enable = "avx512f,avx512bw")]
pub unsafe fn multiply(panels: &[u8], inputs: &[Inputs], groups: usize) -> Vec<Totals> {
    let (runs, panel_bytes) = (inputs.len() / groups, groups * group_bytes(BITS));
    let mut totals = vec![Totals::default(); panels.len() / panel_bytes * runs];
    let mut weights: [Weights; BLOCK] = [[[_mm512_setzero_si512(); GROUP / 2]; 2]; BLOCK];
    // SAFETY: the caller's promise.
    unsafe {
        asm!("ldtilecfg [{}]", in(reg) &SHAPES, options(nostack, readonly));
        // A block of the inputs stays in the second cache for all the panels.
        for first in (0..groups).step_by(BLOCK) {
            let length = BLOCK.min(groups - first);
            for (panel, totals) in panels.chunks_exact(panel_bytes).zip(totals.chunks_exact_mut(runs)) {
                let packed = &panel[first * group_bytes(BITS)..][..length * group_bytes(BITS)];
                for (group, weights) in packed.chunks_exact(group_bytes(BITS)).zip(&mut weights) {
                    for line in (0..group_bytes(BITS)).step_by(64) {
                        _mm_prefetch::<_MM_HINT_T1>(group.as_ptr().wrapping_add(panel_bytes + line).cast());
                    }
                    scale(group, weights);
                }
                for (inputs, totals) in inputs.chunks_exact(groups).zip(totals) {
                    add_block(&inputs[first..][..length], &weights, totals);
                }
            }
        }
        asm!("tilerelease", options(nostack, nomem));
    }
    totals
}

#[inline(always)]
unsafe fn scale(group: &[u8], weights: &mut Weights) {
    // SAFETY: each load lies within the group, as `layout` describes it.
    unsafe {
        let (group, rounding) = (group.as_ptr(), _mm512_set1_epi32(0x8000));
        for (half, pairs) in weights.iter_mut().enumerate() {
            let scales = _mm512_cvtph_ps(_mm256_loadu_si256(group.add(PANEL * half).cast()));
            let offsets = _mm512_cvtph_ps(_mm256_loadu_si256(group.add(OFFSETS_AT + PANEL * half).cast()));
            // An integer is masked where it lies in its lane, and its scale makes up for that.
            let (mut masks, mut factors) = ([rounding; 4], [scales; 4]);
            for input in 0..4 {
                let shift = 8 * input + BITS * half;
                masks[input] = _mm512_set1_epi32(((1 << BITS) - 1) << shift);
                factors[input] = _mm512_mul_ps(scales, _mm512_set1_ps(1.0 / (1u32 << shift) as f32));
            }
            for step in 0..GROUP / 4 {
                let (integers, mut four) = (_mm512_loadu_si512(group.add(STEPS_AT + 64 * step).cast()), [rounding; 4]);
                for input in 0..4 {
                    let integer = _mm512_cvtepu32_ps(_mm512_and_si512(integers, masks[input]));
                    let weight = _mm512_fmsub_ps(integer, factors[input], offsets);
                    four[input] = _mm512_add_epi32(_mm512_castps_si512(weight), rounding);
                }
                for pair in 0..2 {
                    let low = _mm512_srli_epi32::<16>(four[2 * pair]);
                    pairs[2 * step + pair] = _mm512_mask_blend_epi16(0xAAAA_AAAA, low, four[2 * pair + 1]);
                }
            }
        }
    }
}

/// Tiles 0 to 3 are the quarters of the totals, 4 and 5 the halves of the rows, and 6 and 7 those of the panel.
#[inline(always)]
unsafe fn add_block(inputs: &[Inputs], weights: &[Weights], totals: &mut Totals) {
    // SAFETY: each tile is read from, or written to, a value of its shape. The compiler makes no use of tiles itself.
    unsafe {
        asm!(
            "tileloadd tmm0, [{0} + {1}]",
            "tileloadd tmm1, [{0} + {1} + 64]",
            "tileloadd tmm2, [{0} + {1} + 2048]",
            "tileloadd tmm3, [{0} + {1} + 2112]",
            in(reg) &raw const *totals, in(reg) 128usize, options(nostack, readonly),
        );
        for (inputs, weights) in inputs.iter().zip(weights) {
            asm!(
                "tileloaddt1 tmm4, [{0} + {2}]",
                "tileloadd tmm6, [{1} + {2}]",
                "tdpbf16ps tmm0, tmm4, tmm6",
                "tileloadd tmm7, [{1} + {2} + 1024]",
                "tdpbf16ps tmm1, tmm4, tmm7",
                "tileloaddt1 tmm5, [{0} + {2} + 1024]",
                "tdpbf16ps tmm2, tmm5, tmm6",
                "tdpbf16ps tmm3, tmm5, tmm7",
                in(reg) inputs, in(reg) weights, in(reg) 64usize, options(nostack, readonly),
            );
        }
        asm!(
            "tilestored [{0} + {1}], tmm0",
            "tilestored [{0} + {1} + 64], tmm1",
            "tilestored [{0} + {1} + 2048], tmm2",
            "tilestored [{0} + {1} + 2112], tmm3",
            in(reg) totals, in(reg) 128usize, options(nostack),
        );
    }
}
