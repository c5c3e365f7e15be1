//! How fast a model's rotary positions turn. Many were slowed down after training, so that they read longer texts.

use std::f32::consts::TAU;

use super::Architecture::{Gemma3, Llama, SmolLm3};
use super::Rotary;
use super::gguf::{Gguf, unfit};
use crate::Result;

/// LongRoPE's factors for a text within the model's original context. A chat is kept within that, since the
/// factors for a longer one would change every position that has already been read.
pub const SHORT_FACTORS: &str = "rope_factors_short.weight";
pub const ORIGINAL_CONTEXT: &str = "rope.scaling.original_context_length";
/// Llama 3's factors.
const FACTORS: &str = "rope_freqs.weight";
const BASE: f32 = 10_000.0;
const GEMMA_BASE: f32 = 1_000_000.0;

impl Rotary {
    pub fn scaled(file: &mut Gguf, head_width: usize) -> Result<Self> {
        let assumed = if file.architecture == Gemma3 { GEMMA_BASE } else { BASE };
        let base = file.optional_number("rope.freq_base")?.unwrap_or(assumed);
        let mut rotary = Self::unscaled(file, head_width, base)?;

        let name = if file.has(FACTORS) { FACTORS } else { SHORT_FACTORS };
        let factors = file.optional_floats(name, rotary.rates.len())?.unwrap_or_default();
        rotary.rates.iter_mut().zip(factors).for_each(|(rate, factor)| *rate /= factor);
        rotary.magnitude = file.optional_number("rope.scaling.attn_factor")?.unwrap_or(1.0);

        // Files older than the key for the kind of scaling have a linear one, under another name.
        let factor = file.optional_number("rope.scaling.factor")?.or(file.optional_number("rope.scale_linear")?);
        let kind = file.setting("rope.scaling.type").map(|kind| kind.to_string()).transpose()?;
        match (kind.map_or("linear", String::as_str), factor) {
            ("linear", Some(factor)) => rotary.rates.iter_mut().for_each(|rate| *rate /= factor),
            ("yarn", Some(factor)) => rotary.scale_by_yarn(file, base, factor)?,
            ("none" | "linear" | "yarn" | "longrope", _) => {}
            (other, _) => {
                return Err(unfit(format!(
                    "its rotary positions are scaled by {other}, and Rosemary knows linear, yarn and longrope"
                )));
            }
        }
        Ok(rotary)
    }

    /// Gemma 3's layers with a window never see far, so they have a base of their own and are not slowed down.
    pub fn within_window(file: &Gguf, head_width: usize) -> Result<Self> {
        Self::unscaled(file, head_width, file.optional_number("rope.freq_base_swa")?.unwrap_or(BASE))
    }

    fn unscaled(file: &Gguf, head_width: usize, base: f32) -> Result<Self> {
        let turning = file.optional_count("rope.dimension_count")?.unwrap_or(head_width);
        if turning > head_width || !turning.is_multiple_of(2) {
            return Err(unfit(format!(
                "its rotary positions cannot turn {turning} of a head's {head_width} dimensions"
            )));
        }
        let rates = (0..turning / 2).map(|pair| base.powf(-2.0 * pair as f32 / turning as f32)).collect();
        // The converter reorders these two, so that their pairs are neighbours.
        let pairs_halves = !matches!(file.architecture, Llama | SmolLm3);
        Ok(Self { head_width, rates, magnitude: 1.0, pairs_halves })
    }

    /// Pairs that turn many times within the original context keep their rate, those that turn about once or less
    /// are slowed by the whole `factor`, and those between by a part of it.
    fn scale_by_yarn(&mut self, file: &Gguf, base: f32, factor: f32) -> Result<()> {
        let context = file.optional_count(ORIGINAL_CONTEXT)?.map_or_else(|| file.count("context_length"), Ok)? as f32;
        let pairs = self.rates.len() as f32;
        let pair_that_turns = |times: f32| pairs * (context / (times * TAU)).ln() / base.ln();
        let many = file.optional_number("rope.scaling.yarn_beta_fast")?.unwrap_or(32.0);
        let few = file.optional_number("rope.scaling.yarn_beta_slow")?.unwrap_or(1.0);
        let first = pair_that_turns(many).floor().max(0.0);
        let last = pair_that_turns(few).ceil().min(2.0 * pairs - 1.0);
        for (pair, rate) in self.rates.iter_mut().enumerate() {
            let slowed = ((pair as f32 - first) / (last - first).max(0.001)).clamp(0.0, 1.0);
            *rate *= 1.0 - slowed + slowed / factor;
        }
        // As in llama.cpp, `yarn_attn_factor` is not read: the converter writes two different settings under that name.
        self.magnitude *= 1.0 + 0.1 * factor.max(1.0).ln();
        Ok(())
    }
}
