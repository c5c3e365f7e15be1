//! A small classifier over a sentence's features: one hidden layer that several heads share, and its training.

use std::collections::HashMap;
use std::path::Path;

use candle_core::{D, DType, Device, Tensor, Var, safetensors};
use candle_nn::{AdamW, Optimizer, ParamsAdamW, ops};

use crate::{Error, Result};

const HIDDEN: usize = 128;
const EPOCHS: usize = 24;
const BATCH: usize = 128;
const RATE: f64 = 2e-3;
const WEIGHT_DECAY: f64 = 0.05;
const DROPOUT: f32 = 0.3;
const TENSORS: [&str; 6] = ["mean", "deviation", "hidden.weight", "hidden.bias", "output.weight", "output.bias"];

/// Its tensors are in the order of `TENSORS`.
pub struct Network([Tensor; 6]);

/// One sentence to learn from.
pub struct Lesson<'a> {
    pub features: &'a [f32],
    /// For each head, the right class, unless the head has nothing to learn from it.
    pub classes: Vec<Option<usize>>,
}

impl Network {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut named = safetensors::load_buffer(bytes, &Device::Cpu)?;
        let [a, b, c, d, e, f] = TENSORS.map(|name| -> Result<Tensor> {
            let tensor = named.remove(name).ok_or_else(|| Error::Inference(format!("the heads lack {name}")))?;
            Ok(tensor.to_dtype(DType::F32)?)
        });
        Ok(Self([a?, b?, c?, d?, e?, f?]))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let halved = TENSORS.iter().zip(&self.0).map(|(&name, tensor)| Ok((name, tensor.to_dtype(DType::F16)?)));
        Ok(safetensors::save(&halved.collect::<Result<HashMap<_, _>>>()?, path)?)
    }

    /// The number of logits in a row.
    pub fn outputs(&self) -> usize {
        self.0[5].elem_count()
    }

    /// For each row of features, the logits of one head after another.
    pub fn logits(&self, rows: &[Vec<f32>]) -> Result<Vec<Vec<f32>>> {
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let input = Tensor::from_vec(rows.concat(), (rows.len(), ()), &Device::Cpu)?;
        Ok(self.forward(&input, Ok)?.to_vec2()?)
    }

    /// `sizes` is the number of classes of each head. Every random choice is seeded, so training is repeatable.
    pub fn fit(lessons: &[Lesson], sizes: &[usize]) -> Result<Self> {
        let (mut random, device) = (fastrand::Rng::with_seed(0), &Device::Cpu);
        let inputs = Tensor::from_iter(lessons.iter().flat_map(|lesson| lesson.features).copied(), device)?;
        let inputs = inputs.reshape((lessons.len(), ()))?;
        let targets = Tensor::from_iter(lessons.iter().flat_map(|lesson| lesson.one_hot(sizes)), device)?;
        let targets = targets.reshape((lessons.len(), ()))?;
        let (width, outputs) = (inputs.dim(1)?, targets.dim(1)?);

        let mut weights = |rows: usize, columns: usize| {
            let values = (0..rows * columns).map(|_| (random.f32() - 0.5) * (12.0 / rows as f32).sqrt());
            Var::from_vec(values.collect(), (rows, columns), device)
        };
        let biases = |count: usize| Var::zeros(count, DType::F32, device);
        let learned = [weights(width, HIDDEN)?, biases(HIDDEN)?, weights(HIDDEN, outputs)?, biases(outputs)?];
        let [a, b, c, d] = learned.each_ref().map(|variable| variable.as_tensor().clone());
        let network = Self([inputs.mean(0)?, (inputs.var(0)?.sqrt()? + 1e-4)?, a, b, c, d]);

        let settings = ParamsAdamW { weight_decay: WEIGHT_DECAY, ..ParamsAdamW::default() };
        let mut optimiser = AdamW::new(learned.into(), settings)?;
        let mut order: Vec<u32> = (0..).take(lessons.len()).collect();
        for epoch in 0..EPOCHS {
            optimiser.set_learning_rate(RATE * (EPOCHS - epoch) as f64 / EPOCHS as f64);
            random.shuffle(&mut order);
            for batch in order.chunks(BATCH) {
                let batch = Tensor::new(batch, device)?;
                let logits = network.forward(&inputs.index_select(&batch, 0)?, |x| dropout(&x, &mut random))?;
                optimiser.backward_step(&cross_entropy(&logits, &targets.index_select(&batch, 0)?, sizes)?)?;
            }
        }
        Ok(network)
    }

    fn forward(&self, input: &Tensor, mut thin: impl FnMut(Tensor) -> Result<Tensor>) -> Result<Tensor> {
        let [mean, deviation, hidden, hidden_bias, output, output_bias] = &self.0;
        let standard = thin(input.broadcast_sub(mean)?.broadcast_div(deviation)?)?;
        let active = thin(standard.matmul(hidden)?.broadcast_add(hidden_bias)?.relu()?)?;
        Ok(active.matmul(output)?.broadcast_add(output_bias)?)
    }
}

impl Lesson<'_> {
    fn one_hot(&self, sizes: &[usize]) -> impl Iterator<Item = f32> {
        self.classes.iter().zip(sizes).flat_map(|(&right, &size)| (0..size).map(move |it| f32::from(Some(it) == right)))
    }
}

/// candle's own cannot be seeded on a CPU.
fn dropout(input: &Tensor, random: &mut fastrand::Rng) -> Result<Tensor> {
    let mask = (0..input.elem_count()).map(|_| f32::from(random.f32() >= DROPOUT) / (1.0 - DROPOUT));
    Ok((input * Tensor::from_vec(mask.collect(), input.shape(), input.device())?)?)
}

fn cross_entropy(logits: &Tensor, targets: &Tensor, sizes: &[usize]) -> Result<Tensor> {
    let mut start = 0;
    let mut heads = Vec::new();
    for &size in sizes {
        heads.push(ops::log_softmax(&logits.narrow(1, start, size)?, D::Minus1)?);
        start += size;
    }
    Ok((Tensor::cat(&heads, 1)? * targets)?.sum(1)?.mean_all()?.neg()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_what_no_line_separates_and_survives_saving() {
        let corners = [vec![0.0, 0.0], vec![0.0, 1.0], vec![1.0, 0.0], vec![1.0, 1.0]];
        let differ = |corner: &[f32]| usize::from(corner[0] != corner[1]);
        let lessons: Vec<Lesson> = (corners.iter().cycle().take(2048))
            .map(|features| Lesson { features, classes: vec![Some(differ(features))] })
            .collect();
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["first", "second"].map(|name| {
            Network::fit(&lessons, &[2]).unwrap().save(&folder.path().join(name)).unwrap();
            std::fs::read(folder.path().join(name)).unwrap()
        });
        assert_eq!(first, second);
        let logits = Network::from_bytes(&first).unwrap().logits(&corners).unwrap();
        assert_eq!(logits.iter().map(|it| it[1] > it[0]).collect::<Vec<_>>(), [false, true, true, false]);
    }
}
