//! Adam, over an adapter's weights.

use crate::kernel::floats;
use crate::llama::adapter::Adapter;

/// For what a patch reads and what it writes. They are LoRA's at a rate of 0.0002 and an alpha of 32.
const RATES: [f32; 2] = [2e-4, 1.6e-3];
const MOMENTUM: f32 = 0.85;
const SQUARES_MOMENTUM: f32 = 0.99;
/// A slope is cut to so many times the usual length, so that one odd batch does not undo the others.
const MOST_SURGE: f32 = 1.5;

pub struct Adam {
    /// For each side of each patch, the running means of each weight's slope and of its square.
    means: Vec<Vec<(f32, f32)>>,
    usual_length: Option<f32>,
    steps: i32,
}

impl Adam {
    pub fn new(adapter: &Adapter) -> Self {
        Self { means: sides(adapter).map(|side| vec![(0.0, 0.0); side.len()]).collect(), usual_length: None, steps: 0 }
    }

    pub fn step(&mut self, adapter: &mut Adapter, slopes: &Adapter, pace: f32) {
        let length = sides(slopes).map(|side| floats::dot(side, side)).sum::<f32>().sqrt();
        let usual = self.usual_length.get_or_insert(length);
        let share = (MOST_SURGE * *usual / length).min(1.0);
        *usual += 0.1 * (share * length - *usual);

        self.steps += 1;
        let [seen, squares_seen] = [MOMENTUM, SQUARES_MOMENTUM].map(|momentum| 1.0 - momentum.powi(self.steps));
        let weights = adapter.0.values_mut().flatten().flat_map(|patch| [&mut patch.reads, &mut patch.writes]);
        for (((weights, slopes), means), rate) in
            weights.zip(sides(slopes)).zip(&mut self.means).zip(RATES.iter().cycle())
        {
            for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(means) {
                *mean += (1.0 - MOMENTUM) * (share * slope - *mean);
                *square += (1.0 - SQUARES_MOMENTUM) * ((share * slope).powi(2) - *square);
                *weight -= pace * rate * (*mean / seen) / ((*square / squares_seen).sqrt() + 1e-8);
            }
        }
    }
}

fn sides(adapter: &Adapter) -> impl Iterator<Item = &Vec<f32>> {
    adapter.0.values().flatten().flat_map(|patch| [&patch.reads, &patch.writes])
}
