//! What the form of two texts shows: whether one could repeat the other, and whether one rewords a deleted memory.

use std::collections::HashSet;

use rosemary_core::text::{self, english};
use rosemary_core::{HeldReason, Memory, Period, Slot};
use rosemary_reading::dates::without_dates;

use super::statement::is_plan;

/// What was replaced or taken back, and is now said again, has become true again. So it is a new memory.
pub fn is_current_for(fact: &Memory, known: &Memory) -> bool {
    let is_read_again = fact.sources.iter().any(|source| known.sources.contains(source));
    let was_true_then = known.standing.superseded_at.is_none()
        || fact.said_at() <= known.said_at()
        || known.valid_to.is_some_and(|to| fact.said_at().day() < to.first());
    let is_taken_back = known.held_reason == Some(HeldReason::Retracted) && fact.said_at() > known.said_at();
    is_read_again || was_true_then && !is_taken_back
}

/// The judge may overlook a name, a number or a date, and a repeat that has another would be lost.
pub fn could_repeat(fact: &Memory, known: &Memory) -> bool {
    let overlap = |ours: Period, theirs: Period| ours.first() <= theirs.last() && theirs.first() <= ours.last();
    let their_time = known.claim.map_or(known.valid_from, |claim| claim.time);
    let our_time = fact.claim.and_then(|claim| claim.time);
    let dates_agree = our_time.is_none_or(|ours| their_time.is_some_and(|theirs| overlap(ours, theirs)));
    let subjects_agree = fact.claim.zip(known.claim).is_none_or(|(ours, theirs)| ours.subject == theirs.subject);
    is_current_for(fact, known)
        // The user's own word would wait behind a model's.
        && known.held_reason != Some(HeldReason::Photo)
        && dates_agree
        && subjects_agree
        && is_plan(fact) == is_plan(known)
        && names(fact).is_subset(&terms(&known.text))
        && numbers(&fact.text).is_subset(&numbers(&known.text))
}

/// Two sayings that differ in nothing but a number may be of two things, and no word in them says that one has ended.
pub fn only_renumbers(fact: &Memory, words: &str, other_words: &str) -> bool {
    let (ours, theirs) = (text::words(words), text::words(other_words));
    let differing: Vec<_> = ours.iter().zip(&theirs).filter(|(a, b)| a.folded != b.folded).collect();
    !matches!(fact.slot(), Some(Slot::Age | Slot::Phone | Slot::Contact))
        && ours.len() == theirs.len()
        && matches!(differing[..], [(a, b)] if a.has_digit() && b.has_digit())
}

/// One sentence gives several facts, so a shared quote alone shows nothing.
pub fn rewords(fact: &Memory, deleted: &Memory) -> bool {
    let shares_name =
        || fact.entities.iter().any(|ours| deleted.entities.iter().any(|it| text::fold(it) == text::fold(ours)));
    let shares_quote = fact.sources.iter().any(|ours| deleted.sources.iter().any(|theirs| theirs.quote == ours.quote));
    let shares_half = || {
        let theirs = terms(&deleted.text);
        !theirs.is_empty() && 2 * theirs.intersection(&terms(&fact.text)).count() >= theirs.len()
    };
    shares_slot(fact, deleted) && shares_name() || shares_quote && shares_half()
}

/// Whether the two have anything in common at all.
pub fn touches(fact: &Memory, other: &Memory) -> bool {
    shares_slot(fact, other)
        || fact.categories.iter().any(|category| other.categories.contains(category))
        || shares_term(fact, other)
}

pub fn shares_term(one: &Memory, other: &Memory) -> bool {
    !terms(&one.text).is_disjoint(&terms(&other.text))
}

fn shares_slot(one: &Memory, other: &Memory) -> bool {
    one.slot().is_some() && one.slot() == other.slot()
}

/// Without the word by which every fact calls its speaker.
fn terms(text: &str) -> HashSet<String> {
    text::terms(text).into_iter().filter(|term| term != "user").collect()
}

fn names(memory: &Memory) -> HashSet<String> {
    memory.entities.iter().flat_map(|name| terms(name)).collect()
}

fn numbers(text: &str) -> HashSet<String> {
    let number = |word: &text::Word| match english::number(word.bare()) {
        Some(spelled) => Some(spelled.to_string()),
        None => word.has_digit().then(|| word.bare().to_owned()),
    };
    text::words(&without_dates(text)).iter().filter_map(number).collect()
}
