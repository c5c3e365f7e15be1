//! Judges how later words bear on an earlier memory.

use rosemary_core::{Result, text};
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage, Primer};

use crate::error::model_error;
use crate::heads::{Chances, Heads};
use crate::scene::shortened;

/// What words imply shows a little higher up than what they say.
pub(crate) const PRIMER: Primer = Primer::judging("relation", include_str!("primers/relation.txt"), 21);
const OLD: &str = "Old note: ";
const STILL_TRUE: &str = "\nIs the old note still true? Answer:";
const TEXT_BYTES: usize = 450;

/// Retiring a true fact is worse than keeping a stale one, so an ending needs more than a majority.
const ENDS_CHANCE: f32 = 0.6;
const PLAINLY_ENDS_CHANCE: f32 = 0.9;
const UNSURE_CHANCE: f32 = 0.45;
const SAME_CHANCE: f32 = 0.6;
const RETRACTS_CHANCE: f32 = 0.5;
/// An ending with this chance is judged a second time.
const OPEN_CHANCE: f32 = 0.3;
const MOST_ADDED: f32 = 0.25;
/// Nearly every pair is about two matters, and any big news looks a little like an ending. So below this chance that the
/// words touch the memory at all, the chance that they end it falls in proportion.
pub(crate) const TOUCHES_CHANCE: f32 = 0.4;

/// Later words, and the earlier memories to set against them. Those share one reading of the words.
pub struct Comparison<'a> {
    /// As they were said.
    pub words: &'a str,
    /// The sentence after them, or nothing.
    pub sequel: &'a str,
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
    let first = chances(models, comparisons, cancel)?;
    comparisons.iter().zip(first).map(|(comparison, first)| reconsidered(models, comparison, &first, cancel)).collect()
}

/// A fact tells only part of its sentence, and the next sentence can turn it round: "Sold the bike. The spare, that
/// is." So what may end is judged again from the words alone, with that sentence, and both answers count.
fn reconsidered(
    models: &dyn Models,
    comparison: &Comparison,
    first: &[Chances],
    cancel: &Cancel,
) -> Result<Vec<Relation>> {
    let mut relations: Vec<Relation> = first.iter().map(Relation::read).collect();
    let is_open = |&at: &usize| {
        ending(&first[at]) >= OPEN_CHANCE && !matches!(relations[at], Relation::Same | Relation::Retracts)
    };
    let open: Vec<usize> = (0..first.len()).filter(is_open).collect();
    if open.is_empty() || comparison.fact.is_none() && comparison.sequel.is_empty() {
        return Ok(relations);
    }
    let (words, earlier) = (format!("{} {}", comparison.words, comparison.sequel), &comparison.earlier);
    let again =
        Comparison { words: &words, sequel: "", fact: None, earlier: open.iter().map(|&at| earlier[at]).collect() };
    // With no next sentence, the second look has seen nothing that the first has not.
    let share = if comparison.sequel.is_empty() { 0.35 } else { 0.5 };
    for (at, second) in open.into_iter().zip(chances(models, &[again], cancel)?.concat()) {
        // It may see an ending that is another fact's, so it can add little to this one's.
        let most = if comparison.fact.is_some() { ending(&first[at]) + MOST_ADDED } else { 1.0 };
        relations[at] = Relation::of_ending((1.0 - share) * ending(&first[at]) + share * ending(&second).min(most));
    }
    Ok(relations)
}

fn ending(chances: &Chances) -> f32 {
    chances[0][Class::Ends as usize] + chances[0][Class::Retracts as usize]
}

/// The sentence that follows the one with these words on its line, or nothing.
pub fn sequel<'a>(content: &'a str, words: &str) -> &'a str {
    let Some(start) = content.find(words) else { return "" };
    let rest = &content[start..content.floor_char_boundary(start + words.len() + 2 * TEXT_BYTES)];
    let line = &rest[..rest[words.len()..].find('\n').map_or(rest.len(), |end| words.len() + end)];
    text::sentences(line).into_iter().find(|span| span.start >= words.len()).map_or("", |span| &line[span])
}

fn chances(models: &dyn Models, comparisons: &[Comparison], cancel: &Cancel) -> Result<Vec<Vec<Chances>>> {
    let asked = || comparisons.iter().filter(|comparison| !comparison.earlier.is_empty());
    let impressions =
        models.consider(PRIMER, &asked().map(inquiry).collect::<Vec<_>>(), cancel).map_err(model_error)?;
    let features: Vec<Vec<f32>> = impressions.iter().flat_map(|all| &all[1..]).map(features).collect();
    let mut chances = Heads::Relation.chances(models, &features)?;
    for (chances, matter) in chances.iter_mut().zip(Heads::Matter.chances(models, &features)?) {
        chances[0][Class::Ends as usize] *= (matter[0][1] / TOUCHES_CHANCE).min(1.0);
    }
    let mut each = chances.into_iter();
    Ok(comparisons.iter().map(|it| each.by_ref().take(it.earlier.len()).collect()).collect())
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
            Self::of_ending(ending(chances))
        }
    }

    fn of_ending(chance: f32) -> Self {
        match chance {
            PLAINLY_ENDS_CHANCE.. => Self::PlainlyEnds,
            ENDS_CHANCE.. => Self::Ends,
            UNSURE_CHANCE.. => Self::Unsure,
            _ => Self::BothHold,
        }
    }

    pub fn ends(self) -> bool {
        matches!(self, Self::Ends | Self::PlainlyEnds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sequel_is_the_next_sentence_of_the_same_line() {
        let content = "Rain. Sold the bike today. The spare, that is. Tea.\nBed.";
        let sequels = ["Sold the bike", "Sold the bike today.", "Tea.", "Snow."].map(|words| sequel(content, words));
        assert_eq!(sequels, ["The spare, that is.", "The spare, that is.", "", ""]);
    }
}
