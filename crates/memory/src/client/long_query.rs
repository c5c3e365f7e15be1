//! Searches for a query that is several whole messages, as some frameworks send.
//!
//! One vector for all of it is near nothing in particular, and the embedder reads only its start. What the user is
//! asking now stands at its end.

use std::collections::HashSet;

use rosemary_core::limits::QUERY_CHARS;
use rosemary_core::{Memory, text};

use crate::recall::Hit;

/// A single line of up to this length is one question.
const QUESTION_CHARS: usize = 200;

/// Its last sentence, its last line and all of it, or both its ends if that is too long.
pub fn parts(query: &str) -> Vec<&str> {
    let query = query.trim();
    if !query.contains('\n') && query.chars().nth(QUESTION_CHARS).is_none() {
        return vec![query];
    }
    let last_sentence = text::sentences(query).pop().map_or(query, |span| &query[span]);
    let last_line = query.lines().next_back().unwrap_or(query);
    let mut parts = vec![end_of(last_sentence), end_of(last_line), end_of(query), start_of(query)];
    parts.dedup();
    parts
}

/// Each ranking gives a hit in turn, since the scores of one part may all be above those of another. Best first.
pub fn merge(rankings: Vec<Vec<Hit<Memory>>>, top_k: usize) -> Vec<Hit<Memory>> {
    let mut placed: Vec<_> = rankings.into_iter().flat_map(|hits| hits.into_iter().enumerate()).collect();
    placed.sort_by_key(|(place, _)| *place);
    let mut seen = HashSet::new();
    let mut hits: Vec<_> =
        placed.into_iter().map(|(_, hit)| hit).filter(|hit| seen.insert(hit.item.id)).take(top_k).collect();
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    hits
}

fn start_of(text: &str) -> &str {
    text.char_indices().nth(QUERY_CHARS).map_or(text, |(end, _)| &text[..end])
}

fn end_of(text: &str) -> &str {
    text.char_indices().nth_back(QUERY_CHARS - 1).map_or(text, |(start, _)| &text[start..])
}
