//! A small classifier over a text's features, with several heads, and its training.

mod linear;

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

pub struct Network {
    /// Empty until it has been saved and loaded.
    pub name: &'static str,
    mean: Tensor,
    deviation: Tensor,
    /// A large model's states need none.
    hidden: Option<Layer>,
    output: Layer,
}

struct Layer {
    weight: Tensor,
    bias: Tensor,
}

/// One sentence to learn from.
pub struct Lesson<'a> {
    pub features: &'a [f32],
    /// For each head, the right class, unless the head has nothing to learn from it.
    pub classes: Vec<Option<usize>>,
}

impl Network {
    pub fn from_bytes(name: &'static str, bytes: &[u8]) -> Result<Self> {
        let mut named = safetensors::load_buffer(bytes, &Device::Cpu)?;
        let has_hidden = named.contains_key("hidden.weight");
        let mut take = |name: &str| -> Result<Tensor> {
            let tensor = named.remove(name).ok_or_else(|| Error::Inference(format!("the heads lack {name}")))?;
            Ok(tensor.to_dtype(DType::F32)?)
        };
        let (mean, deviation) = (take("mean")?, take("deviation")?);
        let mut layer = |name: &str| -> Result<Layer> {
            Ok(Layer { weight: take(&format!("{name}.weight"))?, bias: take(&format!("{name}.bias"))? })
        };
        Ok(Self {
            name,
            mean,
            deviation,
            hidden: has_hidden.then(|| layer("hidden")).transpose()?,
            output: layer("output")?,
        })
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut named = vec![("mean", &self.mean), ("deviation", &self.deviation)];
        named.extend(self.hidden.iter().flat_map(|it| [("hidden.weight", &it.weight), ("hidden.bias", &it.bias)]));
        named.extend([("output.weight", &self.output.weight), ("output.bias", &self.output.bias)]);
        let halved = named.into_iter().map(|(name, tensor)| Ok((name, tensor.to_dtype(DType::F16)?)));
        Ok(safetensors::save(&halved.collect::<Result<HashMap<_, _>>>()?, path)?)
    }

    /// For each row of features, the logits of one head after another.
    pub fn logits(&self, rows: &[Vec<f32>]) -> Result<Vec<Vec<f32>>> {
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let input = Tensor::from_vec(rows.concat(), (rows.len(), ()), &Device::Cpu)?;
        Ok(self.forward(&input, Ok)?.to_vec2()?)
    }

    /// With one hidden layer. `sizes` is the number of classes of each head. Every random choice is seeded, so training is repeatable.
    pub fn fit(lessons: &[Lesson], sizes: &[usize]) -> Result<Self> {
        let (mut random, device) = (fastrand::Rng::with_seed(0), &Device::Cpu);
        let inputs = features(lessons)?;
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
        let (mean, deviation) = spread(&inputs)?;
        let network = Self {
            name: "",
            mean,
            deviation,
            hidden: Some(Layer { weight: a, bias: b }),
            output: Layer { weight: c, bias: d },
        };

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
        let mut active = thin(input.broadcast_sub(&self.mean)?.broadcast_div(&self.deviation)?)?;
        if let Some(hidden) = &self.hidden {
            active = thin(hidden.apply(&active)?.relu()?)?;
        }
        self.output.apply(&active)
    }
}

impl Layer {
    fn apply(&self, input: &Tensor) -> Result<Tensor> {
        Ok(input.matmul(&self.weight)?.broadcast_add(&self.bias)?)
    }
}

/// A row for each lesson.
fn features(lessons: &[Lesson]) -> Result<Tensor> {
    let floats = lessons.iter().map(|lesson| lesson.features).collect::<Vec<_>>().concat();
    Ok(Tensor::from_vec(floats, (lessons.len(), ()), &Device::Cpu)?)
}

/// The mean and the deviation of each column.
fn spread(rows: &Tensor) -> Result<(Tensor, Tensor)> {
    let average = |rows: &Tensor| {
        let count = rows.dim(0)?;
        Tensor::full(1.0 / count as f32, (1, count), rows.device())?.contiguous()?.matmul(rows)?.squeeze(0)
    };
    let mean = average(rows)?;
    let deviation = (average(&rows.broadcast_sub(&mean)?.sqr()?)?.sqrt()? + 1e-4)?;
    Ok((mean, deviation))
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
        let logits = Network::from_bytes("corners", &first).unwrap().logits(&corners).unwrap();
        assert_eq!(logits.iter().map(|it| it[1] > it[0]).collect::<Vec<_>>(), [false, true, true, false]);
    }
}
