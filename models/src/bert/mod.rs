//! The forward pass of BERT and DeBERTa encoders. A batch is its rows end to end, with no padding.

mod attention;
mod load;

use crate::kernel::floats::{self, LayerNorm};
use crate::kernel::{Input, Matrix, threads};
use crate::{Error, Result};
use attention::Distances;
pub use attention::attend;
pub use load::Published;
use load::Table;

pub struct Bert {
    words: Table,
    /// DeBERTa has neither of these: its layers weigh the distances between tokens instead.
    positions: Option<Table>,
    segments: Option<Table>,
    embedding_norm: LayerNorm,
    layers: Vec<Layer>,
    width: usize,
    heads: usize,
}

struct Layer {
    query: Matrix,
    key: Matrix,
    value: Matrix,
    distances: Option<Distances>,
    attention_output: Matrix,
    attention_norm: LayerNorm,
    up: Matrix,
    down: Matrix,
    output_norm: LayerNorm,
}

impl Bert {
    /// For each row, the sum of its tokens' last states.
    pub fn sums(&self, rows: &[Vec<u32>]) -> Result<Vec<Vec<f32>>> {
        let states = threads::within(|| self.forward(rows, usize::MAX))?;
        let mut states = states.chunks_exact(self.width);
        let sum = |row: &Vec<u32>| {
            let mut sum = vec![0.0; self.width];
            states.by_ref().take(row.len()).for_each(|state| floats::add(&mut sum, state));
            sum
        };
        Ok(rows.iter().map(sum).collect())
    }

    /// The last state of each row's first token, end to end. Its second text starts at `second_segment`.
    pub fn firsts(&self, rows: &[Vec<u32>], second_segment: usize) -> Result<Vec<f32>> {
        let states = threads::within(|| self.forward(rows, second_segment))?;
        let (mut start, mut firsts) = (0, Vec::new());
        for row in rows {
            firsts.extend_from_slice(&states[start..][..self.width]);
            start += row.len() * self.width;
        }
        Ok(firsts)
    }

    fn forward(&self, rows: &[Vec<u32>], second_segment: usize) -> Result<Vec<f32>> {
        let lengths: Vec<usize> = rows.iter().map(Vec::len).collect();
        if lengths.contains(&0) {
            return Err(Error::Inference("a text has no tokens".into()));
        }
        let mut states = self.embed(rows, second_segment)?;
        for layer in &self.layers {
            let input = Input::new(&states);
            let mut queries = layer.query.apply(&input)?;
            let (keys, values) = (layer.key.apply(&input)?, layer.value.apply(&input)?);
            attend((self.width, self.heads), &lengths, &mut queries, &keys, &values, layer.distances.as_ref());
            self.add_and_norm(
                &mut states,
                &layer.attention_output.apply(&Input::new(&queries))?,
                &layer.attention_norm,
            );

            let mut inner = layer.up.apply(&Input::new(&states))?;
            threads::each(
                inner.chunks_mut(threads::TASK_FLOATS),
                #[inline(always)]
                |inner| {
                    for x in inner {
                        *x = floats::gelu(*x);
                    }
                },
            );
            self.add_and_norm(&mut states, &layer.down.apply(&Input::new(&inner))?, &layer.output_norm);
        }
        Ok(states)
    }

    fn embed(&self, rows: &[Vec<u32>], second_segment: usize) -> Result<Vec<f32>> {
        let places = || rows.iter().flat_map(|row| 0..row.len());
        let mut states = self.words.rows(rows.iter().flatten().map(|&token| token as usize))?;
        if let Some(segments) = &self.segments {
            floats::add(&mut states, &segments.rows(places().map(|at| usize::from(at >= second_segment)))?);
        }
        let positions = self.positions.as_ref().map(|positions| positions.rows(places())).transpose()?;
        let positions = positions.unwrap_or_else(|| vec![0.0; states.len()]);
        self.add_and_norm(&mut states, &positions, &self.embedding_norm);
        Ok(states)
    }

    fn add_and_norm(&self, states: &mut [f32], addition: &[f32], norm: &LayerNorm) {
        threads::each_row(
            states,
            self.width,
            #[inline(always)]
            |row, state| {
                floats::add(state, &addition[row * self.width..]);
                norm.apply(state);
            },
        );
    }
}
