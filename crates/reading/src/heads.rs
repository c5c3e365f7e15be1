//! The small networks over the frozen models, which `make heads` trains from `training/`.

use std::sync::OnceLock;

use rosemary_core::{Category, ClaimKind, Error, Result, Slot, Weight, Whom};
use rosemary_models::{Models, Network};

use crate::error::model_error;

/// Each is one file, and answers several questions from the same features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heads {
    /// Of a sentence: whether it holds a fact, is another's word, tells of a change, and takes something back.
    Gate,
    /// Of a written fact: whether it is supported, and worth keeping.
    Verify,
    /// Of a fact: its category, kind, slot, subject and weight.
    Describe,
    /// Of a fact's word: what it names, and whether that is the one who was named last.
    Names,
    /// Of a memory and later words: how they relate.
    Relation,
    /// Of the same two: whether the words touch the memory's matter at all.
    Matter,
    /// Of a chat message: its purpose, working and category, and whether it follows up or looks back.
    Purpose,
    /// Of a word in an order: whether it is part of what is to be remembered or forgotten.
    Ordered,
    /// Of a note: whether it bears on a chat message.
    Bearing,
    /// Of a word in a question: whether it names something that the notes do not tell of.
    Premise,
    /// Of an answer: whether its notes bear it out.
    Verdict,
    /// Of an item on a worksheet: whether it counts.
    Tally,
    /// Of any text, from the embedders alone: whether it holds a fact, and its category.
    Topic,
    /// Intents from the vector that a search has made already, so that a search runs no second model.
    Queries,
    ForeignQueries,
}

/// For each head, the chance of each class.
pub type Chances = Vec<Vec<f32>>;

impl Heads {
    pub const ALL: [Self; 15] = [
        Self::Gate,
        Self::Verify,
        Self::Describe,
        Self::Names,
        Self::Relation,
        Self::Matter,
        Self::Purpose,
        Self::Ordered,
        Self::Bearing,
        Self::Premise,
        Self::Verdict,
        Self::Tally,
        Self::Topic,
        Self::Queries,
        Self::ForeignQueries,
    ];

    /// Its name, which is that of its file, and its weights.
    pub fn file(self) -> (&'static str, &'static [u8]) {
        match self {
            Self::Gate => ("gate", include_bytes!("../heads/gate.safetensors")),
            Self::Verify => ("verify", include_bytes!("../heads/verify.safetensors")),
            Self::Describe => ("describe", include_bytes!("../heads/describe.safetensors")),
            Self::Names => ("names", include_bytes!("../heads/names.safetensors")),
            Self::Relation => ("relation", include_bytes!("../heads/relation.safetensors")),
            Self::Matter => ("matter", include_bytes!("../heads/matter.safetensors")),
            Self::Purpose => ("purpose", include_bytes!("../heads/purpose.safetensors")),
            Self::Ordered => ("ordered", include_bytes!("../heads/ordered.safetensors")),
            Self::Bearing => ("bearing", include_bytes!("../heads/bearing.safetensors")),
            Self::Premise => ("premise", include_bytes!("../heads/premise.safetensors")),
            Self::Verdict => ("verdict", include_bytes!("../heads/verdict.safetensors")),
            Self::Tally => ("tally", include_bytes!("../heads/tally.safetensors")),
            Self::Topic => ("topic", include_bytes!("../heads/topic.safetensors")),
            Self::Queries => ("queries", include_bytes!("../heads/queries.safetensors")),
            Self::ForeignQueries => ("foreign-queries", include_bytes!("../heads/foreign-queries.safetensors")),
        }
    }

    /// The number of classes of each head. A yes-or-no head has "no" first.
    pub fn sizes(self) -> &'static [usize] {
        const CATEGORIES: usize = Category::ALL.len();
        match self {
            Self::Gate => &[2, 2, 2, 2],
            Self::Verify => &[2, 2],
            Self::Describe => {
                const { &[CATEGORIES, ClaimKind::ALL.len(), 1 + Slot::ALL.len(), Whom::ALL.len(), Weight::ALL.len()] }
            }
            Self::Names => &[10, 2],
            Self::Relation => &[4],
            Self::Topic => &[2, CATEGORIES],
            Self::Purpose => &[11, 8, CATEGORIES, 2, 2],
            Self::Matter | Self::Ordered | Self::Bearing | Self::Premise | Self::Verdict | Self::Tally => &[2],
            Self::Queries | Self::ForeignQueries => &[5, CATEGORIES],
        }
    }

    pub fn chances(self, models: &dyn Models, features: &[Vec<f32>]) -> Result<Vec<Chances>> {
        static NETWORKS: [OnceLock<rosemary_models::Result<Network>>; Heads::ALL.len()] =
            [const { OnceLock::new() }; Heads::ALL.len()];
        let network = NETWORKS[self as usize].get_or_init(|| Network::from_bytes(self.file().0, self.file().1));
        let logits = models.classify(network.as_ref().map_err(Error::internal)?, features).map_err(model_error)?;
        logits.iter().map(|logits| self.softmax(logits)).collect()
    }

    pub(crate) fn softmax(self, logits: &[f32]) -> Result<Chances> {
        if logits.len() != self.sizes().iter().sum::<usize>() {
            return Err(Error::internal("the heads do not fit their classes, and must be trained again"));
        }
        let mut rest = logits.iter();
        let head = |&size: &usize| {
            let highest = rest.clone().take(size).copied().fold(f32::MIN, f32::max);
            let weights: Vec<f32> = rest.by_ref().take(size).map(|logit| (logit - highest).exp()).collect();
            let total: f32 = weights.iter().sum();
            weights.into_iter().map(|weight| weight / total).collect()
        };
        Ok(self.sizes().iter().map(head).collect())
    }
}

pub fn likeliest(chances: &[f32]) -> usize {
    (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0)
}
