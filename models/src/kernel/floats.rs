//! Functions of one row, written without calls or branches so that the compiler turns them into vector instructions.

/// Floats summed side by side.
pub const LANES: usize = 16;
/// Adding it leaves the nearest integer in a float's lowest bits.
const ROUNDER: f32 = 12_582_912.0;

/// The nearest integer, for values within a million of zero.
#[inline(always)]
pub fn nearest(x: f32) -> i32 {
    (x + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

#[inline(always)]
pub fn largest_magnitude(row: &[f32]) -> f32 {
    f32::from_bits(row.iter().fold(0, |most, x| most.max(x.abs().to_bits())))
}

/// What to multiply by in place of dividing. A scale of nothing gives nothing.
#[inline(always)]
pub fn inverse(scale: f32) -> f32 {
    if scale >= f32::MIN_POSITIVE { scale.recip() } else { 0.0 }
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    a_rest.iter().zip(b_rest).fold(fold(&sums, 0.0, |a, b| a + b), |sum, (a, b)| sum + a * b)
}

/// `join` is applied in no fixed order, and `neutral` more than once.
#[inline(always)]
pub fn fold(row: &[f32], neutral: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = row.as_chunks::<LANES>();
    let mut lanes = [neutral; LANES];
    for chunk in chunks {
        for lane in 0..LANES {
            lanes[lane] = join(lanes[lane], chunk[lane]);
        }
    }
    // Stored first, or the compiler narrows the loop above to suit the steps below.
    let lanes = std::hint::black_box(lanes);
    let quarters: [f32; 4] =
        std::array::from_fn(|at| join(join(lanes[at], lanes[at + 4]), join(lanes[at + 8], lanes[at + 12])));
    let whole = join(join(quarters[0], quarters[1]), join(quarters[2], quarters[3]));
    rest.iter().fold(whole, |whole, &x| join(whole, x))
}

#[inline(always)]
pub fn higher(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn lower(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// A power of two, times the series of what is left. The limits keep products of the result from becoming
/// subnormal, which is slow.
#[inline(always)]
fn exp(x: f32) -> f32 {
    let x = lower(higher(x, -50.0), 50.0);
    let twos = nearest(x * std::f32::consts::LOG2_E);
    let r = x - twos as f32 * std::f32::consts::LN_2;
    let tail = 1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0)));
    (1.0 + r * (1.0 + r * (0.5 + r * tail))) * f32::from_bits(((twos + 127) as u32) << 23)
}

/// Of the scores times `scale`.
#[inline(always)]
pub fn softmax(scores: &mut [f32], scale: f32) {
    let highest = fold(scores, f32::MIN, higher);
    for score in scores.iter_mut() {
        *score = exp((*score - highest) * scale);
    }
    let share = fold(scores, 0.0, |a, b| a + b).recip();
    for score in scores {
        *score *= share;
    }
}

#[inline(always)]
pub fn silu(x: f32) -> f32 {
    x / (1.0 + exp(-x))
}

#[inline(always)]
pub fn silu_slope(x: f32) -> f32 {
    let sigmoid = (1.0 + exp(-x)).recip();
    sigmoid * (1.0 + x * (1.0 - sigmoid))
}

/// With the error function of Abramowitz and Stegun, 7.1.26.
#[inline(always)]
pub fn gelu(x: f32) -> f32 {
    let z = x.abs() * std::f32::consts::FRAC_1_SQRT_2;
    let t = (1.0 + 0.327_591_1 * z).recip();
    let series = t * (0.254_829_6 + t * (-0.284_496_72 + t * (1.421_413_8 + t * (-1.453_152_1 + t * 1.061_405_4))));
    higher(x, 0.0) - 0.5 * x.abs() * series * exp(-z * z)
}

/// GELU's approximation by a hyperbolic tangent, which some models were trained with.
#[inline(always)]
pub fn gelu_tanh(x: f32) -> f32 {
    x / (1.0 + exp(-1.595_769 * x * (1.0 + 0.044_715 * x * x)))
}

#[inline(always)]
pub fn add(sum: &mut [f32], row: &[f32]) {
    for (sum, x) in sum.iter_mut().zip(row) {
        *sum += x;
    }
}

#[inline(always)]
pub fn add_scaled(sum: &mut [f32], factor: f32, row: &[f32]) {
    for (sum, x) in sum.iter_mut().zip(row) {
        *sum += factor * x;
    }
}

/// Scales a row to a mean square of one, and then by a weight for each place.
pub struct Norm {
    pub weights: Vec<f32>,
    pub epsilon: f32,
}

impl Norm {
    #[inline(always)]
    pub fn apply(&self, row: &mut [f32]) {
        let scale = self.scale(row);
        for (x, weight) in row.iter_mut().zip(&self.weights) {
            *x *= scale * weight;
        }
    }

    #[inline(always)]
    pub fn scale(&self, row: &[f32]) -> f32 {
        (dot(row, row) / row.len() as f32 + self.epsilon).sqrt().recip()
    }
}

/// A [`Norm`] about the row's mean, with a bias.
pub struct LayerNorm {
    pub norm: Norm,
    pub bias: Vec<f32>,
}

impl LayerNorm {
    #[inline(always)]
    pub fn apply(&self, row: &mut [f32]) {
        let mean = fold(row, 0.0, |a, b| a + b) / row.len() as f32;
        for x in row.iter_mut() {
            *x -= mean;
        }
        self.norm.apply(row);
        add(row, &self.bias);
    }
}

#[cfg(test)]
mod tests {
    use candle_core::{Device, Tensor};

    use super::*;

    #[test]
    fn the_activations_agree_with_candles() {
        let xs: Vec<f32> = (-900..900).map(|step| step as f32 / 9.7).collect();
        let tensor = Tensor::new(xs.as_slice(), &Device::Cpu).unwrap();
        let mut chances = xs.clone();
        softmax(&mut chances, 0.5);
        let pairs = [
            (xs.iter().map(|&x| gelu(x)).collect(), tensor.gelu_erf()),
            (xs.iter().map(|&x| gelu_tanh(x)).collect(), tensor.gelu()),
            (xs.iter().map(|&x| silu(x)).collect(), tensor.silu()),
            (chances, candle_nn::ops::softmax(&(&tensor * 0.5).unwrap(), 0)),
        ];
        for (ours, theirs) in pairs {
            for (ours, theirs) in ours.iter().zip(theirs.unwrap().to_vec1::<f32>().unwrap()) {
                assert!((ours - theirs).abs() <= 1e-6 + theirs.abs() * 1e-5, "{ours} {theirs}");
            }
        }
    }
}
