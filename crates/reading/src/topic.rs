//! A quick look at a text, from the two embedders alone: whether it may hold a fact, and its category.

use rosemary_core::{Category, Result};
use rosemary_models::{Cancel, Embedder, Embedding, Models};

use crate::error::model_error;
use crate::heads::{Chances, Heads};

/// For text that is screened before it is stored or shown, where the large model would take too long.
pub fn categories(models: &dyn Models, texts: &[&str], cancel: &Cancel) -> Result<Vec<Category>> {
    Ok(chances(models, texts, cancel)?.iter().map(|chances| category(&chances[1])).collect())
}

pub(crate) fn chances(models: &dyn Models, texts: &[&str], cancel: &Cancel) -> Result<Vec<Chances>> {
    Heads::Topic.chances(models, &features(models, texts, cancel)?)
}

pub(crate) fn features(models: &dyn Models, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
    let meanings = |embedder| models.embed(embedder, Embedding::Query, texts, cancel).map_err(model_error);
    let pairs = meanings(Embedder::English)?.into_iter().zip(meanings(Embedder::Multilingual)?);
    Ok(pairs.map(|(english, multilingual)| [english, multilingual].concat()).collect())
}

/// A doubt between two sensitive categories is no doubt that the fact is sensitive.
pub(crate) fn category(chances: &[f32]) -> Category {
    let (sensitive, plain): (Vec<_>, Vec<_>) =
        Category::ALL.into_iter().zip(chances).partition(|(category, _)| category.is_sensitive());
    let likelier = if sensitive.iter().map(|(_, chance)| **chance).sum::<f32>() > 0.5 { sensitive } else { plain };
    likelier.into_iter().max_by(|a, b| a.1.total_cmp(b.1)).map_or(Category::Identity, |it| it.0)
}
