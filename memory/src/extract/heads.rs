//! The three classifier heads over the frozen encoders: is it worth keeping, its category, and its attribute.

use std::sync::LazyLock;

use rosemary_models::{Cancel, Models, Network};

use super::attribute;
use crate::category::Attribute;
use crate::{Category, Error, Result};

/// An attribute lets a fact replace another, so it needs more than a bare majority.
const ATTRIBUTE_CHANCE: f32 = 0.7;

/// The classes of each head: drop and keep; the categories; no attribute, and then the attributes.
pub const SIZES: [usize; 3] = [2, Category::ALL.len(), 1 + Attribute::ALL.len()];

/// Written by `make heads`.
static HEADS: LazyLock<rosemary_models::Result<Network>> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("heads.safetensors")));

#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// The chance that it holds a lasting fact.
    pub keep: f32,
    pub category: Category,
    pub attribute: Option<Attribute>,
}

pub fn labels(models: &dyn Models, texts: &[&str], cancel: &Cancel) -> Result<Vec<Label>> {
    let logits = models.classify(HEADS.as_ref().map_err(Error::internal)?, texts, cancel)?;
    logits.iter().zip(texts).map(|(logits, text)| Label::read(logits, text)).collect()
}

impl Label {
    pub(super) fn read(logits: &[f32], text: &str) -> Result<Self> {
        let stale = || Error::internal("the heads do not fit the categories, and must be trained again");
        if logits.len() != SIZES.iter().sum::<usize>() {
            return Err(stale());
        }
        let (keep, rest) = logits.split_at(SIZES[0]);
        let (category, attribute) = rest.split_at(SIZES[1]);
        // A doubt between two sensitive categories is no doubt that the fact is sensitive.
        let (sensitive, plain): (Vec<_>, Vec<_>) =
            Category::ALL.into_iter().zip(chances(category)).partition(|(category, _)| category.is_sensitive());
        let likelier = if sensitive.iter().map(|(_, chance)| chance).sum::<f32>() > 0.5 { sensitive } else { plain };
        let (category, _) = likelier.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).ok_or_else(stale)?;
        let mut attributes = Attribute::ALL.into_iter().zip(chances(attribute).split_off(1));
        let guess = attributes.find(|&(_, chance)| chance >= ATTRIBUTE_CHANCE).map(|(attribute, _)| attribute);
        Ok(Self { keep: chances(keep)[1], category, attribute: attribute::settle(text, guess) })
    }
}

fn chances(logits: &[f32]) -> Vec<f32> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = logits.iter().map(|logit| (logit - highest).exp()).sum();
    logits.iter().map(|logit| (logit - highest).exp() / total).collect()
}

#[cfg(test)]
pub fn logits_of_filler() -> Vec<f32> {
    (0..SIZES.iter().sum()).map(|class| if class == 0 || class == SIZES[0] { 9.0 } else { 0.0 }).collect()
}
