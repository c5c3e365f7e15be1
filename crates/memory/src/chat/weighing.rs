//! Weighs notes against a message: the cross-encoder orders many, and the judge chooses among few.

use std::collections::HashSet;

use rosemary_core::{Result, text};
use rosemary_reading::chat::bearing;

use super::gather::Gatherer;
use super::note::{Note, Origin};
use crate::recall;

/// The cross-encoder's logit from which it is likelier right than not about a note. The judge misses some of those.
const PLAINLY_RELEVANT: f32 = 3.0;
/// A memory goes before the words that it was learned from, where the judge finds them about as good.
const MEMORY_BONUS: f32 = 0.15;
/// Smooths the two ranks of a note as they are joined, so that neither's first place decides alone.
const RANK_OFFSET: f32 = 6.0;

impl Gatherer<'_> {
    /// By each note's place in its own list, and by the cross-encoder, which knows less of what a kind includes.
    pub(super) fn ordered(&self, question: &str, lists: Vec<Vec<Note>>) -> Result<Vec<Note>> {
        let weight = |place: usize| 1.0 / (RANK_OFFSET + place as f32);
        let notes: Vec<(usize, Note)> = lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
        let texts: Vec<String> = notes.iter().map(|(_, note)| format!("{}{}", note.text, note.gloss())).collect();
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let mut scored: Vec<_> =
            recall::relevance(&*self.engine.models, question, &texts, self.cancel)?.into_iter().zip(notes).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (place, (score, (own_place, note))) in scored.iter_mut().enumerate() {
            note.relevance = chance(*score);
            *score = weight(place) + weight(*own_place);
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(scored.into_iter().map(|(_, (_, note))| note).collect())
    }

    /// By the cross-encoder alone, which was trained on passages of prose. A question first says which chat it means,
    /// and all of that chat matches those words. So the best passages for its last sentence take turns with the rest.
    pub(super) fn best_passages(&self, question: &str, notes: Vec<Note>) -> Result<Vec<Note>> {
        /// The logit below which a passage is not even on the topic.
        const LEAST: f32 = -5.5;
        const READ: usize = 48;
        let texts = Vec::from_iter(notes.iter().take(READ).map(|note| note.text.as_str()));
        let mut askings = vec![question, text::sentences(question).pop().map_or(question, |span| &question[span])];
        askings.dedup();
        let mut ranked = Vec::new();
        for asking in askings {
            let logits = recall::relevance(&*self.engine.models, asking, &texts, self.cancel)?;
            let mut scored = Vec::from_iter(logits.into_iter().enumerate().filter(|(_, logit)| *logit >= LEAST));
            scored.sort_by(|a, b| b.1.total_cmp(&a.1));
            ranked.extend(scored.into_iter().enumerate());
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        let mut seen = HashSet::new();
        ranked.retain(|(_, (at, _))| seen.insert(*at));
        Ok(ranked.into_iter().map(|(_, (at, logit))| Note { bearing: chance(logit), ..notes[at].clone() }).collect())
    }

    /// Those that bear on the message, best first.
    pub(super) fn judged(&self, message: &str, mut notes: Vec<Note>, least: (f32, f32)) -> Result<Vec<Note>> {
        let statements: Vec<String> = notes.iter().map(Note::statement).collect();
        let statements: Vec<&str> = statements.iter().map(String::as_str).collect();
        for (note, chance) in notes.iter_mut().zip(bearing(&*self.engine.models, message, &statements, self.cancel)?) {
            note.bearing = chance.max((chance + note.relevance) / 2.0);
        }
        notes.retain(|note| note.bearing >= if note.memory().is_some() { least.0 } else { least.1 });
        let merit = |note: &Note| note.bearing + MEMORY_BONUS * f32::from(matches!(note.origin, Origin::Memory(_)));
        notes.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        Ok(notes)
    }
}

/// From the cross-encoder's logit.
pub fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (PLAINLY_RELEVANT - logit).exp())
}
