//! A layer's weights, and their product with rows of floats: on a GPU, by our own kernels, or by candle's.

use std::sync::LazyLock;

use candle_core::quantized::{QMatMul, QStorage, QTensor};
use candle_core::{Device, Module, Tensor};

#[cfg(target_arch = "x86_64")]
use super::packed::{BLOCK, Tiled};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::packed::{Packed, Rounded};
use crate::{Error, Result};

/// `None` in a build without the `cuda` or `metal` feature, or where no GPU answers.
pub(super) static GPU: LazyLock<Option<Device>> = LazyLock::new(|| {
    // candle panics where Metal has no device, as in some virtual machines.
    std::panic::catch_unwind(|| Device::new_cuda(0).or_else(|_| Device::new_metal(0)).ok()).ok().flatten()
});

pub struct Matrix {
    inputs: usize,
    /// One for each output.
    bias: Vec<f32>,
    weights: Weights,
}

enum Weights {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Packed(Packed),
    Candle(QMatMul, Device),
}

/// Rows to multiply. Several matrices can share one, and with it the work of rounding them.
pub struct Input<'a> {
    rows: &'a [f32],
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    rounded: std::cell::OnceCell<Rounded>,
    #[cfg(target_arch = "x86_64")]
    tiled: std::cell::OnceCell<Tiled>,
    #[cfg(target_arch = "x86_64")]
    blocks: std::cell::OnceCell<Rounded<BLOCK>>,
}

impl<'a> Input<'a> {
    pub fn new(rows: &'a [f32]) -> Self {
        Self {
            rows,
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            rounded: Default::default(),
            #[cfg(target_arch = "x86_64")]
            tiled: Default::default(),
            #[cfg(target_arch = "x86_64")]
            blocks: Default::default(),
        }
    }
}

impl Matrix {
    /// `weights` has a row for each output.
    pub fn new(weights: QTensor, bias: Option<Vec<f32>>) -> Result<Self> {
        let (outputs, inputs) = weights.shape().dims2()?;
        let bias = bias.unwrap_or_else(|| vec![0.0; outputs]);
        if bias.len() != outputs || outputs == 0 || inputs == 0 {
            return Err(Error::Inference(format!("a matrix of {outputs} by {inputs} has {} biases", bias.len())));
        }
        Ok(Self { inputs, bias, weights: Weights::new(weights)? })
    }

    /// Its outputs and its inputs.
    pub fn shape(&self) -> (usize, usize) {
        (self.bias.len(), self.inputs)
    }

    /// A row of outputs for each row of the input.
    pub fn apply(&self, input: &Input) -> Result<Vec<f32>> {
        if !input.rows.len().is_multiple_of(self.inputs) {
            return Err(Error::Inference(format!("{} floats are not rows of {}", input.rows.len(), self.inputs)));
        }
        match &self.weights {
            #[cfg(target_arch = "x86_64")]
            Weights::Packed(weights) if weights.takes_tiles(input.rows.len() / self.inputs) => {
                Ok(weights.multiply_tiles(input.tiled.get_or_init(|| Tiled::new(input.rows, self.inputs)), &self.bias))
            }
            #[cfg(target_arch = "x86_64")]
            Weights::Packed(weights) if weights.takes_blocks(input.rows.len() / self.inputs) => {
                Ok(weights.multiply_blocks(input.blocks.get_or_init(|| Rounded::new(input.rows)), &self.bias))
            }
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Weights::Packed(weights) => {
                Ok(weights.multiply(input.rounded.get_or_init(|| Rounded::new(input.rows)), &self.bias))
            }
            Weights::Candle(weights, device) => {
                let rows = Tensor::from_slice(input.rows, ((), self.inputs), device)?;
                let mut product = weights.forward(&rows)?.flatten_all()?.to_vec1()?;
                product.chunks_exact_mut(self.bias.len()).for_each(|row| super::floats::add(row, &self.bias));
                Ok(product)
            }
        }
    }
}

impl Weights {
    /// What does not fit on the GPU stays with the processor.
    fn new(weights: QTensor) -> Result<Self> {
        if let Some(Ok(moved)) = GPU.as_ref().map(|gpu| Self::on(gpu, &weights)) {
            return Ok(moved);
        }
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(packed) = Packed::new(&weights)? {
            return Ok(Self::Packed(packed));
        }
        Ok(Self::Candle(QMatMul::from_qtensor(weights)?, Device::Cpu))
    }

    fn on(device: &Device, weights: &QTensor) -> Result<Self> {
        let storage = QStorage::from_data(weights.data()?, device, weights.dtype())?;
        Ok(Self::Candle(QMatMul::from_qtensor(QTensor::new(storage, weights.shape())?)?, device.clone()))
    }
}

#[cfg(test)]
mod tests {
    use candle_core::quantized::GgmlDType;

    use super::super::random_floats;
    use super::*;

    #[test]
    fn every_kind_of_weights_gives_the_plain_product_either_way() {
        use GgmlDType::{F16, F32, Q4_0, Q4K, Q5K, Q6K, Q8_0};
        let mut random = fastrand::Rng::with_seed(2);
        let kinds = [(F32, 20), (F16, 96), (Q4_0, 96), (Q8_0, 448), (Q4K, 1024), (Q5K, 256), (Q6K, 256)];
        // Enough rows go to the tiles or into blocks, where the processor has them.
        for ((kind, inputs), rows) in kinds.into_iter().flat_map(|kind| [(kind, 1..12), (kind, 24..100)]) {
            let (outputs, rows) = (random.usize(1..300), random.usize(rows));
            let floats =
                Tensor::from_vec(random_floats(&mut random, outputs * inputs), (outputs, inputs), &Device::Cpu);
            let weights = QTensor::quantize(&floats.unwrap(), kind).unwrap();
            let (bias, x) = (random_floats(&mut random, outputs), random_floats(&mut random, rows * inputs));
            let plain: Vec<Vec<f32>> = weights.dequantize(&Device::Cpu).unwrap().to_vec2().unwrap();
            let expected: Vec<f32> = (x.chunks(inputs))
                .flat_map(|x| {
                    plain.iter().zip(&bias).map(|(w, b)| b + w.iter().zip(&*x).map(|(w, x)| w * x).sum::<f32>())
                })
                .collect();

            let moved = Matrix { inputs, bias: bias.clone(), weights: Weights::on(&Device::Cpu, &weights).unwrap() };
            for matrix in [Matrix::new(weights, Some(bias.clone())).unwrap(), moved] {
                let found = matrix.apply(&Input::new(&x)).unwrap();
                let error: f32 = found.iter().zip(&expected).map(|(a, b)| (a - b).powi(2)).sum();
                let share = (error / expected.iter().map(|x| x * x).sum::<f32>()).sqrt();
                assert!(found.len() == expected.len() && share < 0.012, "{kind:?}: {share}");
                assert!(matrix.apply(&Input::new(&x[1..])).is_err());
            }
        }
    }
}
