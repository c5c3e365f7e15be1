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
        let (bias, input) = (floats(outputs), Rounded::<GROUP>::new(&floats(rows * inputs)));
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

#[cfg(target_arch = "x86_64")]
#[test]
fn blocks_move_no_weight_by_more_than_half_a_step_of_eight_bits() {
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..12 {
        let (kind, outputs, inputs) = ([GgmlDType::Q4_0, GgmlDType::Q4K][case % 2], random.usize(1..100), 4 * BLOCK);
        let mut floats = random_floats(&mut random, outputs * inputs);
        floats[..BLOCK].fill(0.0);
        floats[BLOCK..BLOCK + GROUP].iter_mut().for_each(|x| *x *= 30.0);
        let weights = Tensor::from_vec(floats, (outputs, inputs), &Device::Cpu).unwrap();
        let weights = QTensor::quantize(&weights, kind).unwrap();
        let plain: Vec<Vec<f32>> = weights.dequantize(&Device::Cpu).unwrap().to_vec2().unwrap();
        // Each row picks out one input's weights.
        let (rows, bias) = (inputs - case % 6, random_floats(&mut random, outputs));
        let input = Rounded::new(&Vec::from_iter((0..rows * inputs).map(|at| f32::from(at / inputs == at % inputs))));

        for instructions in Instructions::available() {
            let packed = Packed { instructions, ..Packed::new(&weights).unwrap().unwrap() };
            let product = if packed.takes_blocks(rows) { packed.multiply_blocks(&input, &bias) } else { continue };
            assert_eq!(product.len(), rows * outputs);
            for (at, found) in product.into_iter().enumerate() {
                let (row, output) = (at / outputs, at % outputs);
                let step = largest_magnitude(&plain[output][row / BLOCK * BLOCK..][..BLOCK]) / 127.0;
                let error = (found - bias[output] - plain[output][row]).abs();
                assert!(error <= 0.7 * step + 1e-6, "{instructions:?} {kind:?}, case {case}: {error} of {step}");
            }
        }
    }
}
