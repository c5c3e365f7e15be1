//! Puts meaning and keywords on one scale, and decides whether a text has to do with the question at all.

use std::collections::BTreeSet;

use rosemary_core::Result;
use rosemary_models::Embedder;

use super::hit::Scored;
use super::probe::Probe;
use super::{RELATED, Search, Signal};
use crate::index::{Corpus, Overlap, Overlaps};

/// Candidates that each signal supplies, beyond the hits that were asked for.
const SPARE_CANDIDATES: usize = 100;
/// Texts from which a signal's mean and deviation are estimated.
const SAMPLE: usize = 512;
/// What keywords count for, beside meaning.
const KEYWORD_WEIGHT: f32 = 0.7;
/// A few texts, or a rare word, give a deviation so small that it would magnify noise. This is the least that counts.
const LEAST_KEYWORD_DEVIATION: f32 = 0.08;

/// A text that is still to be embedded is related if it has this share of the question's words.
const COVERAGE_WITHOUT_VECTOR: f32 = 0.5;

/// The nearest of many unrelated texts is nearer by chance, so beyond `FEW` texts the bar rises with the logarithm of
/// their number. In steps.
const FEW: f32 = 10.0;
const BAR_RISE: f32 = 0.25;
const HIGHEST_RISE: f32 = 1.3;

/// How an embedder's nearness to the probe is read.
#[derive(Clone, Copy)]
struct Scale {
    /// Where a text is related, among a few texts.
    bar: f32,
    /// Where a text says just what the question says.
    top: f32,
    /// What one sure sign beside meaning is worth, such as having every word of the question.
    step: f32,
    least_deviation: f32,
}

/// One question, against the texts that a search may return.
pub struct Ranking<'a, T> {
    corpus: &'a Corpus<T>,
    search: &'a Search,
    admits: &'a dyn Fn(&T) -> bool,
    pub probe: Probe,
    overlaps: Overlaps,
    meaning: Spread,
    keywords: Spread,
    scale: Scale,
}

struct Spread {
    mean: f32,
    deviation: f32,
}

impl<'a, T> Ranking<'a, T> {
    /// `None` when nothing is admitted. Then `probe` is not called, and no model loads.
    pub fn new(
        corpus: &'a mut Corpus<T>,
        (search, keywords): (&'a Search, &str),
        admits: &'a dyn Fn(&T) -> bool,
        probe: impl FnOnce(Embedder) -> Result<Probe>,
    ) -> Result<Option<Self>> {
        let (admitted, count) = some_admitted(corpus, admits);
        if admitted.is_empty() {
            return Ok(None);
        }
        let probe = probe(corpus.embedder)?;
        let overlaps =
            if search.uses(Signal::Keywords) { corpus.keywords.scores(keywords)? } else { Overlaps::default() };

        let mut scale = Scale::of(corpus.embedder);
        scale.bar += scale.step * (BAR_RISE * (count as f32 / FEW).ln()).clamp(0.0, HIGHEST_RISE);
        let sample = || admitted.iter().step_by(admitted.len().div_ceil(SAMPLE));
        let nearness = sample().filter_map(|&key| corpus.meaning.cosine(&probe.vector, key).transpose());
        let nearness: Vec<f32> = nearness.collect::<Result<_>>()?;
        let scores: Vec<f32> = sample().map(|&key| overlaps.of(key).score).collect();
        let meaning = Spread::of(&nearness, scale.least_deviation);
        let keywords = Spread::of(&scores, LEAST_KEYWORD_DEVIATION);
        Ok(Some(Self { corpus, search, admits, probe, overlaps, meaning, keywords, scale }))
    }

    /// The best by meaning and the best by keywords, of those that `accepts` takes.
    pub fn candidates(&self, accepts: impl Fn(&T) -> bool) -> Result<BTreeSet<u32>> {
        let mut candidates: BTreeSet<u32> = self.sharing_words(usize::MAX, &accepts).into_iter().collect();
        if self.search.uses(Signal::Meaning) {
            let count = self.search.top_k + SPARE_CANDIDATES;
            let admits = |key| self.admits(key) && accepts(self.item(key));
            candidates.extend(self.corpus.meaning.nearest(&self.probe.vector, count, admits)?);
        }
        Ok(candidates)
    }

    /// The best by keywords that `accepts` takes, of the first `depth` that may be returned.
    pub fn sharing_words(&self, depth: usize, mut accepts: impl FnMut(&'a T) -> bool) -> Vec<u32> {
        let admitted = self.overlaps.keys.iter().copied().filter(|&key| self.admits(key)).take(depth);
        admitted.filter(|&key| accepts(self.item(key))).take(self.search.top_k + SPARE_CANDIDATES).collect()
    }

    /// `credit` is what other signs count towards its being related, in steps. A text with every word of the
    /// question is related, however far it lies.
    pub fn score(&self, key: u32, credit: f32) -> Result<Scored> {
        let (Scale { bar, top, step, .. }, mut scored) = (self.scale, Scored::default());
        let cosine = self.corpus.meaning.cosine(&self.probe.vector, key)?;
        let (nearness, enough) = cosine.map_or((self.meaning.mean, COVERAGE_WITHOUT_VECTOR), |cosine| (cosine, 1.0));
        let Overlap { score, coverage } = self.overlaps.of(key);
        scored[Signal::Keywords] = KEYWORD_WEIGHT * self.keywords.standardise(score);
        if self.search.uses(Signal::Meaning) {
            scored[Signal::Meaning] = self.meaning.standardise(nearness);
        }
        let above = ((nearness + step * (coverage + credit) - bar) / (top - bar)).clamp(-1.0, 1.0);
        let similarity = RELATED + above * if above > 0.0 { 1.0 - RELATED } else { RELATED };
        scored.similarity = if coverage >= enough { similarity.max(RELATED) } else { similarity };
        Ok(scored)
    }

    pub fn admits(&self, key: u32) -> bool {
        self.corpus.items.get(&key).is_some_and(self.admits)
    }

    /// The admitted row after this one.
    pub fn next(&self, key: u32) -> Option<u32> {
        self.corpus.next.get(&key).copied().filter(|&next| self.admits(next))
    }

    /// The key is one that this ranking gave.
    pub fn item(&self, key: u32) -> &'a T {
        &self.corpus.items[&key]
    }
}

/// The admitted keys and their number. Where there are plenty, an even share of them and an estimate.
fn some_admitted<T>(corpus: &Corpus<T>, admits: &dyn Fn(&T) -> bool) -> (Vec<u32>, usize) {
    let every = |stride: usize| {
        let keys = corpus.keys.iter().step_by(stride).copied().filter(|key| admits(&corpus.items[key]));
        let keys: Vec<u32> = keys.collect();
        let count = keys.len() * stride;
        (keys, count)
    };
    // Odd, since two speakers take turns.
    let stride = (corpus.keys.len() / (4 * SAMPLE)) | 1;
    Some(every(stride)).filter(|(keys, _)| stride == 1 || keys.len() >= SAMPLE).unwrap_or_else(|| every(1))
}

impl Scale {
    fn of(embedder: Embedder) -> Self {
        match embedder {
            Embedder::English => Self { bar: 0.2, top: 0.42, step: 0.03, least_deviation: 0.012 },
            Embedder::Multilingual => Self { bar: 0.19, top: 0.9, step: 0.08, least_deviation: 0.06 },
        }
    }
}

impl Spread {
    fn of(values: &[f32], least_deviation: f32) -> Self {
        let mean = values.iter().sum::<f32>() / values.len().max(1) as f32;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len().max(1) as f32;
        Self { mean, deviation: variance.sqrt().max(least_deviation) }
    }

    fn standardise(&self, value: f32) -> f32 {
        (value - self.mean) / self.deviation
    }
}
