//! Masks credentials before any text is stored.
//!
//! Patterns find those that have a shape. Whether other words tell a secret is meaning, which a small tagger judges.
//! It is compiled in, so nothing waits for a model.

mod columns;
mod features;
mod hash;
mod lexicon;
mod place;
mod shapes;
mod tagger;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::HashSet;
use std::sync::LazyLock;

pub use hash::BUCKETS;
pub use tagger::{Tagger, walk};

use super::{SECRET, Span, replace};

static BUILT_IN: LazyLock<Tagger> =
    LazyLock::new(|| Tagger::from_bytes(include_bytes!("../../../masking/weights.bin")));

/// Masking changes what stands around a word, so a text is read again until it settles. Nearly all do at once.
const READINGS: usize = 4;

pub fn mask_secrets(text: &str) -> String {
    mask_with(&BUILT_IN, "", text)
}

/// Masks what only the turn before shows to be a credential: the answer to "What is the password?", or its echo.
pub fn mask_answer(before: &str, text: &str) -> String {
    answer_with(&BUILT_IN, before, text)
}

/// Both steps, as a message passes them, with weights that are not yet built in.
pub fn mask_turn_with(tagger: &Tagger, before: &str, text: &str) -> String {
    answer_with(tagger, before, &mask_with(tagger, "", text))
}

fn answer_with(tagger: &Tagger, before: &str, text: &str) -> String {
    if tagger::bears_on_next_turn(before) { mask_with(tagger, before, text) } else { text.to_owned() }
}

fn mask_with(tagger: &Tagger, before: &str, text: &str) -> String {
    let mut text = replace(text, shapes::find(text), SECRET);
    for _ in 0..READINGS {
        let mut spans = tagger.find(before, &text);
        if spans.is_empty() {
            break;
        }
        spans.extend(repeats(&text, &spans));
        text = replace(&text, spans, SECRET);
    }
    text
}

/// Where a secret is said again. A plain word or a short number may stand elsewhere for itself.
fn repeats(text: &str, secrets: &[Span]) -> Vec<Span> {
    let is_distinctive = |secret: &&str| secret.len() >= 6 && secret.contains(|c: char| c.is_ascii_digit());
    let told: HashSet<&str> = secrets.iter().map(|span| &text[span.clone()]).filter(is_distinctive).collect();
    if told.is_empty() {
        return Vec::new();
    }
    let spans = tokens::tokens(text).into_iter().map(|token| token.start..token.end);
    spans.filter(|span| told.contains(&text[span.clone()])).collect()
}
