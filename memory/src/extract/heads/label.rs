//! What the heads make of a sentence: whether it is worth keeping, its category, and its attribute.

use rosemary_models::{Cancel, Models};

use super::{Heads, by_language, chances};
use crate::category::Attribute;
use crate::extract::attribute;
use crate::{Category, Result};

/// An attribute lets a fact replace another, so it needs more than a bare majority.
const ATTRIBUTE_CHANCE: f32 = 0.7;

/// The classes of each head: drop and keep; the categories; no attribute, and then the attributes.
pub const SIZES: [usize; 3] = [2, Category::ALL.len(), 1 + Attribute::ALL.len()];

#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// The chance that it holds a lasting fact.
    pub keep: f32,
    pub category: Category,
    pub attribute: Option<Attribute>,
}

pub fn labels(models: &dyn Models, texts: &[&str], cancel: &Cancel) -> Result<Vec<Label>> {
    let logits = by_language((Heads::Facts, Heads::ForeignFacts), models, texts, cancel)?;
    logits.iter().zip(texts).map(|(logits, text)| Label::read(logits, text)).collect()
}

impl Label {
    pub(super) fn read(logits: &[f32], text: &str) -> Result<Self> {
        let [keep, category, attribute] = chances(logits, SIZES)?;
        // A doubt between two sensitive categories is no doubt that the fact is sensitive.
        let (sensitive, plain): (Vec<_>, Vec<_>) =
            Category::ALL.into_iter().zip(category).partition(|(category, _)| category.is_sensitive());
        let likelier = if sensitive.iter().map(|(_, chance)| chance).sum::<f32>() > 0.5 { sensitive } else { plain };
        let category = likelier.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Category::Identity, |it| it.0);
        let mut attributes = Attribute::ALL.into_iter().zip(&attribute[1..]);
        let guess = attributes.find(|&(_, &chance)| chance >= ATTRIBUTE_CHANCE).map(|(attribute, _)| attribute);
        Ok(Self { keep: keep[1], category, attribute: attribute::settle(text, guess) })
    }
}
