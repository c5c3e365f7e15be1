//! Rotary positions: each pair of a head's dimensions is turned by an angle that grows with the token's position.

use super::Step;
use crate::kernel::floats::Norm;
use crate::kernel::threads;

pub(super) struct Rotary {
    pub head_width: usize,
    /// How far each pair turns from one position to the next. Dimensions beyond these pairs stay as they are.
    pub rates: Vec<f32>,
    /// What a turned pair is multiplied by.
    pub magnitude: f32,
    /// Each dimension of the first half that turns is paired with one of the second. Otherwise neighbours are.
    pub pairs_halves: bool,
}

/// The turns of one pass.
pub(super) struct Rotations<'a> {
    rotary: &'a Rotary,
    /// The sine and cosine of each pair, for each new token.
    turns: Vec<(f32, f32)>,
}

impl Rotary {
    pub fn rotations(&self, steps: &[Step]) -> Rotations<'_> {
        self.at(steps.iter().flat_map(|step| {
            let first =
                step.prefixes.iter().map(|prefix| prefix.tokens().len()).sum::<usize>() + step.cache.tokens().len();
            first..first + step.tokens.len()
        }))
    }

    pub fn at(&self, positions: impl Iterator<Item = usize>) -> Rotations<'_> {
        let turns = positions.flat_map(|at| self.rates.iter().map(move |rate| (at as f32 * rate).sin_cos()));
        Rotations {
            rotary: self,
            turns: turns.map(|(sin, cos)| (sin * self.magnitude, cos * self.magnitude)).collect(),
        }
    }
}

impl Rotations<'_> {
    pub fn reversed(self) -> Self {
        Self { turns: self.turns.into_iter().map(|(sin, cos)| (-sin, cos)).collect(), ..self }
    }

    /// Turns each of a row's `heads` by its token's position, after `norm` if the model has one.
    pub fn apply(&self, rows: &mut [f32], heads: usize, norm: Option<&Norm>) {
        let (width, pairs) = (self.rotary.head_width, self.rotary.rates.len());
        let turn =
            |x: &mut f32, y: &mut f32, (sin, cos): (f32, f32)| (*x, *y) = (*x * cos - *y * sin, *x * sin + *y * cos);
        threads::each_row(
            rows,
            heads * width,
            #[inline(always)]
            |row, floats| {
                let turns = &self.turns[row * pairs..][..pairs];
                for head in floats.chunks_exact_mut(width) {
                    if let Some(norm) = norm {
                        norm.apply(head);
                    }
                    if self.rotary.pairs_halves {
                        let (xs, ys) = head.split_at_mut(pairs);
                        xs.iter_mut().zip(ys).zip(turns).for_each(|((x, y), &by)| turn(x, y, by));
                    } else {
                        head.as_chunks_mut().0.iter_mut().zip(turns).for_each(|([x, y], &by)| turn(x, y, by));
                    }
                }
            },
        );
    }
}
