//! The three classifier heads over the frozen encoder: is it worth keeping, its category, and its attribute.

use std::sync::LazyLock;

use rosemary_models::{Cancel, Models};
use serde::{Deserialize, Serialize};

use super::attribute;
use crate::category::Attribute;
use crate::{Category, Error, Result};

/// An attribute lets a fact replace another, so it needs more than a bare majority.
const ATTRIBUTE_CHANCE: f32 = 0.6;

/// Written by `make heads`.
static HEADS: LazyLock<serde_json::Result<Heads>> = LazyLock::new(|| serde_json::from_str(include_str!("heads.json")));

#[derive(Deserialize, Serialize)]
pub struct Heads {
    pub keep: Head<bool>,
    pub category: Head<Category>,
    pub attribute: Head<Option<Attribute>>,
}

/// A softmax regression.
#[derive(Deserialize, Serialize)]
pub struct Head<T>(pub Vec<Class<T>>);

#[derive(Deserialize, Serialize)]
pub struct Class<T> {
    pub name: T,
    pub bias: f32,
    pub weights: Vec<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// The chance that it holds a lasting fact.
    pub keep: f32,
    pub category: Category,
    pub attribute: Option<Attribute>,
}

pub fn labels(models: &dyn Models, texts: &[&str], cancel: &Cancel) -> Result<Vec<Label>> {
    let heads = HEADS.as_ref().map_err(Error::internal)?;
    let label = |(features, text): (&Vec<f32>, &&str)| {
        heads.label(features).map(|label| Label { attribute: attribute::settle(text, label.attribute), ..label })
    };
    models.features(texts, cancel)?.iter().zip(texts).map(label).collect()
}

impl Heads {
    pub fn label(&self, features: &[f32]) -> Result<Label> {
        let by_chance = |a: &(Category, f32), b: &(Category, f32)| a.1.total_cmp(&b.1);
        // A doubt between two sensitive categories is no doubt that the fact is sensitive.
        let (sensitive, plain): (Vec<_>, Vec<_>) =
            self.category.chances(features).into_iter().partition(|(category, _)| category.is_sensitive());
        let likelier = if sensitive.iter().map(|(_, chance)| chance).sum::<f32>() > 0.5 { sensitive } else { plain };
        let (category, _) =
            likelier.into_iter().max_by(by_chance).ok_or_else(|| Error::internal("the heads are empty"))?;
        let attribute = self.attribute.chances(features).into_iter().find(|&(_, chance)| chance >= ATTRIBUTE_CHANCE);
        let keep = self.keep.chances(features).into_iter().filter(|&(keep, _)| keep).map(|(_, chance)| chance).sum();
        Ok(Label { keep, category, attribute: attribute.and_then(|(attribute, _)| attribute) })
    }
}

impl<T: Copy> Head<T> {
    pub fn chances(&self, features: &[f32]) -> Vec<(T, f32)> {
        let logits: Vec<f32> = self.0.iter().map(|class| class.bias + dot(&class.weights, features)).collect();
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = logits.iter().map(|logit| (logit - highest).exp()).sum();
        self.0.iter().zip(logits).map(|(class, logit)| (class.name, (logit - highest).exp() / total)).collect()
    }
}

/// Sums in lanes, which the compiler can vectorise. The encoder's width is a multiple of 16.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + a[lane] * b[lane]);
    }
    lanes.iter().sum()
}

#[cfg(test)]
pub fn features_of_filler() -> Vec<f32> {
    HEADS.as_ref().unwrap().keep.0.iter().find(|class| !class.name).unwrap().weights.clone()
}
