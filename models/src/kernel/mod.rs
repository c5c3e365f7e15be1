//! The arithmetic of the forward passes, on rows of floats. Vector instructions are chosen at run time.

pub mod floats;
mod lane;
mod matrix;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod packed;
mod processor;
pub mod threads;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod wide;

pub use lane::{BUNDLE, Bundle, Lane};
pub use matrix::{Input, Matrix};
pub use processor::{Kernels, Processor};

#[cfg(test)]
fn random_floats(random: &mut fastrand::Rng, count: usize) -> Vec<f32> {
    (0..count).map(|_| (random.f32() - 0.5) * random.f32() * 4.0).collect()
}
