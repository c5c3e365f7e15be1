//! Loops over floats in AVX-512, which give the same results as in AVX2.

use std::arch::x86_64::*;
use std::sync::LazyLock;

use pulp::WithSimd;

use super::floats::LANES;
use super::lane::{BUNDLE, Term};
use super::{Kernels, processor};

/// It follows the choice of kernels, so that the setting holds these loops back too.
static IS_USABLE: LazyLock<bool> =
    LazyLock::new(|| matches!(processor::vector_support().1, Kernels::Amx | Kernels::Avx512));

/// Gives the work back if it cannot run here.
pub fn run<W: WithSimd<Output = ()>>(work: W) -> Option<W> {
    #[target_feature(enable = "avx512f,avx512bw")]
    fn compiled(work: impl WithSimd<Output = ()>) {
        work.with_simd(pulp::Scalar::new())
    }
    if !*IS_USABLE {
        return Some(work);
    }
    // SAFETY: those kernels are chosen only where the processor has these instructions.
    unsafe { compiled(work) };
    None
}

/// Written out, since the compiler would put the queries side by side in a vector, and not the lanes.
#[inline(always)]
pub fn weighted_sums<'a>(terms: impl Iterator<Item = Term<'a>>) -> Option<[[f32; LANES]; BUNDLE]> {
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    fn compiled<'a>(terms: impl Iterator<Item = Term<'a>>) -> [__m512; BUNDLE] {
        let mut sums = [_mm512_setzero_ps(); BUNDLE];
        for (factors, integers) in terms {
            let floats = _mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(bytemuck::cast(*integers)));
            for place in 0..BUNDLE {
                sums[place] = _mm512_fmadd_ps(_mm512_set1_ps(factors[place]), floats, sums[place]);
            }
        }
        sums
    }
    // SAFETY: as above, and a vector is 16 floats.
    IS_USABLE.then(|| unsafe { std::mem::transmute::<[__m512; BUNDLE], [[f32; LANES]; BUNDLE]>(compiled(terms)) })
}
