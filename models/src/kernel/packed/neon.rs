//! The vector operations of a product in NEON, with dot products or with i8mm's products of small matrices.
//!
//! Both multiply signed bytes, so 8-bit weights are taken less 128. Their intrinsics are not stable, hence the assembly.

use std::arch::aarch64::*;
use std::arch::asm;

use super::layout::step_bytes;
use super::vectors::Vectors;
use super::{GROUP, Group, PANEL};

/// The lanes of one register.
const FOUR: usize = 4;
/// The inputs in one register, which meet four steps.
const RUN: usize = 16;

/// Each vector is `WIDTH` registers.
pub struct Neon<const I8MM: bool, const WIDTH: usize = 1>;

impl<const I8MM: bool, const WIDTH: usize> Vectors for Neon<I8MM, WIDTH> {
    const LANES: usize = FOUR * WIDTH;
    type Floats = [float32x4_t; WIDTH];
    type Integers = [int32x4_t; WIDTH];
    /// A single row waits for memory, so it takes the whole panel in one pass.
    type OneRow = Neon<false, { PANEL / 2 / FOUR }>;

    #[inline(always)]
    unsafe fn splat(x: f32) -> Self::Floats {
        unsafe { [vdupq_n_f32(x); WIDTH] }
    }

    #[inline(always)]
    unsafe fn store(to: *mut f32, floats: Self::Floats) {
        unsafe { to.cast::<Self::Floats>().write_unaligned(floats) }
    }

    #[inline(always)]
    unsafe fn prefetch(line: *const u8) {
        unsafe { asm!("prfm pldl1keep, [{}]", in(reg) line, options(nostack, readonly, preserves_flags)) }
    }

    #[inline(always)]
    unsafe fn sums<const BITS: usize, const ROWS: usize>(
        steps: *const u8,
        inputs: *const Group,
        groups: usize,
    ) -> [[Self::Integers; 2]; ROWS] {
        unsafe {
            let mut sums = [[[vdupq_n_s32(0); WIDTH]; 2]; ROWS];
            let in_pairs = I8MM && ROWS.is_multiple_of(2);
            for run in 0..GROUP / RUN {
                let mut runs = [vdupq_n_s8(0); ROWS];
                for (row, bytes) in runs.iter_mut().enumerate() {
                    *bytes = vld1q_s8((*inputs.add(row * groups)).integers.as_ptr().add(run * RUN));
                }
                for register in 0..WIDTH {
                    for half in 0..2 {
                        let steps = steps.add(run * RUN / 4 * step_bytes(BITS) + 4 * FOUR * register);
                        let weights = weights::<BITS>(steps, half, in_pairs);
                        for row in 0..ROWS {
                            let sums = &mut sums[row][half][register];
                            *sums = match in_pairs {
                                false => add_dots(*sums, weights, runs[row]),
                                true => add_squares(*sums, weights, row % 2, interleave(runs[row & !1], runs[row | 1])),
                            };
                        }
                    }
                }
            }
            if in_pairs {
                for [first, second] in sums.as_chunks_mut::<2>().0 {
                    for (left, right) in first.as_flattened_mut().iter_mut().zip(second.as_flattened_mut()) {
                        let rows = interleave(vreinterpretq_s8_s32(*left), vreinterpretq_s8_s32(*right));
                        (*left, *right) = (vreinterpretq_s32_s8(rows[0]), vreinterpretq_s32_s8(rows[1]));
                    }
                }
            }
            sums
        }
    }

    #[inline(always)]
    unsafe fn factors<const BITS: usize>(scales: *const u8, offsets: *const u8) -> [Self::Floats; 2] {
        unsafe {
            let [mut all_scales, mut all_offsets] = [Self::splat(0.0); 2];
            for register in 0..WIDTH {
                let at = 2 * FOUR * register;
                let (scales, offsets) = (widen(vld1_u8(scales.add(at))), widen(vld1_u8(offsets.add(at))));
                all_scales[register] = scales;
                all_offsets[register] = if BITS == 4 { offsets } else { vfmsq_n_f32(offsets, scales, 128.0) };
            }
            [all_scales, all_offsets]
        }
    }

    #[inline(always)]
    unsafe fn add_group<const BITS: usize>(
        mut totals: Self::Floats,
        sums: Self::Integers,
        [scales, offsets]: [Self::Floats; 2],
        scale: f32,
        sum: f32,
    ) -> Self::Floats {
        for (register, totals) in totals.iter_mut().enumerate() {
            unsafe {
                let shifted = vfmsq_n_f32(*totals, offsets[register], sum);
                *totals = vfmaq_f32(shifted, vcvtq_f32_s32(sums[register]), vmulq_n_f32(scales[register], scale));
            }
        }
        totals
    }
}

/// Four steps of four columns, in one half of the panel. A register holds one step of them all or, `in_pairs`, two steps
/// of the left two columns or of the right two.
#[inline(always)]
unsafe fn weights<const BITS: usize>(steps: *const u8, half: usize, in_pairs: bool) -> [int8x16_t; 4] {
    unsafe {
        let steps = if BITS == 4 { steps } else { steps.add(half * step_bytes(BITS) / 2) };
        let mut weights = [vdupq_n_s8(0); 4];
        for (step, weights) in weights.iter_mut().enumerate() {
            let load = |step: usize| steps.add(step * step_bytes(BITS)).cast::<uint32x4_t>().read_unaligned();
            // Rearranged while they are packed, so that both halves share that work.
            let bytes = vreinterpretq_u8_u32(match (in_pairs, step % 2) {
                (false, _) => load(step),
                (true, 0) => vzip1q_u32(load(step), load(step + 1)),
                (true, _) => vzip2q_u32(load(step - 1), load(step)),
            });
            *weights = vreinterpretq_s8_u8(match (BITS, half) {
                (4, 0) => vandq_u8(bytes, vdupq_n_u8(15)),
                (4, _) => vshrq_n_u8::<4>(bytes),
                _ => veorq_u8(bytes, vdupq_n_u8(128)),
            });
        }
        weights
    }
}

/// The first halves of the two, and their second halves.
#[inline]
#[target_feature(enable = "neon")]
fn interleave(a: int8x16_t, b: int8x16_t) -> [int8x16_t; 2] {
    let (a, b) = (vreinterpretq_s64_s8(a), vreinterpretq_s64_s8(b));
    [vreinterpretq_s8_s64(vzip1q_s64(a, b)), vreinterpretq_s8_s64(vzip2q_s64(a, b))]
}

/// Adds one row's products with four columns.
#[inline]
#[target_feature(enable = "dotprod")]
fn add_dots(mut sums: int32x4_t, weights: [int8x16_t; 4], inputs: int8x16_t) -> int32x4_t {
    // SAFETY: it touches only these registers.
    unsafe {
        asm!(
            "sdot {sums:v}.4s, {0:v}.16b, {inputs:v}.4b[0]",
            "sdot {sums:v}.4s, {1:v}.16b, {inputs:v}.4b[1]",
            "sdot {sums:v}.4s, {2:v}.16b, {inputs:v}.4b[2]",
            "sdot {sums:v}.4s, {3:v}.16b, {inputs:v}.4b[3]",
            in(vreg) weights[0], in(vreg) weights[1], in(vreg) weights[2], in(vreg) weights[3],
            sums = inout(vreg) sums, inputs = in(vreg) inputs, options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

/// Adds two rows' products with the two columns on one `side`. The first row's are in the first two lanes.
#[inline]
#[target_feature(enable = "i8mm")]
fn add_squares(mut sums: int32x4_t, weights: [int8x16_t; 4], side: usize, inputs: [int8x16_t; 2]) -> int32x4_t {
    // SAFETY: it touches only these registers.
    unsafe {
        asm!(
            "smmla {sums:v}.4s, {0:v}.16b, {1:v}.16b",
            "smmla {sums:v}.4s, {2:v}.16b, {3:v}.16b",
            in(vreg) inputs[0], in(vreg) weights[side], in(vreg) inputs[1], in(vreg) weights[2 + side],
            sums = inout(vreg) sums, options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

/// Four 16-bit floats.
#[inline(always)]
fn widen(halves: uint8x8_t) -> float32x4_t {
    let floats;
    // SAFETY: every NEON has it, and it touches only these registers.
    unsafe {
        asm!("fcvtl {:v}.4s, {:v}.4h", lateout(vreg) floats, in(vreg) halves, options(pure, nomem, nostack));
    }
    floats
}
