//! Fits heads with no hidden layer: logistic regression, by gradient descent with momentum over all the lessons.

use candle_core::{D, DType, Device, Tensor};
use candle_nn::ops;

use super::{Layer, Lesson, Network, features, spread};
use crate::Result;

const STEPS: usize = 150;
const MOMENTUM: f64 = 0.93;
/// Rounds of the search for the direction in which the features vary most.
const POWER_ROUNDS: usize = 8;

impl Network {
    /// `sizes` is the number of classes of each head. `penalty` weighs the squared weights against the summed loss.
    /// Nothing is random, so training is repeatable.
    pub fn fit_linear(lessons: &[Lesson], sizes: &[usize], penalty: f64) -> Result<Self> {
        let (inputs, count, device) = (features(lessons)?, lessons.len() as f64, &Device::Cpu);
        let (mean, deviation) = spread(&inputs)?;
        let inputs = inputs.broadcast_sub(&mean)?.broadcast_div(&deviation)?;
        let targets = Tensor::from_iter(lessons.iter().flat_map(|lesson| lesson.one_hot(sizes)), device)?;
        let targets = targets.reshape((lessons.len(), ()))?;
        let (width, outputs) = (inputs.dim(1)?, targets.dim(1)?);

        // The loss curves by at most half the largest variance, and by far less once most lessons are learned.
        let rate = 4.0 / (largest_variance(&inputs)? + 4.0 * penalty / count);
        let zeros = || -> Result<Layer> {
            let weight = Tensor::zeros((width, outputs), DType::F32, device)?;
            Ok(Layer { weight, bias: Tensor::zeros(outputs, DType::F32, device)? })
        };
        let (mut output, mut speed) = (zeros()?, zeros()?);
        for _ in 0..STEPS {
            let errors = (errors(&output.apply(&inputs)?, &targets, sizes)? / count)?;
            let slope = (errors.t()?.matmul(&inputs)?.t()? + (&output.weight * (penalty / count))?)?;
            speed.weight = ((speed.weight * MOMENTUM)? - (slope * rate)?)?;
            speed.bias = ((speed.bias * MOMENTUM)? - errors.sum(0)?)?;
            output = Layer { weight: (output.weight + &speed.weight)?, bias: (output.bias + &speed.bias)? };
        }
        Ok(Self { name: "", mean, deviation, hidden: None, output })
    }
}

/// Each class's chance less its target, and nothing for a head that a lesson does not teach.
fn errors(logits: &Tensor, targets: &Tensor, sizes: &[usize]) -> Result<Tensor> {
    let (mut start, mut heads) = (0, Vec::new());
    for &size in sizes {
        let target = targets.narrow(1, start, size)?;
        let chances = ops::softmax(&logits.narrow(1, start, size)?, D::Minus1)?;
        heads.push((chances.broadcast_mul(&target.sum_keepdim(1)?)? - target)?);
        start += size;
    }
    Ok(Tensor::cat(&heads, 1)?)
}

fn largest_variance(inputs: &Tensor) -> Result<f64> {
    let (mut direction, mut length) = (inputs.narrow(0, 0, 1)?, 1.0);
    for _ in 0..POWER_ROUNDS {
        direction = direction.matmul(&inputs.t()?)?.matmul(inputs)?;
        length = f64::from(direction.sqr()?.sum_all()?.to_scalar::<f32>()?).sqrt();
        direction = (direction / length)?;
    }
    Ok(length / inputs.dim(0)? as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_head_learns_from_the_lessons_that_teach_it() {
        let mut random = fastrand::Rng::with_seed(3);
        let points: Vec<Vec<f32>> = (0..400).map(|_| (0..8).map(|_| random.f32() - 0.5).collect()).collect();
        let side = |point: &[f32], axis: usize| usize::from(point[axis] > 0.0);
        let lessons: Vec<Lesson> = (points.iter().enumerate())
            .map(|(at, it)| Lesson {
                features: it,
                classes: vec![Some(side(it, 0)), (at % 2 == 0).then(|| side(it, 1))],
            })
            .collect();
        let logits = Network::fit_linear(&lessons, &[2, 2], 1.0).unwrap().logits(&points).unwrap();
        for axis in 0..2 {
            let is_right = |(point, row): &(&Vec<f32>, &Vec<f32>)| {
                usize::from(row[2 * axis + 1] > row[2 * axis]) == side(point, axis)
            };
            assert!(points.iter().zip(&logits).filter(is_right).count() > 380);
        }
    }
}
