//! Judges how later words bear on an earlier memory.

use rosemary_core::Result;
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage, Primer};

use crate::error::model_error;
use crate::heads::{Chances, Heads};
use crate::scene::shortened;

/// What words imply shows a little higher up than what they say.
pub(crate) const PRIMER: Primer = Primer { name: "relation", text: include_str!("primers/relation.txt"), layers: 21 };
const OLD: &str = "Old note: ";
const STILL_TRUE: &str = "\nIs the old note still true? Answer:";
const TEXT_BYTES: usize = 450;

/// Retiring a true fact is worse than keeping a stale one, so an ending needs more than a majority.
const ENDS_CHANCE: f32 = 0.7;
const PLAINLY_ENDS_CHANCE: f32 = 0.9;
const UNSURE_CHANCE: f32 = 0.45;
const SAME_CHANCE: f32 = 0.6;
const RETRACTS_CHANCE: f32 = 0.5;

/// Later words, and the earlier memories to set against them. Those share one reading of the words.
pub struct Comparison<'a> {
    /// As they were said.
    pub words: &'a str,
    /// What was drawn from them, if anything was.
    pub fact: Option<&'a str>,
    pub earlier: Vec<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    BothHold,
    /// The earlier says all that the later does.
    Same,
    /// It may end it, which is for the user to decide.
    Unsure,
    Ends,
    /// Enough to retire even what the user has confirmed or pinned.
    PlainlyEnds,
    /// It was a joke, a test or a lie.
    Retracts,
}

/// The head's classes.
#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Class {
    Holds,
    Same,
    Ends,
    Retracts,
}

/// For each comparison, one for each of its earlier memories.
pub fn relate(models: &dyn Models, comparisons: &[Comparison], cancel: &Cancel) -> Result<Vec<Vec<Relation>>> {
    let asked = || comparisons.iter().filter(|comparison| !comparison.earlier.is_empty());
    let impressions =
        models.consider(PRIMER, &asked().map(inquiry).collect::<Vec<_>>(), cancel).map_err(model_error)?;
    let features: Vec<Vec<f32>> = impressions.iter().flat_map(|all| &all[1..]).map(features).collect();
    let chances = Heads::Relation.chances(models, &features)?;
    let mut relations = chances.iter().map(Relation::read);
    Ok(comparisons.iter().map(|it| relations.by_ref().take(it.earlier.len()).collect()).collect())
}

pub(crate) fn inquiry(comparison: &Comparison) -> Inquiry {
    let mut text = format!("The user now writes: \"{}\"\n", shortened(comparison.words, TEXT_BYTES));
    text.extend(comparison.fact.map(|fact| format!("New note: {}\n", shortened(fact, TEXT_BYTES))));
    let question = |earlier: &&str| {
        let earlier = shortened(earlier, TEXT_BYTES);
        let (text, end) = (format!("{OLD}{earlier}{STILL_TRUE}"), OLD.len() + earlier.len());
        // The old note is read after the new words, and its own states show most of any clash between them.
        Passage { spans: vec![OLD.len()..end, end - 1..end, text.len() - 1..text.len()], text }
    };
    Inquiry::new(Passage { text, spans: Vec::new() }, comparison.earlier.iter().map(question).collect())
}

pub(crate) fn features(impression: &Impression) -> Vec<f32> {
    impression.concat()
}

impl Relation {
    pub(crate) fn read(chances: &Chances) -> Self {
        let chance = |class: Class| chances[0][class as usize];
        if chance(Class::Retracts) >= RETRACTS_CHANCE {
            Self::Retracts
        } else if chance(Class::Same) >= SAME_CHANCE {
            Self::Same
        } else {
            match chance(Class::Ends) + chance(Class::Retracts) {
                PLAINLY_ENDS_CHANCE.. => Self::PlainlyEnds,
                ENDS_CHANCE.. => Self::Ends,
                UNSURE_CHANCE.. => Self::Unsure,
                _ => Self::BothHold,
            }
        }
    }

    pub fn ends(self) -> bool {
        matches!(self, Self::Ends | Self::PlainlyEnds)
    }
}
