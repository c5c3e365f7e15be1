//! Each set of instructions against plain sums of the same rounded inputs.

use candle_core::quantized::GgmlDType;
use candle_core::{Device, Tensor};

use super::*;
use crate::kernel::random_floats;

#[test]
fn every_shape_and_the_largest_integers_give_the_plain_product() {
    let mut random = fastrand::Rng::with_seed(3);
    println!("Kernels: {:?}", Vec::from_iter(Instructions::available()));
    for case in 0..90 {
        // A Q4_K block's scales are rounded to 16 bits; the others' weights are kept exactly.
        let (kind, tolerance) = [(GgmlDType::Q4_0, 1e-5), (GgmlDType::Q8_0, 1e-5), (GgmlDType::Q4K, 5e-4)][case % 3];
        let (rows, outputs, inputs) = (case % 10, random.usize(1..140), kind.block_size() * random.usize(1..4));
        let mut floats = |count| match case % 4 {
            0 => (0..count).map(|at| if at % GROUP == 0 { -1.0 } else { 1.0 }).collect(),
            _ => random_floats(&mut random, count),
        };
        let weights = Tensor::from_vec(floats(outputs * inputs), (outputs, inputs), &Device::Cpu).unwrap();
        let weights = QTensor::quantize(&weights, kind).unwrap();
        let (bias, input) = (floats(outputs), Rounded::new(&floats(rows * inputs)));
        let plain: Vec<Vec<f32>> = weights.dequantize(&Device::Cpu).unwrap().to_vec2().unwrap();
        let rounded: Vec<f32> = input.0.iter().flat_map(|it| it.integers.map(|x| f32::from(x) * it.scale)).collect();

        for instructions in Instructions::available() {
            let product = Packed { instructions, ..Packed::new(&weights).unwrap().unwrap() }.multiply(&input, &bias);
            assert_eq!(product.len(), rows * outputs);
            for (at, found) in product.into_iter().enumerate() {
                let (x, output) = (&rounded[at / outputs * inputs..], at % outputs);
                let expected = bias[output] + plain[output].iter().zip(x).map(|(w, x)| w * x).sum::<f32>();
                let error = (found - expected).abs() / inputs as f32;
                assert!(error < tolerance, "{instructions:?} {kind:?}, case {case}: {found} for {expected}");
            }
        }
    }
}
