//! What the heads make of a search's query, from its vector: whether it is about the user, and in which category.

use rosemary_core::{Category, Error, Result};
use rosemary_models::{Embedder, Models};
use serde::Deserialize;

use crate::heads::Heads;

/// The classes of the first head.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aim {
    Recall,
    Reply,
    Advice,
    /// It has the same answer whoever asks.
    General,
    Talk,
}

#[derive(Clone, Debug)]
pub struct Intent {
    aims: Vec<f32>,
    categories: Vec<f32>,
}

pub fn query_intent(models: &dyn Models, embedder: Embedder, vector: &[f32]) -> Result<Intent> {
    let heads = if embedder == Embedder::English { Heads::Queries } else { Heads::ForeignQueries };
    let chances = heads.chances(models, &[vector.to_vec()])?.concat().try_into();
    let [aims, categories] = chances.map_err(|_| Error::internal("the heads gave no intent"))?;
    Ok(Intent { aims, categories })
}

impl Intent {
    /// The chance that it is about the user at all.
    pub fn is_personal(&self) -> f32 {
        1.0 - self.aims[Aim::General as usize]
    }

    /// The chance that it calls for one of these.
    pub fn chance_in(&self, categories: &[Category]) -> f32 {
        categories.iter().map(|&category| self.categories[category as usize]).sum()
    }
}
