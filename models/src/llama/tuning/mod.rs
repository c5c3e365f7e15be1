//! Trains an adapter for SmolLM3 on the processor. The model's weights stay frozen and in 4 bits, and both passes run on our
//! kernels: the backward one multiplies by transposed copies.

mod adam;
mod attention;
mod layer;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use super::adapter::{Adapter, Patch, RANK};
use super::gguf::{Gguf, header};
use super::tape::Tape;
use super::{Cache, Llama, States, Step};
use crate::kernel::{floats, threads};
use crate::{Cancel, Error, Result};
use adam::Adam;
use layer::{Backward, Transposed};

/// The layers below it find words and grammar, and a backward pass that stops here saves a third of its work.
const FIRST_DEPTH: usize = 12;
/// A token whose chance is this near to what it should be adds nothing to a slope.
const LEAST_ERROR: f32 = 3e-4;

/// Tokens that follow the primer.
#[derive(Default)]
pub struct Sequence {
    pub tokens: Vec<u32>,
    /// For each of them, the token that the model should give next, if that is taught.
    pub targets: Vec<Option<u32>>,
}

pub struct Tuner<'a> {
    model: &'a Llama,
    /// Read without the adapter, as in use.
    primer: Cache,
    primer_tape: Tape,
    transposed: BTreeMap<usize, Transposed>,
    adam: Adam,
    pub adapter: Arc<Adapter>,
}

/// One batch, read.
struct Pass {
    states: States,
    tape: Tape,
    /// The rows that have a target, with it and the chance of every token.
    guesses: Vec<(usize, u32, Vec<f32>)>,
}

impl<'a> Tuner<'a> {
    /// `file` is the model's. Without `start`, it begins with an adapter that adds nothing.
    pub fn new(model: &'a Llama, file: &Path, primer: &[u32], start: Option<Adapter>) -> Result<Self> {
        let adapter = start.unwrap_or_else(|| untrained(model));
        let (mut cache, mut primer_tape) = (model.cache(primer.len()), Tape::of(adapter.0.keys().copied()));
        let step = Step { tokens: primer, prefixes: &[], cache: &mut cache };
        model.run(model.embed(primer)?, &mut [step], &mut primer_tape, &Cancel::default())?;

        let mut reader = BufReader::new(File::open(file).map_err(Error::file(file))?);
        let file = &mut Gguf::new(header(&mut reader)?, reader)?;
        let transposed =
            adapter.0.keys().map(|&depth| Ok((depth, Transposed::load(file, depth)?))).collect::<Result<_>>()?;
        Ok(Self {
            model,
            primer: cache,
            primer_tape,
            transposed,
            adam: Adam::new(&adapter),
            adapter: Arc::new(adapter),
        })
    }

    /// The mean loss of the targets, in nats.
    pub fn loss(&self, batch: &[Sequence]) -> Result<f32> {
        Ok(self.read(batch, Tape::default())?.loss())
    }

    /// One step. `pace` is from 0 to 1. Gives the loss before it.
    pub fn learn(&mut self, batch: &[Sequence], pace: f32) -> Result<f32> {
        let pass = self.read(batch, Tape::of(self.adapter.0.keys().copied()))?;
        let slopes = threads::within(|| self.slopes(batch, &pass))?;
        self.adam.step(Arc::make_mut(&mut self.adapter), &slopes, pace);
        Ok(pass.loss())
    }

    fn read(&self, batch: &[Sequence], mut tape: Tape) -> Result<Pass> {
        let cache = |it: &Sequence| self.model.cache(it.tokens.len()).adapted(Some(self.adapter.clone()));
        let (mut caches, prefixes) = (Vec::from_iter(batch.iter().map(cache)), &[&self.primer]);
        let steps = batch.iter().zip(&mut caches).map(|(it, cache)| Step { tokens: &it.tokens, prefixes, cache });
        let embeddings = self.model.embed(&Vec::from_iter(batch.iter().flat_map(|it| it.tokens.clone())))?;
        let states = self.model.run(embeddings, &mut Vec::from_iter(steps), &mut tape, &Cancel::default())?;

        let targets = batch.iter().flat_map(|it| &it.targets).enumerate();
        let taught = Vec::from_iter(targets.filter_map(|(row, target)| Some((row, (*target)?))));
        let mut chances = self.model.logits(&states, taught.iter().map(|it| it.0))?;
        threads::each(
            chances.iter_mut(),
            #[inline(always)]
            |logits| floats::softmax(logits, 1.0),
        );
        let guesses = taught.into_iter().zip(chances).map(|((row, target), chances)| (row, target, chances)).collect();
        Ok(Pass { states, tape, guesses })
    }

    /// Of the summed loss, by each of the adapter's weights.
    fn slopes(&self, batch: &[Sequence], pass: &Pass) -> Result<Adapter> {
        let (model, width) = (self.model, self.model.width);
        let mut by_state = vec![0.0; pass.states.floats.len()];
        for (row, target, chances) in &pass.guesses {
            let errors = (0..).zip(chances).map(|(token, chance)| (token, chance - f32::from(token == *target)));
            let (tokens, errors): (Vec<u32>, Vec<f32>) = errors.filter(|it| it.1.abs() > LEAST_ERROR).unzip();
            for (error, direction) in errors.into_iter().zip(model.output.rows(&tokens)?.chunks_exact(width)) {
                floats::add_scaled(&mut by_state[row * width..][..width], error, direction);
            }
        }
        layer::through_norm(&model.output_norm, &pass.states.floats, &mut by_state);

        let (lengths, first) = (Vec::from_iter(batch.iter().map(|it| it.tokens.len())), self.primer.tokens().len());
        let unturning = model.rotary.at(lengths.iter().flat_map(|length| first..first + length)).reversed();
        let mut slopes = Adapter::default();
        for (depth, patches) in self.adapter.0.iter().rev() {
            let backward = Backward {
                layer: &model.layers[*depth],
                transposed: &self.transposed[depth],
                patches,
                heads: &model.heads,
                unturning: &unturning,
                primer: &self.primer_tape.0[depth],
                trace: &pass.tape.0[depth],
                lengths: &lengths,
            };
            slopes.0.insert(*depth, backward.run(&mut by_state)?);
        }
        Ok(slopes)
    }
}

impl Pass {
    fn loss(&self) -> f32 {
        let losses = self.guesses.iter().map(|(_, target, chances)| -chances[*target as usize].ln());
        losses.sum::<f32>() / self.guesses.len().max(1) as f32
    }
}

fn untrained(model: &Llama) -> Adapter {
    let mut random = fastrand::Rng::with_seed(0);
    let patches = |layer: &super::Layer| {
        [&layer.query, &layer.value, &layer.attention_output, &layer.down].map(|matrix| {
            let (outputs, inputs) = matrix.shape();
            let reads = (0..RANK * inputs).map(|_| (2.0 * random.f32() - 1.0) / (inputs as f32).sqrt());
            Patch { reads: reads.collect(), writes: vec![0.0; RANK * outputs] }
        })
    };
    Adapter((FIRST_DEPTH..).zip(model.layers.iter().skip(FIRST_DEPTH).map(patches)).collect())
}
