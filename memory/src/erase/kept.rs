//! What shares the erased words but stays, so that a preview hides no leftovers.

use super::Excerpt;
use super::phrase::Phrase;
use super::plan::Plan;
use super::sought::Sought;
use crate::vault::Db;
use crate::{Memory, Result};

pub fn messages(plan: &Plan) -> Vec<Excerpt> {
    let phrase = plan.phrase.as_ref().map(Phrase::anywhere);
    let shared = Sought { phrase: phrase.as_ref(), words: Some(&plan.words) };
    let mut excerpts = Vec::new();
    for message in plan.messages.iter().map(|edit| &edit.after) {
        let sentences = shared.sentences(&message.content).into_iter();
        excerpts.extend(sentences.map(|span| Excerpt::new(message, &message.content[span])));
    }
    excerpts
}

/// With those that lose a quote or some metadata, since they are changed and yet kept.
pub fn memories(db: &Db, plan: &Plan) -> Result<Vec<Memory>> {
    let phrase = plan.phrase.as_ref().map(Phrase::anywhere);
    let shared = Sought { phrase: phrase.as_ref(), words: Some(&plan.words) };
    let mut memories = Vec::new();
    for edit in &plan.survivors {
        if edit.is_changed || db.revisions(edit.after.id)?.iter().any(|text| shared.is_in(text)) {
            memories.push(edit.after.clone());
        }
    }
    Ok(memories)
}
