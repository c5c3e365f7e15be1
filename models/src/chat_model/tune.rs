//! Trains an adapter to write lists as its exercises have them.

use std::path::Path;

use super::ChatModel;
use super::write::DASH;
use crate::llama::{Adapter, Sequence, Tuner};
use crate::{Exercise, Primer, Result, Tuning};

/// A step learns from about so many. Small steps learn more from each token, and tokens are what a processor is short of.
const STEP_TOKENS: usize = 280;
const WARMING_STEPS: f32 = 8.0;
/// What the model is taught to give where a list ends. Anything but a dash would end it, and this is never written.
const END: &str = "Sentence";

impl ChatModel {
    /// One round over the exercises, in a seeded order. Gives the mean loss of those held out, before it and after.
    pub fn tune(
        &self,
        primer: Primer,
        tuning: &Tuning,
        on_step: &mut dyn FnMut(usize, usize, f32),
    ) -> Result<[f32; 2]> {
        let start = tuning.start.map(load).transpose()?;
        let mut tuner = Tuner::new(&self.model, &self.file, &self.primer_tokens(primer)?, start)?;
        let (batches, held_out) = (self.batches(tuning.exercises)?, self.batches(tuning.held_out)?);
        let score = |tuner: &Tuner| -> Result<f32> {
            Ok(held_out.iter().map(|batch| tuner.loss(batch)).sum::<Result<f32>>()? / held_out.len() as f32)
        };
        let before = score(&tuner)?;
        for (step, batch) in batches.iter().enumerate() {
            let (warmth, left) = ((step + 1) as f32 / WARMING_STEPS, 1.0 - step as f32 / batches.len() as f32);
            on_step(step + 1, batches.len(), tuner.learn(batch, warmth.min(1.5 * left).min(1.0))?);
        }
        tuner.adapter.save(tuning.target)?;
        Ok([before, score(&tuner)?])
    }

    fn batches(&self, exercises: &[Exercise]) -> Result<Vec<Vec<Sequence>>> {
        let mut sequences = exercises.iter().map(|it| self.sequence(it)).collect::<Result<Vec<_>>>()?;
        fastrand::Rng::with_seed(0).shuffle(&mut sequences);
        let mut batches: Vec<Vec<Sequence>> = Vec::new();
        for sequence in sequences {
            match batches.last_mut().filter(|last| last.iter().map(|it| it.tokens.len()).sum::<usize>() < STEP_TOKENS) {
                Some(last) => last.push(sequence),
                None => batches.push(vec![sequence]),
            }
        }
        Ok(batches)
    }

    /// In the tokens that [`Self::write`] would read.
    fn sequence(&self, Exercise(lists): &Exercise) -> Result<Sequence> {
        let mut sequence = Sequence::default();
        for (cue, lines) in lists {
            let (cue, mut written) = (self.encode(cue)?, Vec::new());
            for line in lines {
                written.extend(self.encode(&format!("{DASH} {line}\n"))?);
            }
            let targets = written.iter().copied().map(Some).chain([self.encode(END)?.first().copied()]);
            sequence.targets.extend(cue.iter().skip(1).map(|_| None).chain(targets));
            sequence.tokens.extend(cue.into_iter().chain(written));
        }
        Ok(sequence)
    }
}

fn load(path: &Path) -> Result<Adapter> {
    Adapter::from_bytes(&std::fs::read(path).map_err(crate::Error::file(path))?)
}
