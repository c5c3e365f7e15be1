//! What the judges of notes, answers and items share. Each reads one passage, and says yes or no to each of some candidates.

use rosemary_core::Result;
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage, Primer};

use crate::error::model_error;
use crate::heads::Heads;

/// Its spans are the candidate, the line break after it, and the end of the question.
pub fn asked(opening: &str, candidate: &str, question: &str) -> Passage {
    let (text, end) = (format!("{opening}{candidate}\n{question}"), opening.len() + candidate.len());
    Passage { spans: vec![opening.len()..end, end..end + 1, text.len() - 1..text.len()], text }
}

/// A row for each candidate.
pub fn features(impressions: &[Vec<Impression>]) -> Vec<Vec<f32>> {
    impressions.iter().flat_map(|all| &all[1..]).map(|impression| impression.concat()).collect()
}

/// Of a yes, for each candidate.
pub fn chances(
    models: &dyn Models,
    heads: Heads,
    primer: Primer,
    inquiry: Inquiry,
    cancel: &Cancel,
) -> Result<Vec<f32>> {
    if inquiry.questions.is_empty() {
        return Ok(Vec::new());
    }
    let impressions = models.consider(primer, &[inquiry], cancel).map_err(model_error)?;
    Ok(heads.chances(models, &features(&impressions))?.iter().map(|chances| chances[0][1]).collect())
}
