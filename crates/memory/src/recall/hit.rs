//! Turns scored candidates into hits: sorted, checked against the vault, reranked on request, and explained.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use rosemary_core::Result;
use rosemary_models::Cancel;
use rosemary_reading::model_error;
use rosemary_vault::Db;
use serde::Serialize;

use super::Search;
use crate::engine::Engine;

/// The hits that the cross-encoder reads, at least.
const RERANKED: usize = 30;
/// What one unit of its logit counts for. Alone it ranks worse than the other signals together.
const RERANK_WEIGHT: f32 = 0.5;
/// The sum of signals that scores 0.73; a sum of nought scores 0.5.
const SCALE: f32 = 5.0;

/// A memory or a message that a search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hit<T> {
    #[serde(flatten)]
    pub item: T,
    /// Between 0 and 1. It orders the hits of one search, and means nothing beside those of another.
    pub score: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// What the threshold is compared with.
    pub similarity: f32,
    /// What each signal adds, in standard deviations above the scope's average text. Hits sort by the sum.
    pub signals: BTreeMap<Signal, f32>,
    /// The same as parts of the whole. One that counts against the hit is negative.
    pub shares: BTreeMap<Signal, f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Signal {
    Meaning,
    Keywords,
    /// The question names an entity of the memory, or the speaker of the message.
    Entities,
    /// A memory's category, or a message's length, neighbours and conversation.
    Context,
    /// The question gives a date, asks for one, or asks about the past.
    Time,
    /// Recency, repetition, pinning and stale plans.
    Standing,
    Rerank,
}

impl Signal {
    const ALL: [Self; 7] =
        [Self::Meaning, Self::Keywords, Self::Entities, Self::Context, Self::Time, Self::Standing, Self::Rerank];
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Scored {
    signals: [f32; Signal::ALL.len()],
    pub similarity: f32,
}

impl Scored {
    pub fn sum(&self) -> f32 {
        self.signals.iter().sum()
    }

    fn explanation(&self) -> Explanation {
        let whole = self.signals.iter().map(|value| value.abs()).sum::<f32>().max(f32::EPSILON);
        let over = |whole: f32| Signal::ALL.into_iter().map(|signal| (signal, self[signal] / whole)).collect();
        Explanation { similarity: self.similarity, signals: over(1.0), shares: over(whole) }
    }
}

impl Index<Signal> for Scored {
    type Output = f32;

    fn index(&self, signal: Signal) -> &f32 {
        &self.signals[signal as usize]
    }
}

impl IndexMut<Signal> for Scored {
    fn index_mut(&mut self, signal: Signal) -> &mut f32 {
        &mut self.signals[signal as usize]
    }
}

/// The best that the vault still vouches for: another process may have changed it since the indexes followed.
pub fn hits<K: Ord, T>(
    (engine, search): (&Engine, &Search),
    mut found: Vec<(K, Scored)>,
    fetch: impl Fn(&Db, K) -> Result<Option<T>>,
    text: impl Fn(&T) -> &str,
    cancel: &Cancel,
) -> Result<Vec<Hit<T>>> {
    found.retain(|(_, scored)| scored.similarity >= search.threshold);
    if let Some(signal) = search.without {
        found.iter_mut().for_each(|(_, scored)| scored[signal] = 0.0);
    }
    found.sort_by(|a, b| b.1.sum().total_cmp(&a.1.sum()).then(b.0.cmp(&a.0)));
    let count = if search.rerank { search.top_k.max(RERANKED) } else { search.top_k };
    let mut best: Vec<(T, Scored)> = engine.vault.read(|db| {
        let fetched = found.into_iter().map(|(key, scored)| Ok(fetch(db, key)?.map(|item| (item, scored))));
        fetched.filter_map(Result::transpose).take(count).collect()
    })?;
    if search.rerank {
        let texts: Vec<&str> = best.iter().map(|(item, _)| text(item)).collect();
        let logits = engine.models.rerank(search.query.trim(), &texts, cancel).map_err(model_error)?;
        let lowest = logits.iter().copied().fold(f32::MAX, f32::min);
        best.iter_mut().zip(logits).for_each(|(hit, logit)| hit.1[Signal::Rerank] = RERANK_WEIGHT * (logit - lowest));
        best.sort_by(|a, b| b.1.sum().total_cmp(&a.1.sum()));
    }
    let hit = |(item, scored): (T, Scored)| Hit {
        item,
        score: 1.0 / (1.0 + (-scored.sum() / SCALE).exp()),
        explanation: search.explain.then(|| scored.explanation()),
    };
    Ok(best.into_iter().take(search.top_k).map(hit).collect())
}
