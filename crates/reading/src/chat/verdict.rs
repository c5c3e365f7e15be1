//! Judges whether notes bear an answer out. An answer can have every word from its notes, and still be about the wrong
//! person or thing.

use rosemary_core::{Error, Result};
use rosemary_models::{Cancel, Inquiry, Models, Passage, Primer};

use super::candidates;
use crate::heads::Heads;
use crate::scene::shortened;

pub(crate) const PRIMER: Primer = Primer::judging("verdict", include_str!("../primers/verdict.txt"), 21);
/// The chance from which an answer is given.
pub const RIGHT: f32 = 0.25;
/// Below this, the reply says that it is unsure.
pub const LIKELY: f32 = 0.5;
pub const SURE: f32 = 0.75;
const TEXT_BYTES: usize = 600;

/// The chance that the answer is right. The notes are dated lines.
pub fn verdict(models: &dyn Models, notes: &[&str], question: &str, answer: &str, cancel: &Cancel) -> Result<f32> {
    let chances = candidates::chances(models, Heads::Verdict, PRIMER, inquiry(notes, &[(question, answer)]), cancel)?;
    chances.first().copied().ok_or_else(|| Error::internal("the judge gave no answer"))
}

/// The questions, each with an answer, share one reading of the notes.
pub(crate) fn inquiry(notes: &[&str], answered: &[(&str, &str)]) -> Inquiry {
    let lines: String = notes.iter().map(|note| shortened(note, TEXT_BYTES) + "\n").collect();
    let question = |(question, answer): &(&str, &str)| {
        let asked = format!("Question: {}\nAnswer: ", shortened(question, TEXT_BYTES));
        candidates::asked(&asked, &shortened(answer, TEXT_BYTES), "Right?")
    };
    let passage = Passage { text: format!("Notes:\n{lines}"), spans: Vec::new() };
    Inquiry::new(passage, answered.iter().map(question).collect())
}
