//! The small networks over the frozen encoders, which `make heads` trains from the sentences in `training/`.

mod intent;
mod label;
pub mod train;

use std::sync::OnceLock;

use rosemary_models::{Cancel, Embedder, Embedding, Models, Network};

use crate::text::english;
use crate::{Error, Result};
pub use intent::{Intent, Purpose, intent, query_intent};
pub use label::{Label, labels};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Heads {
    Facts,
    ForeignFacts,
    Intents,
    ForeignIntents,
    /// Intents again, from the vector that a search has made already, so that a search runs no second model.
    Queries,
}

impl Heads {
    const ALL: [Self; 5] = [Self::Facts, Self::ForeignFacts, Self::Intents, Self::ForeignIntents, Self::Queries];

    /// Its name, which is that of its file, and its weights.
    fn file(self) -> (&'static str, &'static [u8]) {
        match self {
            Self::Facts => ("facts", include_bytes!("facts.safetensors")),
            Self::ForeignFacts => ("foreign-facts", include_bytes!("foreign-facts.safetensors")),
            Self::Intents => ("intents", include_bytes!("intents.safetensors")),
            Self::ForeignIntents => ("foreign-intents", include_bytes!("foreign-intents.safetensors")),
            Self::Queries => ("queries", include_bytes!("queries.safetensors")),
        }
    }

    /// The selector tells how a thing is said, and the embedder what it is about. The selector reads only English well.
    fn features(self, models: &dyn Models, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        let meanings = |embedder| models.embed(embedder, Embedding::Query, texts, cancel);
        match self {
            Self::Facts | Self::Intents => {
                let pairs = models.manner(texts, cancel)?.into_iter().zip(meanings(Embedder::English)?);
                Ok(pairs.map(|(manner, meaning)| [manner, meaning].concat()).collect())
            }
            Self::ForeignFacts | Self::ForeignIntents => Ok(meanings(Embedder::Multilingual)?),
            Self::Queries => crate::recall::of_the_user(models, Embedder::English, texts, cancel),
        }
    }

    fn logits(self, models: &dyn Models, features: &[Vec<f32>]) -> Result<Vec<Vec<f32>>> {
        static NETWORKS: [OnceLock<rosemary_models::Result<Network>>; 5] = [const { OnceLock::new() }; 5];
        let network = NETWORKS[self as usize].get_or_init(|| Network::from_bytes(self.file().1));
        Ok(models.classify(network.as_ref().map_err(Error::internal)?, features)?)
    }
}

/// The logits of each text, from the heads for its language.
fn by_language(
    (in_english, in_others): (Heads, Heads),
    models: &dyn Models,
    texts: &[&str],
    cancel: &Cancel,
) -> Result<Vec<Vec<f32>>> {
    let mut logits = vec![Vec::new(); texts.len()];
    let (english, others): (Vec<usize>, Vec<usize>) = (0..texts.len()).partition(|&at| english::is_english(texts[at]));
    for (heads, places) in [(in_english, english), (in_others, others)].into_iter().filter(|it| !it.1.is_empty()) {
        let features = heads.features(models, &places.iter().map(|&at| texts[at]).collect::<Vec<_>>(), cancel)?;
        places.into_iter().zip(heads.logits(models, &features)?).for_each(|(at, row)| logits[at] = row);
    }
    Ok(logits)
}

/// The chances of each head's classes.
fn chances<const N: usize>(logits: &[f32], sizes: [usize; N]) -> Result<[Vec<f32>; N]> {
    if logits.len() != sizes.iter().sum::<usize>() {
        return Err(Error::internal("the heads do not fit the categories, and must be trained again"));
    }
    let mut rest = logits.iter();
    Ok(sizes.map(|size| {
        let highest = rest.clone().take(size).copied().fold(f32::MIN, f32::max);
        let weights: Vec<f32> = rest.by_ref().take(size).map(|logit| (logit - highest).exp()).collect();
        let total: f32 = weights.iter().sum();
        weights.into_iter().map(|weight| weight / total).collect()
    }))
}

/// What a scripted model says: that a sentence is filler, and that a message has this purpose.
#[cfg(test)]
pub fn scripted_logits(outputs: usize, purpose: Purpose) -> Vec<f32> {
    let sure = match outputs == label::SIZES.iter().sum::<usize>() {
        true => vec![0, label::SIZES[0]],
        false => vec![purpose as usize],
    };
    (0..outputs).map(|class| if sure.contains(&class) { 9.0 } else { 0.0 }).collect()
}
