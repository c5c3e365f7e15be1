//! What the heads make of a message or a query: what it is for, and which category of memory it calls for.

use rosemary_models::{Cancel, Embedder, Models};
use serde::Deserialize;

use super::{Heads, by_language, chances};
use crate::{Category, Result};

pub const SIZES: [usize; 2] = [Purpose::ALL.len(), Category::ALL.len()];

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// Asks for a fact of the user's own life.
    Recall,
    /// Asks what the assistant said before.
    Reply,
    /// Asks for help that is better for knowing the user.
    #[default]
    Advice,
    /// Has the same answer whoever asks.
    General,
    /// Asks nothing.
    Talk,
}

impl Purpose {
    pub const ALL: [Self; 5] = [Self::Recall, Self::Reply, Self::Advice, Self::General, Self::Talk];
}

#[derive(Clone, Debug)]
pub struct Intent {
    purposes: Vec<f32>,
    categories: Vec<f32>,
}

pub fn intent(models: &dyn Models, text: &str, cancel: &Cancel) -> Result<Intent> {
    Intent::read(&by_language((Heads::Intents, Heads::ForeignIntents), models, &[text], cancel)?.concat())
}

/// A rougher reading, from the query's vector.
pub fn query_intent(models: &dyn Models, embedder: Embedder, vector: &[f32]) -> Result<Intent> {
    let heads = if embedder == Embedder::English { Heads::Queries } else { Heads::ForeignIntents };
    Intent::read(&heads.logits(models, &[vector.to_vec()])?.concat())
}

impl Intent {
    pub(super) fn read(logits: &[f32]) -> Result<Self> {
        let [purposes, categories] = chances(logits, SIZES)?;
        Ok(Self { purposes, categories })
    }

    pub fn purpose(&self) -> Purpose {
        Purpose::ALL.into_iter().max_by(|&a, &b| self.chance_of(a).total_cmp(&self.chance_of(b))).unwrap_or_default()
    }

    pub fn chance_of(&self, purpose: Purpose) -> f32 {
        self.purposes[purpose as usize]
    }

    /// The chance that it calls for one of these.
    pub fn chance_in(&self, categories: &[Category]) -> f32 {
        categories.iter().map(|&category| self.categories[category as usize]).sum()
    }
}
