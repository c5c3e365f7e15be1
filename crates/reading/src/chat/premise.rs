//! Finds what a question takes for granted and its notes do not tell of. Asked about a cello, the model would answer
//! from a note about a flute.

use rosemary_core::Result;
use rosemary_core::text::{self, Span};
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage, Primer};

use crate::error::model_error;
use crate::heads::Heads;
use crate::scene::shortened;

pub(crate) const PRIMER: Primer = Primer::judging("premise", include_str!("../primers/premise.txt"), 21);
/// Most questions can be answered, so declining needs more than a majority.
pub(crate) const UNTOLD_CHANCE: f32 = 0.65;
const QUESTION: &str = "Question: ";
const TEXT_BYTES: usize = 450;

/// The words of the question that name it, if there is such a thing.
pub fn untold<'a>(models: &dyn Models, question: &'a str, notes: &[&str], cancel: &Cancel) -> Result<Option<&'a str>> {
    let words = new_words(question, notes);
    if words.is_empty() || question.len() > TEXT_BYTES {
        return Ok(None);
    }
    let impressions = models.consider(PRIMER, &[inquiry(notes, &[question])], cancel).map_err(model_error)?;
    let features: Vec<Vec<f32>> = impressions.iter().flat_map(|all| &all[1..]).flat_map(features).collect();
    let chances: Vec<f32> = Heads::Premise.chances(models, &features)?.iter().map(|chances| chances[0][1]).collect();
    Ok(likeliest_run(question, &words, &chances).map(|span| &question[span]))
}

/// The likeliest word, with those beside it that are likely too.
fn likeliest_run(question: &str, words: &[Span], chances: &[f32]) -> Option<Span> {
    let judged: Vec<(&Span, f32)> = words.iter().zip(chances.iter().copied()).collect();
    let joins = |a: &(&Span, f32), b: &(&Span, f32)| {
        a.1.min(b.1) >= 0.5 && !text::says_something(&question[a.0.end..b.0.start])
    };
    let chance = |run: &[(&Span, f32)]| run.iter().map(|word| word.1).fold(0.0, f32::max);
    let run = judged.chunk_by(joins).max_by(|a, b| chance(a).total_cmp(&chance(b)))?;
    (chance(run) >= UNTOLD_CHANCE).then(|| run[0].0.start..run[run.len() - 1].0.end)
}

/// Only these are judged: a word that the notes have is told of.
pub(crate) fn new_words(question: &str, notes: &[&str]) -> Vec<Span> {
    let told: Vec<String> = notes.iter().flat_map(|note| text::terms(note)).collect();
    let is_new = |word: &text::Word| text::terms(word.text).iter().any(|term| !told.contains(term));
    text::words(question).into_iter().filter(is_new).map(|word| word.span).collect()
}

/// Each question has a span for its answer, and then one for each of its new words.
pub(crate) fn inquiry(notes: &[&str], questions: &[&str]) -> Inquiry {
    let lines: String = notes.iter().map(|note| shortened(note, TEXT_BYTES) + "\n").collect();
    let question = |question: &&str| {
        let text = format!("{QUESTION}{question}\nAll in the notes?");
        let words =
            new_words(question, notes).into_iter().map(|word| word.start + QUESTION.len()..word.end + QUESTION.len());
        Passage { spans: std::iter::once(text.len() - 1..text.len()).chain(words).collect(), text }
    };
    let passage = Passage { text: format!("Notes:\n{lines}"), spans: Vec::new() };
    Inquiry::new(passage, questions.iter().map(question).collect())
}

/// A row for each new word. Its own state cannot see the rest of the question, but the answer's can.
pub(crate) fn features(impression: &Impression) -> Vec<Vec<f32>> {
    impression[1..].iter().map(|word| [&word[..], &impression[0]].concat()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_likely_neighbours_join_the_likeliest_new_word() {
        let question = "Which pricey bass clarinet did I sell?";
        let words = new_words(question, &["User sold a flute."]);
        let run = |chances: &[f32]| likeliest_run(question, &words, chances).map(|span| &question[span]);
        assert_eq!(words.len(), 3);
        assert_eq!((run(&[0.2, 0.6, 0.9]), run(&[0.2, 0.6, 0.6])), (Some("bass clarinet"), None));
    }
}
