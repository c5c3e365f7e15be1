//! What this processor offers, and which kernels therefore multiply the matrices.

use super::matrix::GPU;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::packed::Instructions;

#[derive(Clone, Debug)]
pub struct Processor {
    /// The vector instructions that it has, of those that a kernel can use.
    pub features: Vec<&'static str>,
    pub threads: usize,
    pub kernels: Kernels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernels {
    Gpu,
    Amx,
    Avx512,
    Avx2,
    I8mm,
    /// NEON with dot products.
    DotProduct,
    /// candle's.
    Portable,
}

impl Processor {
    pub fn detect() -> Self {
        let (features, kernels) = vector_support();
        Self {
            features: features.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).collect(),
            threads: rayon::current_num_threads(),
            kernels: if GPU.is_some() { Kernels::Gpu } else { kernels },
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) fn vector_support() -> (Vec<(&'static str, bool)>, Kernels) {
    use std::arch::is_x86_feature_detected as has;
    let features = vec![
        ("AVX2", has!("avx2")),
        ("FMA", has!("fma")),
        ("F16C", has!("f16c")),
        ("AVX-VNNI", has!("avxvnni")),
        ("AVX-512F", has!("avx512f")),
        ("AVX-512BW", has!("avx512bw")),
        ("AVX-512 VNNI", has!("avx512vnni")),
    ];
    let kernels = match in_use() {
        Some(Instructions::Tiles) => Kernels::Amx,
        Some(Instructions::Vnni | Instructions::Avx512) => Kernels::Avx512,
        Some(Instructions::AvxVnni | Instructions::Avx2) => Kernels::Avx2,
        None => Kernels::Portable,
    };
    (features, kernels)
}

#[cfg(target_arch = "aarch64")]
pub(super) fn vector_support() -> (Vec<(&'static str, bool)>, Kernels) {
    use std::arch::is_aarch64_feature_detected as has;
    let features = vec![("NEON", has!("neon")), ("dot product", has!("dotprod")), ("i8mm", has!("i8mm"))];
    let kernels = match in_use() {
        Some(Instructions::I8mm) => Kernels::I8mm,
        Some(Instructions::DotProduct) => Kernels::DotProduct,
        None => Kernels::Portable,
    };
    (features, kernels)
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) fn vector_support() -> (Vec<(&'static str, bool)>, Kernels) {
    (Vec::new(), Kernels::Portable)
}

/// A setting that names no set is reported when a model loads.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn in_use() -> Option<Instructions> {
    Instructions::chosen().unwrap_or_else(|_| Instructions::available().next())
}
