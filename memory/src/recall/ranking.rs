//! Puts meaning and keywords on one scale, and decides whether a text has to do with the question at all.

use std::collections::{BTreeSet, HashMap};

use super::Signals;
use crate::Result;
use crate::index::{Corpus, Overlap};

/// Candidates that each signal supplies, beyond the hits that were asked for.
const SPARE_CANDIDATES: usize = 100;
/// Texts from which a signal's mean and deviation are estimated.
const SAMPLE: usize = 512;
/// A few texts, or a rare word, give a deviation so small that it would magnify noise. These are the least that count.
const LEAST_MEANING_DEVIATION: f32 = 0.012;
const LEAST_KEYWORD_DEVIATION: f32 = 0.08;

/// The nearness to the probe at which a text is related, among up to `FEW` texts. Measured for e5-small-v2.
const BAR: f32 = 0.21;
const FEW: f32 = 10.0;
/// The nearest of many unrelated texts is nearer by chance, so the bar rises with the logarithm of their number.
const BAR_RISE: f32 = 0.0075;
const HIGHEST_BAR: f32 = 0.25;
/// What shared words add to the nearness, at most. A text with all of them is related, however far it lies.
const COVERAGE_CREDIT: f32 = 0.03;

/// One question, against the texts that a search may return.
pub struct Ranking<'a, T> {
    corpus: &'a Corpus<T>,
    /// Sorted, and never empty.
    admitted: Vec<u32>,
    probe: Vec<f32>,
    overlaps: HashMap<u32, Overlap>,
    meaning: Spread,
    keywords: Spread,
    bar: f32,
}

pub struct Scored {
    pub signals: Signals,
    pub is_related: bool,
}

struct Spread {
    mean: f32,
    deviation: f32,
}

impl<'a, T> Ranking<'a, T> {
    /// `None` when nothing is admitted. Then `probe` is not called, and no model loads.
    pub fn new(
        corpus: &'a mut Corpus<T>,
        query: &str,
        admits: impl Fn(&T) -> bool,
        probe: impl FnOnce() -> Result<Vec<f32>>,
    ) -> Result<Option<Self>> {
        let mut admitted: Vec<u32> =
            corpus.items.iter().filter(|(_, item)| admits(item)).map(|(&key, _)| key).collect();
        if admitted.is_empty() {
            return Ok(None);
        }
        admitted.sort_unstable();
        let (probe, mut overlaps) = (probe()?, corpus.keywords.scores(query)?);
        overlaps.retain(|key, _| admitted.binary_search(key).is_ok());

        let sample = || admitted.iter().step_by(admitted.len().div_ceil(SAMPLE));
        let nearness = sample().map(|&key| corpus.meaning.cosine(&probe, key)).collect::<Result<Vec<_>>>()?;
        let scores: Vec<f32> = sample().map(|key| overlaps.get(key).map_or(0.0, |overlap| overlap.score)).collect();
        let meaning = Spread::of(&nearness, LEAST_MEANING_DEVIATION);
        let keywords = Spread::of(&scores, LEAST_KEYWORD_DEVIATION);
        let bar = (BAR + BAR_RISE * (admitted.len() as f32 / FEW).ln()).clamp(BAR, HIGHEST_BAR);
        Ok(Some(Self { corpus, admitted, probe, overlaps, meaning, keywords, bar }))
    }

    /// The best by meaning and the best by keywords.
    pub fn candidates(&self, hits: usize) -> Result<BTreeSet<u32>> {
        let count = (hits + SPARE_CANDIDATES).min(self.admitted.len());
        let nearest = self.corpus.meaning.nearest(&self.probe, count, |key| self.admits(key))?;
        Ok(nearest.into_iter().chain(self.sharing_words(hits, |_| true)).collect())
    }

    /// The best by keywords, of those that `accepts` takes.
    pub fn sharing_words(&self, hits: usize, mut accepts: impl FnMut(&'a T) -> bool) -> Vec<u32> {
        let accepted = self.overlaps.iter().filter(|(key, _)| accepts(self.item(**key)));
        let mut best: Vec<(u32, f32)> = accepted.map(|(&key, overlap)| (key, overlap.score)).collect();
        best.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        best.into_iter().take(hits + SPARE_CANDIDATES).map(|(key, _)| key).collect()
    }

    pub fn score(&self, key: u32) -> Result<Scored> {
        let nearness = self.corpus.meaning.cosine(&self.probe, key)?;
        let Overlap { score, coverage } = self.overlaps.get(&key).copied().unwrap_or_default();
        let (meaning, keywords) = (self.meaning.standardise(nearness), self.keywords.standardise(score));
        Ok(Scored {
            signals: Signals { meaning, keywords, ..Signals::default() },
            is_related: coverage >= 1.0 || nearness + COVERAGE_CREDIT * coverage >= self.bar,
        })
    }

    pub fn admits(&self, key: u32) -> bool {
        self.admitted.binary_search(&key).is_ok()
    }

    pub fn admitted(&self) -> &[u32] {
        &self.admitted
    }

    /// The key is one that this ranking gave.
    pub fn item(&self, key: u32) -> &'a T {
        &self.corpus.items[&key]
    }
}

impl Spread {
    fn of(values: &[f32], least_deviation: f32) -> Self {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len() as f32;
        Self { mean, deviation: variance.sqrt().max(least_deviation) }
    }

    fn standardise(&self, value: f32) -> f32 {
        (value - self.mean) / self.deviation
    }
}
