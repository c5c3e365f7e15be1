//! The vector operations of a product in AVX-512 and in AVX2.

use std::arch::asm;
use std::arch::x86_64::*;

use super::layout::step_bytes;
use super::vectors::Vectors;
use super::{GROUP, Group};

/// What [`Vectors::sums`] is made of here. Its methods need what that does.
pub(super) trait Steps: Vectors {
    unsafe fn zero() -> Self::Integers;
    /// Four weights a lane, for some columns and for those half a panel on.
    unsafe fn weights<const BITS: usize>(step: *const u8) -> [Self::Integers; 2];
    /// Adds each lane's four weights times the four bytes of `inputs`.
    unsafe fn add_products<const BITS: usize>(
        sums: Self::Integers,
        weights: Self::Integers,
        inputs: i32,
    ) -> Self::Integers;
}

#[inline(always)]
unsafe fn sum_steps<V: Steps, const BITS: usize, const ROWS: usize>(
    steps: *const u8,
    inputs: *const Group,
    groups: usize,
) -> [[V::Integers; 2]; ROWS] {
    unsafe {
        let mut sums = [[V::zero(); 2]; ROWS];
        for step in 0..GROUP / 4 {
            let weights = V::weights::<BITS>(steps.add(step * step_bytes(BITS)));
            for (row, sums) in sums.iter_mut().enumerate() {
                let four = (*inputs.add(row * groups)).integers.as_ptr().cast::<i32>().add(step);
                for half in 0..2 {
                    sums[half] = V::add_products::<BITS>(sums[half], weights[half], four.read_unaligned());
                }
            }
        }
        sums
    }
}

/// Without VNNI it sums its products as [`Avx2`] does.
pub struct Avx512<const VNNI: bool>;

impl<const VNNI: bool> Steps for Avx512<VNNI> {
    #[inline(always)]
    unsafe fn zero() -> __m512i {
        unsafe { _mm512_setzero_si512() }
    }

    #[inline(always)]
    unsafe fn weights<const BITS: usize>(step: *const u8) -> [__m512i; 2] {
        unsafe {
            let (bytes, low, half) = (_mm512_loadu_si512(step.cast()), _mm512_set1_epi8(15), _mm512_set1_epi8(i8::MIN));
            match BITS {
                4 => [_mm512_and_si512(bytes, low), _mm512_and_si512(_mm512_srli_epi16::<4>(bytes), low)],
                _ if VNNI => [bytes, _mm512_loadu_si512(step.add(64).cast())],
                _ => [_mm512_xor_si512(bytes, half), _mm512_xor_si512(_mm512_loadu_si512(step.add(64).cast()), half)],
            }
        }
    }

    #[inline(always)]
    unsafe fn add_products<const BITS: usize>(sums: __m512i, weights: __m512i, inputs: i32) -> __m512i {
        unsafe {
            let inputs = _mm512_set1_epi32(inputs);
            if VNNI {
                return _mm512_dpbusd_epi32(sums, weights, inputs);
            }
            if BITS == 4 {
                return _mm512_add_epi16(sums, _mm512_maddubs_epi16(weights, inputs));
            }
            let signed = _mm512_mask_sub_epi8(inputs, _mm512_movepi8_mask(weights), Self::zero(), inputs);
            let pairs = _mm512_maddubs_epi16(_mm512_abs_epi8(weights), signed);
            _mm512_add_epi32(sums, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))
        }
    }
}

impl<const VNNI: bool> Vectors for Avx512<VNNI> {
    const LANES: usize = 16;
    type Floats = __m512;
    type Integers = __m512i;
    type OneRow = Self;

    #[inline(always)]
    unsafe fn splat(x: f32) -> __m512 {
        unsafe { _mm512_set1_ps(x) }
    }

    #[inline(always)]
    unsafe fn store(to: *mut f32, floats: __m512) {
        unsafe { _mm512_storeu_ps(to, floats) }
    }

    #[inline(always)]
    unsafe fn prefetch(line: *const u8) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line.cast()) }
    }

    #[inline(always)]
    unsafe fn sums<const BITS: usize, const ROWS: usize>(
        steps: *const u8,
        inputs: *const Group,
        groups: usize,
    ) -> [[__m512i; 2]; ROWS] {
        unsafe { sum_steps::<Self, BITS, ROWS>(steps, inputs, groups) }
    }

    #[inline(always)]
    unsafe fn factors<const BITS: usize>(scales: *const u8, offsets: *const u8) -> [__m512; 2] {
        unsafe {
            let scales = _mm512_cvtph_ps(_mm256_loadu_si256(scales.cast()));
            let offsets = _mm512_cvtph_ps(_mm256_loadu_si256(offsets.cast()));
            [scales, if VNNI || BITS == 4 { offsets } else { _mm512_fnmadd_ps(scales, Self::splat(128.0), offsets) }]
        }
    }

    #[inline(always)]
    unsafe fn add_group<const BITS: usize>(
        totals: __m512,
        sums: __m512i,
        [scales, offsets]: [__m512; 2],
        scale: f32,
        sum: f32,
    ) -> __m512 {
        unsafe {
            let sums = if !VNNI && BITS == 4 { _mm512_madd_epi16(sums, _mm512_set1_epi16(1)) } else { sums };
            let totals = _mm512_fnmadd_ps(offsets, Self::splat(sum), totals);
            _mm512_fmadd_ps(_mm512_cvtepi32_ps(sums), _mm512_mul_ps(scales, Self::splat(scale)), totals)
        }
    }
}

/// Without VNNI its products are pairs summed in 16 bits. A whole group of 4-bit weights fits in those. 8-bit weights
/// do not fit even once, so they are taken less 128, with their signs moved to the inputs.
pub struct Avx2<const VNNI: bool>;

impl<const VNNI: bool> Steps for Avx2<VNNI> {
    #[inline(always)]
    unsafe fn zero() -> __m256i {
        unsafe { _mm256_setzero_si256() }
    }

    #[inline(always)]
    unsafe fn weights<const BITS: usize>(step: *const u8) -> [__m256i; 2] {
        unsafe {
            let (bytes, low, half) = (_mm256_loadu_si256(step.cast()), _mm256_set1_epi8(15), _mm256_set1_epi8(i8::MIN));
            match BITS {
                4 => [_mm256_and_si256(bytes, low), _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), low)],
                _ if VNNI => [bytes, _mm256_loadu_si256(step.add(64).cast())],
                _ => [_mm256_xor_si256(bytes, half), _mm256_xor_si256(_mm256_loadu_si256(step.add(64).cast()), half)],
            }
        }
    }

    #[inline(always)]
    unsafe fn add_products<const BITS: usize>(sums: __m256i, weights: __m256i, inputs: i32) -> __m256i {
        unsafe {
            let inputs = _mm256_set1_epi32(inputs);
            if VNNI {
                return _mm256_dpbusd_avx_epi32(sums, weights, inputs);
            }
            if BITS == 4 {
                return in_order(_mm256_add_epi16(sums, _mm256_maddubs_epi16(weights, inputs)));
            }
            let pairs = _mm256_maddubs_epi16(_mm256_abs_epi8(weights), _mm256_sign_epi8(inputs, weights));
            in_order(_mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))))
        }
    }
}

impl<const VNNI: bool> Vectors for Avx2<VNNI> {
    const LANES: usize = 8;
    type Floats = __m256;
    type Integers = __m256i;
    type OneRow = Self;

    #[inline(always)]
    unsafe fn splat(x: f32) -> __m256 {
        unsafe { _mm256_set1_ps(x) }
    }

    #[inline(always)]
    unsafe fn store(to: *mut f32, floats: __m256) {
        unsafe { _mm256_storeu_ps(to, floats) }
    }

    #[inline(always)]
    unsafe fn prefetch(line: *const u8) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line.cast()) }
    }

    #[inline(always)]
    unsafe fn sums<const BITS: usize, const ROWS: usize>(
        steps: *const u8,
        inputs: *const Group,
        groups: usize,
    ) -> [[__m256i; 2]; ROWS] {
        unsafe { sum_steps::<Self, BITS, ROWS>(steps, inputs, groups) }
    }

    #[inline(always)]
    unsafe fn factors<const BITS: usize>(scales: *const u8, offsets: *const u8) -> [__m256; 2] {
        unsafe {
            let scales = _mm256_cvtph_ps(_mm_loadu_si128(scales.cast()));
            let offsets = _mm256_cvtph_ps(_mm_loadu_si128(offsets.cast()));
            [scales, if VNNI || BITS == 4 { offsets } else { _mm256_fnmadd_ps(scales, Self::splat(128.0), offsets) }]
        }
    }

    #[inline(always)]
    unsafe fn add_group<const BITS: usize>(
        totals: __m256,
        sums: __m256i,
        [scales, offsets]: [__m256; 2],
        scale: f32,
        sum: f32,
    ) -> __m256 {
        unsafe {
            let sums = if !VNNI && BITS == 4 { _mm256_madd_epi16(sums, _mm256_set1_epi16(1)) } else { sums };
            let totals = _mm256_fnmadd_ps(offsets, Self::splat(sum), totals);
            _mm256_fmadd_ps(_mm256_cvtepi32_ps(sums), _mm256_mul_ps(scales, Self::splat(scale)), totals)
        }
    }
}

/// Hides a sum from the compiler, which would put off its additions and run out of registers for their terms.
#[inline]
#[target_feature(enable = "avx2")]
fn in_order(mut sums: __m256i) -> __m256i {
    // SAFETY: it holds no instruction.
    unsafe { asm!("/* {0} */", inout(ymm_reg) sums, options(nomem, nostack, preserves_flags)) };
    sums
}
