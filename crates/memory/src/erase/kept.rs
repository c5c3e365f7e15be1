//! What shares the erased words but stays, so that a preview hides no leftovers.

use rosemary_core::{Memory, Result};
use rosemary_vault::Db;

use super::Excerpt;
use super::phrase::Likeness;
use super::plan::ErasurePlan;
use super::sought::Sought;

/// Without the sentences that the preview asks about.
pub fn messages(plan: &ErasurePlan) -> Vec<Excerpt> {
    let phrase = plan.phrase.as_ref().map(|phrase| phrase.down_to(Likeness::Lookalike));
    let shared = Sought { phrase: phrase.as_ref(), words: Some(&plan.words) };
    let mut excerpts = Vec::new();
    for edit in &plan.messages {
        let sentences = shared.sentences(&edit.after.content).into_iter().map(|span| &edit.after.content[span]);
        let unasked = sentences.filter(|sentence| !edit.doubtful.iter().any(|asked| asked == sentence));
        excerpts.extend(unasked.map(|sentence| Excerpt::new(&edit.after, sentence)));
    }
    excerpts
}

/// With those that lose a quote or some metadata, since they are changed and yet kept.
pub fn memories(db: &Db, plan: &ErasurePlan) -> Result<Vec<Memory>> {
    let phrase = plan.phrase.as_ref().map(|phrase| phrase.down_to(Likeness::Lookalike));
    let shared = Sought { phrase: phrase.as_ref(), words: Some(&plan.words) };
    let mut memories = Vec::new();
    for edit in &plan.survivors {
        if edit.is_changed || db.revisions(edit.after.id)?.iter().any(|text| shared.is_in(text)) {
            memories.push(edit.after.clone());
        }
    }
    Ok(memories)
}
